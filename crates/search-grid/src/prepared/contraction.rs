//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008), but stops before
//! the last nodes.
//!
//! Nodes are taken out of the graph one by one, and shortcuts keep the distances between those that
//! remain. A node keeps the edges that it had when it left, which all lead up to later nodes.
//!
//! The paper contracts every node. On cluttered maps the last nodes have so many edges that queries
//! get slower, so a node that would add too many stays, in the *core*. The search for a *witness*,
//! a path that makes a shortcut needless, looks only two edges far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search::StopReason;

use super::graph::{Edge, Graph, Labelled};
use crate::frontier::push_on_heap;
use crate::length::{Cost, INFINITE};
use crate::run::Run;

/// A node with more edges than this stays in the core.
const MOST_EDGES: usize = 16;
/// So does one that needs this many more shortcuts than it has edges.
const MOST_ADDED: usize = 4;
/// Looking for needless edges takes the square of their number, and a node can have thousands.
const MOST_EDGES_TO_THIN: usize = 64;

/// An edge that stands for two, which meet at `middle`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    /// The end that the first half touches.
    pub(super) first_end: u32,
    pub(super) middle: u32,
    pub(super) halves: [u32; 2],
}

pub(super) struct Contraction {
    pub(super) graph: Graph,
    pub(super) shortcuts: Vec<Shortcut>,
    /// The nodes that have left, in order.
    pub(super) removed: Vec<u32>,
    /// The longest chain of removed nodes that leads up to each node.
    depths: Vec<u32>,
    /// During a search for witnesses, the cost of the edge from its source to each node.
    direct: Vec<Cost>,
    /// The pairs of edges that need a shortcut, of the node whose priority was last worked out.
    needed: Vec<[Labelled; 2]>,
}

impl Contraction {
    pub(super) fn of(graph: Graph, run: &mut Run) -> Result<Self, StopReason> {
        let len = graph.len();
        let mut this = Self {
            graph,
            shortcuts: Vec::new(),
            removed: Vec::new(),
            depths: run.filled(len, 0)?,
            direct: run.filled(len, INFINITE)?,
            needed: Vec::new(),
        };
        let mut is_queued = run.filled(len, true)?;
        let mut queue = BinaryHeap::new();
        for node in 0..len as u32 {
            run.budget.idle()?;
            push_on_heap(&mut queue, Reverse((i32::MIN, node)), &mut run.meter)?;
        }
        // A priority is worked out again when its node comes up, as its neighbours may have left.
        while let Some(Reverse((queued, node))) = queue.pop() {
            run.expand(node)?;
            match this.priority(node, run)? {
                None => is_queued[node as usize] = false,
                Some(priority) if priority > queued => queue.push(Reverse((priority, node))),
                Some(priority) => {
                    this.remove(node, run)?;
                    for neighbour in this.graph[node as usize].iter().map(|it| it.edge.to()) {
                        if !std::mem::replace(&mut is_queued[neighbour as usize], true) {
                            queue.push(Reverse((priority + 1, neighbour)));
                        }
                    }
                }
            }
        }
        let mut is_core = is_queued;
        is_core.fill(true);
        this.removed.iter().for_each(|&node| is_core[node as usize] = false);
        for node in (0..len).filter(|&node| is_core[node]) {
            this.drop_needless_edges(node, run)?;
            run.shrink(&mut this.graph[node]);
        }
        run.free(queue.into_vec());
        run.free(is_core);
        run.free(std::mem::take(&mut this.depths));
        run.free(std::mem::take(&mut this.direct));
        Ok(this)
    }

    /// Drops those edges of a core node that two others can replace at no more cost.
    fn drop_needless_edges(&mut self, node: usize, run: &mut Run) -> Result<(), StopReason> {
        let Self { graph, direct, .. } = self;
        if graph[node].len() > MOST_EDGES_TO_THIN {
            return Ok(());
        }
        let mut edges = std::mem::take(&mut graph[node]);
        edges.iter().for_each(|it| direct[it.edge.to() as usize] = it.edge.cost());
        let mut kept = 0;
        for position in 0..edges.len() {
            run.budget.idle()?;
            let edge = edges[position].edge;
            if !has_witness(direct, &graph[edge.to() as usize], edge.cost()) {
                edges.swap(kept, position);
                kept += 1;
            }
        }
        edges.iter().for_each(|it| direct[it.edge.to() as usize] = INFINITE);
        edges.truncate(kept);
        graph[node] = edges;
        Ok(())
    }

    /// How soon to remove a node, where lower is sooner, or `None` if it should stay for now.
    fn priority(&mut self, node: u32, run: &mut Run) -> Result<Option<i32>, StopReason> {
        let Self { graph, direct, needed, .. } = self;
        let edges = &graph[node as usize];
        if edges.len() > MOST_EDGES || edges.iter().any(|it| it.edge.cost() > Edge::MAX_COST / 2) {
            return Ok(None);
        }
        let edges_of = |end: Labelled| graph[end.edge.to() as usize].iter().map(|it| it.edge);
        needed.clear();
        for (position, &first) in edges.iter().enumerate().skip(1) {
            edges_of(first).for_each(|edge| direct[edge.to() as usize] = edge.cost());
            direct[node as usize] = INFINITE;
            for &second in &edges[..position] {
                let cost = first.edge.cost() + second.edge.cost();
                let end = second.edge.to() as usize;
                if direct[end] > cost && !has_witness(direct, &graph[end], cost) {
                    run.meter.push(needed, [first, second])?;
                }
            }
            edges_of(first).for_each(|edge| direct[edge.to() as usize] = INFINITE);
            if needed.len() > edges.len() + MOST_ADDED {
                return Ok(None);
            }
        }
        Ok(Some(needed.len() as i32 - edges.len() as i32 + self.depths[node as usize] as i32))
    }

    /// Removes the node whose priority was last worked out.
    fn remove(&mut self, node: u32, run: &mut Run) -> Result<(), StopReason> {
        run.meter.push(&mut self.removed, node)?;
        for position in 0..self.graph[node as usize].len() {
            let neighbour = self.graph[node as usize][position].edge.to() as usize;
            self.graph[neighbour].retain(|it| it.edge.to() != node);
            self.depths[neighbour] = self.depths[neighbour].max(self.depths[node as usize] + 1);
        }
        run.shrink(&mut self.graph[node as usize]);
        for &[first, second] in &self.needed {
            let a = first.edge.to();
            let b = second.edge.to();
            let shortcut = self.shortcuts.len() as u32;
            let halves = [first.shortcut, second.shortcut];
            run.meter.push(&mut self.shortcuts, Shortcut { first_end: a, middle: node, halves })?;
            for (from, to) in [(a, b), (b, a)] {
                let edges = &mut self.graph[from as usize];
                edges.retain(|it| it.edge.to() != to);
                let edge = Edge::new(to, first.edge.cost() + second.edge.cost());
                if edges.len() == edges.capacity() {
                    // These lists are most of the memory, so they do not double.
                    run.meter.grow_to(edges, edges.len() + 2 + edges.len() / 8)?;
                }
                edges.push(Labelled { edge, shortcut });
            }
        }
        Ok(())
    }
}

/// Whether the source of `direct` has a path of two edges, within `cost`, to the owner of `edges`.
#[inline]
fn has_witness(direct: &[Cost], edges: &[Labelled], cost: Cost) -> bool {
    edges.iter().any(|last| direct[last.edge.to() as usize] + last.edge.cost() <= cost)
}
