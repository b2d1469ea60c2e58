#![doc = include_str!("../README.md")]

mod group;
mod process;
mod stopwatch;

pub use process::{End, MAX_OUTPUT, Process};
