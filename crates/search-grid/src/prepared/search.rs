//! The query of Core-ALT (Bauer and others, 2010), on a subgoal graph.
//!
//! A* with landmarks climbs the hierarchy from the start and crosses the core, and from the goal it climbs
//! as far as the core. They take turns, until no node that is left can lead to a cheaper meeting. The paper
//! searches the core from both sides; one side needs no averaged estimates.

use search::StopReason;

use super::Tables;
use super::landmarks::Distances;
use crate::engines::{Found, Task};
use crate::frontier::{Arrival, Frontier, NONE};
use crate::length::{Cost, INFINITE};
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, Grid};

impl Tables {
    pub(crate) fn search(&self, task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
        let Task { grid, from, to, .. } = *task;
        let Self { landmarks, hierarchy, .. } = self;
        let begins = buffers.begins();
        let Buffers { forward, backward, links: [near_start, near_goal], best, .. } = buffers;
        let metric = grid.metric();
        if begins {
            self.find_links(grid, from, near_start, run)?;
            self.find_links(grid, to, near_goal, run)?;
            forward.begin(hierarchy.len(), metric.between(from, to), run)?;
            backward.begin(hierarchy.len(), metric.between(from, to), run)?;
            best.0 =
                grid.cost_via(from, grid.moves().bend(from, to), to, INFINITE).unwrap_or(INFINITE);
        }
        let mut sides = [
            (&mut *forward, landmarks.through(near_goal), to),
            (&mut *backward, landmarks.through(near_start), from),
        ];
        let estimate = |node, distances: &Distances, end| {
            landmarks.estimate(node, distances).max(metric.between(hierarchy.cell(node), end))
        };
        for ((frontier, distances, end), links) in
            sides.iter_mut().zip([near_start, near_goal]).filter(|_| begins)
        {
            for &(node, cost) in &*links {
                frontier.relax(
                    node,
                    Arrival::start(cost),
                    || estimate(node, distances, *end),
                    run,
                )?;
            }
        }
        let mut is_over = [false; 2];
        while is_over != [true; 2] {
            let is_back =
                is_over[0] || (!is_over[1] && sides[1].0.lower_bound() <= sides[0].0.lower_bound());
            let [own, other] = [usize::from(is_back), usize::from(!is_back)];
            let Some((node, arrival)) = sides[own].0.next(best.0, run)? else {
                is_over[own] = true;
                continue;
            };
            *best = (*best).min((arrival.cost + sides[other].0.cost(node), node));
            if !is_back || node >= hierarchy.core_len() {
                let (frontier, distances, end) = &mut sides[own];
                landmarks.prefetch(hierarchy.edges(node));
                hierarchy.expand(
                    node,
                    arrival.cost,
                    |it| estimate(it, distances, *end),
                    frontier,
                    run,
                )?;
            }
        }

        let mut path = PathBuilder::new(grid, from)?;
        if best.1 != NONE {
            hierarchy.unpack(forward, best.1, Some(backward), |cell| path.steps_to(cell))?;
        }
        path.steps_to(to)?;
        path.finish().map(Some)
    }

    pub(crate) fn partial_path(&self, task: &Task<'_>, forward: &Frontier, node: u32) -> Found {
        let mut path = PathBuilder::new(task.grid, task.from)?;
        self.hierarchy.unpack(forward, node, None, |cell| path.steps_to(cell))?;
        path.finish().map(Some)
    }

    /// Lists the nodes by which a cell joins the graph, with their costs.
    fn find_links(
        &self,
        grid: &Grid,
        cell: Cell,
        links: &mut Vec<(u32, Cost)>,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        links.clear();
        let mut add = |index, cost| {
            let subgoal = self.subgoals.number(grid.layout.offset(grid.layout.cell(index)));
            run.meter.push(links, (self.hierarchy.node_of(subgoal), cost))
        };
        let index = grid.layout.index(cell);
        if grid.is_subgoal(index) { add(index, 0) } else { grid.for_each_link(index, add) }
    }
}
