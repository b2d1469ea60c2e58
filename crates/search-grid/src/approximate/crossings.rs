//! The costs between all the nodes of a chunk.
//!
//! This is most of the time of a repair. Dijkstra's algorithm from each node would take several times as long
//! as this, which sweeps down and up the chunk until nothing changes, for many nodes at once. The costs are
//! floats because every processor can take the least of several in one instruction. They round only on very
//! dear ground, and a path's own cost never comes from them.

use search::StopReason;

use super::graph::SIDE;
use crate::grid::Layout;
use crate::moves::{Direction, directions};
use crate::{Cell, Grid, fallible};

/// Any path within a chunk costs less.
pub(super) const NO_WAY: u32 = u32::MAX;

/// Few chunks have more nodes.
const AT_ONCE: usize = 12;
/// With the border of the layout.
const CELLS: usize = (SIDE as usize + 3).pow(2);
/// The neighbours that come before a cell in reading order, and those that come after it.
const EARLIER: [Direction; 4] = [6, 3, 7, 2];
const LATER: [Direction; 4] = [4, 1, 5, 0];

/// A row for each cell, with its cost to each.
pub(super) fn between(cells: &[Cell], grid: &Grid, area: Layout) -> Result<Vec<u32>, StopReason> {
    let mut steps = [[f32::INFINITY; 8]; CELLS];
    for cell in area.cells().filter(|&it| grid.is_open(it)) {
        let index = grid.layout.index(cell);
        // A step out of the area ends on its border, from which there is no way.
        for direction in directions(grid.exits(index)) {
            let cost = grid.step_cost(index, direction, grid.layout.advance(index, direction, 1));
            steps[area.index(cell) as usize][direction] = cost as u32 as f32;
        }
    }
    let inside = area.index(area.origin)..area.index(area.last()) + 1;
    let mut table = fallible::filled(cells.len() * cells.len(), NO_WAY)?;
    for (batch, ends) in cells.chunks(AT_ONCE).enumerate() {
        let mut costs = [[f32::INFINITY; AT_ONCE]; CELLS];
        for (lane, &end) in ends.iter().enumerate() {
            costs[area.index(end) as usize][lane] = 0.0;
        }
        sweep(inside.clone(), EARLIER, area, &steps, &mut costs);
        while sweep(inside.clone().rev(), LATER, area, &steps, &mut costs)
            && sweep(inside.clone(), EARLIER, area, &steps, &mut costs)
        {}
        for (row, &start) in table.chunks_mut(cells.len()).zip(cells) {
            let found = costs[area.index(start) as usize];
            // Infinity becomes the greatest number.
            row[batch * AT_ONCE..]
                .iter_mut()
                .zip(found)
                .for_each(|(entry, cost)| *entry = cost as u32);
        }
    }
    Ok(table)
}

/// Lowers the costs of each cell to those by way of its neighbours, and says whether any fell.
#[inline(always)]
fn sweep(
    order: impl Iterator<Item = u32>,
    neighbours: [Direction; 4],
    area: Layout,
    steps: &[[f32; 8]; CELLS],
    costs: &mut [[f32; AT_ONCE]; CELLS],
) -> bool {
    let mut has_fallen = false;
    for index in order {
        let old = costs[index as usize];
        let mut new = old;
        for direction in neighbours {
            let step = steps[index as usize][direction];
            let onward = costs[area.advance(index, direction, 1) as usize];
            new = std::array::from_fn(|it| {
                if onward[it] + step < new[it] { onward[it] + step } else { new[it] }
            });
        }
        has_fallen = has_fallen || new != old;
        costs[index as usize] = new;
    }
    has_fallen
}
