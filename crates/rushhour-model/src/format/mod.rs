//! The puzzle formats. Each has one module, which holds its [`Syntax`](syntax::Syntax).
//!
//! Reading has three steps, so that a file of any length streams: `syntax` finds the format from
//! the first lines, `records` cuts the lines into one record for each puzzle, and the format parses
//! a record into a `draft`. `cells`, `listed` and `target` hold what several formats share.

mod cells;
mod convert;
mod course;
mod csv;
mod draft;
mod grid;
mod itb;
mod jams;
mod listed;
mod matrix;
mod reader;
mod records;
mod syntax;
mod target;

use std::fmt;

pub use convert::{ConvertError, Converted};
pub use reader::{PickError, Reader, Record};
pub use records::Records;

/// A way of writing puzzles as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The size, then `h|v length x y 0|1` for each car, where 1 marks the target.
    Course,
    /// A character for each cell, on one line or in rows. `o`, `.` or `-` is empty and `x` is a wall.
    Grid,
    /// A name, the size, `x y h|v length` for each car with the target first, then `.`.
    Jams,
    /// The columns `car,orientation,col,row,length`, counted from 1. `X` is the target.
    Csv,
    /// The rows and columns, the number of other cars, then a grid. `P` is the target, and `K`
    /// outside the grid is the exit. It comes from a course at Institut Teknologi Bandung.
    Itb,
    /// Rows of numbers, one for each car. Empty is 0, or -1 where that appears. The target has the
    /// lowest number.
    Matrix,
}

impl Format {
    /// Whether other programs expect several puzzles in one file of this format.
    pub fn holds_many(self) -> bool {
        matches!(self, Self::Grid | Self::Jams)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Course => "course",
            Self::Grid => "grid",
            Self::Jams => "jams",
            Self::Csv => "csv",
            Self::Itb => "itb",
            Self::Matrix => "matrix",
        })
    }
}
