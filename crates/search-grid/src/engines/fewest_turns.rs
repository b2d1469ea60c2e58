//! Of the cheapest paths, one with the fewest straight lines. A link counts as a line.
//!
//! A* first finds the cost to every cell of every cheapest path. A breadth-first search then goes back from
//! the goal, a whole line at a time, over just the steps that those costs agree with.

use search::StopReason;

use super::{Found, Task, astar};
use crate::Grid;
use crate::frontier::{Arrival, Frontier};
use crate::grid::{Index, Travel};
use crate::length::{Cost, INFINITE, UNIT};
use crate::moves::{NOWHERE, opposite};
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::run::Run;

pub(super) fn search(task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
    let Task { grid, from, .. } = *task;
    if !buffers.has_begun {
        buffers.backward.begin(grid.layout.len(), 0, run)?;
    }
    astar::explore(task, 1, buffers, run)?;
    let Buffers { forward: costs, backward: lines, best: (least, _), .. } = buffers;
    for &goal in task.goals.iter().filter(|&&it| costs.cost(it) == *least) {
        lines.relax(goal, Arrival::start(0), || 0, run)?;
    }
    let start = grid.layout.index(from);
    while let Some((end, arrival)) = lines.next(lines.cost(start), run)? {
        trace_lines_into(grid, end, arrival.cost + UNIT, costs, lines, run)?;
    }
    if lines.cost(start) == INFINITE {
        return Ok(None);
    }
    let mut path = PathBuilder::new(grid, from)?;
    for (turn, next) in lines.ancestry(start).zip(lines.ancestry(start).skip(1)) {
        match lines.arrival(turn).edge as usize {
            NOWHERE => path.link_to(grid.layout.cell(next))?,
            _ => path.line_to(grid.layout.cell(next))?,
        }
    }
    path.finish().map(Some)
}

/// Gives `count` to each cell from which one line of a cheapest path leads to `end`.
fn trace_lines_into(
    grid: &Grid,
    end: Index,
    count: Cost,
    costs: &Frontier,
    lines: &mut Frontier,
    run: &mut Run,
) -> Result<(), StopReason> {
    let by = |direction| Arrival { cost: count, parent: end, edge: direction as u32 };
    for direction in 0..8 {
        let mut after = end;
        loop {
            let before = grid.layout.advance(after, opposite(direction), 1);
            // A cell with a lower count traces the rest of this line itself.
            let goes_on = lines.cost(before) >= count
                && costs.cost(before) + grid.step_cost(before, direction, after)
                    == costs.cost(after)
                && costs.cost(before) < INFINITE
                && grid.can_step(before, direction);
            if !goes_on {
                break;
            }
            lines.relax(before, by(direction), || 0, run)?;
            after = before;
        }
    }
    let links = grid.open_links(end, Travel::Backward);
    links
        .filter(|&(before, cost)| costs.cost(before) + cost == costs.cost(end))
        .try_for_each(|(before, _)| lines.relax(before, by(NOWHERE), || 0, run))
}
