//! Every algorithm under every convention, against searches written as the textbook has them: a queue
//! or a list that is searched for its best, and recursion for those that go depth first.

use std::collections::HashMap;

use graph_model::{Algorithm, Ending, GoalTest, Options, Repeats, Ties, Variant};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{graph, work};

/// The naive searches give up after this many expansions.
const PATIENCE: usize = 150;
const DEPTH: usize = 3;

struct Map {
    edges: Vec<(char, char, u32)>,
    h: HashMap<char, u32>,
    goals: [char; 2],
}

#[derive(Clone)]
struct Node {
    path: Vec<char>,
    g: u32,
    age: usize,
}

impl Node {
    fn state(&self) -> char {
        self.path[self.path.len() - 1]
    }
}

/// Why a search stops early.
enum End {
    Found(Node),
    GaveUp,
}

struct Naive<'a> {
    map: &'a Map,
    algorithm: Algorithm,
    options: &'a Options,
    expanded: Vec<String>,
    /// The measure of the path by which each state was expanded.
    closed: HashMap<char, u32>,
    /// The measure and the age of the last node for each state that entered the frontier.
    reached: HashMap<char, (u32, usize)>,
    born: usize,
}

impl Naive<'_> {
    fn is_graph(&self, repeats: Repeats) -> bool {
        self.options.search == Some(Variant::Graph) && self.options.repeats == Some(repeats)
    }

    /// Less is better.
    fn measure(&self, node: &Node) -> u32 {
        match self.algorithm {
            Algorithm::BreadthFirst | Algorithm::DepthFirst => 0,
            Algorithm::DepthLimited | Algorithm::IterativeDeepening => node.path.len() as u32,
            _ => node.g,
        }
    }

    fn is_closed(&self, node: &Node) -> bool {
        let reopens = |old: &u32| self.options.reopen == Some(true) && self.measure(node) < *old;
        self.options.search == Some(Variant::Graph)
            && self.closed.get(&node.state()).is_some_and(|old| !reopens(old))
    }

    fn is_stale(&self, node: &Node) -> bool {
        self.is_closed(node)
            || self.is_graph(Repeats::Replace) && self.reached[&node.state()].1 != node.age
    }

    fn test(&self, node: &Node) -> Result<(), End> {
        if self.map.goals.contains(&node.state()) { Err(End::Found(node.clone())) } else { Ok(()) }
    }

    fn start(&mut self) -> Node {
        self.closed.clear();
        self.reached = HashMap::from([('S', (0, 0))]);
        Node { path: vec!['S'], g: 0, age: 0 }
    }

    /// The children that enter the frontier, in the order in which a queue or a stack would give them.
    fn expand(&mut self, node: &Node) -> Result<Vec<Node>, End> {
        if self.expanded.len() == PATIENCE {
            return Err(End::GaveUp);
        }
        self.expanded.push(node.state().into());
        self.closed.insert(node.state(), self.measure(node));
        let mut edges = Vec::from_iter(self.map.edges.iter().filter(|edge| edge.0 == node.state()));
        if matches!(self.options.ties, Some(Ties::Name | Ties::Path)) {
            edges.sort_by_key(|edge| edge.1);
        }
        let mut children = Vec::new();
        for &(_, to, cost) in edges {
            self.born += 1;
            let child =
                Node { path: [&node.path[..], &[to]].concat(), g: node.g + cost, age: self.born };
            let is_circle = self.options.search == Some(Variant::Path) && node.path.contains(&to);
            let is_no_better =
                self.reached.get(&to).is_some_and(|old| old.0 <= self.measure(&child));
            if is_circle
                || self.is_closed(&child)
                || self.is_graph(Repeats::Replace) && is_no_better
            {
                continue;
            }
            if self.options.goal_test == Some(GoalTest::Generation) {
                self.test(&child)?;
            }
            self.reached.insert(to, (self.measure(&child), child.age));
            children.push(child);
        }
        if self.options.ties == Some(Ties::Newest) {
            children.reverse();
        }
        Ok(children)
    }

    fn with_a_list(&mut self) -> Result<(), End> {
        let mut frontier = vec![self.start()];
        loop {
            let key = |&at: &usize| {
                let node: &Node = &frontier[at];
                let h = self.map.h[&node.state()];
                let f = match self.algorithm {
                    Algorithm::UniformCost => node.g,
                    Algorithm::Greedy => h,
                    Algorithm::AStar => node.g + h,
                    _ => return (0, Vec::new(), at),
                };
                match self.options.ties.unwrap() {
                    Ties::Oldest => (f, Vec::new(), node.age),
                    Ties::Newest => (f, Vec::new(), usize::MAX - node.age),
                    Ties::Name => (f, vec![node.state()], node.age),
                    Ties::Path => (f, node.path.clone(), node.age),
                }
            };
            let Some(best) = (0..frontier.len()).min_by_key(key) else { return Ok(()) };
            let node = frontier.remove(best);
            if !self.is_stale(&node) {
                self.test(&node)?;
                frontier.extend(self.expand(&node)?);
            }
        }
    }

    /// Gives the least bound under which it would have gone further.
    fn recurse(&mut self, node: &Node, bound: u32) -> Result<Option<u32>, End> {
        let f = node.g + self.map.h[&node.state()];
        if self.is_stale(node) {
            return Ok(None);
        }
        if self.algorithm == Algorithm::IdaStar && f > bound {
            return Ok(Some(f));
        }
        self.test(node)?;
        if self.algorithm != Algorithm::IdaStar && node.path.len() as u32 > bound {
            return Ok(Some(bound + 1));
        }
        let mut next = Vec::new();
        for child in self.expand(node)? {
            next.extend(self.recurse(&child, bound)?);
        }
        Ok(next.into_iter().min())
    }

    fn run(&mut self) -> Result<(), End> {
        let mut bound = match self.algorithm {
            Algorithm::DepthFirst => u32::MAX,
            Algorithm::DepthLimited => DEPTH as u32,
            Algorithm::IterativeDeepening => 0,
            Algorithm::IdaStar => self.map.h[&'S'],
            _ => return self.with_a_list(),
        };
        loop {
            let start = self.start();
            match self.recurse(&start, bound)? {
                Some(next) if self.algorithm != Algorithm::DepthLimited => bound = next,
                _ => return Ok(()),
            }
        }
    }
}

/// Small costs and estimates, so that ties are everywhere, with loops, twins and free edges.
fn random_map(seed: u64) -> (Map, String) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: u32| rng.next_u32() % limit;
    let names = ['S', 'D', 'B', 'E', 'A', 'C', 'G'];
    let mut edge = |at: u32| {
        (
            names[if at < 2 { 0 } else { below(6) as usize }],
            names[below(7) as usize],
            [0, 1, 1, 1, 2, 3][below(6) as usize],
        )
    };
    let edges = Vec::from_iter((0..13).map(&mut edge));
    let h = HashMap::from(names.map(|name| (name, below(4))));
    let goals = ['G', if below(4) == 0 { 'C' } else { 'G' }];
    let mut text = format!("start: S\ngoal: {} {}\nnodes: S D B E A C G\n", goals[0], goals[1]);
    text.extend(edges.iter().map(|(from, to, cost)| format!("{from} -> {to} {cost}\n")));
    text.extend(h.iter().map(|(name, h)| format!("h({name}) = {h}\n")));
    (Map { edges, h, goals }, text)
}

fn every_convention() -> Vec<Options> {
    let kinds = [Variant::Tree, Variant::Path].map(|it| (it, Repeats::Keep, false)).into_iter();
    let graphs = Repeats::ALL
        .iter()
        .flat_map(|&it| [(Variant::Graph, it, false), (Variant::Graph, it, true)]);
    let mut all = Vec::new();
    for (search, repeats, reopen) in kinds.chain(graphs) {
        for (&goal_test, &ties) in
            GoalTest::ALL.iter().flat_map(|it| Ties::ALL.iter().map(move |ties| (it, ties)))
        {
            all.extend(Algorithm::ALL.iter().map(|&algorithm| Options {
                algorithms: vec![algorithm],
                depth: Some(DEPTH as u32),
                preset: None,
                search: Some(search),
                goal_test: Some(goal_test),
                ties: Some(ties),
                repeats: Some(repeats),
                reopen: Some(reopen),
            }));
        }
    }
    all
}

#[test]
fn every_convention_agrees_with_the_textbook() {
    let (mut found, mut endless) = (0, 0);
    for seed in 0..60 {
        let (map, text) = random_map(seed);
        let graph = graph(&text);
        for (number, options) in every_convention().iter().enumerate() {
            let (expanded, closed, reached) = Default::default();
            let mut naive = Naive {
                map: &map,
                algorithm: options.algorithms[0],
                options,
                expanded,
                closed,
                reached,
                born: 0,
            };
            let end = naive.run();
            // A search that goes on for long is slow to record, so only some of those are compared.
            if matches!(end, Err(End::GaveUp)) && (number as u64 + seed) % 13 != 0 {
                continue;
            }
            let working = work(&graph, options);
            let context = format!("{options:?}\n{text}");
            if let Err(End::GaveUp) = end {
                assert!(
                    working.expanded.iter().zip(&naive.expanded).all(|(a, b)| a == b),
                    "{context}"
                );
                assert!(
                    working.ending == Ending::Endless || working.expanded.len() >= PATIENCE,
                    "{context}"
                );
                endless += usize::from(working.ending == Ending::Endless);
                continue;
            }
            let goal = if let Err(End::Found(goal)) = end { Some(goal) } else { None };
            assert!(working.has_ended(), "{context}");
            assert_eq!(working.expanded, naive.expanded, "{context}");
            assert_eq!(
                working.path,
                goal.as_ref().map(|it| it.path.iter().map(char::to_string).collect()),
                "{context}"
            );
            assert_eq!(working.cost, goal.as_ref().map(|it| it.g.into()), "{context}");
            found += usize::from(goal.is_some());
        }
    }
    assert!(found > 10_000 && endless > 50, "{found} {endless}");
}
