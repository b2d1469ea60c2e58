//! Which way is downhill to one goal, in two bits for each cell.
//!
//! Neighbours' distances differ by one, so their remainders by three tell which is nearer. The
//! breadth-first search that finds them goes only as far as it has been asked about.

use std::collections::VecDeque;

use crate::Grid;
use crate::grid::Index;

/// Any other mark is one more than a remainder.
const UNKNOWN: u8 = 0;

#[derive(Clone, Debug)]
pub(super) struct Slope {
    pub(super) goal: Index,
    /// It is empty until it is needed.
    marks: Vec<u8>,
    /// The marked cells whose neighbours may not be.
    rim: VecDeque<Index>,
}

impl Slope {
    pub(super) fn new(goal: Index) -> Self {
        Self { goal, marks: Vec::new(), rim: VecDeque::new() }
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
        self.rim = VecDeque::new();
    }

    #[cold]
    fn grow_to(&mut self, grid: &Grid, wanted: Index) -> bool {
        if self.marks.is_empty() && grid.tile_cost(self.goal) != 0 {
            self.marks = vec![0; Self::memory(grid)];
            self.set(self.goal, 1);
            self.rim.push_back(self.goal);
        }
        while self.mark(wanted) == UNKNOWN {
            let Some(cell) = self.rim.pop_front() else { return false };
            let mark = self.mark(cell);
            for next in grid.sides(cell) {
                if mark != UNKNOWN && self.mark(next) == UNKNOWN {
                    self.set(next, above(mark));
                    self.rim.push_back(next);
                }
            }
        }
        true
    }

    /// Follows edits of these cells. Most change no other cell's distance, and after any other it starts again.
    pub(super) fn follow(&mut self, grid: &Grid, edited: &[Index]) {
        let mut orphans = Vec::new();
        for &cell in edited.iter().filter(|&&it| grid.tile_cost(it) == 0) {
            if self.mark(cell) != UNKNOWN {
                orphans.extend(grid.sides(cell).filter(|&it| self.descends(it, cell)));
                self.set(cell, UNKNOWN);
            }
        }
        let has_way_down = |&cell: &Index| grid.sides(cell).any(|it| self.descends(cell, it));
        let holds = self.mark(self.goal) != UNKNOWN
            && orphans.iter().all(has_way_down)
            && edited.iter().all(|&it| grid.tile_cost(it) == 0 || self.take_in(grid, it));
        if !holds {
            *self = Self::new(self.goal);
        }
    }

    /// Marks a cell that may have been opened, and says whether that leaves all other distances as they are.
    fn take_in(&mut self, grid: &Grid, cell: Index) -> bool {
        if self.mark(cell) != UNKNOWN || grid.sides(cell).all(|it| self.mark(it) == UNKNOWN) {
            return true;
        }
        // The sides are compared by going round the cell, through the corners between them.
        let ring =
            [0, 4, 1, 5, 2, 6, 3, 7].map(|direction| grid.layout.advance(cell, direction, 1));
        let is_marked = |place: usize| self.mark(ring[place % 8]) != UNKNOWN;
        let first = (0..8).find(|&it| is_marked(it) && !is_marked(it + 7)).unwrap_or(0);
        let mut sides = Vec::new();
        let mut height = 0;
        for place in (first..first + 8).take_while(|&it| is_marked(it)) {
            height += if self.descends(ring[place % 8], ring[(place + 7) % 8]) { 1 } else { -1 };
            sides.extend((place % 2 == 0).then_some((height, ring[place % 8])));
        }
        let Some(&(least, lowest)) = sides.iter().min() else { return false };
        let is_level =
            sides.len() == grid.sides(cell).count() && sides.iter().all(|it| it.0 <= least + 2);
        self.set(cell, above(self.mark(lowest)));
        is_level
    }

    #[inline]
    fn mark(&self, cell: Index) -> u8 {
        self.marks.get(cell as usize / 4).map_or(UNKNOWN, |byte| (byte >> (cell % 4 * 2)) & 3)
    }

    #[inline]
    fn set(&mut self, cell: Index, mark: u8) {
        let byte = &mut self.marks[cell as usize / 4];
        *byte = (*byte & !(3 << (cell % 4 * 2))) | (mark << (cell % 4 * 2));
    }
}

#[inline]
fn above(mark: u8) -> u8 {
    if mark == 3 { 1 } else { mark + 1 }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Moves;

    #[test]
    fn it_agrees_with_a_field_after_any_edits() {
        for seed in 0..300 {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let open = random.random_range(0.6..1.0);
            let mut grid = Grid::from_fn(12, 9, |_, _| random.random_bool(open))
                .unwrap()
                .with_moves(Moves::Four);
            let mut slope = Slope::new(grid.layout.index((3, 4)));
            for _ in 0..30 {
                let mut cell = || (random.random_range(0..12), random.random_range(0..9));
                let [asked, edited @ ..] = [(); 3].map(|()| cell());
                let edited = &edited[seed as usize % 2..];
                edited.iter().for_each(|&it| grid.set(it, random.random_bool(open)).unwrap());
                slope
                    .follow(&grid, &Vec::from_iter(edited.iter().map(|&it| grid.layout.index(it))));
                let expected = grid.field([(3, 4)]).ok().and_then(|it| it.distance(asked));
                let index = grid.layout.index(asked);
                assert_eq!(
                    slope.covers(&grid, index).then(|| slope.distance(&grid, index).into()),
                    expected
                );
            }
        }
    }
}
