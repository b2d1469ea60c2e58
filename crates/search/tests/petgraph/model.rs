//! A random graph as a plain list of arcs, and what each adaptor should make of that list.

use std::hash::Hash;

use petgraph::visit::{
    EdgeRef, GraphProp, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::from_petgraph;

use crate::oracle::Oracle;
use crate::table::{Step, Table};

pub(crate) const NODES: usize = 7;

/// Edges as `(from, to, weight)`, with loops and parallel edges.
pub(crate) fn random_edges(seed: u64) -> Vec<(usize, usize, u32)> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let count = random.random_range(0..16);
    let mut below = |end| random.random_range(0..end);
    (0..count).map(|_| (below(NODES), below(NODES), below(3) as u32)).collect()
}

/// One way along an edge. Its ends are places in the list of nodes.
#[derive(Clone, Copy)]
pub(crate) struct Arc<E> {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) id: E,
    pub(crate) weight: u32,
}

#[derive(Clone)]
pub(crate) struct Model<N, E> {
    pub(crate) seed: u64,
    pub(crate) nodes: Vec<N>,
    /// The places of the nodes that have been removed or filtered out.
    pub(crate) absent: Vec<usize>,
    pub(crate) arcs: Vec<Arc<E>>,
    /// Whether a cost may tell the two ends of an edge apart.
    pub(crate) is_oriented: bool,
}

impl<N: Copy + Eq + Hash, E: Copy + PartialEq> Model<N, E> {
    pub(crate) fn new(seed: u64, nodes: Vec<N>) -> Self {
        Self { seed, nodes, absent: Vec::new(), arcs: Vec::new(), is_oriented: true }
    }

    pub(crate) fn place(&self, node: N) -> usize {
        self.nodes.iter().position(|&it| it == node).unwrap()
    }

    pub(crate) fn reversed(&self) -> Self {
        let arcs = self.arcs.iter().map(|&arc| Arc { from: arc.to, to: arc.from, ..arc });
        Self { arcs: arcs.collect(), ..self.clone() }
    }

    pub(crate) fn undirected(&self) -> Self {
        Self { arcs: [self.arcs.clone(), self.reversed().arcs].concat(), ..self.clone() }
    }

    pub(crate) fn keeping(&self, keep: impl Fn(usize, usize) -> bool) -> Self {
        let arcs = self.arcs.iter().copied().filter(|arc| keep(arc.from, arc.to));
        Self { arcs: arcs.collect(), ..self.clone() }
    }

    pub(crate) fn without(&self, place: usize) -> Self {
        let mut model = self.keeping(|from, to| from != place && to != place);
        model.absent.push(place);
        model
    }

    /// The prices are few, so that paths often tie.
    fn price(&self, from: usize, to: usize, weight: u32) -> u32 {
        let toll = if self.is_oriented { from + 2 * to } else { from + to };
        weight + toll as u32 % 3
    }

    fn cost(&self, edge: impl EdgeRef<NodeId = N, Weight = u32>) -> u32 {
        self.price(self.place(edge.source()), self.place(edge.target()), *edge.weight())
    }

    fn is_goal(&self, node: N) -> bool {
        [NODES - 1, 1 + self.seed as usize % (NODES - 1)].contains(&self.place(node))
    }

    fn present(&self) -> Vec<N> {
        let mut nodes = self.nodes.clone();
        nodes.retain(|&node| !self.absent.contains(&self.place(node)));
        nodes
    }

    /// An id that no edge has gets a number that no step has.
    fn number(&self, id: E) -> usize {
        self.arcs.iter().position(|arc| arc.id == id).unwrap_or(usize::MAX)
    }

    fn oracle<G: NodeIndexable<NodeId = N>>(&self, graph: G) -> Oracle {
        let index = |place: usize| graph.to_index(self.nodes[place]);
        let step = |&Arc { from, to, id, weight }: &Arc<E>| Step {
            from: index(from),
            to: index(to),
            id: self.number(id),
            cost: self.price(from, to, weight),
        };
        let goals = self.present().into_iter().filter(|&node| self.is_goal(node));
        let goals = goals.map(|node| graph.to_index(node)).collect();
        let name = format!("{}, seed {}", std::any::type_name::<G>(), self.seed);
        Oracle::new(name, index(0), goals, self.arcs.iter().map(step).collect())
    }

    pub(crate) fn check_forward<G>(&self, graph: G)
    where
        G: IntoEdges<NodeId = N, EdgeId = E, EdgeWeight = u32> + NodeIndexable + GraphProp,
    {
        let problem = from_petgraph(graph, |edge| self.cost(edge), |node| self.is_goal(node));
        let table = Table::forward(&problem, &self.present(), |id| self.number(id));
        self.oracle(graph).check_forward(&table);
    }

    pub(crate) fn check_both_ways<G>(&self, graph: G)
    where
        G: IntoEdgesDirected<NodeId = N, EdgeId = E, EdgeWeight = u32>,
        G: IntoNodeIdentifiers + NodeIndexable + GraphProp,
    {
        let problem = from_petgraph(graph, |edge| self.cost(edge), |node| self.is_goal(node));
        let table = Table::both_ways(&problem, &self.present(), |id| self.number(id));
        let oracle = self.oracle(graph);
        oracle.check_forward(&table);
        oracle.check_backward(&table);
    }
}
