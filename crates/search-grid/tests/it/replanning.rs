//! The replanner, against plain Dijkstra and against a new search.

use rand::RngExt;
use search_grid::{Cell, Grid, Limits, Method, Outcome, Replanner, Tile};

use crate::plain::{World, cells, check, dijkstra};

fn check_replanner(replanner: &mut Replanner, grid: &Grid, from: Cell) -> Vec<Cell> {
    let goal = replanner.goal();
    let path = replanner.path(grid, from).unwrap();
    check(grid, from, goal, path.clone(), dijkstra(grid, &[goal]).get(&from));
    path.map_or(Vec::new(), |path| path.cells())
}

#[test]
fn repaired_paths_are_the_cheapest() {
    for mut world in World::all(300) {
        let mut from = world.open_cell();
        let goal = world.open_cell();
        let mut replanner = Replanner::new(goal);
        for round in 0..12 {
            world.open(from);
            world.open(goal);
            if round % 3 == 2 {
                // A call that gives up leaves its work half done.
                let limits = Limits::none().nodes(world.random.random_range(0..30));
                let _ = replanner.path_within(&world.grid, from, limits).unwrap();
            } else if let [_, _, next, rest @ ..] =
                &check_replanner(&mut replanner, &world.grid, from)[..]
            {
                from = *next;
                let tile = world.any_tile();
                rest.iter().step_by(9).for_each(|&cell| world.grid.set(cell, tile).unwrap());
            } else {
                from = world.open_cell();
            }
            world.edit();
        }
    }
}

#[test]
fn a_long_game_on_one_map_does_not_fill_memory() {
    let mut grid = Grid::from_fn(12, 12, |_, _| true).unwrap();
    let mut replanner = Replanner::new((11, 6));
    let mut memory = Vec::new();
    for round in 0..4000 {
        grid.set((9, 6), round % 2 == 0).unwrap();
        grid.set((11, 7 + round % 3), round % 4 == 0).unwrap();
        check_replanner(&mut replanner, &grid, (8, 6));
        memory.push(replanner.path_within(&grid, (8, 6), Limits::none()).unwrap().stats.memory);
    }
    assert!(memory[3999] <= 2 * memory[200]);
}

#[test]
fn it_starts_afresh_on_a_map_that_it_cannot_follow() {
    let mut grid = Grid::from_fn(80, 80, |_, _| 2).unwrap();
    let mut replanner = Replanner::new((9, 0));
    let mut twin = grid.clone();
    grid.set((5, 0), Tile::WALL).unwrap();
    twin.set((3, 0), Tile::WALL).unwrap();
    for grid in [&grid, &twin, &Grid::from_text("....#.....\n..........").unwrap(), &grid] {
        check_replanner(&mut replanner, grid, (0, 0));
    }
    cells(&twin).for_each(|cell| grid.set(cell, 3).unwrap());
    check_replanner(&mut replanner, &grid, (0, 0));
}

#[test]
fn a_search_can_be_spread_over_frames() {
    let grid = Grid::from_fn(40, 40, |x, y| x != 20 || y == 39).unwrap();
    let whole = Replanner::new((39, 0)).path_within(&grid, (0, 0), Limits::none()).unwrap();
    let mut replanner = Replanner::new((39, 0));
    let mut expanded = 0;
    let outcome = loop {
        let report = replanner.path_within(&grid, (0, 0), Limits::none().nodes(50)).unwrap();
        expanded += report.stats.expanded;
        if !matches!(report.outcome, Outcome::Stopped(_)) {
            break report.outcome;
        }
    };
    assert!(expanded > 50);
    assert_eq!((outcome, expanded), (whole.outcome, whole.stats.expanded));
}

/// Walks to the goal, and every ten steps finds three cells of the way ahead walled up. It gives
/// the cells expanded by the repairs, by new replanners and by new A* searches.
pub(crate) fn walk(mut grid: Grid, from: Cell, goal: Cell) -> [u64; 3] {
    let mut replanner = Replanner::new(goal);
    let mut expanded = [0; 3];
    let mut way = replanner.path(&grid, from).unwrap().unwrap().cells();
    while way.len() > 40 {
        let here = way[10];
        for cell in [way[13], way[20], way[35]] {
            grid.set(cell, Tile::WALL).unwrap();
            grid.set(cell, !grid.is_reachable(here, goal)).unwrap();
        }
        let reports = [
            replanner.path_within(&grid, here, Limits::none()).unwrap(),
            Replanner::new(goal).path_within(&grid, here, Limits::none()).unwrap(),
            grid.query(here, goal).method(Method::AStar).run().unwrap(),
        ];
        expanded.iter_mut().zip(&reports).for_each(|(sum, it)| *sum += it.stats.expanded);
        let [repaired, _, fresh] = reports.map(|report| report.solution().unwrap());
        way = repaired.cells();
        check(&grid, here, goal, Some(repaired), Some(&fresh.cost()));
    }
    expanded
}

#[test]
fn repairs_expand_under_a_fifth_of_a_new_search() {
    let grid = Grid::from_fn(150, 60, |x, y| x % 30 != 15 || (y + x / 30 * 30) % 60 < 8).unwrap();
    let [repairs, afresh, astar] = walk(grid, (0, 59), (149, 59));
    assert!(5 * repairs < afresh.min(astar), "{repairs} against {afresh} and {astar}");
}
