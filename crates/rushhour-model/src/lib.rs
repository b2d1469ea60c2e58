#![doc = include_str!("../README.md")]

mod answer;
mod batch;
mod car;
mod compare;
mod diagram;
#[cfg(feature = "draw")]
pub mod draw;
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
pub use batch::{Batch, BatchError, BatchItem, BatchSummary};
pub use car::{Axis, Car, Cell};
pub use compare::{Trial, compare};
pub use format::{ConvertError, Converted, Format, PickError, Reader, Record, Records};
pub use generate::{GenerateError, Generated, Generator};
pub use moves::{Direction, Metric, Move};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder};
pub use rules::IllegalMove;
pub use search::{Cancel, Limits, Outcome, Report, Stats, StopReason, Stopped};
pub use solution::{Flaw, FlawKind, Solution};
pub use solver::{
    Algorithm, Analysis, Expansion, FuelUnsupported, Hardest, HeuristicReport, Inconsistency,
    Overestimate, Progress, Solver, Study, Unfinished,
};
pub use text::{ParseError, Setting};
pub use verdict::Verdict;
