//! The edges that leave or enter each node of a graph.
//!
//! A graph's own lists are used if they can be trusted. A `MatrixGraph` lists incoming edges with
//! their ends swapped, and an adaptor passes that on: `Reversed` to the outgoing edges, and a filter
//! to its choice of edges. Such lists are made afresh from the list of all edges, which is right.

use std::hash::Hash;
use std::sync::OnceLock;

use hashbrown::HashMap;
use petgraph::Direction;
use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences};

type Lists<N, E> = HashMap<N, Vec<E>>;

/// The lists of one direction.
#[derive(Clone)]
pub(super) struct Adjacency<N, E> {
    direction: Direction,
    /// `None` if the graph's own lists are right. The first search that needs them finds out.
    rebuilt: OnceLock<Option<Lists<N, E>>>,
}

impl<N, E> Adjacency<N, E> {
    pub(super) fn new(direction: Direction) -> Self {
        Self { direction, rebuilt: OnceLock::new() }
    }
}

impl<N: Copy + Eq + Hash, E: EdgeRef<NodeId = N>> Adjacency<N, E> {
    /// Calls `emit` with each edge of `node`, and its other end. `own_list` asks the graph for them.
    #[inline]
    pub(super) fn list<I: Iterator<Item = E>>(
        &self,
        graph: impl IntoEdgeReferences<EdgeRef = E> + GraphProp,
        own_list: impl Fn(N) -> I,
        node: N,
        mut emit: impl FnMut(E, N),
    ) {
        let rebuild = || (!self.can_trust(graph, &own_list)).then(|| self.rebuild(graph));
        let show = |edge: E| {
            emit(edge, if edge.source() == node { edge.target() } else { edge.source() });
        };
        match self.rebuilt.get_or_init(rebuild) {
            None => own_list(node).for_each(show),
            Some(lists) => lists.get(&node).into_iter().flatten().copied().for_each(show),
        }
    }

    /// The node whose list should have this edge, and the edge's other end.
    fn ends(&self, edge: E) -> [N; 2] {
        match self.direction {
            Direction::Outgoing => [edge.source(), edge.target()],
            Direction::Incoming => [edge.target(), edge.source()],
        }
    }

    /// A graph that swaps the ends of one edge swaps those of all, so one edge is enough to tell.
    fn can_trust<I: Iterator<Item = E>>(
        &self,
        graph: impl IntoEdgeReferences<EdgeRef = E> + GraphProp,
        own_list: impl Fn(N) -> I,
    ) -> bool {
        let mut all = graph.edge_references().map(|edge| self.ends(edge));
        let Some(sample) = all.find(|[near, far]| near != far) else { return !graph.is_directed() };
        if graph.is_directed() {
            return own_list(sample[0]).any(|edge| self.ends(edge) == sample);
        }
        // A filter may allow an undirected edge only one way, so a missing edge proves nothing.
        sample.into_iter().all(|node| own_list(node).all(|edge| self.ends(edge)[0] == node))
    }

    fn rebuild(&self, graph: impl IntoEdgeReferences<EdgeRef = E> + GraphProp) -> Lists<N, E> {
        let mut lists = Lists::default();
        for edge in graph.edge_references() {
            let [near, far] = self.ends(edge);
            lists.entry(near).or_default().push(edge);
            if !graph.is_directed() && near != far {
                lists.entry(far).or_default().push(edge);
            }
        }
        lists
    }
}
