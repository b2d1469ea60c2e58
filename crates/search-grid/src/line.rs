//! Straight lines between the centres of cells, traced exactly (Amanatides and Woo, 1987).

use crate::length::Cost;
use crate::moves::{Direction, Rules, advance, direction_of};
use crate::{Cell, Grid, Moves};

/// The steps of a line. It steps diagonally only where it passes exactly through a corner.
///
/// Time runs from zero to `duration` along the line, in units that make every crossing whole.
pub(crate) struct Line {
    signs: Cell,
    /// When the line next enters another column, and another row.
    crossings: [u32; 2],
    /// The time between two columns, and between two rows.
    periods: [u32; 2],
    duration: u32,
}

impl Line {
    pub(crate) fn new(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let columns = dx.unsigned_abs().max(1);
        let rows = dy.unsigned_abs().max(1);
        let first = |change, time| if change == 0 { u32::MAX } else { time };
        Self {
            signs: (dx.signum(), dy.signum()),
            crossings: [first(dx, rows), first(dy, columns)],
            periods: [2 * rows, 2 * columns],
            duration: 2 * rows * columns,
        }
    }
}

impl Iterator for Line {
    /// A step, and when it is taken.
    type Item = (Direction, u32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let time = self.crossings[0].min(self.crossings[1]);
        if time >= self.duration {
            return None;
        }
        let [across, down] = self.crossings.map(|crossing| u32::from(crossing == time));
        self.crossings[0] += across * self.periods[0];
        self.crossings[1] += down * self.periods[1];
        Some((direction_of((self.signs.0 * across as i32, self.signs.1 * down as i32))?, time))
    }
}

/// The straight-line distance.
#[inline]
pub(crate) fn distance(a: Cell, b: Cell) -> f64 {
    f64::from((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).sqrt()
}

/// The direction and number of equal steps that lead from one cell to another, if any do.
#[inline]
pub(crate) fn equal_steps(from: Cell, to: Cell) -> Option<(Direction, u32)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let direction = direction_of((dx.signum(), dy.signum()))?;
    let count = dx.abs().max(dy.abs());
    (advance(from, direction, count as u32) == to).then_some((direction, count as u32))
}

impl Grid {
    /// The cost of the straight line between two open cells, unless a wall is in its way.
    pub(crate) fn line_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let rules = if self.moves() == Moves::Four { Rules::of(Moves::Eight) } else { self.rules };
        let line = Line::new(from, to);
        let duration = line.duration;
        let mut index = self.layout.index(from);
        let mut entered = 0;
        let mut total = 0;
        for (direction, time) in line {
            if rules.exits(self.shape(index)) & (1 << direction) == 0 {
                return None;
            }
            total += self.tile_cost(index) * Cost::from(time - entered);
            index = self.layout.advance(index, direction, 1);
            entered = time;
        }
        total += self.tile_cost(index) * Cost::from(duration - entered);
        Some(distance(from, to) * (total as f64 / f64::from(duration)))
    }

    /// The cost of two lines of equal steps, unless one of those is illegal or they cost more than `most`.
    #[inline]
    pub(crate) fn cost_via(&self, from: Cell, bend: Cell, to: Cell, most: Cost) -> Option<Cost> {
        let mut index = self.layout.index(from);
        let mut total = 0;
        for (direction, count) in equal_steps(from, bend).into_iter().chain(equal_steps(bend, to)) {
            for _ in 0..count {
                let next = self.layout.advance(index, direction, 1);
                total += self.step_cost(index, direction, next);
                if total > most || !self.can_step(index, direction) {
                    return None;
                }
                index = next;
            }
        }
        Some(total)
    }
}
