//! The check of a heuristic.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{HeuristicCheck, Limits, StopReason};

use crate::graph::{Graph, Table, Units};

/// A graph with up to two estimates spoilt.
fn spoilt<C: Units>(seed: u64) -> Graph<C> {
    let mut graph = Graph::random(seed, 15);
    let mut random = ChaCha8Rng::seed_from_u64(!seed);
    for _ in 0..seed % 3 {
        let node = random.random_range(0..graph.edges.len());
        let raised = graph.to_goal()[node].map(|truth| truth + 1);
        graph.estimates[node] = raised.filter(|_| random.random_ratio(3, 4));
    }
    graph
}

fn find_every_flaw<C: Units>() {
    let mut flaws = 0;
    for seed in 0..1500 {
        let graph = spoilt::<C>(seed);
        let reached = graph.depths();
        let truth = graph.to_goal();
        let estimates = &graph.estimates;
        let findings = HeuristicCheck::new(Table).run(&graph, graph.starts.clone()).unwrap();
        assert_eq!(findings.stopped, None);

        let inadmissible = (0..truth.len()).filter_map(|node| {
            let estimate = estimates[node];
            let truth = reached[node].and(truth[node])?;
            estimate.is_none_or(|estimate| estimate > truth).then_some((node, estimate, truth))
        });
        let found = findings.inadmissible.iter();
        let mut found: Vec<_> = found
            .map(|flaw| (flaw.state, flaw.estimate.map(C::units), flaw.cost.units()))
            .collect();
        assert!(found.is_sorted_by_key(|&(.., cost)| cost));
        found.sort();
        assert_eq!(found, inadmissible.collect::<Vec<_>>());
        flaws += found.len();

        let falls = |&(from, to, step): &(usize, usize, u64)| {
            let both = reached[from].and(estimates[from].zip(estimates[to]));
            both.is_some_and(|(before, after)| before > after + step)
        };
        let mut inconsistent: Vec<_> = graph.all_edges().filter(falls).collect();
        let found = findings.inconsistent.iter();
        let mut found: Vec<_> =
            found.map(|flaw| (flaw.states[0], flaw.states[1], flaw.step.units())).collect();
        found.sort();
        inconsistent.sort();
        assert_eq!(found, inconsistent);
    }
    assert!(flaws > 300);
}

#[test]
fn it_finds_exactly_the_flaws_there_are() {
    find_every_flaw::<u64>();
    find_every_flaw::<f64>();
}

#[test]
fn a_stopped_check_says_so_and_reports_only_real_flaws() {
    for seed in 0..500 {
        let graph = spoilt::<u64>(seed);
        let run = |limits| HeuristicCheck::new(Table).limits(limits).run(&graph, [0]).unwrap();
        let whole = run(Limits::none());
        for part in [Limits::none().nodes(2), Limits::none().memory(4_000)].map(run) {
            let is_flawed = |state| whole.inadmissible.iter().any(|flaw| flaw.state == state);
            assert!(part.inadmissible.iter().all(|flaw| is_flawed(flaw.state)));
            assert!(whole.inconsistent.starts_with(&part.inconsistent));
            assert!(part.stopped.is_some() || part == whole);
        }
    }
}

#[test]
fn it_ends_on_an_infinite_problem_and_forgives_rounding() {
    let problem = search::from_fn(|&n: &u32| [((), n + 1, 0.1_f32)], |&n| n == 500);
    let left = |&n: &u32| 500_u32.saturating_sub(n) as f32 / 10.0;
    let findings = search::check_heuristic(&problem, 0, left).unwrap();
    assert_eq!(findings.stopped, Some(StopReason::Nodes));
    assert_eq!((findings.inadmissible.len(), findings.inconsistent.len()), (0, 0));

    let findings = search::check_heuristic(&problem, 0, |n| left(n) * 1.5).unwrap();
    assert_eq!((findings.inadmissible.len(), findings.inconsistent.len()), (100, 100));
}
