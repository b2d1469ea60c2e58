//! A* over cells that follows just one of the paths which differ only in the order of their steps.
//! This is canonical A* (Sturtevant and Rabin, 2016), and [`moves`](crate::moves) has the rules.
//!
//! A step is left out only if the parent has another way to its end that costs no more, so every cell
//! is still reached at its lowest cost. Where costs change, all steps are taken.

use search::StopReason;

use crate::frontier::{Arrival, Frontier};
use crate::moves::{advance, directions};
use crate::run::Run;
use crate::{Cell, Grid, Path};

pub(crate) fn search(
    grid: &Grid,
    from: Cell,
    to: Cell,
    frontier: &mut Frontier,
    run: &mut Run,
) -> Result<Path, StopReason> {
    let layout = &grid.layout;
    let metric = grid.metric();
    let goal = layout.index(to);
    let estimate = metric.between(from, to);
    frontier.begin(layout.len(), estimate, run)?;
    frontier.relax(layout.index(from), Arrival::start(0), || estimate, run)?;
    while let Some((parent, arrival)) = frontier.next(frontier.cost(goal), run)? {
        let cell = layout.cell(parent);
        for direction in directions(grid.rules.successors(grid.shape(parent), arrival.edge as _)) {
            let next = layout.advance(parent, direction, 1);
            let cost = arrival.cost + grid.step_cost(parent, direction, next);
            let estimate = || metric.between(advance(cell, direction, 1), to);
            let onward = Arrival { cost, parent, edge: direction as u32 };
            frontier.relax(next, onward, estimate, run)?;
        }
    }
    super::retrace(grid, frontier, to)
}
