//! Jump point search, with block-based scanning and without intermediate jump points (Harabor and
//! Grastien, 2011 and 2014).
//!
//! It is A* over [canonical paths](crate::moves) that queues only the goal and the cells where such
//! a path may be forced to turn. Between a node and its parent lie major steps, then minor ones.
//!
//! Unlike the papers, it serves every kind of move, and it stops wherever costs change. It also
//! breaks off long runs of major steps, so that it does not cross a whole plain that lies behind it.
//! A flag in each cell spares it the scans that would end at a wall.

use search::StopReason;

use super::{Found, Task};
use crate::estimate::Estimate;
use crate::frontier::{Arrival, Frontier};
use crate::grid::Index;
use crate::length::{Cost, HALF_STRAIGHT};
use crate::moves::{Direction, WALL, advance, directions, half_step, sees_jump_point};
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, Grid};

/// The most major steps in one jump. It also bounds the work between two checks of the limits.
const LONGEST_SWEEP: u32 = 32;

pub(super) fn search(task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
    let Task { grid, to, ref estimate, .. } = *task;
    let layout = &grid.layout;
    let goal = layout.index(to);
    if buffers.begins() {
        task.begin(&mut buffers.forward, run)?;
    }
    let frontier = &mut buffers.forward;
    while let Some((parent, arrival)) = frontier.next(frontier.cost(goal), run)? {
        let cost = arrival.cost;
        let mut jump = Jump { grid, frontier, run, estimate, to, goal, parent, cost };
        let cell = layout.cell(parent);
        for direction in directions(grid.rules.successors(grid.shape(parent), arrival.edge as _)) {
            match grid.moves().minors(direction) {
                Some(minors) => jump.sweep(cell, direction, minors)?,
                None => jump.scan(cell, parent, direction, 0)?,
            }
        }
    }
    super::retrace(grid, frontier, goal)
}

/// The expansion of one node. Lengths are halved and count from that node.
struct Jump<'a> {
    grid: &'a Grid,
    frontier: &'a mut Frontier,
    run: &'a mut Run,
    estimate: &'a Estimate,
    to: Cell,
    goal: Index,
    parent: Index,
    cost: Cost,
}

impl Jump<'_> {
    /// Takes major steps, and scans to both sides after each.
    #[inline(always)]
    fn sweep(
        &mut self,
        origin: Cell,
        major: Direction,
        minors: [Direction; 2],
    ) -> Result<(), StopReason> {
        let Grid { layout, rules, .. } = self.grid;
        let mut index = self.parent;
        let flags = sees_jump_point(minors[0]) | sees_jump_point(minors[1]);
        // After this many steps the goal may lie straight to one side, which no flag tells.
        let bend = rules.moves.bend(origin, self.to);
        let level_with_goal = origin.1.abs_diff(bend.1);
        for steps in 1.. {
            index = layout.advance(index, major, 1);
            let shape = self.grid.shape(index);
            let ends = rules.stops(shape) & (1 << major) != 0 || steps == LONGEST_SWEEP;
            if ends || shape & flags != 0 || steps == level_with_goal {
                let cell = advance(origin, major, steps);
                let length = Cost::from(steps) * half_step(major);
                if ends || index == self.goal {
                    return self.land(cell, index, major, length);
                }
                self.scan(cell, index, minors[0], length)?;
                self.scan(cell, index, minors[1], length)?;
            }
            if rules.exits(shape) & (1 << major) == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Takes minor steps up to a jump point, the goal or a wall.
    #[inline(always)]
    fn scan(
        &mut self,
        cell: Cell,
        index: Index,
        minor: Direction,
        length: Cost,
    ) -> Result<(), StopReason> {
        let is_level = if minor % 2 == 0 { cell.1 == self.to.1 } else { cell.0 == self.to.0 };
        if self.grid.shape(index) & sees_jump_point(minor) == 0 && !is_level {
            return Ok(());
        }
        let position = self.grid.jump_lanes.position(cell, minor);
        let to_goal = self.grid.jump_lanes.position(self.to, minor).wrapping_sub(position);
        let steps = self.grid.jump_lanes.distance(position, u32::MAX).min(to_goal);
        let end = self.grid.layout.advance(index, minor, steps);
        if self.grid.shape(end) & WALL != 0 {
            return Ok(());
        }
        let length = length + Cost::from(steps) * HALF_STRAIGHT;
        self.land(advance(cell, minor, steps), end, minor, length)
    }

    #[inline(always)]
    fn land(
        &mut self,
        cell: Cell,
        index: Index,
        direction: Direction,
        length: Cost,
    ) -> Result<(), StopReason> {
        let Self { grid, estimate, to, parent, .. } = *self;
        // The ends of a jump differ in cost only if it is a single step.
        let cost = self.cost + length * (grid.tile_cost(parent) + grid.tile_cost(index));
        let arrival = Arrival { cost, parent, edge: direction as u32 };
        self.frontier.relax(index, arrival, || estimate.between(cell, to), self.run)
    }
}
