//! The graph of all shortest paths: counted by dynamic programming in topological order, and listed
//! by backtracking.
//!
//! Every state leads to a goal, so without a cycle the listing never meets a dead end. With a cycle
//! of free steps it takes a step only if a goal can still be reached without repeating a state (Read
//! and Tarjan, 1975), which keeps the time between two paths polynomial.

use std::ops::Range;

use crate::digraph::Digraph;
use crate::{Cost, Solution};

/// Every cheapest path from a start to a goal, as [`all_shortest`](crate::all_shortest) gives them.
///
/// A path has no state twice, and ends at the first goal that it meets. Paths differ in their
/// states: where several cheapest actions join two states, they take the first.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestPaths<S, A, C> {
    states: Vec<S>,
    starts: Vec<u32>,
    /// The goals are the states with no steps.
    steps: Digraph,
    /// One for each step.
    actions: Vec<A>,
    cost: C,
    /// A topological order, unless free steps make a cycle.
    order: Option<Vec<u32>>,
}

/// Why [`ShortestPaths::count`] has no number to give. The paths can still be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Uncountable {
    /// There are more than `u128::MAX`.
    #[error("there are too many paths to count")]
    TooMany,
    /// Free steps lead round in a circle of two or more states. There are then endlessly many
    /// cheapest walks, and no quick way is known to count those that repeat no state.
    #[error("the cheapest paths meet a cycle of free steps")]
    FreeCycle,
}

impl<S: Clone, A: Clone, C: Cost> ShortestPaths<S, A, C> {
    pub(super) fn new(
        states: Vec<S>,
        starts: Vec<u32>,
        (steps, actions): (Digraph, Vec<A>),
        cost: C,
    ) -> Self {
        let order = steps.topological_order().ok();
        Self { states, starts, steps, actions, cost, order }
    }

    /// What each path costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Every state that lies on a path, or on a cycle of free steps that meets one.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Every step between those states, as the state before, the action and the state after.
    pub fn steps(&self) -> impl Iterator<Item = (&S, &A, &S)> {
        (0..).zip(&self.states).flat_map(move |(from, state)| {
            let to = |edge: usize| &self.states[self.steps.targets[edge] as usize];
            self.steps.edges(from).map(move |edge| (state, &self.actions[edge], to(edge)))
        })
    }

    /// The number of paths, in time that grows with the states and not with the paths.
    ///
    /// # Errors
    /// If it is too large, or free steps make a cycle.
    pub fn count(&self) -> Result<u128, Uncountable> {
        let mut counts = vec![0; self.states.len()];
        let sum = |counts: &[u128], states: &[u32]| {
            let sum =
                states.iter().try_fold(0_u128, |sum, &to| sum.checked_add(counts[to as usize]));
            sum.ok_or(Uncountable::TooMany)
        };
        for &from in self.order.as_ref().ok_or(Uncountable::FreeCycle)?.iter().rev() {
            counts[from as usize] = sum(&counts, self.steps.successors(from))?.max(1);
        }
        sum(&counts, &self.starts)
    }

    /// The paths, made one at a time, in the order in which the problem emits successors.
    pub fn iter(&self) -> impl Iterator<Item = Solution<S, A, C>> {
        let path = Solution { states: Vec::new(), actions: Vec::new(), cost: self.cost };
        let starts = self.starts.iter();
        Listing { graph: self, starts, path, numbers: Vec::new(), forks: Vec::new() }
    }
}

struct Listing<'a, S, A, C> {
    graph: &'a ShortestPaths<S, A, C>,
    starts: std::slice::Iter<'a, u32>,
    path: Solution<S, A, C>,
    /// The number of each state of the path.
    numbers: Vec<u32>,
    /// Each place on the path from which steps have yet to be tried, and those steps.
    forks: Vec<(usize, Range<usize>)>,
}

impl<S, A: Clone, C> Listing<'_, S, A, C> {
    /// Whether a goal can be reached from `state` without meeting the path so far.
    fn leads_on(&self, state: u32) -> bool {
        let mut is_barred = vec![false; self.graph.states.len()];
        let mut unvisited = vec![state];
        self.numbers.iter().for_each(|&number| is_barred[number as usize] = true);
        while let Some(state) = unvisited.pop() {
            if !std::mem::replace(&mut is_barred[state as usize], true) {
                match self.graph.steps.successors(state) {
                    [] => return true,
                    onward => unvisited.extend(onward),
                }
            }
        }
        false
    }

    #[cold]
    fn first_that_leads_on(&self, mut steps: Range<usize>) -> Option<usize> {
        steps.find(|&step| self.leads_on(self.graph.steps.targets[step]))
    }

    /// Takes the first of these steps that leads on, and keeps the rest for later. Where they are
    /// `all` of a state's steps, one must lead on, so an only step needs no check.
    #[inline(always)]
    fn take_step(&mut self, mut steps: Range<usize>, all: bool) -> Option<u32> {
        let graph = self.graph;
        if graph.order.is_none() && !(all && steps.len() == 1) {
            steps.start = self.first_that_leads_on(steps.clone())?;
        }
        let step = steps.next()?;
        if !steps.is_empty() {
            self.forks.push((self.path.actions.len(), steps));
        }
        self.path.actions.push(graph.actions[step].clone());
        Some(graph.steps.targets[step])
    }

    /// Goes back to where the next path parts from the last, and gives its first state of its own.
    #[inline]
    fn backtrack(&mut self) -> Option<u32> {
        while let Some((place, steps)) = self.forks.pop() {
            self.numbers.truncate(place + 1);
            self.path.states.truncate(place + 1);
            self.path.actions.truncate(place);
            if let Some(state) = self.take_step(steps, false) {
                return Some(state);
            }
        }
        self.numbers.clear();
        self.path.states.clear();
        self.path.actions.clear();
        self.starts.next().copied()
    }
}

impl<S: Clone, A: Clone, C: Clone> Iterator for Listing<'_, S, A, C> {
    type Item = Solution<S, A, C>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut next = Some(self.backtrack()?);
        while let Some(state) = next {
            self.numbers.push(state);
            self.path.states.push(self.graph.states[state as usize].clone());
            next = self.take_step(self.graph.steps.edges(state), true);
        }
        Some(self.path.clone())
    }
}
