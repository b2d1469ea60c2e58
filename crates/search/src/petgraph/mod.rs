//! The graphs of the `petgraph` crate as problems.

mod adjacency;

use std::fmt;
use std::hash::Hash;

use petgraph::Direction;
use petgraph::visit::{
    EdgeRef, GraphProp, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable,
};

use self::adjacency::Adjacency;
use crate::{Cost, Indexed, Problem, Reversible};

/// Makes a [`Problem`] of a `petgraph` graph, directed or not. It needs the feature `petgraph`.
///
/// States are the graph's nodes, and actions are the ids of its edges. The problem is [`Indexed`] and
/// [`Reversible`], if the graph has what those need.
///
/// `cost` sees each edge the way it is travelled, from its source to its target, even in an undirected
/// graph or a search back from the goals. The exception is an `UndirectedAdaptor` over a
/// `MatrixGraph`, which cannot turn an edge round: there `cost`, and any filter, must treat both
/// ends alike.
///
/// ```
/// let roads = petgraph::graph::UnGraph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 4), (2, 0, 9)]);
/// let problem = search::from_petgraph(&roads, |road| *road.weight(), |town| town.index() == 2);
/// assert_eq!(search::uniform_cost(&problem, 0.into())?.into_solution()?.cost, 8);
/// # Ok::<(), search::NoPath>(())
/// ```
pub fn from_petgraph<G, C, F, T>(graph: G, cost: F, is_goal: T) -> FromPetgraph<G, F, T>
where
    G: IntoEdges,
    F: Fn(G::EdgeRef) -> C,
    T: Fn(G::NodeId) -> bool,
{
    let outgoing = Adjacency::new(Direction::Outgoing);
    let incoming = Adjacency::new(Direction::Incoming);
    FromPetgraph { graph, outgoing, incoming, cost, is_goal }
}

/// The [`Problem`] that [`from_petgraph`] makes.
#[derive(Clone)]
pub struct FromPetgraph<G: IntoEdges, F, T> {
    graph: G,
    outgoing: Adjacency<G::NodeId, G::EdgeRef>,
    incoming: Adjacency<G::NodeId, G::EdgeRef>,
    cost: F,
    is_goal: T,
}

impl<G: IntoEdges, F, T> fmt::Debug for FromPetgraph<G, F, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromPetgraph").finish_non_exhaustive()
    }
}

impl<G, C, F, T> Problem for FromPetgraph<G, F, T>
where
    G: IntoEdges<NodeId: Eq + Hash> + GraphProp,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
    T: Fn(G::NodeId) -> bool,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        let own_list = |node| self.graph.edges(node);
        self.outgoing.list(self.graph, own_list, node, |edge, next| {
            emit(edge.id(), next, (self.cost)(edge));
        });
    }

    #[inline]
    fn is_goal(&self, &node: &G::NodeId) -> bool {
        (self.is_goal)(node)
    }
}

impl<G: IntoEdges + NodeIndexable, F, T> Indexed for FromPetgraph<G, F, T>
where
    Self: Problem<State = G::NodeId>,
{
    fn state_count(&self) -> usize {
        self.graph.node_bound()
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> usize {
        self.graph.to_index(node)
    }
}

impl<G, C, F, T> Reversible for FromPetgraph<G, F, T>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + IntoNodeIdentifiers + GraphProp,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
    T: Fn(G::NodeId) -> bool,
{
    fn goals(&self, emit: impl FnMut(G::NodeId)) {
        self.graph.node_identifiers().filter(|node| self.is_goal(node)).for_each(emit);
    }

    #[inline]
    fn predecessors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::NodeId)) {
        let own_list = |node| self.graph.edges_directed(node, Direction::Incoming);
        self.incoming.list(self.graph, own_list, node, |_, before| emit(before));
    }

    #[inline]
    fn steps_into(&self, &node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        let own_list = |node| self.graph.edges_directed(node, Direction::Incoming);
        self.incoming.list(self.graph, own_list, node, |edge, before| {
            emit(edge.id(), before, (self.cost)(edge));
        });
    }
}
