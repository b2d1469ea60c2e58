//! The edges of a simple subgoal graph (Uras, Koenig and Hernández, 2013).
//!
//! A subgoal is a cell where a cheapest path may have to turn. Two cells are *linked* if every
//! order of the steps between them is legal and meets no subgoal. Between any two cells, some
//! cheapest path is a chain of links that passes through subgoals alone.
//!
//! The paper's subgoals are the corners of walls, for one kind of move on uniform ground. Here they
//! are the cells with a forced neighbour, or a neighbour of another cost, which serves for all.

use search::StopReason;

use crate::Grid;
use crate::grid::Index;
use crate::length::Cost;
use crate::moves::{Direction, WALL, advance, directions, half_step};

impl Grid {
    /// Makes subgoals of a few more cells, on a lattice. Otherwise all the subgoals round a wide space would be
    /// linked to one another, and a cell in it to all of them.
    pub(crate) fn scatter_subgoals(&mut self) {
        const SPACING: usize = 32;
        for y in self.layout.rows().step_by(SPACING) {
            for x in self.layout.columns().step_by(SPACING) {
                self.make_subgoal((x, y));
            }
        }
    }

    /// Calls `visit` with each subgoal that is linked to `origin`, and the cost of the link.
    #[inline]
    pub(crate) fn for_each_link(
        &self,
        origin: Index,
        mut visit: impl FnMut(Index, Cost) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let lanes = &self.subgoal_lanes;
        let layout = &self.layout;
        let moves = self.moves();
        let start = layout.cell(origin);
        let exits = self.rules.exits(self.shape(origin));
        // The ends of a link differ in cost only if it is a single step.
        let mut reach = |end: Index, half_length: Cost| match self.shape(end) & WALL {
            0 => visit(end, half_length * (self.tile_cost(origin) + self.tile_cost(end))),
            _ => Ok(()),
        };

        // The number of plain cells in each minor direction, before a subgoal or a wall.
        let mut clearances = [0; 4];
        for minor in directions(exits).filter(|&it| moves.minors(it).is_none()) {
            let steps = lanes.distance(lanes.position(start, minor), u32::MAX);
            reach(layout.advance(origin, minor, steps), Cost::from(steps) * half_step(minor))?;
            clearances[minor % 4] = steps - 1;
        }

        for major in directions(exits) {
            let Some(minors) = moves.minors(major) else { continue };
            let mut sides: [(Direction, u32); 2] = minors.map(|it| (it, clearances[it]));
            for majors in 1.. {
                let index = layout.advance(origin, major, majors);
                let shape = self.shape(index);
                let along = Cost::from(majors) * half_step(major);
                if self.rules.stops(shape) != 0 {
                    reach(index, along)?;
                    break;
                }
                // What lies beyond the clearance of an earlier row is not linked.
                for (minor, clearance) in sides.iter_mut().filter(|side| side.1 > 0) {
                    let position = lanes.position(advance(start, major, majors), *minor);
                    let steps = lanes.distance(position, *clearance);
                    if steps <= *clearance {
                        let aside = Cost::from(steps) * half_step(*minor);
                        reach(layout.advance(index, *minor, steps), along + aside)?;
                        *clearance = steps - 1;
                    }
                }
                if self.rules.exits(shape) & (1 << major) == 0 {
                    break;
                }
            }
        }
        Ok(())
    }
}
