#![doc = include_str!("../README.md")]

mod car;
#[cfg(feature = "draw")]
pub mod draw;
mod format;
mod moves;
mod puzzle;
mod rules;
#[cfg(feature = "serde")]
mod serde_puzzle;
mod solution;
mod solver;
mod text;

pub use car::{Axis, Car, Cell};
pub use format::{ConvertError, Converted, Format, PickError, Reader, Record, Records};
pub use moves::{Direction, Metric, Move};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder};
pub use rules::IllegalMove;
pub use solution::{Flaw, FlawKind, Solution};
pub use solver::{Algorithm, Progress, Solver};
pub use text::ParseError;
