//! Costs as whole numbers, so that paths of equal cost tie exactly.

use crate::{Cell, Moves};

/// A cost in [`UNIT`]s. A path through every cell of the largest, dearest map stays below 2⁴⁸.
pub(crate) type Cost = u64;

/// Half of a straight and of a diagonal step. Their ratio is a convergent of √2.
pub(crate) const HALF_STRAIGHT: Cost = 5741;
pub(crate) const HALF_DIAGONAL: Cost = 8119;

/// A straight step on open ground.
pub(crate) const UNIT: Cost = 2 * HALF_STRAIGHT;

/// More than any path costs, and small enough to add to.
pub(crate) const INFINITE: Cost = 1 << 49;

/// A cost as users see it.
pub(crate) fn to_float(cost: Cost) -> f64 {
    cost as f64 / UNIT as f64
}

/// The cost of the cheapest path on a map with no walls: the octile, Manhattan or hexagonal distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric {
    /// The cost of each cell along the longer axis.
    along: Cost,
    /// What each cell along the shorter axis adds, where both change the same way and where they do not.
    across: [Cost; 2],
}

impl Metric {
    pub(crate) fn new(moves: Moves, tile_cost: u8) -> Self {
        let across = match moves {
            Moves::Four => [UNIT; 2],
            Moves::Hex => [UNIT, 0],
            _ => [2 * HALF_DIAGONAL - UNIT; 2],
        };
        let cost = Cost::from(tile_cost);
        Self { along: UNIT * cost, across: across.map(|it| it * cost) }
    }

    #[inline]
    pub(crate) fn between(&self, a: Cell, b: Cell) -> Cost {
        let (dx, dy) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let across = self.across[usize::from((a.0 < b.0) != (a.1 < b.1))];
        Cost::from(dx.max(dy)) * self.along + Cost::from(dx.min(dy)) * across
    }
}
