//! The nine moves.

use std::fmt;
use std::str::FromStr;

/// A step to one of the eight neighbouring squares, or none. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "compass points explain themselves")]
pub enum Move {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
    Stay,
}

impl Move {
    /// Every move, in the order that breaks every tie.
    pub const ALL: [Self; 9] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW, Self::Stay];

    /// The spelling in records: `N`, `NE`, ... `stay`.
    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "stay"][self as usize]
    }

    /// The change in column and row. Rows count downwards.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)]
            [self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Move::name) in either case.
impl FromStr for Move {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name("move", &Self::ALL, Self::name, text)
    }
}

/// A word that names no [`Move`] or [`GhostKind`](crate::GhostKind).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not a {what}; expected one of {}", expected.join(", "))]
pub struct UnknownName {
    what: &'static str,
    found: String,
    expected: Vec<&'static str>,
}

pub(crate) fn by_name<T: Copy>(
    what: &'static str,
    all: &[T],
    name: fn(T) -> &'static str,
    text: &str,
) -> Result<T, UnknownName> {
    let all = all.iter().copied();
    all.clone().find(|&item| name(item).eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        UnknownName {
            what,
            found: text.chars().take(40).collect(),
            expected: all.map(name).collect(),
        }
    })
}
