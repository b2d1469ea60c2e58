//! Every method against plain Dijkstra.

use search::{AStar, Dense};
use search_grid::{Cell, Grid, Limits, Method, Tile};

use crate::plain::{ALL_MOVES, World, assert_close, cells, check, dijkstra, step};

const METHODS: [Method; 3] = [Method::Auto, Method::AStar, Method::JumpPoints];

fn check_all_methods(grid: &Grid, from: Cell, goals: impl Iterator<Item = Cell>) {
    let distances = dijkstra(grid, &[from]);
    let prepared = grid.prepare().unwrap();
    for to in goals.filter(|&to| grid.is_open(to)) {
        let cost = distances.get(&to);
        for method in METHODS {
            let report = grid.query(from, to).method(method).run().unwrap();
            assert!(cost.is_some() || report.stats.expanded == 0);
            check(grid, from, to, report.solution(), cost);
        }
        check(grid, from, to, prepared.path(from, to).unwrap(), cost);
    }
}

#[test]
fn paths_are_the_cheapest_before_and_after_edits() {
    for mut world in World::all(400) {
        for _ in 0..3 {
            let from = world.open_cell();
            let goals: Vec<_> = (0..12).map(|_| world.any_cell()).chain([from]).collect();
            check_all_methods(&world.grid, from, goals.into_iter());
            (0..3).for_each(|_| world.edit());
        }
    }
}

#[test]
fn paths_are_the_cheapest_on_every_small_map() {
    for walls in 0..1 << 11 {
        let grid = Grid::from_fn(4, 3, |x, y| (walls << 1) & (1 << (4 * y + x)) == 0).unwrap();
        for moves in ALL_MOVES {
            let grid = grid.clone().with_moves(moves);
            check_all_methods(&grid, (0, 0), cells(&grid));
        }
    }
}

#[test]
fn an_edited_map_searches_like_one_that_was_made_so() {
    for mut world in World::all(200) {
        (0..10).for_each(|_| world.edit());
        let (from, to) = (world.open_cell(), world.open_cell());
        let edited = &world.grid;
        let made =
            Grid::from_fn(edited.width(), edited.height(), |x, y| edited.get((x, y)).unwrap());
        let made = made.unwrap().with_moves(edited.moves());
        assert_eq!(&made, edited);
        for method in METHODS {
            let run = |grid: &Grid| grid.query(from, to).method(method).run().unwrap();
            assert_eq!(run(&made), run(edited));
        }
    }
}

#[test]
fn reachability_and_the_nearest_cell_follow_edits() {
    for mut world in World::all(200) {
        for _ in 0..3 {
            world.edit();
            let from = world.open_cell();
            let (x, y) = world.any_cell();
            let grid = &world.grid;
            let distances = dijkstra(&world.grid, &[from]);
            let agrees = |to| grid.is_reachable(from, to) == distances.contains_key(&to);
            assert!(cells(grid).all(agrees));
            for target in [(x, y), (-x, y + 50), (i32::MIN, i32::MAX)] {
                let gap = |cell: &Cell| {
                    let [dx, dy] = [cell.0.abs_diff(target.0), cell.1.abs_diff(target.1)];
                    u64::from(dx).pow(2) + u64::from(dy).pow(2)
                };
                let nearest = grid.nearest_reachable(from, target).unwrap();
                assert!(distances.contains_key(&nearest));
                assert_eq!(Some(gap(&nearest)), distances.keys().map(gap).min());
            }
        }
    }
}

#[test]
fn fields_lead_to_the_nearest_goal() {
    for (mut world, goals) in World::all(200).zip((0..5).cycle()) {
        let goals: Vec<_> = (0..goals).map(|_| world.open_cell()).collect();
        let grid = &world.grid;
        let distances = dijkstra(&world.grid, &goals);
        let field = grid.field(goals.clone()).unwrap();
        let near = grid.field_within(goals.clone(), 9.0, Limits::none()).unwrap();
        for cell in cells(grid).chain([(-1, 0), (0, i32::MAX)]) {
            let distance = distances.get(&cell).copied();
            assert_close(field.distance(cell), distance);
            assert_close(near.distance(cell), distance.filter(|&it| it <= 9.0));
            let onwards = |next| step(grid, grid.moves(), cell, next).unwrap() + distances[&next];
            assert_close(field.next(cell).map(onwards), distance.filter(|&it| it > 0.0));
        }
    }
}

#[test]
fn a_route_is_an_ordinary_problem() {
    for mut world in World::all(100) {
        let (from, to) = (world.open_cell(), world.open_cell());
        let route = world.grid.route_to(to).unwrap();
        let cost = dijkstra(&world.grid, &[from]).get(&to).copied();
        let mut search = AStar::new(|&cell: &Cell| route.estimate(cell)).storage(Dense);
        let solution = search.solve(&route, from).unwrap().solution();
        assert_close(solution.map(|it| it.cost), cost);
        let steps = |it: search::SolutionOf<search_grid::Route>| it.actions.len();
        assert_eq!(
            search::bidirectional_bfs(&route, from).unwrap().solution().map(steps),
            search::bfs(&route, from).unwrap().solution().map(steps),
        );
    }
}

#[test]
fn the_dearest_and_longest_paths_do_not_overflow() {
    let last = Grid::MAX_SIDE - 1;
    let tile = |x, y| if y % 2 == 0 || x == [last, 0][y as usize / 2 % 2] { 255 } else { 0 };
    let winding = Grid::from_fn(last + 1, 15, tile).unwrap();
    check_all_methods(&winding, (0, 0), [(0, 14), (last, 6)].into_iter());
}

#[test]
fn buffers_serve_more_searches_than_they_have_labels_for() {
    let mut grid = Grid::from_fn(5, 3, |_, _| true).unwrap();
    grid.set((2, 0), Tile::WALL).unwrap();
    for round in 0..40_000 {
        let (to, cost) =
            if round % 16_000 == 0 { ((4, 0), 2.0 + 8f64.sqrt()) } else { ((1, 0), 1.0) };
        let path = grid.query((0, 0), to).method(Method::AStar).run().unwrap().solution();
        check(&grid, (0, 0), to, path, Some(&cost));
    }
}

#[test]
fn threads_share_a_grid_and_a_prepared_map() {
    let grid = Grid::from_fn(70, 70, |x, y| (x * 7 + y * 13) % 11 != 3).unwrap();
    let prepared = grid.prepare().unwrap();
    let distances = dijkstra(&grid, &[(0, 0)]);
    let ask_all = || {
        for to in cells(&grid).step_by(17).filter(|&to| grid.is_open(to)) {
            check(&grid, (0, 0), to, grid.path((0, 0), to).unwrap(), distances.get(&to));
            check(&grid, (0, 0), to, prepared.path((0, 0), to).unwrap(), distances.get(&to));
        }
    };
    std::thread::scope(|threads| (0..4).for_each(|_| drop(threads.spawn(ask_all))));
}
