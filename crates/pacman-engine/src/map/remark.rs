//! How a map was adapted.

use std::fmt;

/// A change that [`Map::read`](crate::Map::read) made, with the [column and row](crate::Map::coordinates) of its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// A ghost after the first was left out.
    DroppedGhost(usize, usize),
    /// A pill after the first was left out.
    DroppedPill(usize, usize),
    /// The map had no ghost, and was given one.
    AddedGhost(usize, usize),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DroppedGhost(x, y) => write!(f, "left out the ghost at ({x}, {y})"),
            Self::DroppedPill(x, y) => write!(f, "left out the pill at ({x}, {y})"),
            Self::AddedGhost(x, y) => {
                write!(f, "put a ghost at ({x}, {y}), the farthest square from Pac-Man")
            }
        }
    }
}
