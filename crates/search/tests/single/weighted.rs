//! Weighted A* puts off reopening nodes, and still keeps its promise.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{AStar, Duplicates, Limits};

use crate::graph::{Graph, Table, Units};
use crate::searches;

/// A ladder whose long steps are dear, so that the first path to a node is seldom its cheapest. The
/// estimates are consistent, except at a few nodes.
fn ladder<C: Units>(seed: u64) -> Graph<C> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let nodes: usize = random.random_range(4..24);
    let mut edges = vec![Vec::new(); nodes];
    for from in (0..nodes).cycle().take(4 * nodes) {
        let to = random.random_range(from.saturating_sub(1)..nodes.min(from + 5));
        let length = from.abs_diff(to) as u64;
        edges[from].push((to, random.random_range(0..=4 * length * length)));
    }
    let mut graph = Graph::new(edges, vec![nodes - 1]);
    let truth = graph.to_goal();
    let quarters = random.random_range(1..=4);
    graph.estimates = truth.iter().map(|cost| cost.map(|cost| cost * quarters / 4)).collect();
    for _ in 0..seed % 4 * 3 {
        let node = random.random_range(0..nodes);
        graph.estimates[node] = if random.random() { truth[node] } else { Some(0) };
    }
    graph.prunes = random.random();
    graph
}

fn keep_promises<C: Units>() {
    let weighted = |cutoff| {
        let mut searches = searches::remembering::<C>(cutoff);
        searches.retain(|search| search.name.starts_with("weighted"));
        searches
    };
    for seed in 0..3000 {
        let graph = ladder::<C>(seed);
        let least = graph.nearest_goal(&graph.costs());
        for mut search in [None, least.map(|least| least + 1)].into_iter().flat_map(weighted) {
            let mut answer = search.solve(&graph, Limits::none().nodes(1));
            for _ in 0..seed % 30 {
                search.verify(&graph, least, &answer);
                answer = search.step(&graph);
            }
            let answer = search.resume(&graph, Limits::none());
            search.verify(&graph, least, &answer);
            assert_eq!(answer.solution().is_some(), least.is_some(), "{} {seed}", search.name);
        }
    }
}

#[test]
fn the_bounds_hold_where_many_nodes_are_outdated() {
    keep_promises::<u64>();
    keep_promises::<f64>();
}

#[test]
fn a_consistent_heuristic_expands_no_state_twice() {
    for seed in (0..4000).step_by(4) {
        let graph = ladder::<f64>(seed);
        for duplicates in [Duplicates::WhenGenerated, Duplicates::WhenExpanded] {
            let mut search = AStar::new(Table).weight(3.0).duplicates(duplicates);
            let expanded = search.solve(&graph, 0).unwrap().stats.expanded;
            assert!(expanded <= search.reached(&graph).count() as u64, "{graph:?}");
        }
    }
}

/// The only inconsistent step is from 2 to 3, which `successors_after` leaves out after the step
/// from 4. A search that missed it would settle for the direct step of 45, where 20 is the least.
#[test]
fn an_inconsistent_step_counts_even_if_the_problem_would_leave_it_out() {
    let edges = vec![
        vec![(1, 0), (4, 0), (3, 37), (5, 45)],
        vec![(2, 10)],
        vec![(3, 0)],
        vec![(5, 10)],
        vec![(2, 19), (3, 19)],
        vec![],
    ];
    let mut graph = Graph::<u64>::new(edges, vec![5]);
    graph.estimates = [0, 20, 10, 0, 19, 0].map(Some).into();
    graph.prunes = true;
    let report = AStar::new(Table).weight(2.0).solve(&graph, 0).unwrap();
    assert!(report.solution().unwrap().cost <= 40);
}

/// State 2 is closed at a cost of 100 before it is reached at 60, and only 60 leaves room for the
/// last step.
#[test]
fn a_path_that_overflowed_is_tried_again_from_an_outdated_node() {
    let steps: [&[(usize, u8)]; 4] = [&[(1, 10), (2, 100)], &[(2, 50)], &[(3, 180)], &[]];
    let problem = search::from_pairs(|&at: &usize| steps[at].iter().copied(), |&at| at == 3);
    let report = search::weighted_astar(&problem, 0, |&at| if at == 1 { 50 } else { 0 }, 2.0);
    assert_eq!(report.unwrap().solution().unwrap().cost, 240);
}
