//! Floor squares, and sets of them.

use std::{fmt, iter};

use crate::Map;

const WORDS: usize = Map::MAX_SIDE * Map::MAX_SIDE / 64;

/// A floor square of one [`Map`], which knows [where it is](Map::coordinates).
///
/// Using it with another map is a bug, and may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u16);

impl Square {
    /// Its number in reading order, below [`Map::square_count`]: an index for your own tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of squares that never allocates.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SquareSet([u64; WORDS]);

impl SquareSet {
    /// The empty set.
    pub fn new() -> Self {
        Self([0; WORDS])
    }

    /// Whether the square is in the set.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    /// Adds a square, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, square: Square) -> bool {
        let new = !self.contains(square);
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
        new
    }

    /// How many squares are in the set.
    #[expect(clippy::len_without_is_empty, reason = "no caller asks whether a set is empty")]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many squares are in this set but not in `other`.
    pub fn count_outside(&self, other: &Self) -> usize {
        iter::zip(&self.0, &other.0).map(|(a, b)| (a & !b).count_ones() as usize).sum()
    }

    /// The squares of this set that are not in `other`.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    /// The squares in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        iter::zip(0.., &self.0).flat_map(|(at, &word): (u16, _)| {
            iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Square(at * 64 + rest.trailing_zeros() as u16))
        })
    }
}

impl Default for SquareSet {
    fn default() -> Self {
        Self::new()
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::new();
        set.extend(squares);
        set
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        for square in squares {
            self.insert(square);
        }
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Square::index)).finish()
    }
}
