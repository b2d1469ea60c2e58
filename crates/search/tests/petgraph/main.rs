//! Every kind of graph that `from_petgraph` accepts, against a plain list of its edges.

mod model;
mod oracle;
mod table;

use std::hash::{Hash, RandomState};

use petgraph::acyclic::Acyclic;
use petgraph::adj::List;
use petgraph::csr::Csr;
use petgraph::graph::Frozen;
use petgraph::graphmap::GraphMap;
use petgraph::matrix_graph::{DiMatrix, MatrixGraph};
use petgraph::stable_graph::StableGraph;
use petgraph::visit::{
    EdgeFiltered, EdgeRef, GraphProp, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers,
    NodeFiltered, NodeIndexable, Reversed, UndirectedAdaptor,
};
use petgraph::{Directed, EdgeType, Graph, Undirected};

use crate::model::{Arc, Model, NODES, random_edges};

const SEEDS: u64 = 150;
/// The node that is removed from a graph, and the one that a filter hides.
const REMOVED: usize = 2;
const HIDDEN: usize = 4;

/// A filter that tells the two ends of an edge apart.
fn is_open(from: usize, to: usize) -> bool {
    (from + 2 * to) % 5 != 1
}

/// For graphs that have no parallel edges, and whose ids depend on the way an edge is taken.
fn simple_arcs<Kind: EdgeType>(seed: u64) -> Vec<(usize, usize, u32)> {
    let mut arcs = Vec::new();
    for (from, to, weight) in random_edges(seed) {
        if !arcs.iter().any(|&(a, b, _)| (a, b) == (from, to)) {
            arcs.push((from, to, weight));
            arcs.extend((!Kind::is_directed() && from != to).then_some((to, from, weight)));
        }
    }
    arcs
}

/// The graph, and the adaptors that need only its outgoing edges.
fn check_forward<G>(graph: G, model: &Model<G::NodeId, G::EdgeId>)
where
    G: IntoEdges<NodeId: Eq + Hash, EdgeWeight = u32> + NodeIndexable + GraphProp,
{
    let shown = |node| model.place(node) != HIDDEN;
    let open = |edge: G::EdgeRef| is_open(model.place(edge.source()), model.place(edge.target()));
    model.check_forward(graph);
    model.without(HIDDEN).check_forward(&NodeFiltered::from_fn(graph, shown));
    model.keeping(is_open).check_forward(&EdgeFiltered::from_fn(graph, open));
}

/// The graph and its filters.
fn check_filters<G>(graph: G, model: &Model<G::NodeId, G::EdgeId>)
where
    G: IntoEdgesDirected<NodeId: Eq + Hash, EdgeWeight = u32>,
    G: IntoNodeIdentifiers + NodeIndexable + GraphProp,
{
    let shown = |node| model.place(node) != HIDDEN;
    let open = |edge: G::EdgeRef| is_open(model.place(edge.source()), model.place(edge.target()));
    let nodes = &NodeFiltered::from_fn(graph, shown);
    let edges = &EdgeFiltered::from_fn(graph, open);
    model.check_both_ways(graph);
    model.without(HIDDEN).check_both_ways(nodes);
    model.without(HIDDEN).reversed().check_both_ways(Reversed(nodes));
    model.keeping(is_open).check_both_ways(edges);
    model.keeping(is_open).reversed().check_both_ways(Reversed(edges));
}

/// The graph under every adaptor, and under most pairs of them.
fn check_adaptors<G>(graph: G, model: &Model<G::NodeId, G::EdgeId>)
where
    G: IntoEdgesDirected<NodeId: Eq + Hash, EdgeWeight = u32>,
    G: IntoNodeIdentifiers + NodeIndexable + GraphProp,
{
    check_filters(graph, model);
    check_filters(Reversed(graph), &model.reversed());
    model.check_both_ways(&Frozen::new(&mut { graph }));
}

macro_rules! indexed_graph {
    ($type:ident, $kind:ty, $seed:expr) => {{
        let mut graph = $type::<(), u32, $kind>::default();
        let mut model = Model::new($seed, Vec::from_iter((0..NODES).map(|_| graph.add_node(()))));
        for (from, to, weight) in random_edges($seed) {
            let id = graph.add_edge(model.nodes[from], model.nodes[to], weight);
            model.arcs.push(Arc { from, to, id, weight });
        }
        (graph, if <$kind>::is_directed() { model } else { model.undirected() })
    }};
}

#[test]
fn graph() {
    for seed in 0..SEEDS {
        let (graph, model) = indexed_graph!(Graph, Directed, seed);
        check_adaptors(&graph, &model);
        check_forward(UndirectedAdaptor(&graph), &model.undirected());
        let (graph, model) = indexed_graph!(Graph, Undirected, seed);
        check_adaptors(&graph, &model);
    }
}

#[test]
fn stable_graph_with_a_node_removed() {
    for seed in 0..SEEDS {
        let (mut graph, model) = indexed_graph!(StableGraph, Directed, seed);
        graph.remove_node(model.nodes[REMOVED]);
        check_adaptors(&graph, &model.without(REMOVED));
        check_forward(UndirectedAdaptor(&graph), &model.without(REMOVED).undirected());
        let (mut graph, model) = indexed_graph!(StableGraph, Undirected, seed);
        graph.remove_node(model.nodes[REMOVED]);
        check_adaptors(&graph, &model.without(REMOVED));
    }
}

#[test]
fn acyclic() {
    for seed in 0..SEEDS {
        let (graph, model) = indexed_graph!(StableGraph, Directed, seed);
        let ascends = |id| graph.edge_endpoints(id).is_some_and(|(from, to)| from < to);
        let graph = graph.filter_map(|_, _| Some(()), |id, &weight| ascends(id).then_some(weight));
        let graph = Acyclic::try_from_graph(graph).unwrap();
        check_adaptors(&graph, &model.keeping(|from, to| from < to));
    }
}

/// The model of a graph whose ids are pairs of nodes.
fn paired<N: Copy + Eq + Hash, Kind: EdgeType>(seed: u64, nodes: Vec<N>) -> Model<N, (N, N)> {
    let arc = |(from, to, weight): (usize, usize, u32)| Arc {
        from,
        to,
        id: (nodes[from], nodes[to]),
        weight,
    };
    let arcs = simple_arcs::<Kind>(seed).into_iter().map(arc).collect();
    Model { arcs, ..Model::new(seed, nodes) }
}

#[test]
fn graph_map() {
    type Pairs = Model<char, (char, char)>;

    fn build<Kind: EdgeType>(seed: u64) -> (GraphMap<char, u32, Kind>, Pairs) {
        let mut graph = GraphMap::new();
        let nodes = "qwertyu".chars().map(|name| graph.add_node(name)).collect();
        let model = paired::<_, Kind>(seed, nodes);
        for &Arc { id: (from, to), weight, .. } in &model.arcs {
            graph.add_edge(from, to, weight);
        }
        (graph, model)
    }
    for seed in 0..SEEDS {
        let (graph, model) = build::<Directed>(seed);
        check_adaptors(&graph, &model);
        check_forward(UndirectedAdaptor(&graph), &model.undirected());
        let (graph, model) = build::<Undirected>(seed);
        check_adaptors(&graph, &model);
    }
}

#[test]
fn matrix_graph_with_a_node_removed() {
    macro_rules! matrix {
        ($kind:ty, $seed:expr) => {{
            let mut graph = MatrixGraph::<(), u32, RandomState, $kind>::with_capacity(NODES);
            let model = paired::<_, $kind>($seed, (0..NODES).map(|_| graph.add_node(())).collect());
            for &Arc { id: (from, to), weight, .. } in &model.arcs {
                graph.update_edge(from, to, weight);
            }
            graph.remove_node(model.nodes[REMOVED]);
            (graph, model.without(REMOVED))
        }};
    }
    for seed in 0..SEEDS {
        let (graph, model) = matrix!(Directed, seed);
        check_adaptors(&graph, &model);
        let either_way = Model { is_oriented: false, ..model.undirected() };
        either_way.check_forward(UndirectedAdaptor(&graph));
        either_way.check_forward(UndirectedAdaptor(Reversed(&graph)));
        let (graph, model) = matrix!(Undirected, seed);
        check_forward(&graph, &model);
    }
}

#[test]
fn compressed_sparse_rows() {
    fn check<Kind: EdgeType>(seed: u64) {
        let mut graph = Csr::<(), u32, Kind>::with_nodes(NODES);
        let mut model = Model::new(seed, Vec::from_iter(0..NODES as u32));
        let mut arcs = simple_arcs::<Kind>(seed);
        // An arc's id is its place among the rows.
        arcs.sort_unstable();
        for (id, (from, to, weight)) in arcs.into_iter().enumerate() {
            graph.add_edge(model.nodes[from], model.nodes[to], weight);
            model.arcs.push(Arc { from, to, id, weight });
        }
        check_forward(&graph, &model);
    }
    for seed in 0..SEEDS {
        check::<Directed>(seed);
        check::<Undirected>(seed);
    }
}

#[test]
fn adjacency_list() {
    for seed in 0..SEEDS {
        let mut graph = List::<u32>::new();
        let mut model = Model::new(seed, Vec::from_iter((0..NODES).map(|_| graph.add_node())));
        for (from, to, weight) in random_edges(seed) {
            let id = graph.add_edge(model.nodes[from], model.nodes[to], weight);
            model.arcs.push(Arc { from, to, id, weight });
        }
        check_forward(&graph, &model);
    }
}

#[test]
fn a_search_back_through_a_matrix_pays_for_the_node_that_a_step_enters() {
    let chain = DiMatrix::<(), ()>::from_edges([(0_u16, 1_u16), (1, 2), (2, 3), (3, 4), (4, 5)]);
    let price = [0_u32, 1, 1, 1, 1, 100];
    let problem =
        search::from_petgraph(&chain, |(_, to, _)| price[to.index()], |node| node.index() == 5);
    let report = search::bidirectional_astar(&problem, 0.into(), |_| 0, |_| 0).unwrap();
    assert_eq!(report.solution().unwrap().cost, 104);
}
