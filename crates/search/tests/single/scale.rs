//! Searches that outgrow the first of every buffer.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{AStar, Duplicates, Problem, Reversible, Zero};

use crate::graph::{Graph, Table};

/// The numbers up to a goal, each joined to its neighbours.
struct Corridor(u32);

impl Problem for Corridor {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn successors(&self, at: &u32, mut emit: impl FnMut((), u32, u32)) {
        self.predecessors(at, |next| emit((), next, 1));
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == self.0
    }
}

impl Reversible for Corridor {
    fn goals(&self, mut emit: impl FnMut(u32)) {
        emit(self.0);
    }

    fn predecessors(&self, &at: &u32, emit: impl FnMut(u32)) {
        [at.saturating_sub(1), self.0.min(at + 1)].into_iter().for_each(emit);
    }
}

#[test]
fn a_path_of_a_million_steps_overflows_no_stack() {
    const LENGTH: u32 = 1_000_000;
    let corridor = &Corridor(LENGTH);
    let left = |at: &u32| LENGTH - at;
    let blind = [search::bfs, search::dfs, search::bidirectional_bfs];
    let blind = blind.into_iter().map(|search| search(corridor, 0).unwrap().solution());
    let informed = [
        search::astar(corridor, 0, left),
        search::greedy(corridor, 0, left),
        search::ida_star(corridor, 0, left),
        AStar::new(Zero).duplicates(Duplicates::WhenExpanded).solve(corridor, 0),
    ];
    for solution in blind.chain(informed.map(|report| report.unwrap().solution())) {
        assert!(solution.unwrap().states.into_iter().eq(0..=LENGTH));
    }
}

/// Its time is quadratic in the length, so the stack is made small instead.
#[test]
fn iterative_deepening_does_not_recurse() {
    let search = || search::iterative_deepening(&Corridor(3_000), 0).unwrap().solution();
    let thread = std::thread::Builder::new().stack_size(48 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap().unwrap().cost, 3_000);
}

#[test]
fn a_large_search_can_be_followed_by_small_and_large_ones() {
    let mut search = search::BreadthFirst::new();
    for length in [400_000, 10, 10, 500_000] {
        let report = search.solve(&Corridor(length), 0).unwrap();
        assert_eq!(report.stats.stored, u64::from(length) + 1);
        assert_eq!(report.solution().unwrap().cost, length);
    }
}

/// Among equal totals the deepest node goes first, in each queue and whatever the rounding.
#[test]
fn astar_crosses_an_open_field_without_exploring_it() {
    fn expanded<C: search::Cost>(times: impl Fn(u32) -> C) -> u64 {
        let onward = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)].map(|to| ((), to, times(1)));
        let problem = search::from_fn(onward, |&at| at == (50, 50));
        let left = |&(x, y): &(u32, u32)| times(x.abs_diff(50) + y.abs_diff(50));
        search::astar(&problem, (0, 0), left).unwrap().stats.expanded
    }
    assert_eq!(expanded(|n| n), 100);
    assert_eq!(expanded(|n| u64::from(n) << 40), 100);
    assert_eq!(expanded(|n| f64::from(n) * 0.1), 100);
}

/// A large search that checks for duplicates late takes its nodes in batches.
#[test]
fn batches_keep_astar_optimal_with_an_inconsistent_heuristic() {
    const NODES: usize = 80_000;
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut edge = |_| (random.random_range(0..NODES), random.random_range(0..4));
    let edges = (0..NODES).map(|_| (0..4).map(&mut edge).collect()).collect();
    let mut graph = Graph::<u64>::new(edges, Vec::new());
    let costs = graph.costs();
    graph.goals = (0..NODES).max_by_key(|&node| costs[node]).into_iter().collect();
    let estimate = |truth: Option<u64>| Some(random.random_range(0..=truth?.min(3)));
    graph.estimates = graph.to_goal().into_iter().map(estimate).collect();

    let mut search = AStar::new(Table).duplicates(Duplicates::WhenExpanded);
    let report = search.solve(&graph, 0).unwrap();
    assert!(report.stats.stored > 200_000);
    assert_eq!(Some(report.solution().unwrap().cost), graph.nearest_goal(&costs));

    graph.goals.clear();
    let greedy = AStar::new(|node: &usize| *node as u64 % 5).greedy();
    let stats = greedy.duplicates(Duplicates::WhenExpanded).solve(&graph, 0).unwrap().stats;
    assert_eq!(stats.expanded, costs.iter().flatten().count() as u64, "each state has one turn");
}
