//! Keeps a flag in each cell for each straight direction in which a jump would find a jump point.
//!
//! Most scans of jump point search end at a wall, and the flag spares them. JPS+ (Harabor and
//! Grastien, 2014) stores whole distances for the same purpose, and cannot be edited. A flag follows
//! from the next cell's, so an edit is passed back along a line only while the flags change.

use super::{Grid, Index};
use crate::Cell;
use crate::moves::{Direction, WALL, advance, opposite, sees_jump_point};

impl Grid {
    /// Sets the flags of every cell, each after those that it depends on.
    pub(super) fn find_sightlines(&mut self) {
        let cells =
            self.layout.index(self.layout.origin)..self.layout.index(self.layout.last()) + 1;
        for index in cells.clone().rev() {
            self.look(index, 0);
            self.look(index, 1);
        }
        for index in cells {
            self.look(index, 2);
            self.look(index, 3);
        }
    }

    /// Brings the flags up to date after the shapes of `cell` and its neighbours have changed.
    pub(super) fn update_sightlines(&mut self, cell: Cell) {
        for direction in 0..4 {
            let ahead = advance(cell, direction, 1);
            let sides = [1, 3].map(|turn| advance(ahead, (direction + turn) % 4, 1));
            for first in [ahead, sides[0], sides[1]] {
                for steps in 0.. {
                    let cell = advance(first, opposite(direction), steps);
                    let changed =
                        self.layout.contains(cell) && self.look(self.layout.index(cell), direction);
                    if !changed && steps >= 3 {
                        break;
                    }
                }
            }
        }
    }

    /// Works out one flag from the next cell, and says whether it changed.
    #[inline(always)]
    fn look(&mut self, index: Index, direction: Direction) -> bool {
        let old = self.shape(index);
        let flag = sees_jump_point(direction);
        let next = self.shape(self.layout.advance(index, direction, 1));
        let is_in_sight = (next & flag != 0) | (self.rules.stops(next) & (1 << direction) != 0);
        let new = if ((old | next) & WALL == 0) & is_in_sight { old | flag } else { old & !flag };
        self.shapes[index as usize] = new;
        new != old
    }
}
