//! The landmark heuristic of ALT (Goldberg and Harrelson, 2005).
//!
//! By the triangle inequality, two nodes are at least as far apart as their distances to a landmark
//! differ. Every component has landmarks of its own in the same table, so islands cost the mainland
//! none. Distances are capped to fit 31 bits, which can only lower an estimate.
//!
//! Each landmark is the node with the largest sum of the square roots of its distances to those
//! before it. The paper's furthest node often lies in the middle of a map, where it helps less.

use search::StopReason;

use super::graph::Edge;
use super::hierarchy::Hierarchy;
use crate::Grid;
use crate::frontier::{Arrival, Frontier, NONE};
use crate::length::{Cost, INFINITE};
use crate::run::Run;

/// The distances of one node fill a cache line.
const COUNT: usize = 16;

/// How far one place is from each landmark.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Distances([i32; COUNT]);

#[derive(Clone, Debug)]
pub(super) struct Landmarks(Vec<Distances>);

impl Landmarks {
    pub(super) fn place(
        grid: &Grid,
        hierarchy: &Hierarchy,
        run: &mut Run,
    ) -> Result<Self, StopReason> {
        let len = hierarchy.len();
        // For each component, the best place for the next landmark, with its score.
        let mut choices = Vec::new();
        let mut components = run.filled(len, 0)?;
        for (node, component) in (0..).zip(&mut components) {
            run.budget.idle()?;
            *component = grid.component(hierarchy.cell(node))?;
            while choices.len() <= *component as usize {
                run.meter.push(&mut choices, (0.0, NONE))?;
            }
            choices[*component as usize].1 = node;
        }

        let mut table = Vec::new();
        run.meter.reserve(&mut table, len)?;
        let mut scores = run.filled(len, 0.0)?;
        let mut distances = run.filled(len, 0)?;
        let mut frontier = Frontier::default();
        for landmark in 0..COUNT {
            let sources = choices.iter().map(|choice| choice.1).filter(|&node| node != NONE);
            measure(hierarchy, sources, &mut distances, &mut frontier, run)?;
            choices.fill((-1.0, NONE));
            for (node, &distance) in distances.iter().enumerate() {
                run.budget.idle()?;
                if landmark == 0 {
                    table.push(Distances([0; COUNT]));
                }
                table[node].0[landmark] = capped(distance);
                scores[node] += (distance as f32).sqrt();
                let choice = &mut choices[components[node] as usize];
                if scores[node] > choice.0 {
                    *choice = (scores[node], node as u32);
                }
            }
        }
        Ok(Self(table))
    }

    /// The distances of a cell that has these links.
    pub(super) fn through(&self, links: &[(u32, Cost)]) -> Distances {
        let mut least = [i32::MAX; COUNT];
        for &(node, cost) in links {
            for (least, distance) in least.iter_mut().zip(self.0[node as usize].0) {
                *least = distance.saturating_add(capped(cost)).min(*least);
            }
        }
        Distances(least)
    }

    /// Reads the rows at the ends of some edges, so that their waits for memory overlap.
    #[inline]
    pub(super) fn prefetch(&self, edges: &[Edge]) {
        std::hint::black_box(edges.iter().fold(0, |bits, it| bits | self.0[it.to() as usize].0[0]));
    }

    /// The least that a path from a node to the goal can cost.
    #[inline]
    pub(super) fn estimate(&self, node: u32, goal: &Distances) -> Cost {
        let pairs = self.0[node as usize].0.iter().zip(&goal.0);
        pairs.fold(0, |most, (a, b)| (a - b).abs().max(most)) as Cost
    }
}

/// Finds each node's distance from the nearest source, by a search up and across the hierarchy and
/// one sweep down it (Delling, Goldberg, Nowatzyk and Werneck, 2011).
fn measure(
    hierarchy: &Hierarchy,
    sources: impl Iterator<Item = u32>,
    distances: &mut [Cost],
    frontier: &mut Frontier,
    run: &mut Run,
) -> Result<(), StopReason> {
    frontier.begin(hierarchy.len(), 0, run)?;
    for source in sources {
        frontier.relax(source, Arrival::start(0), || 0, run)?;
    }
    while let Some((node, arrival)) = frontier.next(INFINITE, run)? {
        hierarchy.expand(node, arrival.cost, |_| 0, frontier, run)?;
    }
    for node in 0..hierarchy.len() as u32 {
        run.budget.idle()?;
        let above = if node < hierarchy.core_len() { &[] } else { hierarchy.edges(node) };
        let descents = above.iter().map(|edge| distances[edge.to() as usize] + edge.cost());
        distances[node as usize] = descents.fold(frontier.cost(node), Cost::min);
    }
    Ok(())
}

fn capped(cost: Cost) -> i32 {
    cost.try_into().unwrap_or(i32::MAX)
}
