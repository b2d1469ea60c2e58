//! Beam search against plain searches, on random graphs.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search::{Beam, BeamObserver, Cancel, Error, Limits, Maximize, StopReason};

/// Each node's edges, as the node that it leads to and the points that it wins.
#[derive(Debug)]
struct Graph(Vec<Vec<(usize, i32)>>);

/// A node, and the points so far.
type State = (usize, i32);

impl Graph {
    fn next(&self, (node, points): State) -> impl Iterator<Item = State> {
        self.0[node].iter().map(move |&(to, gain)| (to, points + gain))
    }

    fn best_of_every_path(&self, state: State, depth: usize) -> i32 {
        let onward = self.next(state).filter(|_| depth > 0);
        onward.map(|next| self.best_of_every_path(next, depth - 1)).fold(state.1, i32::max)
    }

    /// The best score that a plain beam search sees, and the states that it expands.
    fn naive_beam(&self, width: usize, depth: usize, revisit: bool) -> (i32, Vec<State>) {
        let mut layer = vec![(0, 0)];
        let mut best = 0;
        let mut expanded = Vec::new();
        let mut kept = HashSet::from([0]);
        for _ in 0..depth {
            expanded.extend(&layer);
            let mut next: Vec<_> = layer.iter().flat_map(|&state| self.next(state)).collect();
            next.sort_by_key(|state| -state.1);
            best = best.max(next.first().map_or(0, |state| state.1));
            kept.retain(|_| !revisit);
            layer = next.into_iter().filter(|state| kept.insert(state.0)).take(width).collect();
        }
        (best, expanded)
    }
}

impl Maximize for Graph {
    type State = State;
    type Action = usize;
    type Key = usize;
    type Score = i32;

    fn successors(&self, state: &State, mut emit: impl FnMut(usize, State)) {
        self.next(*state).enumerate().for_each(|(edge, next)| emit(edge, next));
    }

    fn score(&self, state: &State) -> Option<i32> {
        Some(state.1)
    }

    fn rank(&self, state: &State) -> i32 {
        state.1
    }

    fn key(&self, state: &State) -> usize {
        state.0
    }
}

#[derive(Default)]
struct Trace {
    expanded: Vec<State>,
    scores: Vec<i32>,
}

impl BeamObserver<Graph> for Trace {
    fn expanding(&mut self, state: &State, _depth: usize) {
        self.expanded.push(*state);
    }

    fn improved(&mut self, _state: &State, score: i32) {
        self.scores.push(score);
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let edges = prop::collection::vec((0..12_usize, -5..9), 0..4);
    prop::collection::vec(edges, 12).prop_map(Graph)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_does_what_a_naive_beam_does(
        graph in graphs(), width in 1..5_usize, depth in 0..9_usize, revisit: bool
    ) {
        let mut trace = Trace::default();
        let mut search = Beam::new(width).depth(depth).revisit(revisit).observer(&mut trace);
        let report = search.solve(&graph, (0, 0)).unwrap();
        let plan = report.best.unwrap();
        prop_assert_eq!(report.stats.expanded, trace.expanded.len() as u64);
        prop_assert!(trace.scores.is_sorted() && trace.scores.last() == Some(&plan.score));
        prop_assert_eq!((plan.score, trace.expanded), graph.naive_beam(width, depth, revisit));
        let follow = |state, &edge: &usize| graph.next(state).nth(edge).unwrap();
        prop_assert_eq!(plan.actions.iter().fold((0, 0), follow), plan.state);
    }

    #[test]
    fn it_is_exact_unless_narrowed(graph in graphs(), width in 1..13_usize, depth in 0..8_usize) {
        let report = Beam::new(width).depth(depth).solve(&graph, (0, 0)).unwrap();
        prop_assert!(width < 12 || !report.narrowed);
        let found = report.best.unwrap().score;
        let best = graph.best_of_every_path((0, 0), depth);
        prop_assert!(found == best || report.narrowed && found < best);
    }

    #[test]
    fn stepping_and_reuse_change_nothing(graph in graphs(), other in graphs()) {
        let whole = Beam::new(3).depth(9).solve(&graph, (0, 0)).unwrap();
        let mut search = Beam::new(3).depth(9);
        search.start((0, 0));
        let _ = search.step(&other).unwrap();
        search.start((0, 0));
        let mut steps = std::iter::repeat_with(|| search.step(&graph).unwrap());
        let report = steps.find(|report| report.stopped.is_none()).unwrap();
        prop_assert_eq!((report.best, report.stats.generated), (whole.best, whole.stats.generated));
    }

    #[test]
    fn it_keeps_within_memory_and_goes_on_with_more(graph in graphs(), revisit: bool) {
        let beam = || Beam::new(6).depth(20).revisit(revisit);
        let mut search = beam().limits(Limits::none().memory(0));
        let mut report = search.solve(&graph, (0, 0)).unwrap();
        let mut bytes = 0;
        prop_assert_eq!(report.stopped, Some(StopReason::Memory));
        while report.stopped.is_some() {
            bytes += 40;
            *search.limits_mut() = Limits::none().memory(bytes);
            report = search.resume(&graph).unwrap();
            prop_assert!(report.stats.memory <= bytes);
        }
        prop_assert_eq!(report.best, beam().solve(&graph, (0, 0)).unwrap().best);
    }
}

#[test]
fn a_target_or_a_cancel_ends_an_endless_search() {
    let endless = Graph(vec![vec![(0, 3)]]);
    let report = Beam::new(1).target(10).solve(&endless, (0, 0)).unwrap();
    assert_eq!((report.best.unwrap().score, report.stopped), (12, None));

    let cancel = Cancel::new();
    cancel.cancel();
    let report =
        Beam::new(1).limits(Limits::none().cancel(cancel)).solve(&endless, (0, 0)).unwrap();
    assert_eq!(report.stopped, Some(StopReason::Cancelled));
}

/// The likeliest string of three choices, with these log-probabilities.
struct Decode([f64; 3]);

impl Maximize for Decode {
    type State = (Vec<usize>, f64);
    type Action = usize;
    type Key = Vec<usize>;
    type Score = f64;

    fn successors(&self, (string, sum): &Self::State, mut emit: impl FnMut(usize, Self::State)) {
        for (choice, log) in self.0.iter().enumerate().filter(|_| string.len() < 3) {
            emit(choice, ([string, &[choice][..]].concat(), sum + log));
        }
    }

    fn score(&self, (string, sum): &Self::State) -> Option<f64> {
        (string.len() == 3).then_some(*sum)
    }

    fn rank(&self, state: &Self::State) -> f64 {
        state.1
    }

    fn key(&self, state: &Self::State) -> Vec<usize> {
        state.0.clone()
    }
}

#[test]
fn only_a_state_with_a_score_is_an_answer() {
    let report = search::beam(&Decode([-3.0, -2.0, -0.5]), (Vec::new(), 0.0), 2).unwrap();
    let plan = report.best.unwrap();
    assert_eq!((plan.actions, plan.score), (vec![2, 2, 2], -1.5));
}

#[test]
fn a_search_needs_a_start_and_nan_is_an_error_until_the_next() {
    let fine = Decode([-1.0; 3]);
    let broken = Decode([-1.0, f64::NAN, -1.0]);
    let start = (vec![], 0.0);
    let mut search = Beam::new(2);
    assert_eq!(search.resume(&fine), Err(Error::NotStarted));
    assert_eq!(search.solve(&broken, start.clone()), Err(Error::InvalidScore));
    assert_eq!(search.resume(&fine), Err(Error::InvalidScore));
    assert_eq!(search.solve(&fine, start.clone()).unwrap().best.unwrap().score, -3.0);
    assert_eq!(search.target(f64::NAN).solve(&fine, start), Err(Error::InvalidScore));
}

#[test]
fn a_reused_search_keeps_to_a_lower_memory_limit() {
    let endless = Graph(vec![vec![(0, 3)]]);
    let mut search = Beam::new(1).depth(10_000);
    assert!(search.solve(&endless, (0, 0)).unwrap().stats.memory > 5000);
    *search.limits_mut() = Limits::none().memory(5000);
    let report = search.solve(&endless, (0, 0)).unwrap();
    assert!(report.stopped == Some(StopReason::Memory) && report.stats.memory <= 5000);
}
