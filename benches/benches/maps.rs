//! `search-grid`, on seeded maps of 256 by 256 cells.

use benches::maps::{Landscape, Scenarios};
use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, criterion_group, criterion_main};
use search_grid::{Cell, Crowd, Grid, Method, Query, Replanner, Tile};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn seeded(landscape: Landscape) -> Scenarios {
    landscape.seeded(256, 20).expect("the size is allowed")
}

/// Times the paths of all routes, as cells.
fn paths<'a>(
    group: &mut Group<'_>,
    name: &str,
    routes: &[(Cell, Cell)],
    query: impl Fn(Cell, Cell) -> Query<'a>,
) {
    let cells = |&(from, to): &_| {
        let path = query(from, to).run().ok().and_then(|report| report.solution());
        path.expect("the cells are joined").cells()
    };
    group.bench_function(name, |b| b.iter(|| routes.iter().map(cells).collect::<Vec<_>>()));
}

fn methods(criterion: &mut Criterion) {
    let scatter = ("scatter", Landscape::Scatter(10));
    for (name, landscape) in [("rooms", Landscape::Rooms), scatter, ("terrain", Landscape::Terrain)]
    {
        let group = &mut criterion.benchmark_group(format!("maps/{name}"));
        let Scenarios { grid, routes, .. } = &seeded(landscape);
        for (name, method) in [("astar", Method::AStar), ("jump-points", Method::JumpPoints)] {
            paths(group, name, routes, |from, to| grid.query(from, to).method(method));
        }
        let prepared = grid.prepare().expect("there are no limits");
        paths(group, "prepared", routes, |from, to| prepared.query(from, to));
    }
}

fn other_work(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("maps/rooms");
    let Scenarios { mut grid, routes, .. } = seeded(Landscape::Rooms);
    let (from, to) = routes[0];
    paths(group, "any-angle", &routes, |from, to| grid.query(from, to).method(Method::AnyAngle));
    group.bench_function("build", |b| {
        b.iter(|| Grid::from_fn(grid.width(), grid.height(), |x, y| grid.is_open((x, y))));
    });
    group.bench_function("prepare", |b| b.iter(|| grid.prepare()));
    group.bench_function("field", |b| b.iter(|| grid.field([to])));
    group.bench_function("edit-and-ask", |b| {
        b.iter(|| {
            grid.set((100, 100), !grid.is_open((100, 100))).expect("the cell is on the map");
            grid.is_reachable(from, to)
        });
    });
}

/// Walks along a route. Every five steps it meets a new wall, and asks `plan` for the way again.
fn walk(mut grid: Grid, from: Cell, mut plan: impl FnMut(&Grid, Cell) -> Vec<Cell>) {
    let mut way = plan(&grid, from);
    while way.len() > 10 {
        grid.set(way[8], Tile::WALL).expect("the cell is on the map");
        way = plan(&grid, way[5]);
    }
}

fn replanning(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("maps/terrain");
    let Scenarios { grid, routes, .. } = seeded(Landscape::Terrain);
    let span = |&(from, to): &(Cell, Cell)| from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
    let (from, to) = routes.into_iter().max_by_key(span).expect("there are routes");
    let cells = |path: Result<Option<search_grid::Path>, _>| {
        path.ok().flatten().expect("the goal can still be reached").cells()
    };
    group.bench_function("walk-searching-anew", |b| {
        b.iter(|| walk(grid.clone(), from, |grid, here| cells(grid.path(here, to))));
    });
    group.bench_function("walk-replanning", |b| {
        b.iter(|| {
            let mut replanner = Replanner::new(to);
            walk(grid.clone(), from, |grid, here| cells(replanner.path(grid, here)));
        });
    });
}

/// A tick of 1,000 units whose tables exist.
fn crowd(criterion: &mut Criterion) {
    let Scenarios { grid, routes, .. } =
        Landscape::Rooms.crowded(128, 1000).expect("the size is allowed");
    let mut crowd = Crowd::new(&grid).expect("the map is plain");
    for (start, goal) in routes {
        crowd.add(&grid, start, goal).expect("the starts differ");
    }
    (0..20).for_each(|_| crowd.tick(&grid).expect("it is the same map"));
    criterion.bench_function("maps/rooms/crowd-tick", |b| {
        b.iter_batched_ref(|| crowd.clone(), |crowd| crowd.tick(&grid), BatchSize::LargeInput);
    });
}

criterion_group! {
    name = suite;
    config = benches::criterion();
    targets = methods, other_work, replanning, crowd
}
criterion_main!(suite);
