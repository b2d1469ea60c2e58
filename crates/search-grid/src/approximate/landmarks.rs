//! The landmark heuristic of ALT (Goldberg and Harrelson, 2005), kept sound under edits.
//!
//! An estimate needs no true distances. It only needs numbers that differ across each edge by no more than
//! its cost, whichever way the edge leads. A new wall leaves that true. After a new short cut, the numbers
//! beyond it are lowered until they differ by at most an eighth more than the cost. That slack makes a
//! small change die out at once, and an estimate is at most an eighth too high.
//!
//! Edits weaken the estimates, so now and then one landmark is measured again.

use std::collections::VecDeque;

use search::budget::Budget;
use search::{Limits, StopReason};

use super::graph::Graph;
use crate::frontier::{Arrival, Frontier, NONE};
use crate::grid::{Layout, Travel};
use crate::length::{Cost, INFINITE};
use crate::run::Run;
use crate::{Cell, Grid, fallible};

const COUNT: usize = 16;
/// Distances count in this many units of cost, so that they fit in 30 bits.
const GRAIN: Cost = 16;
/// No distance is greater.
const FAR: i32 = 1 << 30;
/// A landmark is measured again when one chunk in so many has been repaired.
const CHUNKS_PER_REPAIR: u32 = 4;

type Distances = [i32; COUNT];

pub(super) struct Landmarks {
    distances: Vec<Distances>,
    /// The nodes whose edges have changed.
    unchecked: VecDeque<u32>,
    /// The chunks that have been repaired since a landmark was last due.
    repairs: u32,
    /// The landmarks from `measured` up to `due` are to be measured, in turn.
    measured: usize,
    due: usize,
}

/// For each landmark, the distances between which a node may be as near to the goal as any.
pub(super) struct Aim {
    least: Distances,
    most: Distances,
}

impl Landmarks {
    pub(super) fn new() -> Self {
        Self {
            distances: Vec::new(),
            unchecked: VecDeque::new(),
            repairs: 0,
            measured: 0,
            due: COUNT,
        }
    }

    pub(super) fn are_current(&self) -> bool {
        self.unchecked.is_empty() && self.measured == self.due
    }

    pub(super) fn add(&mut self, node: u32) -> Result<(), StopReason> {
        match self.distances.get_mut(node as usize) {
            Some(known) => *known = [FAR; COUNT],
            None => fallible::push(&mut self.distances, [FAR; COUNT])?,
        }
        Ok(())
    }

    /// Notes that a chunk has been rebuilt.
    pub(super) fn outdate(&mut self, graph: &Graph, chunk: u32) -> Result<(), StopReason> {
        if self.measured == 0 {
            return Ok(());
        }
        self.repairs += 1;
        if self.repairs * CHUNKS_PER_REPAIR >= graph.chunk_count() {
            self.repairs = 0;
            self.due = self.due.max(self.measured + 1);
        }
        graph.nodes_of(chunk).iter().try_for_each(|&node| enqueue(&mut self.unchecked, node))
    }

    pub(super) fn repair(
        &mut self,
        grid: &Grid,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<(), StopReason> {
        let mut budget = budget.clone();
        while let Some(node) = self.unchecked.pop_front() {
            self.check(grid, graph, node)?;
            budget.idle()?;
        }
        while self.measured < self.due {
            self.measure(self.measured % COUNT, grid, graph)?;
            self.measured += 1;
            budget.poll()?;
        }
        Ok(())
    }

    /// Lowers the distances at whichever end of a node's edges is too far beyond the other.
    fn check(&mut self, grid: &Grid, graph: &Graph, node: u32) -> Result<(), StopReason> {
        let Self { distances, unchecked, .. } = self;
        // A new node takes its distances from its neighbours, with no slack.
        let is_new = distances[node as usize] == [FAR; COUNT];
        let mut lower = |from: u32, to: u32, rise: i32| {
            let old = distances[to as usize];
            let new = std::array::from_fn(|it| old[it].min(distances[from as usize][it] + rise));
            distances[to as usize] = new;
            if new == old { Ok(()) } else { enqueue(unchecked, to) }
        };
        for_each_tie(grid, graph, node, |next, cost| {
            let exact = grains(cost);
            lower(next, node, if is_new { exact } else { exact + exact / 8 })?;
            lower(node, next, exact + exact / 8)
        })
    }

    /// Each part of the graph is measured from its node that is nearest to the landmark's place. All but
    /// the largest then count as far away, so that one which is joined to it cannot lower its distances.
    fn measure(&mut self, landmark: usize, grid: &Grid, graph: &Graph) -> Result<(), StopReason> {
        let (x, y) = place(&grid.layout, landmark);
        let remoteness =
            |(node, cell): (usize, &Cell)| (cell.0.abs_diff(x) + cell.1.abs_diff(y), node as u32);
        let mut sources = fallible::collect(graph.cells.iter().enumerate().map(remoteness))?;
        sources.sort_unstable();
        let run = &mut Run::new(&Limits::none());
        let mut frontier = Frontier::default();
        let mut reached = Vec::new();
        let mut largest = 0..0;
        frontier.begin(graph.cells.len(), 0, run)?;
        for (_, source) in sources {
            if frontier.cost(source) < INFINITE {
                continue;
            }
            let first = reached.len();
            frontier.rewind(run)?;
            frontier.relax(source, Arrival::start(0), || 0, run)?;
            while let Some((parent, arrival)) = frontier.next(INFINITE, run)? {
                self.distances[parent as usize][landmark] = grains(arrival.cost) + FAR / 2;
                fallible::push(&mut reached, parent)?;
                for_each_tie(grid, graph, parent, |next, cost| {
                    let onward =
                        Arrival { cost: arrival.cost + cost / GRAIN * GRAIN, parent, edge: NONE };
                    frontier.relax(next, onward, || 0, run)
                })?;
            }
            if reached.len() - first > largest.len() {
                largest = first..reached.len();
            }
        }
        for &node in &reached[largest] {
            self.distances[node as usize][landmark] = grains(frontier.cost(node));
        }
        Ok(())
    }

    /// `ends` are the nodes from which a goal is reached, with what that costs.
    pub(super) fn aim(&self, ends: impl Iterator<Item = (u32, Cost)>) -> Aim {
        let mut aim = Aim { least: [FAR; COUNT], most: [0; COUNT] };
        for (node, cost) in ends {
            for (landmark, distance) in self.distances[node as usize].into_iter().enumerate() {
                aim.least[landmark] = aim.least[landmark].min(distance + grains(cost));
                aim.most[landmark] = aim.most[landmark].max(distance - grains(cost));
            }
        }
        aim
    }

    #[inline]
    pub(super) fn estimate(&self, node: u32, Aim { least, most }: &Aim) -> Cost {
        let own = &self.distances[node as usize];
        let gaps = (0..COUNT).map(|it| (least[it] - own[it]).max(own[it] - most[it]));
        gaps.fold(0, i32::max) as Cost * GRAIN
    }
}

/// The edges from a node, and those to it.
fn for_each_tie(
    grid: &Grid,
    graph: &Graph,
    node: u32,
    mut visit: impl FnMut(u32, Cost) -> Result<(), StopReason>,
) -> Result<(), StopReason> {
    let travels =
        if grid.is_plain() { &[Travel::Forward][..] } else { &[Travel::Forward, Travel::Backward] };
    travels.iter().try_for_each(|&travel| {
        graph.for_each_edge(grid, node, NONE, travel, |next, cost, _| visit(next, cost))
    })
}

/// The landmarks lie evenly round the edge of the map.
fn place(map: &Layout, landmark: usize) -> Cell {
    let per_side = COUNT as i32 / 4;
    let along = landmark as i32 / 4;
    let (x, y) =
        [(along, 0), (per_side, along), (per_side - along, per_side), (0, per_side - along)]
            [landmark % 4];
    (map.origin.0 + map.width * x / per_side, map.origin.1 + map.height * y / per_side)
}

fn grains(cost: Cost) -> i32 {
    (cost / GRAIN).min(FAR as Cost / 2 - 1) as i32
}

fn enqueue(queue: &mut VecDeque<u32>, node: u32) -> Result<(), StopReason> {
    queue.try_reserve(1).map_err(|_| StopReason::Memory)?;
    queue.push_back(node);
    Ok(())
}
