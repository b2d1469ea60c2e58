#![doc = include_str!("../README.md")]

mod car;
mod moves;
mod puzzle;
mod rules;

pub use car::{Axis, Car, Cell};
pub use moves::{Direction, Metric, Move};
pub use puzzle::{InvalidPuzzle, Puzzle, PuzzleBuilder};
pub use rules::IllegalMove;
