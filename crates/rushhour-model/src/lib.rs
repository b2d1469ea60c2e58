#![doc = include_str!("../README.md")]

mod answer;
mod batch;
mod car;
mod diagram;
#[cfg(feature = "draw")]
pub mod draw;
mod enumerate;
mod format;
mod generate;
#[cfg(feature = "grade")]
pub mod grade;
#[cfg(feature = "serde")]
pub mod json;
mod moves;
mod puzzle;
mod rules;
#[cfg(feature = "serde")]
mod serde_puzzle;
mod solution;
mod solver;
mod table;
mod text;
mod verdict;

pub use answer::Answer;
pub use batch::{Batch, BatchItem, BatchSummary};
pub use car::{Axis, Car, Cell};
pub use enumerate::{Census, EnumerateError, Enumerated, Enumeration, Instalment};
pub use format::{ConvertError, Converted, Format, Reader, Record};
pub use generate::{GenerateError, Generated, Generator};
pub use moves::{Direction, Metric, Move};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder};
pub use rules::IllegalMove;
pub use search::{Cancel, Limits, Outcome, Report, Stats, StopReason, Stopped};
pub use solution::{Flaw, FlawKind};
pub use solver::{
    Algorithm, Analysis, Expansion, FuelUnsupported, Hardest, HeuristicReport, Inconsistency,
    Options, Overestimate, Progress, Solver, Study, Trial,
};
pub use text::{ParseError, Setting};
pub use text_support::{Place, UnknownName};
pub use verdict::Verdict;
