//! A graph with its start, goals and estimates, and its text.

use std::fmt;

use search::Problem;
use search::textbook::Algorithm;

use crate::Number;
use crate::name::Spelled;

/// A small weighted graph, with a start, goals, and perhaps an estimate at each node.
///
/// Its `Display` is lines that read back as the same graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub(crate) nodes: Vec<Node>,
    /// A node's children come in the order of its edges.
    pub(crate) edges: Vec<Edge>,
    pub(crate) start: usize,
    pub(crate) has_estimates: bool,
    /// The algorithm of the CS 188 test that it was read from.
    pub(crate) tested: Option<Algorithm>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub(crate) name: String,
    pub(crate) estimate: Number,
    pub(crate) is_goal: bool,
    /// Where to draw it. The second number runs down.
    pub(crate) place: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cost: Number,
    pub(crate) is_two_way: bool,
    /// Its name in a CS 188 test.
    pub(crate) action: Option<String>,
}

impl Graph {
    /// The most nodes that a graph may have.
    pub const MAX_NODES: usize = 1000;
    /// The most edges that a graph may have.
    pub const MAX_EDGES: usize = 10_000;

    /// The names of its nodes, in the order of their first mention.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| node.name.as_str())
    }

    /// `directed`, `undirected` or `partly directed`.
    pub fn direction(&self) -> &'static str {
        match self.edges.iter().filter(|edge| edge.is_two_way).count() {
            0 => "directed",
            all if all == self.edges.len() => "undirected",
            _ => "partly directed",
        }
    }

    pub(crate) fn name(&self, node: usize) -> &str {
        &self.nodes[node].name
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.names().position(|own| own == name)
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].is_goal)
    }

    /// Each way in which an edge can be taken: from where, to where, and the edge's index.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.edges.iter().enumerate().flat_map(|(index, &Edge { from, to, is_two_way, .. })| {
            let back = (is_two_way && from != to).then_some((to, from, index));
            [(from, to, index)].into_iter().chain(back)
        })
    }

    pub(crate) fn problem(&self) -> Routes<'_> {
        let mut exits = vec![Vec::new(); self.nodes.len()];
        self.arcs().for_each(|(from, to, edge)| exits[from].push((to, edge)));
        Routes { graph: self, exits }
    }
}

/// A graph to search. A state is a node's index, and an action an edge's.
pub(crate) struct Routes<'a> {
    graph: &'a Graph,
    pub(crate) exits: Vec<Vec<(usize, usize)>>,
}

impl Problem for Routes<'_> {
    type State = usize;
    type Action = usize;
    type Cost = Number;

    fn successors(&self, &node: &usize, mut emit: impl FnMut(usize, usize, Number)) {
        self.exits[node].iter().for_each(|&(to, edge)| emit(edge, to, self.graph.edges[edge].cost));
    }

    fn is_goal(&self, &node: &usize) -> bool {
        self.graph.nodes[node].is_goal
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |node| Spelled(self.name(node));
        let list = |nodes: Vec<usize>| {
            Vec::from_iter(nodes.into_iter().map(|it| name(it).to_string())).join(", ")
        };
        writeln!(f, "start: {}\ngoal: {}", name(self.start), list(self.goals().collect()))?;
        for &Edge { from, to, cost, is_two_way, .. } in &self.edges {
            writeln!(
                f,
                "{} {} {} {cost}",
                name(from),
                if is_two_way { "--" } else { "->" },
                name(to)
            )?;
        }
        let is_alone = |&node: &usize| self.edges.iter().all(|it| it.from != node && it.to != node);
        let alone = Vec::from_iter((0..self.nodes.len()).filter(is_alone));
        if !alone.is_empty() {
            writeln!(f, "nodes: {}", list(alone))?;
        }
        for (at, node) in self.nodes.iter().enumerate().filter(|_| self.has_estimates) {
            writeln!(f, "h({}) = {}", name(at), node.estimate)?;
        }
        for (at, node) in self.nodes.iter().enumerate() {
            node.place.map_or(Ok(()), |[x, y]| writeln!(f, "at({}) = {x} {y}", name(at)))?;
        }
        Ok(())
    }
}
