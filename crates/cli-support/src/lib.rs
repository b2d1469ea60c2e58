#![doc = include_str!("../README.md")]

mod excerpt;
mod failure;
mod flags;
mod input;
mod output;
mod program;
mod progress;

pub use failure::{Failure, Status};
pub use flags::{fresh_seed, seconds};
pub use input::{Input, is_standard_stream, open};
pub use output::{check_outputs, note, printable, write_file};
pub use program::{Stdout, on_interrupt, run};
pub use progress::{progress_bar, spinner};
