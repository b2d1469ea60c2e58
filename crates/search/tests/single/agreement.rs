//! Answers without limits. Each search is reused from one graph to the next.

use search::{
    AStar, BreadthFirst, Dense, DepthFirst, Duplicates, Limits, Observer, Outcome, SolutionOf,
    StopReason, Visit, Zero,
};

use crate::graph::{Graph, Table, Units};
use crate::searches::{self, Promise, Search};

fn agree<C: Units>(mut searches: Vec<Search<C>>, graphs: u64, most_nodes: usize) {
    for seed in 0..graphs {
        let graph = Graph::random(seed, most_nodes);
        let [cost, depth] = [graph.costs(), graph.depths()].map(|all| graph.nearest_goal(&all));
        for search in &mut searches {
            let answer = search.solve(&graph, Limits::none());
            assert!(!matches!(answer.outcome, Outcome::Stopped(_)), "{}", search.name);
            let least = if matches!(search.promise, Promise::Cost(_)) { cost } else { depth };
            search.verify(&graph, least, &answer);
        }
    }
}

#[test]
fn every_search_keeps_its_promise_with_integers() {
    agree::<u64>(searches::all(None), 4000, 9);
    agree::<u64>(searches::remembering(None), 500, 200);
}

#[test]
fn every_search_keeps_its_promise_with_floats() {
    agree::<f64>(searches::all(None), 4000, 9);
    agree::<f64>(searches::remembering(None), 500, 200);
}

fn respect_cutoffs<C: Units>() {
    for seed in 0..400 {
        let graph = Graph::<C>::random(seed, 10);
        let near = [graph.costs(), graph.depths()].map(|all| graph.nearest_goal(&all).unwrap_or(3));
        for cutoff in near.into_iter().flat_map(|least| [least / 2, least, least + 1, least * 2]) {
            let has_cutoff = |search: &Search<C>| {
                matches!(search.promise, Promise::Cost(_)) || search.name == "iterative"
            };
            for mut search in searches::all(Some(cutoff)).into_iter().filter(has_cutoff) {
                let least = search.least(&graph);
                let answer = search.solve(&graph, Limits::none());
                search.verify(&graph, least, &answer);
                let solved = matches!(answer.outcome, Outcome::Solved(_));
                assert_eq!(solved, least.is_some_and(|least| least < cutoff), "{}", search.name);
                match answer.outcome {
                    Outcome::Solved(solution) if search.name != "iterative" => {
                        assert!(solution.cost.units() < cutoff);
                    }
                    Outcome::Stopped(stopped) => {
                        assert_eq!(stopped.reason, StopReason::Cutoff);
                        assert!(stopped.lower_bound >= cutoff);
                    }
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn a_cutoff_finds_exactly_the_solutions_below_it() {
    respect_cutoffs::<u64>();
    respect_cutoffs::<f64>();
}

#[test]
fn exploring_finds_every_distance_and_path() {
    let mut breadth = BreadthFirst::new();
    let mut uniform = [Duplicates::WhenGenerated, Duplicates::WhenExpanded]
        .map(|duplicates| AStar::new(Zero).storage(Dense).duplicates(duplicates).greedy());
    for seed in 0..300 {
        let graph = Graph::<u64>::random(seed, 60);
        let known = |all: &[Option<u64>]| -> Vec<_> {
            (0..all.len()).filter_map(|node| Some((node, all[node]?))).collect()
        };
        let costs = graph.costs();
        let depths = graph.depths();
        for search in &mut uniform {
            let report = search.explore(&graph, graph.starts.clone()).unwrap();
            assert_eq!(report.stopped, None);
            let mut reached: Vec<_> = search.reached(&graph).collect();
            reached.sort();
            assert_eq!(reached, known(&costs));
            for (node, cost) in costs.iter().enumerate() {
                let path = search.path_to(&graph, &node).unwrap();
                assert_eq!(
                    path.map(|path| (graph.replay(&path), path.cost)),
                    Some(node).zip(*cost)
                );
            }
        }
        breadth.explore(&graph, graph.starts.clone()).unwrap();
        let mut reached: Vec<_> = breadth.reached(&graph).map(|(at, n)| (at, n as u64)).collect();
        reached.sort();
        assert_eq!(reached, known(&depths));
        for (node, depth) in reached {
            let path = breadth.path_to(&graph, &node).unwrap().unwrap();
            assert_eq!((graph.replay(&path), path.actions.len() as u64), (node, depth));
        }
    }
}

#[test]
fn bfs_and_iterative_deepening_give_the_first_shortest_path_in_the_order_of_emit() {
    for seed in 0..1000 {
        let graph = Graph::<u64>::random(seed, 8);
        let &[start] = &graph.starts[..] else { continue };
        let Some(depth) = graph.nearest_goal(&graph.depths()) else { continue };
        let mut walks = vec![(start, Vec::new())];
        for _ in 0..depth {
            let onward = |(at, actions): (usize, Vec<_>)| {
                let edges = graph.edges[at].iter().enumerate();
                edges.map(move |(edge, &(to, _))| (to, [&actions[..], &[(at, edge)]].concat()))
            };
            walks = walks.into_iter().flat_map(onward).collect();
        }
        let (_, first) = walks.iter().find(|(end, _)| graph.goals.contains(end)).unwrap();
        for report in [search::bfs(&graph, start), search::iterative_deepening(&graph, start)] {
            assert_eq!(&report.unwrap().solution().unwrap().actions, first, "{graph:?}");
        }
    }
}

#[derive(Default)]
struct Log {
    expanded: Vec<usize>,
    generated: u64,
    /// Each solution's cost and bound.
    improved: Vec<(u64, u64)>,
}

impl Observer<Graph<u64>> for Log {
    fn expanding(&mut self, visit: &Visit<'_, Graph<u64>>) {
        assert_eq!(visit.expanded, self.expanded.len() as u64);
        self.expanded.push(*visit.state);
    }

    fn generated(&mut self, _: &(usize, usize), _: &usize) {
        self.generated += 1;
    }

    fn improved(&mut self, solution: &SolutionOf<Graph<u64>>, lower_bound: u64) {
        self.improved.push((solution.cost, lower_bound));
    }
}

#[test]
fn dfs_visits_in_the_order_of_recursion() {
    fn recurse(graph: &Graph<u64>, at: usize, visited: &mut Vec<usize>) {
        if !visited.contains(&at) {
            visited.push(at);
            graph.edges[at].iter().for_each(|&(to, _)| recurse(graph, to, visited));
        }
    }
    for seed in 0..300 {
        let graph = Graph::new(Graph::<u64>::random(seed, 40).edges, Vec::new());
        let mut visited = Vec::new();
        let mut log = Log::default();
        recurse(&graph, 0, &mut visited);
        let stats = DepthFirst::new().observer(&mut log).solve(&graph, 0).unwrap().stats;
        assert_eq!((stats.expanded, stats.generated), (visited.len() as u64, log.generated));
        assert_eq!(log.expanded, visited);
    }
}

#[test]
fn anytime_solutions_improve_and_their_bounds_are_true() {
    let mut improvements = 0;
    for seed in 0..500 {
        let graph = Graph::<u64>::random(seed, 150);
        let mut log = Log::default();
        let mut search = AStar::new(Table).weight(5.0).anytime().observer(&mut log);
        search.start(graph.starts.clone());
        let stats = search.resume(&graph).unwrap().stats;
        assert_eq!((stats.expanded, stats.generated), (log.expanded.len() as u64, log.generated));
        let least = graph.nearest_goal(&graph.costs());
        assert_eq!(log.improved.last().map(|&(cost, _)| cost), least);
        assert!(log.improved.is_sorted_by(|a, b| a.0 > b.0 && a.1 <= b.1));
        assert!(log.improved.iter().all(|&(_, bound)| Some(bound) <= least));
        assert!(log.improved.iter().all(|&(cost, _)| Some(cost) <= least.map(|least| least * 5)));
        improvements += log.improved.len().saturating_sub(1);
    }
    assert!(improvements > 50);
}

#[test]
fn greedy_and_uniform_cost_expand_no_state_twice() {
    for seed in 0..300 {
        let graph = Graph::<u64>::random(seed, 150);
        for duplicates in [Duplicates::WhenGenerated, Duplicates::WhenExpanded] {
            let mut greedy = Log::default();
            let mut uniform = Log::default();
            let search = AStar::new(Table).greedy().duplicates(duplicates);
            let _ = search.observer(&mut greedy).solve(&graph, 0).unwrap();
            let search = AStar::new(Zero).duplicates(duplicates);
            let _ = search.observer(&mut uniform).solve(&graph, 0).unwrap();
            for mut log in [greedy, uniform] {
                log.expanded.sort();
                assert!(log.expanded.is_sorted_by(|a, b| a < b));
            }
        }
    }
}

#[test]
fn the_closest_state_is_the_goal_or_the_expanded_one_with_the_least_estimate() {
    let problem = search::from_fn(|&n: &u32| (n < 9).then_some(((), n + 1, 1)), |_| false);
    let mut search = AStar::new(|&n: &u32| n.abs_diff(6));
    assert_eq!(search.solve(&problem, 3).unwrap().outcome, Outcome::Unsolvable);
    assert_eq!(search.closest(&problem).unwrap().unwrap().states, [3, 4, 5, 6]);

    let problem = search::from_fn(|&n: &u32| [((), n + 1, 1)], |&n| n == 5);
    let mut search = AStar::new(|&n: &u32| n.abs_diff(5));
    let solution = search.solve(&problem, 3).unwrap().solution();
    assert!(solution.is_some() && search.closest(&problem).unwrap() == solution);
}
