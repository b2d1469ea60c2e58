//! The puzzle formats. Each has one module, which holds its [`Syntax`], and is listed here.
//!
//! Reading has three steps, so that a file of any length streams: [`recognise`] finds the format from
//! the first lines, `records` cuts the lines into one record for each puzzle, and the format parses
//! a record into a `draft`. `cells`, `listed` and `target` hold what several formats share.

#[cfg(feature = "grade")]
mod bare;
mod cells;
mod convert;
mod course;
mod csv;
mod cutter;
mod draft;
mod grid;
mod itb;
mod jams;
mod listed;
mod matrix;
mod reader;
mod record;
mod records;
mod settings;
mod syntax;
mod target;

use text_support::named;

pub use self::convert::{ConvertError, Converted};
pub use self::record::Record;
pub use self::settings::Reader;
use self::syntax::{Match, Opening, Syntax};

/// The first of these that does not say [`Match::No`] decides.
const SYNTAXES: &[&Syntax] = &[
    &course::SYNTAX,
    &jams::SYNTAX,
    &csv::SYNTAX,
    &itb::SYNTAX,
    &matrix::SYNTAX,
    &grid::layouts::LINKS,
    &grid::layouts::ROWS,
    &grid::layouts::LINES,
];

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

named!(Format, "a format", {
    Course = "course",
    Grid = "grid",
    Jams = "jams",
    Csv = "csv",
    Itb = "itb",
    Matrix = "matrix",
});

impl Format {
    /// Whether other programs expect several puzzles in one file of this format.
    pub fn holds_many(self) -> bool {
        matches!(self, Self::Grid | Self::Jams)
    }

    /// Whether it can hold a puzzle with walls.
    pub fn holds_walls(self) -> bool {
        self.writer().holds_walls
    }

    fn writer(self) -> &'static convert::Writer {
        let syntax = SYNTAXES.iter().find(|syntax| syntax.format == self);
        &syntax.expect("every format is in the list").writer
    }
}

/// The way in which the input is written, once its first lines make that clear.
fn recognise(opening: &Opening) -> Option<&'static Syntax> {
    let is_allowed = |syntax: &&Syntax| opening.format.is_none_or(|named| named == syntax.format);
    let mut candidates = SYNTAXES.iter().copied().filter(is_allowed);
    if candidates.clone().count() == 1 {
        return candidates.next();
    }
    let mut matches = candidates.map(|syntax| (syntax, (syntax.recognises)(opening)));
    let (syntax, found) = matches.find(|&(_, found)| found != Match::No)?;
    (found == Match::Yes).then_some(syntax)
}
