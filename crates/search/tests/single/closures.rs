//! Problems made of closures, which may count their calls or fail.

use std::cell::Cell;

use search::{AStar, BreadthFirst, Buffers, NoPath, Zero, find};

use crate::graph::Graph;

#[test]
fn the_one_call_searches_agree_with_the_oracle() {
    for seed in 0..1000 {
        let mut graph = Graph::<u64>::random(seed, 10);
        graph.starts = vec![0];
        let pairs = |&from: &usize| graph.edges[from].clone();
        let states = |&from: &usize| graph.edges[from].iter().map(|&(to, _)| to);
        let is_goal = |node: &usize| graph.goals.contains(node);
        let estimate = |&node: &usize| graph.estimates[node].unwrap_or(0);

        let least = graph.nearest_goal(&graph.costs()).ok_or(NoPath::Unsolvable);
        assert_eq!(find::dijkstra(&0, pairs, is_goal).map(|it| it.1), least);
        assert_eq!(find::astar(&0, pairs, estimate, is_goal).map(|it| it.1), least);
        assert_eq!(find::ida_star(&0, pairs, estimate, is_goal).map(|it| it.1), least);
        let fewest = graph.nearest_goal(&graph.depths()).ok_or(NoPath::Unsolvable);
        assert_eq!(find::bfs(&0, states, is_goal).map(|path| path.len() as u64 - 1), fewest);
        assert_eq!(find::dfs(&0, states, is_goal).is_ok(), fewest.is_ok());
    }
}

#[test]
fn successors_are_listed_once_for_each_expansion() {
    for seed in 0..500 {
        let graph = Graph::<u64>::random(seed, 12);
        let calls = Cell::new(0);
        let pairs = |&from: &usize| {
            calls.set(calls.get() + 1);
            graph.edges[from].clone()
        };
        let problem = &search::from_pairs(pairs, |node| graph.goals.contains(node));
        let check = |stats: search::Stats| assert_eq!(calls.take(), stats.expanded);
        check(search::bfs(problem, 0).unwrap().stats);
        check(search::dfs(problem, 0).unwrap().stats);
        check(search::iterative_deepening(problem, 0).unwrap().stats);
        check(search::uniform_cost(problem, 0).unwrap().stats);
        let estimate = |&node: &usize| graph.estimates[node].unwrap_or(0);
        check(search::ida_star(problem, 0, estimate).unwrap().stats);
        // With an inconsistent heuristic, A* may list the steps of its solution a second time.
        let distances = graph.to_goal();
        let consistent = |&node: &usize| distances[node].map_or(1 << 40, |cost| cost / 2);
        check(search::astar(problem, 0, consistent).unwrap().stats);
    }
}

/// The oracle is the same search with no failure, which says how many calls there are to fail.
#[test]
fn the_first_failure_of_any_closure_is_the_answer_and_the_last_call() {
    for seed in 0..400 {
        let graph = Graph::<u64>::random(seed, 12);
        let calls = Cell::new(0);
        let failing = Cell::new(0);
        let call = || {
            let number = calls.replace(calls.get() + 1);
            if number == failing.get() { Err(number) } else { Ok(()) }
        };
        let pairs = |&from: &usize| call().map(|()| graph.edges[from].clone());
        let states = |from: &usize| pairs(from).map(|pairs| pairs.into_iter().map(|(to, _)| to));
        let is_goal = |node: &usize| call().map(|()| graph.goals.contains(node));
        let estimate = |&node: &usize| call().map(|()| graph.estimates[node].unwrap_or(0));
        let searches: [&dyn Fn() -> Option<NoPath<u32>>; 3] = [
            &|| find::try_bfs(&0, states, is_goal).err(),
            &|| find::try_dijkstra(&0, pairs, is_goal).err(),
            &|| find::try_astar(&0, pairs, estimate, is_goal).err(),
        ];
        for search in searches {
            failing.set(u32::MAX);
            assert_eq!(search(), graph.to_goal()[0].is_none().then_some(NoPath::Unsolvable));
            for number in 0..calls.take() {
                failing.set(number);
                assert_eq!((search(), calls.take()), (Some(NoPath::Failed(number)), number + 1));
            }
        }
    }
}

#[test]
fn a_search_that_ignores_costs_is_not_stopped_by_their_sum() {
    let problem = search::from_pairs(|&n: &u32| [(n + 1, 200_u8)], |&n| n == 300);
    let problem = &search::with_predecessors(problem, [300], |&n| n.checked_sub(1));
    for search in [search::bfs, search::dfs, search::iterative_deepening, search::bidirectional_bfs]
    {
        let path = search(problem, 0).unwrap().solution().unwrap();
        assert_eq!((path.actions.len(), path.cost), (300, u8::MAX));
    }
}

#[test]
fn buffers_outlive_their_problem_and_carry_nothing_over_but_room() {
    let mut by_cost = Buffers::new();
    let mut by_actions = Buffers::new();
    let mut most = 0;
    for seed in 0..300 {
        let graph = Graph::<u64>::random(seed, 100);
        let problem = search::from_pairs(|&at: &usize| graph.edges[at].clone(), |_| false);
        let count = graph.edges.len();
        let problem = search::with_index(problem, count, |&node| node);
        let graph = Graph::<u64>::new(graph.edges.clone(), Vec::new());

        let mut search = AStar::new(Zero).storage(search::Dense).buffers(by_cost);
        let stats = search.explore(&problem, [0]).unwrap().stats;
        assert!((0..count).map(|node| search.cost_to(&problem, &node)).eq(graph.costs()));
        most = most.max(stats.stored as usize);
        assert!(stats.memory >= most * 16, "the room of earlier searches is kept and counted");
        by_cost = search.into_buffers();

        let mut search = BreadthFirst::new().buffers(by_actions);
        search.explore(&problem, [0]).unwrap();
        let depths = (0..count).map(|node| Some(search.depth_of(&problem, &node)? as u64));
        assert!(depths.eq(graph.depths()));
        by_actions = search.into_buffers();
    }
}
