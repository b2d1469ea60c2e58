#![doc = include_str!("../README.md")]

mod check;
mod dice;
mod draw;
mod edit;
mod exam;
mod graph;
mod name;
mod number;
mod options;
mod read;
mod sheet;
mod solution;
mod verdict;
mod words;
mod working;

#[cfg(feature = "grade")]
pub use coursework;
pub use draw::{Arrow, Figure, Picture, TooLarge};
pub use edit::{Edit, EditError};
pub use exam::{Estimates, Exam};
pub use graph::Graph;
pub use number::{BadNumber, Number};
pub use options::{Error, Options};
pub use read::{ParseError, Reader, Setting};
pub use search::textbook::{
    Algorithm, Conventions, Fate, GoalTest, Preset, Repeats, Ties, Variant,
};
pub use sheet::Sheet;
pub use solution::Solution;
pub use text_support::{Mark, Unmarkable};
pub use verdict::{Inconsistency, TrueCost, Verdict};
pub use working::{Ending, Entry, Step, Working};
