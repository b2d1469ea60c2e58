//! Finds the next marked cell in a straight line, a word of cells at a time (Harabor and Grastien,
//! 2014).
//!
//! The paper keeps the walls and their transpose, and derives the stops from three rows during each
//! scan. Here the stops themselves are stored, once for each direction and in its order of travel,
//! so a scan reads one word and counts its trailing zeros.

use search::StopReason;

use super::layout::Layout;
use crate::moves::Direction;
use crate::{Cell, fallible};

/// A word that is read from any byte holds at least this many bits after any bit of that byte.
const BITS_PER_READ: u32 = 56;

/// A bit for each cell and straight direction. The border must be marked, so that scans end.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    bytes: Vec<u8>,
    /// For each direction, the position of `(0, 0)` and what a column and a row add to it.
    frames: [[i32; 3]; 4],
}

impl Lanes {
    pub(super) fn new(layout: &Layout) -> Result<Self, StopReason> {
        let bytes = fallible::filled(layout.len() / 2 + 2 * size_of::<u64>(), 0)?;
        let mut lanes = Self { bytes, frames: [[0; 3]; 4] };
        lanes.fit(layout);
        Ok(lanes)
    }

    /// Follows a change of the origin.
    pub(super) fn fit(&mut self, layout: &Layout) {
        let across = layout.width + 2;
        let down = layout.height + 2;
        let len = layout.len() as i32;
        self.frames = [
            [across + 1, 1, across],
            [len + down + 1, down, 1],
            [3 * len - across - 2, -1, -across],
            [4 * len - down - 2, -down, -1],
        ];
        for direction in 0..4 {
            self.frames[direction][0] = self.position(layout.offset((0, 0)), direction) as i32;
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, StopReason> {
        Ok(Self { bytes: fallible::copy(&self.bytes)?, frames: self.frames })
    }

    pub(super) fn clear(&mut self) {
        self.bytes.fill(0);
    }

    /// The place of a cell among the bits. A step in `direction` adds one to it.
    #[inline]
    pub(crate) fn position(&self, (x, y): Cell, direction: Direction) -> u32 {
        let [origin, column, row] = self.frames[direction % 4];
        origin.wrapping_add(x.wrapping_mul(column)).wrapping_add(y.wrapping_mul(row)) as u32
    }

    /// Flips the marks of a cell for those straight directions whose bits are set.
    #[inline]
    pub(super) fn flip(&mut self, cell: Cell, directions: u8) {
        for direction in 0..4 {
            let position = self.position(cell, direction) as usize;
            self.bytes[position / 8] ^= ((directions >> direction) & 1) << (position % 8);
        }
    }

    /// The steps from `position` to the next mark, or some number above `limit` if it is further.
    #[inline]
    pub(crate) fn distance(&self, position: u32, limit: u32) -> u32 {
        let mut steps = 1;
        loop {
            let next = (position + steps) as usize;
            let mut word = [0; 8];
            word.copy_from_slice(&self.bytes[next / 8..next / 8 + 8]);
            let marks = u64::from_le_bytes(word) >> (next % 8);
            if marks != 0 {
                return steps + marks.trailing_zeros();
            }
            steps += BITS_PER_READ;
            if steps > limit {
                return steps;
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.bytes.len()
    }
}
