#![doc = include_str!("../README.md")]

mod excerpt;
mod failure;
mod input;
mod output;
mod program;
mod progress;

pub use failure::{Failure, Status};
pub use input::{Input, open};
pub use output::{note, printable, write_file};
pub use program::{Stdout, on_interrupt, run};
pub use progress::{progress_bar, spinner};
