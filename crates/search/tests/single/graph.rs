//! Explicit graphs, and the naive answers for them.

use std::marker::PhantomData;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{
    Context, Cost, Estimate, Expansion, Heuristic, Indexed, Listed, Packed, Problem, Reversible,
    SolutionOf,
};

/// A cost type that stands for whole units, which the oracles add exactly.
pub(crate) trait Units: Cost {
    fn of(units: u64) -> Self;
    fn units(self) -> u64;
}

impl Units for u64 {
    fn of(units: u64) -> Self {
        units
    }
    fn units(self) -> u64 {
        self
    }
}

/// Tenths, so that sums are rounded.
impl Units for f64 {
    fn of(units: u64) -> Self {
        units as f64 / 10.0
    }
    fn units(self) -> u64 {
        (self * 10.0).round() as u64
    }
}

#[derive(Debug)]
pub(crate) struct Graph<C> {
    pub(crate) edges: Vec<Vec<(usize, u64)>>,
    pub(crate) starts: Vec<usize>,
    pub(crate) goals: Vec<usize>,
    /// `None` is a dead end.
    pub(crate) estimates: Vec<Option<u64>>,
    /// Whether `successors_after` leaves out all that it may.
    pub(crate) prunes: bool,
    cost: PhantomData<C>,
}

impl<C: Units> Graph<C> {
    /// From node 0, with estimates of zero.
    pub(crate) fn new(edges: Vec<Vec<(usize, u64)>>, goals: Vec<usize>) -> Self {
        let estimates = vec![Some(0); edges.len()];
        Self { edges, starts: vec![0], goals, estimates, prunes: false, cost: PhantomData }
    }

    /// It has free cycles, self-loops and parallel edges, and an admissible heuristic that is
    /// seldom consistent. Its totals are all small, all large, or some of each.
    pub(crate) fn random(seed: u64, most_nodes: usize) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let nodes = random.random_range(1..=most_nodes);
        let dearest = [1, 4, 150, 5_000, 1 << 34][random.random_range(0..5)];
        let edge = |random: &mut ChaCha8Rng| {
            let cost = if random.random_ratio(1, 5) { 0 } else { random.random_range(1..=dearest) };
            (random.random_range(0..nodes), cost)
        };
        let edges =
            (0..nodes).map(|_| (0..random.random_range(0..6)).map(|_| edge(random)).collect());
        let mut graph = Self::new(edges.collect(), Vec::new());
        let mut some = |count: usize| (0..count).map(|_| random.random_range(0..nodes)).collect();
        graph.goals = some([0, 1, 1, 1, 2, 3][seed as usize % 6]);
        graph.starts = some([0, 1, 1, 1, 1, 2, 4][seed as usize % 7]);
        graph.prunes = random.random();
        let estimate = |truth: Option<u64>| match (truth, random.random_range(0..3)) {
            (truth, 0) => truth,
            (Some(truth), _) => Some(random.random_range(0..=truth)),
            (None, _) => Some(random.random_range(0..=dearest)),
        };
        graph.estimates = graph.to_goal().into_iter().map(estimate).collect();
        graph
    }

    pub(crate) fn all_edges(&self) -> impl Iterator<Item = (usize, usize, u64)> + Clone {
        let from = |from: usize| self.edges[from].iter().map(move |&(to, cost)| (from, to, cost));
        (0..self.edges.len()).flat_map(from)
    }

    /// Bellman-Ford.
    fn distances(
        &self,
        sources: &[usize],
        edges: impl Iterator<Item = (usize, usize, u64)> + Clone,
    ) -> Vec<Option<u64>> {
        let mut least: Vec<_> =
            (0..self.edges.len()).map(|node| sources.contains(&node).then_some(0)).collect();
        loop {
            let before = least.clone();
            for (from, to, cost) in edges.clone() {
                least[to] = least[to].into_iter().chain(least[from].map(|sum| sum + cost)).min();
            }
            if least == before {
                return least;
            }
        }
    }

    pub(crate) fn to_goal(&self) -> Vec<Option<u64>> {
        self.distances(&self.goals, self.all_edges().map(|(from, to, cost)| (to, from, cost)))
    }

    pub(crate) fn costs(&self) -> Vec<Option<u64>> {
        self.distances(&self.starts, self.all_edges())
    }

    pub(crate) fn depths(&self) -> Vec<Option<u64>> {
        self.distances(&self.starts, self.all_edges().map(|(from, to, _)| (from, to, 1)))
    }

    pub(crate) fn nearest_goal(&self, distances: &[Option<u64>]) -> Option<u64> {
        self.goals.iter().filter_map(|&goal| distances[goal]).min()
    }

    /// Checks that `path` is real and begins at a start, and gives its last state.
    pub(crate) fn replay(&self, path: &SolutionOf<Self>) -> usize {
        let mut states = vec![path.states[0]];
        let mut cost = 0;
        for &(from, edge) in &path.actions {
            assert_eq!(states.last(), Some(&from));
            states.push(self.edges[from][edge].0);
            cost += self.edges[from][edge].1;
        }
        assert!(self.starts.contains(&states[0]));
        assert_eq!((&path.states, path.cost.units()), (&states, cost));
        states[states.len() - 1]
    }
}

impl<C: Units> Problem for Graph<C> {
    type State = usize;
    /// A node, and which of its edges.
    type Action = (usize, usize);
    type Cost = C;

    fn successors(&self, &from: &usize, mut emit: impl FnMut(Self::Action, usize, C)) {
        for (edge, &(to, cost)) in self.edges[from].iter().enumerate() {
            emit((from, edge), to, C::of(cost));
        }
    }

    fn successors_after(
        &self,
        state: &usize,
        &(parent, edge): &Self::Action,
        mut emit: impl FnMut(Self::Action, usize, C),
    ) {
        let (here, paid) = self.edges[parent][edge];
        assert_eq!(here, *state, "the last action did not lead here");
        self.successors(state, |action, next, cost| {
            let direct = |&(to, direct): &(usize, u64)| to == next && direct <= paid + cost.units();
            if !(self.prunes && (next == parent || self.edges[parent].iter().any(direct))) {
                emit(action, next, cost);
            }
        });
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }
}

impl<C: Units> Packed for Graph<C> {
    type Key = u32;

    fn pack(&self, &state: &usize) -> u32 {
        !(state as u32)
    }

    fn unpack(&self, &key: &u32) -> usize {
        !key as usize
    }
}

impl<C: Units> Indexed for Graph<C> {
    fn state_count(&self) -> usize {
        self.edges.len()
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}

impl<C: Units> Reversible for Graph<C> {
    fn goals(&self, emit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(emit);
    }

    fn predecessors(&self, state: &usize, emit: impl FnMut(usize)) {
        self.all_edges().filter(|(_, to, _)| to == state).map(|(from, ..)| from).for_each(emit);
    }
}

/// The graph's own estimates. It checks its context, and says no more than the cut-off asks for.
/// For some states it lists the successors itself.
#[derive(Clone)]
pub(crate) struct Table;

impl<C: Units> Heuristic<Graph<C>> for Table {
    fn estimate(
        &mut self,
        graph: &Graph<C>,
        &state: &usize,
        context: &Context<'_, Graph<C>>,
    ) -> Estimate<C> {
        if let Some(parent) = context.parent() {
            let &(from, edge) = parent.action;
            assert_eq!((*parent.state, graph.edges[from][edge].0), (from, state));
            assert_eq!(Some(parent.estimate.units()), graph.estimates[from]);
        }
        let Some(estimate) = graph.estimates[state].map(C::of) else { return Estimate::DeadEnd };
        Estimate::AtLeast(context.cutoff().filter(|&cutoff| cutoff < estimate).unwrap_or(estimate))
    }

    fn successors(
        &mut self,
        graph: &Graph<C>,
        state: &usize,
        _: &Expansion<'_, Graph<C>>,
        mut emit: impl FnMut((usize, usize), usize, C),
    ) -> Listed {
        graph.successors(state, |action, next, cost| {
            if state % 3 == 1 && graph.estimates[next].is_some() {
                emit(action, next, cost);
            }
        });
        if state % 3 == 1 { Listed::Enough } else { Listed::Deferred }
    }
}
