//! The single-agent searches, on sliding tiles and on a grid map.

use benches::grid::{Grid, Length, Octile, Route, Square};
use benches::tiles::{Board, Tiles};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use search::{
    AStar, BreadthFirst, Connectivity, Dense, Duplicates, Error, Hashed, Heuristic,
    ParallelIdaStar, Report, Storage, Zero,
};

/// Times a search, which must find a solution.
fn solving<T, B>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    mut search: impl FnMut() -> Result<Report<T, B>, Error>,
) {
    let mut solve = || search().ok().and_then(Report::solution).expect("it has a solution");
    group.bench_function(name, |b| b.iter(&mut solve));
}

fn eight_puzzle(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("search/8-puzzle");
    let tiles = &Tiles::new(3);
    let start = tiles.scrambled(24, 1);
    solving(group, "bfs", || search::bfs(tiles, start));
    solving(group, "bidirectional", || search::bidirectional_bfs(tiles, start));
    solving(group, "iterative-deepening", || search::iterative_deepening(tiles, start));
    solving(group, "uniform-cost", || search::uniform_cost(tiles, start));
    let manhattan = |&board: &Board| tiles.manhattan(board);
    solving(group, "bidirectional-astar", || {
        search::bidirectional_astar(tiles, start, manhattan, |_| 0)
    });
    solving(group, "all-shortest", || search::all_shortest(tiles, start, manhattan));
    solving(group, "state-graph", || Connectivity::new().solve(tiles, start));
    group.bench_function("10-shortest", |b| {
        b.iter(|| search::k_shortest(tiles, start, manhattan).nth(9).expect("there are more"));
    });
    group.bench_function("explore", |b| b.iter(|| BreadthFirst::new().explore(tiles, [start])));
    group.bench_function("check-heuristic", |b| {
        b.iter(|| search::check_heuristic(tiles, tiles.goal(), manhattan));
    });
}

fn fifteen_puzzle(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("search/15-puzzle");
    let tiles = &Tiles::new(4);
    let start = tiles.scrambled(50, 1);
    let manhattan = |&board: &Board| tiles.manhattan(board);
    let late = || AStar::new(manhattan).duplicates(Duplicates::WhenExpanded);
    solving(group, "astar", || search::astar(tiles, start, manhattan));
    solving(group, "astar-when-expanded", || late().solve(tiles, start));
    solving(group, "ida-star", || search::ida_star(tiles, start, manhattan));
    solving(group, "ida-star-2-threads", || ParallelIdaStar::new(manhattan, 2).solve(tiles, start));
    solving(group, "weighted", || search::weighted_astar(tiles, start, manhattan, 1.5));
    solving(group, "anytime", || late().weight(1.5).anytime().solve(tiles, start));
}

/// Times one search, reused for every pair.
fn routes<'a, L: Length>(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    (grid, pairs): &'a (Grid, Vec<(Square, Square)>),
    mut search: AStar<Route<'a, L>, impl Heuristic<Route<'a, L>>, impl Storage<Route<'a, L>>>,
) {
    let mut solve = |&(start, goal): &_| {
        let solution = search.solve(&grid.route(goal), start).ok().and_then(Report::solution);
        solution.expect("the squares are joined").actions.len()
    };
    group.bench_function(name, |b| b.iter(|| pairs.iter().map(&mut solve).sum::<usize>()));
}

fn grid(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("search/grid");
    let map = &Grid::seeded(256, 10, 1);
    routes::<u32>(group, "astar", map, AStar::new(Octile).storage(Hashed));
    routes::<u32>(group, "astar-dense", map, AStar::new(Octile).storage(Dense));
    routes::<f64>(group, "astar-dense-f64", map, AStar::new(Octile).storage(Dense));
    routes::<f32>(group, "astar-dense-f32", map, AStar::new(Octile).storage(Dense));
    routes::<u32>(group, "uniform-cost-dense", map, AStar::new(Zero).storage(Dense));
    routes::<u32>(group, "greedy-dense", map, AStar::new(Octile).storage(Dense).greedy());
    let grid = &map.0;
    let (start, goal) = map.1[0];
    solving(group, "dfs", || search::dfs(&grid.route::<f64>(goal), start));
}

criterion_group! {
    name = suite;
    config = benches::criterion();
    targets = eight_puzzle, fifteen_puzzle, grid
}
criterion_main!(suite);
