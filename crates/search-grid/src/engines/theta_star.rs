//! Theta* (Nash, Daniel, Koenig and Felner, 2007) on a subgoal graph (Uras and Koenig, 2015).
//!
//! It is A* in which a node may take its grandparent as its parent, if the straight line between
//! them is clear and no dearer. Every link of the graph is a clear line that costs no more than its
//! steps, so the path costs no more than the cheapest path of steps. A shorter line may exist.
//!
//! The graph is not stored: a subgoal's links are found when it is expanded. A line from a
//! grandparent is traced only if its ends cost the same, as a path bends where its ground changes.

use search::StopReason;

use super::{Found, Task};
use crate::frontier::{Arrival, Frontier, NONE};
use crate::grid::Index;
use crate::length::{Cost, INFINITE, UNIT};
use crate::line::distance;
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, Grid};

pub(super) fn search(task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
    let Task { grid, from, to, .. } = *task;
    let (start, goal) = (grid.layout.index(from), grid.layout.index(to));
    let lines = Lines { grid, to, cheapest: grid.census.cheapest().into() };
    let begins = buffers.begins();
    let Buffers { forward: frontier, links: [_, near_goal], .. } = buffers;
    if begins {
        frontier.begin(grid.layout.len(), lines.estimate(from), run)?;
        lines.open(start, Arrival::start(0), frontier, run)?;
        lines.trace(start, goal, frontier, run)?;
        near_goal.clear();
        if frontier.cost(goal) > lines.estimate(from) {
            grid.for_each_link(goal, |subgoal, _| run.meter.push(near_goal, (subgoal, 0)))?;
            near_goal.sort_unstable();
        }
    }
    while let Some((node, arrival)) = frontier.next(frontier.cost(goal), run)? {
        if near_goal.binary_search(&(node, 0)).is_ok() {
            lines.relax(node, arrival, goal, frontier, run)?;
        }
        grid.for_each_link(node, |next, _| lines.relax(node, arrival, next, frontier, run))?;
    }
    retrace(grid, frontier, goal)
}

pub(super) fn retrace(grid: &Grid, frontier: &Frontier, end: Index) -> Found {
    if frontier.cost(end) == INFINITE {
        return Ok(None);
    }
    let mut path = PathBuilder::new(grid, grid.layout.cell(end))?;
    frontier.ancestry(end).try_for_each(|index| path.line_to(grid.layout.cell(index)))?;
    path.finish_reversed().map(Some)
}

struct Lines<'a> {
    grid: &'a Grid,
    to: Cell,
    cheapest: f64,
}

impl Lines<'_> {
    fn estimate(&self, cell: Cell) -> Cost {
        rounded(distance(cell, self.to) * self.cheapest)
    }

    /// Tries to reach `next` from the parent of `node`, and by the link from `node` itself.
    fn relax(
        &self,
        node: Index,
        Arrival { cost, parent, .. }: Arrival,
        next: Index,
        frontier: &mut Frontier,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        if parent != NONE
            && self.grid.tile_cost(parent) == self.grid.tile_cost(next)
            && frontier.is_improved(next, frontier.cost(parent) + self.plain_cost(parent, next))
        {
            self.trace(parent, next, frontier, run)?;
        }
        let cost = cost + self.plain_cost(node, next);
        self.open(next, Arrival { cost, parent: node, edge: NONE }, frontier, run)
    }

    /// The cost of a line that crosses only the ground of its two ends, as a link does.
    fn plain_cost(&self, a: Index, b: Index) -> Cost {
        let mean = (self.grid.tile_cost(a) + self.grid.tile_cost(b)) as f64 / 2.0;
        rounded(distance(self.grid.layout.cell(a), self.grid.layout.cell(b)) * mean)
    }

    /// Tries to reach `next` by a straight line from `parent`.
    fn trace(
        &self,
        parent: Index,
        next: Index,
        frontier: &mut Frontier,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let [from, to] = [parent, next].map(|index| self.grid.layout.cell(index));
        let Some(line) = self.grid.line_cost(from, to) else { return Ok(()) };
        let cost = frontier.cost(parent) + rounded(line);
        self.open(next, Arrival { cost, parent, edge: NONE }, frontier, run)
    }

    fn open(
        &self,
        node: Index,
        arrival: Arrival,
        frontier: &mut Frontier,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        frontier.relax(node, arrival, || self.estimate(self.grid.layout.cell(node)), run)
    }
}

/// Rounds up, so that a line is never dearer than its own two halves.
fn rounded(cost: f64) -> Cost {
    (cost * UNIT as f64).ceil() as Cost
}
