//! The nodes of one round, the order of its frontier, and the states that it has met.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::{fmt, iter};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::heap::Heap;
use super::{Algorithm, Repeats, Textbook, Ties, Variant};
use crate::cost::Arithmetic;
use crate::run::Meter;
use crate::{Cost, Problem, StopReason};

pub(super) type ByName<'a, P> =
    &'a dyn Fn(&<P as Problem>::State, &<P as Problem>::State) -> Ordering;

/// A path from the start, known by its last state.
pub struct Node<P: Problem> {
    /// Where the path ends.
    pub state: P::State,
    /// The action that led there. The start has none.
    pub action: Option<P::Action>,
    /// The cost of the path.
    pub g: P::Cost,
    /// The estimate of the rest. It is 0 if the algorithm uses none.
    pub h: P::Cost,
    /// The number of its actions.
    pub depth: u32,
    parent: u32,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Waiting,
    /// It has left the frontier, or been replaced there, without being expanded.
    Gone,
    Expanded,
}

impl<P: Problem> Node<P> {
    pub(super) fn start(state: P::State, h: P::Cost) -> Self {
        let g = P::Cost::ZERO;
        Self { state, action: None, g, h, depth: 0, parent: 0, standing: Standing::Waiting }
    }

    /// A child of this node, whose own index is `index`. It has no estimate yet.
    pub(super) fn child(
        &self,
        index: usize,
        action: P::Action,
        state: P::State,
        g: P::Cost,
    ) -> Self {
        let start = Self::start(state, P::Cost::ZERO);
        Self { action: Some(action), g, depth: self.depth + 1, parent: index as u32, ..start }
    }

    /// The index of the node that it is a child of.
    pub fn parent(&self) -> Option<usize> {
        (self.depth > 0).then_some(self.parent as usize)
    }

    /// The sum of `g` and `h`.
    pub fn f(&self) -> P::Cost {
        self.g.saturating_plus(self.h)
    }
}

impl<P: Problem> fmt::Debug for Node<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("g", &self.g).field("h", &self.h).finish_non_exhaustive()
    }
}

/// A node in the frontier: the number that a best-first search orders it by, and its index.
type Entry<P> = (<P as Problem>::Cost, u32);

pub(super) struct Tree<'a, P: Problem> {
    pub(super) nodes: Vec<Node<P>>,
    /// A node that is replaced stays here until it comes to the top.
    heap: Heap<Entry<P>>,
    pub(super) waiting: usize,
    /// In graph search, the node that a new one for each state has to beat.
    rivals: HashTable<u32>,
    hasher: DefaultHashBuilder,
    order: Order<'a, P>,
    pub(super) meter: Meter,
}

struct Order<'a, P: Problem> {
    rules: &'a Textbook,
    by_name: ByName<'a, P>,
}

impl<'a, P: Problem> Tree<'a, P> {
    pub(super) fn new(rules: &'a Textbook, by_name: ByName<'a, P>) -> Self {
        let (nodes, entries, rivals, hasher) = Default::default();
        let order = Order { rules, by_name };
        let meter = Meter::new(&rules.limits);
        Self { nodes, heap: Heap(entries), waiting: 0, rivals, hasher, order, meter }
    }

    /// Whether the conventions let a node into the frontier.
    pub(super) fn admits(&self, node: &Node<P>) -> bool {
        match self.order.rules.conventions.search {
            Variant::Tree => true,
            Variant::Path => {
                let parents = node.parent().into_iter().flat_map(|it| lineage(&self.nodes, it));
                parents.map(|at| &self.nodes[at].state).all(|state| *state != node.state)
            }
            Variant::Graph => self.rival(node).is_none_or(|old| self.beats(node, &self.nodes[old])),
        }
    }

    /// Whether a node that leaves the frontier has been overtaken since it entered.
    pub(super) fn is_spent(&self, at: usize) -> bool {
        let node = &self.nodes[at];
        self.rival(node).is_some_and(|old| old != at && !self.beats(node, &self.nodes[old]))
    }

    fn rival(&self, node: &Node<P>) -> Option<usize> {
        let is_same = |&at: &u32| self.nodes[at as usize].state == node.state;
        self.rivals.find(self.hasher.hash_one(&node.state), is_same).map(|&at| at as usize)
    }

    fn beats(&self, new: &Node<P>, old: &Node<P>) -> bool {
        let Textbook { algorithm, conventions, .. } = self.order.rules;
        let is_better = match algorithm {
            Algorithm::BreadthFirst | Algorithm::DepthFirst => false,
            Algorithm::DepthLimited | Algorithm::IterativeDeepening => new.depth < old.depth,
            _ => new.g.beats(old.g),
        };
        is_better && (conventions.reopen || old.standing != Standing::Expanded)
    }

    /// Adds a node that does not enter the frontier, and gives its index.
    pub(super) fn add(&mut self, node: Node<P>) -> Result<usize, StopReason> {
        if self.nodes.len() >= u32::MAX as usize {
            return Err(StopReason::Memory);
        }
        let node = Node { state: self.meter.keep(node.state)?, ..node };
        self.meter.push(&mut self.nodes, node).map(|()| self.nodes.len() - 1)
    }

    pub(super) fn enqueue(&mut self, node: Node<P>) -> Result<(), StopReason> {
        let priority =
            if self.order.rules.algorithm == Algorithm::Greedy { node.h } else { node.f() };
        let at = self.add(node)?;
        if self.order.rules.conventions.repeats == Repeats::Replace {
            self.make_rival(at)?;
        }
        self.waiting += 1;
        self.heap
            .push((priority, at as u32), &mut self.meter, |a, b| self.order.of(&self.nodes, a, b))
    }

    pub(super) fn dequeue(&mut self) -> Option<usize> {
        loop {
            let at = self.heap.pop(|a, b| self.order.of(&self.nodes, a, b))?.1 as usize;
            if self.remove(at) {
                return Some(at);
            }
        }
    }

    /// Says whether the node was still waiting.
    fn remove(&mut self, at: usize) -> bool {
        let is_waiting = self.nodes[at].standing == Standing::Waiting;
        if is_waiting {
            self.nodes[at].standing = Standing::Gone;
            self.waiting -= 1;
        }
        is_waiting
    }

    pub(super) fn close(&mut self, at: usize) -> Result<(), StopReason> {
        self.nodes[at].standing = Standing::Expanded;
        match self.order.rules.conventions.repeats {
            Repeats::Keep => self.make_rival(at),
            Repeats::Replace => Ok(()),
        }
    }

    fn make_rival(&mut self, at: usize) -> Result<(), StopReason> {
        if self.order.rules.conventions.search != Variant::Graph {
            return Ok(());
        }
        let Self { nodes, rivals, hasher, meter, .. } = self;
        let hash = |&at: &u32| hasher.hash_one(&nodes[at as usize].state);
        if rivals.len() == rivals.capacity() {
            let old = rivals.allocation_size();
            meter.claim(2 * old)?;
            rivals.try_reserve(1, hash).map_err(|_| StopReason::Memory)?;
            meter.release(3 * old);
            meter.count(rivals.allocation_size());
        }
        let is_same = |&other: &u32| nodes[other as usize].state == nodes[at].state;
        let mut entry = rivals.entry(hash(&(at as u32)), is_same, hash).or_insert(at as u32);
        let old = std::mem::replace(entry.get_mut(), at as u32) as usize;
        if old != at {
            self.remove(old);
        }
        Ok(())
    }

    pub(super) fn frontier(&self) -> Vec<usize> {
        let is_waiting =
            |entry: &&Entry<P>| self.nodes[entry.1 as usize].standing == Standing::Waiting;
        let mut entries = Vec::from_iter(self.heap.0.iter().filter(is_waiting));
        entries.sort_by(|a, b| self.order.of(&self.nodes, a, b));
        entries.into_iter().map(|entry| entry.1 as usize).collect()
    }
}

/// A node, and then each node before it on its path.
pub(super) fn lineage<P: Problem>(nodes: &[Node<P>], at: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(at), |&at| nodes[at].parent())
}

impl<P: Problem> Order<'_, P> {
    /// Which of two nodes leaves the frontier first.
    #[inline]
    fn of(&self, nodes: &[Node<P>], &(x, a): &Entry<P>, &(y, b): &Entry<P>) -> Ordering {
        let Textbook { algorithm, conventions, .. } = self.rules;
        let [a, b] = [a as usize, b as usize];
        let by_age = if conventions.ties == Ties::Newest { b.cmp(&a) } else { a.cmp(&b) };
        if !algorithm.is_best_first() {
            // One node's children are generated together, and already in order of name.
            return match algorithm {
                _ if nodes[a].parent == nodes[b].parent => by_age,
                Algorithm::BreadthFirst => a.cmp(&b),
                _ => b.cmp(&a),
            };
        }
        let by_names = || match conventions.ties {
            Ties::Name => (self.by_name)(&nodes[a].state, &nodes[b].state),
            Ties::Path => self.by_path(nodes, a, b),
            Ties::Oldest | Ties::Newest => Ordering::Equal,
        };
        x.partial_cmp(&y).unwrap_or(Ordering::Equal).then_with(by_names).then(by_age)
    }

    /// Walks both paths back to where they join. The difference nearest to the start decides.
    fn by_path(&self, nodes: &[Node<P>], a: usize, b: usize) -> Ordering {
        let shared = nodes[a].depth.min(nodes[b].depth);
        let from = |at: usize| lineage(nodes, at).skip((nodes[at].depth - shared) as usize);
        let pairs = from(a).zip(from(b)).take_while(|(a, b)| a != b);
        let orders = pairs.map(|(a, b)| (self.by_name)(&nodes[a].state, &nodes[b].state));
        orders.fold(nodes[a].depth.cmp(&nodes[b].depth), |later, earlier| earlier.then(later))
    }
}
