//! Which way is downhill to one goal, in two bits for each cell.
//!
//! Neighbours' distances differ by one, so their remainders by three tell which is nearer. The
//! breadth-first search that finds them goes only as far as it has been asked about.

use std::collections::VecDeque;

use crate::Grid;
use crate::grid::{Index, Version};

/// Any other mark is one more than a remainder.
const UNKNOWN: u8 = 0;

#[derive(Clone, Debug)]
pub(super) struct Slope {
    pub(super) goal: Index,
    /// That of the map that it describes.
    pub(super) version: Version,
    /// It is empty until it is needed.
    marks: Vec<u8>,
    /// The marked cells whose neighbours may not be.
    rim: VecDeque<Index>,
}

impl Slope {
    pub(super) fn new(grid: &Grid, goal: Index) -> Self {
        Self { goal, version: grid.journal.version(), marks: Vec::new(), rim: VecDeque::new() }
    }

    pub(super) fn memory(grid: &Grid) -> usize {
        grid.layout.len().div_ceil(4)
    }

    /// Whether the goal can be reached from a cell.
    #[inline]
    pub(super) fn covers(&mut self, grid: &Grid, cell: Index) -> bool {
        self.mark(cell) != UNKNOWN || self.grow_to(grid, cell)
    }

    /// Whether a step from a covered cell to its neighbour leads nearer to the goal.
    #[inline]
    pub(super) fn descends(&self, from: Index, to: Index) -> bool {
        let below = self.mark(to);
        below != UNKNOWN && self.mark(from) == above(below)
    }

    /// The steps from a covered cell to the goal.
    pub(super) fn distance(&self, grid: &Grid, cell: Index) -> u32 {
        let down = |&from: &Index| grid.sides(from).find(|&to| self.descends(from, to));
        std::iter::successors(Some(cell), down).count() as u32 - 1
    }

    /// Covers every cell that it can.
    pub(super) fn complete(&mut self, grid: &Grid) {
        // This is a cell of the border.
        self.grow_to(grid, 0);
        self.freeze();
    }

    #[cold]
    fn grow_to(&mut self, grid: &Grid, wanted: Index) -> bool {
        if self.marks.is_empty() {
            self.marks = vec![0; Self::memory(grid)];
            self.set(self.goal, 1);
            self.rim.push_back(self.goal);
        }
        while self.mark(wanted) == UNKNOWN {
            let Some(cell) = self.rim.pop_front() else { return false };
            let mark = self.mark(cell);
            for next in grid.sides(cell) {
                if self.mark(next) == UNKNOWN {
                    self.set(next, above(mark));
                    self.rim.push_back(next);
                }
            }
        }
        true
    }

    /// Stops it growing, since marks from before and after an edit would not fit together. Those that it has
    /// still lead downhill, to the goal or to a new wall.
    pub(super) fn freeze(&mut self) {
        self.rim = VecDeque::new();
    }

    /// Whether a cell is the goal, or has a way down.
    pub(super) fn leads_on(&self, grid: &Grid, cell: Index) -> bool {
        cell == self.goal || grid.sides(cell).any(|it| self.descends(cell, it))
    }

    #[inline]
    fn mark(&self, cell: Index) -> u8 {
        self.marks.get(cell as usize / 4).map_or(UNKNOWN, |byte| (byte >> (cell % 4 * 2)) & 3)
    }

    #[inline]
    fn set(&mut self, cell: Index, mark: u8) {
        self.marks[cell as usize / 4] |= mark << (cell % 4 * 2);
    }
}

#[inline]
fn above(mark: u8) -> u8 {
    if mark == 3 { 1 } else { mark + 1 }
}
