//! What can be wrong with a map or a question about it.

use search::StopReason;

use crate::{Cell, Grid, Unit};

/// Why there is no answer. A goal that cannot be reached is an answer, not an error.
///
/// Lines and columns of text count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This cell is not on the map.
    #[error("the cell {0:?} is outside the map")]
    Outside(Cell),
    /// This start or goal is a wall.
    #[error("the cell {0:?} is a wall")]
    Wall(Cell),
    /// A side of the map is below 1 or above [`Grid::MAX_SIDE`].
    #[error("the map is {width} by {height}, but each side must be from 1 to {}", Grid::MAX_SIDE)]
    Size {
        /// The number of columns.
        width: i64,
        /// The number of rows.
        height: i64,
    },
    /// A row is not as wide as the map.
    #[error("line {line}: the row is {found} wide, but the map is {expected} wide")]
    Ragged {
        /// Its line in the text, or its place among the rows.
        line: usize,
        /// The width of the map.
        expected: usize,
        /// The width of the row.
        found: usize,
    },
    /// The text holds something that its format does not allow.
    #[error("line {line}, column {column}: expected {expected}")]
    #[non_exhaustive]
    Syntax {
        /// The line of the fault.
        line: usize,
        /// Its column, in characters.
        column: usize,
        /// What the format allows there.
        expected: &'static str,
    },
    /// A unit that is wider than a cell would stick out of the map here.
    #[error("a unit at {0:?} would not lie wholly on the map")]
    UnitOutside(Cell),
    /// The size of a unit is below 1, above [`Unit::MAX_SIZE`], or larger than the map.
    #[error("a unit's size is {0}, but it must be from 1 to {most} and fit the map", most = Unit::MAX_SIZE)]
    UnitSize(i32),
    /// The kind of unit was added to another map.
    #[error("this map has no such kind of unit")]
    UnknownUnit,
    /// These cells have no edge between them.
    #[error("the cells {0:?} and {1:?} share no side")]
    NoSharedSide(Cell, Cell),
    /// The cost of a link is not among [`Grid::LINK_COSTS`].
    #[error("a link must cost from {} to {}", Grid::LINK_COSTS.start(), Grid::LINK_COSTS.end())]
    LinkCost,
    /// The map already has [`Grid::MAX_LINKS`].
    #[error("a map can have at most {} links", Grid::MAX_LINKS)]
    TooManyLinks,
    /// This origin is beyond [`Grid::MAX_ORIGIN`].
    #[error("the origin {0:?} is more than {most} cells from (0, 0)", most = Grid::MAX_ORIGIN)]
    Origin(Cell),
    /// Crowds cannot move on a map that has this.
    #[error("crowds do not support {0}")]
    NotForCrowds(&'static str),
    /// Two units of a crowd stand on this cell, or in a plan both have it as their goal.
    #[error("the cell {0:?} belongs to another unit")]
    Taken(Cell),
    /// No path leads from this start of a plan to its goal.
    #[error("no path leads from {0:?} to {1:?}")]
    Unreachable(Cell, Cell),
    /// The unit has been taken out of the crowd.
    #[error("the crowd has no such unit")]
    NoSuchMember,
    /// The map has another size or origin than the one that the crowd was made for.
    #[error("this is not the crowd's map")]
    OtherMap,
    /// The radius of a field or the range of a goal is negative or NaN.
    #[error("a radius is negative or NaN")]
    InvalidRadius,
    /// The work reached a limit, or the system had no more memory to give. Calls that return a
    /// [`Report`](crate::Report) say so in its outcome instead.
    #[error("the work {0}")]
    Stopped(StopReason),
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}
