//! Counts the kinds of cell on a map, for the estimates and for the choice of a method.

use crate::Tile;
use crate::length::{Cost, HALF_DIAGONAL};
use crate::moves::{MIXED, Rules, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Census {
    /// The number of open cells of each cost.
    by_cost: [i32; 256],
    pub(crate) open: i32,
    pub(crate) subgoals: i32,
    /// The open cells that have a neighbour of another cost.
    pub(crate) mixed: i32,
}

impl Census {
    pub(super) fn new() -> Self {
        Self { by_cost: [0; 256], open: 0, subgoals: 0, mixed: 0 }
    }

    pub(super) fn count_tiles(&mut self, tile: Tile, change: i32) {
        if let Some(cost) = tile.cost() {
            self.by_cost[cost as usize] += change;
            self.open += change;
        }
    }

    pub(super) fn count_shape(&mut self, rules: &Rules, shape: Shape, change: i32) {
        self.subgoals += change * i32::from(rules.is_subgoal(shape));
        self.mixed += change * i32::from(shape & MIXED != 0);
    }

    /// The lowest cost of any open cell.
    pub(crate) fn cheapest(&self) -> u8 {
        self.by_cost.iter().position(|&cells| cells > 0).unwrap_or(1) as u8
    }

    /// The cost of ground that gives the best [estimate](crate::estimate) for this distance, and the most that
    /// all cheaper cells could save on it. There is none if that is the cheapest ground.
    pub(crate) fn usual_ground(&self, distance: Cost) -> Option<(u8, Cost)> {
        let mut cheaper = 0;
        let mut savings = 0;
        for (cost, &cells) in (0..=u8::MAX).zip(&self.by_cost) {
            cheaper += cells as Cost;
            // Each unit of cost more adds the distance to the estimate, and this to the savings.
            let saved = cheaper * 2 * HALF_DIAGONAL;
            if saved >= distance || cheaper == self.open as Cost {
                return (savings > 0).then_some((cost, savings));
            }
            savings += saved;
        }
        None
    }

    /// Whether all open cells cost the same.
    pub(crate) fn is_uniform(&self) -> bool {
        self.by_cost[self.cheapest() as usize] == self.open
    }
}
