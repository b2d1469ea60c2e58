//! A contracted graph, laid out for queries.
//!
//! Some cheapest path between any two nodes goes up, across the core, and down. The core comes
//! first, and the other nodes follow from the top down, so the nodes that most queries visit lie
//! together, and an edge from outside the core always leads to a lower number.

use search::StopReason;

use super::contraction::{Contraction, Shortcut};
use super::graph::Edge;
use crate::frontier::{Arrival, Frontier, NONE};
use crate::length::Cost;
use crate::run::Run;
use crate::{Cell, fallible};

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Its offset from the origin.
    cell: [u16; 2],
    first_edge: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Hierarchy {
    origin: Cell,
    /// The node of each subgoal.
    node_of: Vec<u32>,
    /// One more at the end says where the edges end.
    nodes: Vec<Node>,
    core_len: u32,
    edges: Vec<Edge>,
    /// The shortcut that each edge is, if any. Only the edges of the path found need it.
    labels: Vec<u32>,
    shortcuts: Vec<Shortcut>,
}

impl Hierarchy {
    pub(super) fn new(
        Contraction { mut graph, mut shortcuts, removed, .. }: Contraction,
        cells: &[Cell],
        origin: Cell,
        run: &mut Run,
    ) -> Result<Self, StopReason> {
        let len = graph.len() as u32;
        let mut node_of = run.filled(graph.len(), NONE)?;
        removed.iter().zip((0..len).rev()).for_each(|(&it, node)| node_of[it as usize] = node);
        node_of.iter_mut().filter(|it| **it == NONE).zip(0..).for_each(|(it, node)| *it = node);
        let core_len = len - removed.len() as u32;

        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut labels = Vec::new();
        let edge_count = graph.iter().map(Vec::len).sum();
        let end = u32::try_from(edge_count).map_err(|_| StopReason::Memory)?;
        run.meter.reserve(&mut nodes, graph.len() + 1)?;
        run.meter.reserve(&mut edges, edge_count)?;
        run.meter.reserve(&mut labels, edge_count)?;
        let core = (0..len).filter(|&subgoal| node_of[subgoal as usize] < core_len);
        for subgoal in core.chain(removed.into_iter().rev()) {
            run.budget.idle()?;
            let (x, y) = cells[subgoal as usize];
            let first_edge = edges.len() as u32;
            nodes.push(Node { cell: [(x - origin.0) as u16, (y - origin.1) as u16], first_edge });
            let mut own = std::mem::take(&mut graph[subgoal as usize]);
            // Of nodes that tie, the search takes the last opened, which should be the furthest on.
            own.sort_unstable_by_key(|it| (it.edge.cost(), it.edge.to()));
            for it in &own {
                edges.push(Edge::new(node_of[it.edge.to() as usize], it.edge.cost()));
                labels.push(it.shortcut);
            }
            run.free(own);
        }
        run.free(graph);
        nodes.push(Node { first_edge: end, ..Node::default() });
        for shortcut in &mut shortcuts {
            run.budget.idle()?;
            shortcut.first_end = node_of[shortcut.first_end as usize];
            shortcut.middle = node_of[shortcut.middle as usize];
        }
        run.shrink(&mut shortcuts);
        Ok(Self { origin, node_of, nodes, core_len, edges, labels, shortcuts })
    }

    pub(super) fn len(&self) -> usize {
        self.node_of.len()
    }

    /// The nodes below this number are the core.
    #[inline]
    pub(super) fn core_len(&self) -> u32 {
        self.core_len
    }

    #[inline]
    pub(super) fn node_of(&self, subgoal: u32) -> u32 {
        self.node_of[subgoal as usize]
    }

    #[inline]
    pub(super) fn cell(&self, node: u32) -> Cell {
        let [x, y] = self.nodes[node as usize].cell;
        (self.origin.0 + i32::from(x), self.origin.1 + i32::from(y))
    }

    /// The edges that lead up from a node, or across from a node of the core.
    #[inline]
    pub(super) fn edges(&self, node: u32) -> &[Edge] {
        let [start, end] = [node, node + 1].map(|it| self.nodes[it as usize].first_edge as usize);
        &self.edges[start..end]
    }

    /// Relaxes the edges of a node that was reached at `cost`.
    ///
    /// Most edges improve nothing, and which do cannot be predicted. Picking them out first, with
    /// no branches, lets the processor wait for the memory of several at once.
    #[inline(always)]
    pub(super) fn expand(
        &self,
        parent: u32,
        cost: Cost,
        estimate: impl Fn(u32) -> Cost,
        frontier: &mut Frontier,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let mut first = self.nodes[parent as usize].first_edge;
        for batch in self.edges(parent).chunks(u64::BITS as usize) {
            let improves = |it: &Edge| u64::from(frontier.is_improved(it.to(), cost + it.cost()));
            let mut chosen = batch.iter().rev().fold(0, |bits, it| (bits << 1) | improves(it));
            run.stats.generated += batch.len() as u64 - u64::from(chosen.count_ones());
            while chosen != 0 {
                let place = chosen.trailing_zeros();
                chosen &= chosen - 1;
                let edge = batch[place as usize];
                let arrival = Arrival { cost: cost + edge.cost(), parent, edge: first + place };
                frontier.relax(edge.to(), arrival, || estimate(edge.to()), run)?;
            }
            first += batch.len() as u32;
        }
        Ok(())
    }

    /// Calls `visit` with each subgoal on the way that climbs to `meeting` and then descends.
    pub(super) fn unpack(
        &self,
        up: &Frontier,
        meeting: u32,
        down: Option<&Frontier>,
        mut visit: impl FnMut(Cell) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let label =
            |it: Arrival| if it.parent == NONE { NONE } else { self.labels[it.edge as usize] };
        // The edges still to follow, as their ends and their shortcuts, with the next on top.
        let mut stack = Vec::new();
        fallible::reserve(&mut stack, 64)?;
        let descent =
            down.into_iter().flat_map(|down| down.ancestry(meeting).map(|node| down.arrival(node)));
        for arrival in descent.filter(|it| it.parent != NONE) {
            fallible::push(&mut stack, (arrival.parent, label(arrival)))?;
        }
        stack.reverse();
        for node in up.ancestry(meeting) {
            fallible::push(&mut stack, (node, label(up.arrival(node))))?;
        }

        let mut from = NONE;
        while let Some((mut to, mut edge)) = stack.pop() {
            while let Some(shortcut) = self.shortcuts.get(edge as usize) {
                let near = usize::from(shortcut.first_end != from);
                fallible::push(&mut stack, (to, shortcut.halves[1 - near]))?;
                to = shortcut.middle;
                edge = shortcut.halves[near];
            }
            visit(self.cell(to))?;
            from = to;
        }
        Ok(())
    }
}
