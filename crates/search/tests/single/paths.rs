//! The answers that are more than one path, against a list of every path.

use std::collections::BTreeSet;

use search::{
    AStar, AllShortest, BidirectionalAStar, BreadthFirst, Dense, KShortest, Limits, Outcome,
    ParallelIdaStar, SolutionOf, Uncountable, Zero,
};

use crate::graph::{Graph, Table, Units};

/// A cost and its states.
type Path = (u64, Vec<usize>);

/// Every path that has no state twice and ends at its first goal, cheapest first.
fn every_path<C: Units>(graph: &Graph<C>) -> Vec<Path> {
    let starts = BTreeSet::from_iter(&graph.starts);
    let mut unfinished = Vec::from_iter(starts.into_iter().map(|&start| (0, vec![start])));
    let mut paths = Vec::new();
    while let Some((cost, states)) = unfinished.pop() {
        let last = states[states.len() - 1];
        if graph.goals.contains(&last) {
            paths.push((cost, states));
            continue;
        }
        for next in (0..graph.edges.len()).filter(|next| !states.contains(next)) {
            let steps = graph.edges[last].iter().filter(|&&(to, _)| to == next);
            if let Some(step) = steps.map(|&(_, step)| step).min() {
                unfinished.push((cost + step, [&states[..], &[next]].concat()));
            }
        }
    }
    paths.sort();
    paths
}

fn replayed<C: Units>(graph: &Graph<C>, path: SolutionOf<Graph<C>>) -> Path {
    graph.replay(&path);
    (path.cost.units(), path.states)
}

pub(crate) fn check_k_shortest<C: Units>(graph: &Graph<C>, limits: Limits) -> usize {
    let mut search = KShortest::new(Table).limits(limits);
    let mut found = Vec::new();
    let every = every_path(graph);
    search.start(graph.starts.clone());
    loop {
        match search.next_path(graph).unwrap().outcome {
            Outcome::Solved(path) => found.push(replayed(graph, path)),
            Outcome::Unsolvable => break,
            Outcome::Stopped(stopped) => {
                let next = every.get(found.len());
                assert!(next.is_none_or(|&(cost, _)| stopped.lower_bound.units() <= cost));
                let more = search.limits_mut().max_memory().map(|bytes| bytes + 64);
                *search.limits_mut() =
                    more.map_or(Limits::none().nodes(1), |it| Limits::none().memory(it));
            }
        }
    }
    assert!(found.is_sorted_by_key(|&(cost, _)| cost), "{found:?} on {graph:?}");
    found.sort();
    assert_eq!(found, every, "{graph:?}");
    found.len()
}

#[test]
fn k_shortest_lists_every_path_once_cheapest_first() {
    let paths =
        (0..3000).map(|seed| check_k_shortest(&Graph::<u64>::random(seed, 11), Limits::none()));
    assert!(paths.sum::<usize>() > 5000);
    for seed in 0..500 {
        check_k_shortest(&Graph::<f64>::random(seed, 11), Limits::none());
        check_k_shortest(&Graph::<u64>::random(seed, 11), Limits::none().nodes(1));
        check_k_shortest(&Graph::<u64>::random(seed, 11), Limits::none().memory(0));
    }
}

/// The forward search stops at the first goal, so these paths need it to go on in rounds.
#[test]
fn k_shortest_works_among_endless_states() {
    let field = |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    let problem = search::from_states(field, |&at| at == (1, 0));
    let paths = search::k_shortest(&problem, (0, 0), |&(x, y)| x.abs_diff(1) + y.abs_diff(0));
    let costs = Vec::from_iter(paths.take(38).map(|path| path.unwrap().cost));
    // The self-avoiding walks between two neighbours number 1, 2, 6 and 28.
    let expected = [(1, 1), (3, 2), (5, 6), (7, 28), (9, 1)].map(|(cost, count)| vec![cost; count]);
    assert_eq!(costs, expected.concat());
}

/// Gives whether the paths could be counted, if there are any.
pub(crate) fn check_all_shortest<C: Units>(graph: &Graph<C>) -> Option<bool> {
    let mut cheapest = every_path(graph);
    let least = cheapest.first().map(|&(cost, _)| cost);
    cheapest.retain(|&(cost, _)| Some(cost) == least);
    let mut search = AllShortest::new(Table);
    search.start(graph.starts.clone());
    let paths = search.resume(graph).unwrap().solution();
    assert_eq!(paths.as_ref().map(|paths| paths.cost().units()), least);
    let paths = paths?;
    let mut listed = Vec::from_iter(paths.iter().map(|path| replayed(graph, path)));
    listed.sort();
    assert_eq!(listed, cheapest, "{graph:?}");

    let states = BTreeSet::from_iter(cheapest.iter().flat_map(|(_, states)| states));
    let steps = cheapest.iter().flat_map(|(_, states)| states.windows(2));
    let steps = BTreeSet::from_iter(steps.map(|two| (two[0], two[1])));
    let given = BTreeSet::from_iter(paths.steps().map(|(&from, _, &to)| (from, to)));
    if paths.count() == Err(Uncountable::FreeCycle) {
        let free = |&from: &usize| {
            let is_free = |to| to != from && given.contains(&(from, to));
            let edges = graph.edges[from].iter().filter(|&&(to, cost)| cost == 0 && is_free(to));
            Vec::from_iter(edges.map(|&(to, _)| to))
        };
        let free = search::state_graph(paths.states().to_vec(), free).unwrap();
        assert!(given.is_superset(&steps) && free.topological_order().is_err(), "{graph:?}");
        return Some(false);
    }
    assert_eq!((paths.count(), given), (Ok(cheapest.len() as u128), steps));
    assert_eq!((paths.states().len(), BTreeSet::from_iter(paths.states())), (states.len(), states));
    Some(true)
}

#[test]
fn all_shortest_lists_and_counts_exactly_the_cheapest_paths() {
    let counted = (0..6000).filter_map(|seed| check_all_shortest(&Graph::<u64>::random(seed, 11)));
    let (countable, cyclic): (Vec<_>, Vec<_>) = counted.partition(|&it| it);
    assert!(countable.len() > 1000 && cyclic.len() > 20);
    (0..2000).for_each(|seed| _ = check_all_shortest(&Graph::<f64>::random(seed, 11)));
}

#[test]
fn too_many_paths_to_count_can_still_be_listed() {
    let onward = |&(layer, _): &(u32, bool)| [(layer + 1, false), (layer + 1, true)];
    for (layers, count) in [(127, Ok(1 << 127)), (128, Err(Uncountable::TooMany))] {
        let problem = search::from_states(onward, |&(layer, _)| layer == layers);
        let paths = search::all_shortest(&problem, (0, false), |_| 0).unwrap().solution().unwrap();
        assert_eq!((paths.count(), paths.iter().take(1000).count()), (count, 1000));
    }
}

#[test]
fn a_range_holds_exactly_the_states_within_its_radius() {
    let mut by_cost = AStar::new(Zero).storage(Dense);
    let mut by_actions = BreadthFirst::new();
    for seed in 0..1000 {
        let graph = Graph::<u64>::random(seed, 40);
        let costs = graph.costs();
        let depths = graph.depths();
        let edge = seed as usize % costs.len();
        let radius = costs[edge].unwrap_or(2);
        let depth = depths[edge].unwrap_or(2);
        by_cost.explore_within(&graph, graph.starts.clone(), radius).unwrap();
        by_actions.explore_within(&graph, graph.starts.clone(), depth as usize).unwrap();
        let costs = Vec::from_iter(costs.iter().map(|cost| cost.filter(|&cost| cost <= radius)));
        assert_eq!(by_cost.reached(&graph).count(), costs.iter().flatten().count());
        for node in 0..costs.len() {
            assert_eq!(by_cost.cost_to(&graph, &node), costs[node]);
            let within = depths[node].filter(|&it| it <= depth);
            assert_eq!(by_actions.depth_of(&graph, &node).map(|it| it as u64), within);

            let before = |path: SolutionOf<Graph<u64>>| path.states.into_iter().rev().nth(1);
            let path = by_cost.path_to(&graph, &node).unwrap();
            assert_eq!(by_cost.parent_of(&graph, &node), path.and_then(before));
            let path = by_actions.path_to(&graph, &node).unwrap();
            assert_eq!(by_actions.parent_of(&graph, &node), path.and_then(before));
        }
    }
}

#[test]
fn bidirectional_astar_is_optimal_with_two_inconsistent_heuristics() {
    for seed in 0..3000 {
        let graph = Graph::<u64>::random(seed, 60);
        let costs = graph.costs();
        let from_start = |&node: &usize| costs[node].unwrap_or(7) / (1 + node as u64 % 3);
        let mut search = BidirectionalAStar::new(Table, from_start);
        search.start(graph.starts.clone());
        let path = search.resume(&graph).unwrap().solution();
        assert!(path.iter().all(|path| graph.goals.contains(&graph.replay(path))));
        assert_eq!(path.map(|path| path.cost), graph.nearest_goal(&costs), "{graph:?}");
    }
}

/// Threads start only in a pass of over a thousand nodes, so each graph has many paths.
#[test]
fn ida_star_on_threads_finds_the_least_cost_even_when_it_is_often_stopped() {
    let mut shared = 0;
    for seed in 0..300 {
        let mut graph = Graph::<u64>::random(seed, 24);
        graph.edges.iter_mut().flatten().for_each(|(_, cost)| *cost %= 3);
        // The goal, if any, lies beyond every path through the graph.
        let last = graph.edges.len() - 1;
        let goal = graph.edges.len();
        graph.edges[last].push((goal, 30));
        graph.edges.push(Vec::new());
        let graph = Graph::<u64>::new(graph.edges, vec![goal; seed as usize % 4]);
        let least = graph.nearest_goal(&graph.costs());
        let nodes = [u64::MAX, 2500][seed as usize % 2];
        let mut search = ParallelIdaStar::new(Zero, 4).limits(Limits::none().nodes(nodes));
        let mut report = search.solve(&graph, 0).unwrap();
        while let Outcome::Stopped(stopped) = report.outcome {
            assert!(least.is_none_or(|least| stopped.lower_bound <= least));
            report = search.resume(&graph).unwrap();
        }
        shared += usize::from(report.stats.expanded > 30_000);
        if least.is_none() {
            let alone = search::ida_star(&graph, 0, |_| 0).unwrap().stats;
            assert_eq!(report.stats.expanded, alone.expanded, "no node is lost or done twice");
        }
        let path = report.solution();
        assert_eq!(path.map(|path| (graph.replay(&path), path.cost)), Some(goal).zip(least));
    }
    assert!(shared > 10, "{shared}");
}
