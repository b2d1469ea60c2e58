//! The nine moves.

use text_support::named;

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

// `Move::ALL` has them in this order, which breaks every tie.
named!(Move, "a move", {
    N = "N",
    NE = "NE",
    E = "E",
    SE = "SE",
    S = "S",
    SW = "SW",
    W = "W",
    NW = "NW",
    Stay = "stay",
});

impl Move {
    /// The change in column and row. Rows count downwards.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)]
            [self as usize]
    }
}
