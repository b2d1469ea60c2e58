//! The four puzzle formats.
//!
//! Reading has three steps, so that a file of any length streams: `recognise` finds the layout from
//! the first lines, `records` cuts the lines into one record for each puzzle, and the format's own
//! module parses a record.

mod convert;
mod csv;
mod draft;
mod grid;
mod listed;
mod reader;
mod recognise;
mod records;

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
    /// A character for each cell, on one line or in rows. `o` or `.` is empty and `x` is a wall.
    Grid,
    /// A name, the size, `x y h|v length` for each car with the target first, then `.`.
    Jams,
    /// The columns `car,orientation,col,row,length`, counted from 1. `X` is the target.
    Csv,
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
        })
    }
}
