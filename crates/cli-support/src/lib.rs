#![doc = include_str!("../README.md")]

mod destination;
mod ending;
mod failure;
mod flags;
mod input;
mod marked;
mod marking;
mod output;
mod program;
mod progress;
mod signals;
mod stdout;
mod table;

pub use ending::{check_ending, is_latex, output_file};
pub use failure::{Failure, Status};
pub use flags::{bytes, fresh_seed, seconds, threads};
pub use input::{Input, decode, is_standard_stream, open};
pub use marked::note_sheet;
pub use marking::{ConfinementFlags, MarkFlags, numbered};
pub use output::{check_outputs, note, write_file};
pub use program::run;
pub use progress::{progress_bar, spinner};
pub use signals::{Hold, end_interrupted, interrupted, on_interrupt};
pub use stdout::Stdout;
pub use table::{Column, Table, cell, widest};
pub use text_support::printable;
