//! Seeded questions, on which the algorithms differ.
//!
//! The nodes stand in columns from S to G, and edges join only neighbours, so no two edges cross.

use hashbrown::HashSet;
use text_support::named;

use crate::dice::Dice;
use crate::graph::{Edge, Node};
use crate::sheet::{MAX_ANSWER, Sheet, USUAL};
use crate::{Ending, Error, Graph, Number, Options};

const LETTERS: &[u8] = b"ABCDEFHJKLMNPQRTUVWXYZ";
const NODES: std::ops::RangeInclusive<usize> = 5..=LETTERS.len() + 2;
/// The search for one question gives up after this many graphs.
const MOST_TRIES: usize = 5000;

/// How good the heuristic of a question is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimates {
    /// Consistent, and so admissible too.
    Consistent,
    /// Admissible, but not consistent.
    Inconsistent,
    /// Not admissible, and so not consistent either.
    Inadmissible,
}

named!(Estimates, "a kind of heuristic", { Consistent = "consistent", Inconsistent = "inconsistent", Inadmissible = "inadmissible", });

/// A set of different questions, with costs from 1 to 9.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Exam {
    /// How many nodes each graph has, from 5 to 24: 8 by default.
    pub nodes: usize,
    /// How many graphs: 1 by default. A larger count only adds more.
    pub count: usize,
    /// Whether edges go one way.
    pub directed: bool,
    /// The kind of heuristic. Without it, each question draws one of the three.
    pub heuristic: Option<Estimates>,
    /// The same seed always gives the same graphs.
    pub seed: u64,
}

impl Default for Exam {
    fn default() -> Self {
        Self { nodes: 8, count: 1, directed: false, heuristic: None, seed: 0 }
    }
}

impl Exam {
    /// Makes the graphs. On each, every search of the options finds a path, and no two expand the same
    /// nodes in the same order. Three or more searches do not all find the same path.
    ///
    /// # Errors
    /// If the size or the count is out of range, or no such graph is found.
    pub fn graphs(&self, options: &Options) -> Result<Vec<Graph>, Error> {
        if !NODES.contains(&self.nodes) {
            return Err(Error::Nodes { least: *NODES.start(), most: *NODES.end() });
        }
        Sheet::check_count(self.count)?;
        let mut dice = Dice::new(self.seed);
        let mut graphs = Vec::new();
        while graphs.len() < self.count {
            let kind = self.heuristic.unwrap_or(Estimates::ALL[dice.below(3)]);
            let mut tries = (0..MOST_TRIES).map(|_| self.graph(kind, &mut dice));
            let is_new = |graph: &Graph| !graphs.contains(graph);
            let graph = loop {
                let graph = tries.next().ok_or(Error::NoQuestion)?;
                if is_telling(&graph, kind, options)? && is_new(&graph) {
                    break graph;
                }
            };
            graphs.push(graph);
        }
        Ok(graphs)
    }

    fn graph(&self, kind: Estimates, dice: &mut Dice) -> Graph {
        let inner = self.nodes - 2;
        let count = inner.div_ceil(if inner > 10 { 4 } else { 3 }).max(2);
        let mut sizes = vec![inner / count; count];
        let first = dice.below(count);
        (0..inner % count).for_each(|extra| sizes[(first + extra) % count] += 1);
        let mut letters = LETTERS[..inner].to_vec();
        let mut nodes = Vec::new();
        let mut columns = Vec::new();
        for (column, size) in [1].into_iter().chain(sizes).chain([1]).enumerate() {
            columns.push(nodes.len()..nodes.len() + size);
            for row in 0..size {
                let name = match column {
                    0 => b'S',
                    _ if column > count => b'G',
                    _ => letters.swap_remove(dice.below(letters.len())),
                };
                let x = 1 + column * if count > 4 { 3 } else { 4 };
                let y = 1 + 3 * row + 3 * (4 - size) / 2;
                nodes.push(Node {
                    name: char::from(name).into(),
                    is_goal: name == b'G',
                    place: Some([x as f64, y as f64]),
                    ..Node::default()
                });
            }
        }

        let pairs = pairs(&columns, dice);
        let edge = |[mut from, mut to]: [usize; 2]| {
            if !self.directed && nodes[from].name > nodes[to].name {
                (from, to) = (to, from);
            }
            Edge {
                from,
                to,
                cost: (1 + dice.below(9) as u32).into(),
                is_two_way: !self.directed,
                action: None,
            }
        };
        let mut edges = Vec::from_iter(pairs.into_iter().map(edge));
        // A student sees no list of edges, so each node's children come in order of name.
        edges.sort_by_key(|edge| (&nodes[edge.from].name, &nodes[edge.to].name));
        let mut graph = Graph { nodes, edges, start: 0, has_estimates: true, tested: None };
        estimate(&mut graph, kind, dice);
        graph
    }
}

/// The ends of the edges. Every node has one from the column before, and one to the next.
fn pairs(columns: &[std::ops::Range<usize>], dice: &mut Dice) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for both in columns.windows(2) {
        let [mut left, mut right] = [both[0].start, both[1].start];
        pairs.push([left, right]);
        while left + 1 < both[0].end || right + 1 < both[1].end {
            // The side that is further behind steps down, and now and then both do.
            let behind =
                |at: usize, side: usize| (2 * (at - both[side].start) + 1) * both[1 - side].len();
            let [left_can, right_can] = [left + 1 < both[0].end, right + 1 < both[1].end];
            let left_goes =
                left_can && (!right_can || behind(left, 0) + dice.below(2) <= behind(right, 1));
            let together = dice.below(4) == 0;
            left += usize::from(left_goes || together && left_can);
            right += usize::from(!left_goes || together && right_can);
            pairs.push([left, right]);
        }
        for upper in both[1].start..both[1].end - 1 {
            pairs.extend(
                [Some([upper, upper + 1]), Some([upper + 1, upper]), None, None, None]
                    [dice.below(5)],
            );
        }
    }
    pairs
}

/// The true costs over cheaper edges are consistent. The other kinds then change one node's.
fn estimate(graph: &mut Graph, kind: Estimates, dice: &mut Dice) {
    let whole = |number: Number| number.whole().unwrap_or(0) as u32;
    let mut easier = graph.clone();
    easier
        .edges
        .iter_mut()
        .for_each(|edge| edge.cost = whole(edge.cost).saturating_sub(dice.below(3) as u32).into());
    graph.nodes.iter_mut().zip(easier.true_costs()).for_each(|(node, cost)| node.estimate = cost);
    let node = 1 + dice.below(graph.nodes.len() - 2);
    match kind {
        Estimates::Consistent => {}
        Estimates::Inconsistent => {
            graph.nodes[node].estimate = (whole(graph.nodes[node].estimate) / 3).into();
        }
        Estimates::Inadmissible => {
            graph.nodes[node].estimate =
                graph.true_costs()[node].plus((1 + dice.below(4) as u32).into());
        }
    }
}

fn is_telling(graph: &Graph, kind: Estimates, options: &Options) -> Result<bool, Error> {
    if graph.verdict().is_none_or(|it| it.is_consistent != (kind == Estimates::Consistent)) {
        return Ok(false);
    }
    let workings = graph.solve_or(options, USUAL)?.workings;
    let orders: HashSet<_> = workings.iter().map(|it| &it.expanded).collect();
    let paths: HashSet<_> = workings.iter().map(|it| &it.path).collect();
    let fits =
        workings.iter().all(|it| it.ending == Ending::Found && it.expanded.len() <= MAX_ANSWER);
    Ok(fits && orders.len() == workings.len() && (paths.len() > 1 || workings.len() < 3))
}
