//! A* over cells. On a plain map it follows just one of the paths which differ only in the order of their
//! steps. That is canonical A* (Sturtevant and Rabin, 2016), and [`moves`](crate::moves) has the rules.
//!
//! A step is left out only if the parent has another way to its end that costs no more, so every cell
//! is still reached at its lowest cost. Where costs change, all steps are taken.

use search::StopReason;

use super::{Found, Task, retrace};
use crate::frontier::{Arrival, Frontier};
use crate::grid::Travel;
use crate::length::Cost;
use crate::moves::{advance, directions, half_step};
use crate::pool::Buffers;
use crate::run::Run;

pub(super) fn search(task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
    explore(task, 0, buffers, run)?;
    retrace(task.grid, &buffers.forward, buffers.best.1)
}

/// Finds the cheapest goal, and expands every cell that could be on a path within `margin` of its cost.
pub(super) fn explore(
    task: &Task<'_>,
    margin: Cost,
    buffers: &mut Buffers,
    run: &mut Run,
) -> Result<(), StopReason> {
    let Task { grid, goals, estimate, .. } = task;
    if buffers.begins() {
        task.begin(&mut buffers.forward, run)?;
    }
    let Buffers { forward: frontier, best, .. } = buffers;
    if task.is_plain() {
        explore_plain(task, margin, frontier, run)?;
        *best = (frontier.cost(goals[0]), goals[0]);
        return Ok(());
    }
    while let Some((parent, arrival)) = frontier.next(best.0 + margin, run)? {
        if goals.binary_search(&parent).is_ok() {
            *best = (*best).min((arrival.cost, parent));
        }
        grid.steps_after(parent, arrival.edge as _, Travel::Forward).try_for_each(
            |(direction, next, step)| {
                let onward = Arrival { cost: arrival.cost + step, parent, edge: direction as u32 };
                frontier.relax(next, onward, || estimate.at(grid.layout.cell(next)), run)
            },
        )?;
    }
    Ok(())
}

/// The usual search, without the tests that it would always pass.
fn explore_plain(
    task: &Task<'_>,
    margin: Cost,
    frontier: &mut Frontier,
    run: &mut Run,
) -> Result<(), StopReason> {
    let Task { grid, to, estimate, .. } = *task;
    let layout = &grid.layout;
    let goal = layout.index(to);
    while let Some((parent, arrival)) = frontier.next(frontier.cost(goal) + margin, run)? {
        let cell = layout.cell(parent);
        for direction in directions(grid.rules.successors(grid.shape(parent), arrival.edge as _)) {
            let next = layout.advance(parent, direction, 1);
            let step = half_step(direction) * (grid.tile_cost(parent) + grid.tile_cost(next));
            let onward = Arrival { cost: arrival.cost + step, parent, edge: direction as u32 };
            frontier.relax(
                next,
                onward,
                || estimate.between(advance(cell, direction, 1), to),
                run,
            )?;
        }
    }
    Ok(())
}
