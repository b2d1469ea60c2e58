#![doc = include_str!("../README.md")]

mod class;
mod confine;
mod error;
mod folder;
mod harness;
mod marks;
mod process;
mod shell;
mod written;

pub use class::{Class, Intake, Student, Submission};
pub use confine::{Confinement, Excess};
pub use error::{Error, Fault};
pub use harness::{Commands, Harness, Prepared, Run};
pub use marks::{Item, Marks, gradebook};
pub use process::{End, MAX_OUTPUT, Process};
pub use shell::{shell_word, short_name};
pub use written::{Marked, Row, Script, Written, WrongSheet};
