//! The query of Core-ALT (Bauer and others, 2010), on a subgoal graph.
//!
//! Dijkstra's algorithm climbs the hierarchy from the goal as far as the core. Then A* with
//! landmarks climbs from the start and crosses the core, until no node that is left can lead to a
//! cheaper meeting. The paper searches the core from both sides; one side needs no averaged
//! estimates.

use search::StopReason;

use super::Prepared;
use crate::frontier::{Arrival, NONE};
use crate::length::{Cost, INFINITE};
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::run::Run;
use crate::{Cell, Path};

impl Prepared {
    /// The cheapest path to a goal that can be reached.
    pub(crate) fn search(
        &self,
        from: Cell,
        to: Cell,
        Buffers { forward, backward, links: [near_start, near_goal] }: &mut Buffers,
        run: &mut Run,
    ) -> Result<Path, StopReason> {
        let Self { grid, landmarks, hierarchy, .. } = self;
        self.find_links(from, near_start, run)?;
        self.find_links(to, near_goal, run)?;
        let metric = grid.metric();
        let goal = landmarks.through(near_goal);
        let estimate =
            |node| landmarks.estimate(node, &goal).max(metric.between(hierarchy.cell(node), to));
        forward.begin(hierarchy.len(), metric.between(from, to), run)?;
        backward.begin(hierarchy.len(), 0, run)?;

        for &(node, cost) in &*near_goal {
            backward.relax(node, Arrival::start(cost), || 0, run)?;
        }
        while let Some((node, arrival)) = backward.next(INFINITE, run)? {
            if node >= hierarchy.core_len() {
                hierarchy.expand(node, arrival.cost, |_| 0, backward, run)?;
            }
        }

        for &(node, cost) in &*near_start {
            forward.relax(node, Arrival::start(cost), || estimate(node), run)?;
        }
        let mut best = grid.direct_cost(from, to).unwrap_or(INFINITE);
        let mut meeting = NONE;
        while let Some((node, arrival)) = forward.next(best, run)? {
            let total = arrival.cost + backward.cost(node);
            if total < best {
                best = total;
                meeting = node;
            }
            landmarks.prefetch(hierarchy.edges(node));
            hierarchy.expand(node, arrival.cost, estimate, forward, run)?;
        }

        let mut path = PathBuilder::new(grid, from)?;
        if meeting != NONE {
            hierarchy.unpack(forward, meeting, backward, |cell| path.steps_to(cell))?;
        }
        path.steps_to(to)?;
        path.finish()
    }

    /// Lists the nodes by which a cell joins the graph, with their costs.
    fn find_links(
        &self,
        cell: Cell,
        links: &mut Vec<(u32, Cost)>,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        links.clear();
        let mut add = |index, cost| {
            let subgoal = self.subgoals.number(self.grid.layout.cell(index));
            run.meter.push(links, (self.hierarchy.node_of(subgoal), cost))
        };
        let index = self.grid.layout.index(cell);
        if self.grid.is_subgoal(index) {
            add(index, 0)
        } else {
            self.grid.for_each_link(index, add)
        }
    }
}
