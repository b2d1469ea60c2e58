//! Tells whether two cells are connected with no memory at all, as Bug1 does (Lumelsky and Stepanov,
//! 1987). It is for when the system refuses what the [components](super::components) need.
//!
//! It walks towards the goal. At a wall it goes once round the outline, and carries on from the
//! cell that is nearest to the goal. If the goal is on this side of the outline, the way on through
//! the wall comes out at a nearer cell. So if there is none, the goal is cut off.

use std::iter;

use super::Grid;
use crate::moves::{Direction, advance};
use crate::{Cell, Moves};

impl Grid {
    /// Whether some path joins two open cells.
    pub(super) fn reaches_by_following_walls(&self, from: Cell, to: Cell) -> bool {
        let distance = |&(x, y): &Cell| x.abs_diff(to.0) + y.abs_diff(to.1);
        let mut cell = from;
        while let Some(way) = (0..4).find(|&it| distance(&advance(cell, it, 1)) < distance(&cell)) {
            let ahead = Some(advance(cell, way, 1)).filter(|&it| self.is_open(it));
            match ahead.or_else(|| self.outline(cell, way).min_by_key(distance)) {
                Some(next) if distance(&next) < distance(&cell) => cell = next,
                _ => return false,
            }
        }
        true
    }

    /// The open cells along the wall that lies at this side of `first`.
    fn outline(&self, first: Cell, side: Direction) -> impl Iterator<Item = Cell> {
        let squeezes = self.moves() == Moves::EightSqueezing;
        let next = move |&(cell, wall): &(Cell, Direction)| {
            let heading = (wall + 1) % 4;
            let ahead = advance(cell, heading, 1);
            let round_corner = advance(ahead, wall, 1);
            let next = if self.is_open(round_corner) && (squeezes || self.is_open(ahead)) {
                (round_corner, (wall + 3) % 4)
            } else if self.is_open(ahead) {
                (ahead, wall)
            } else {
                (cell, heading)
            };
            (next != (first, side)).then_some(next)
        };
        iter::successors(Some((first, side)), next).map(|(cell, _)| cell)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_agrees_with_the_components() {
        let all_moves = [Moves::Four, Moves::Eight, Moves::EightCutting, Moves::EightSqueezing];
        for seed in 0..200 {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let open = random.random_range(0.3..0.8);
            let grid = Grid::from_fn(13, 11, |_, _| random.random_bool(open)).unwrap();
            let grid = grid.with_moves(all_moves[seed as usize % 4]);
            let cells = || (0..13 * 11).map(|it| (it % 13, it / 13)).filter(|&it| grid.is_open(it));
            for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
                let expected = grid.leads_to(from, to).unwrap();
                assert_eq!(grid.reaches_by_following_walls(from, to), expected, "seed {seed}");
            }
        }
    }
}
