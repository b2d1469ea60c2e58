//! The cells at which routes pass from one chunk to the next.
//!
//! A portal *covers* a cell of its border if a walk along the border, there and back, costs no more than a
//! few steps on that cell's ground. Every open cell is covered, so every path has a route through portals,
//! which costs at most 17 times as much even if the path only ever crosses at corners. The cheapest cells
//! are chosen first, so that a road has a portal.

use std::cmp::Reverse;

use super::graph::SIDE;
use crate::length::{Cost, INFINITE, UNIT};
use crate::moves::{Direction, advance, opposite};
use crate::{Cell, Grid};

/// On even ground, a portal covers this many cells to each side.
const REACH: Cost = 4;
const MOST_CELLS: usize = SIDE as usize + 1;

/// The portals of the border that has `len` cells from `first` on.
pub(super) fn along(
    grid: &Grid,
    first: Cell,
    direction: Direction,
    len: i32,
) -> impl Iterator<Item = Cell> {
    let index =
        |place: usize| grid.layout.advance(grid.layout.index(first), direction, place as u32);
    let places = 0..len as usize;
    let mut costs = [0; MOST_CELLS];
    // The cost of walking to each cell from the first.
    let mut marks = [0; MOST_CELLS];
    let mut uncovered = 0_u64;
    for place in places.clone() {
        costs[place] = grid.tile_cost(index(place));
        uncovered |= u64::from(costs[place] != 0) << place;
        if let Some(before) = place.checked_sub(1) {
            let [a, b] = [before, place].map(index);
            let is_two_way = grid.can_step(a, direction) && grid.can_step(b, opposite(direction));
            marks[place] =
                marks[before] + if is_two_way { grid.step_cost(a, direction, b) } else { INFINITE };
        }
    }
    std::iter::from_fn(move || {
        let candidates = places.clone().filter(|it| uncovered & (1 << it) != 0);
        let covered_by = |portal: usize| {
            let is_near =
                |&it: &usize| marks[it].abs_diff(marks[portal]) <= REACH * UNIT * costs[it];
            candidates.clone().filter(is_near).map(|it| 1 << it).sum::<u64>()
        };
        let portal = candidates
            .clone()
            .min_by_key(|&it| (costs[it], Reverse(covered_by(it).count_ones())))?;
        uncovered &= !covered_by(portal);
        Some(advance(first, direction, portal as u32))
    })
}
