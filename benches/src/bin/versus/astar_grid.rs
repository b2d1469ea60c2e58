//! A* on a grid map, with the octile distance. Lengths are integers, as the peer takes no floats.

use benches::grid::{Grid, Length, Octile, Route, Square};
use benches::maps::Scenarios;
use search::{AStar, Dense, Hashed, Storage};
use search_grid::{Cell, Tile};

use crate::contest::{Contest, Result};

const SCENARIOS: &str = "search/public/movingai/random512-10-0.map.scen";

struct Queries {
    grid: Grid,
    pairs: Vec<(Square, Square)>,
}

pub(crate) fn hashed() -> Result<Contest> {
    contest(|queries| ours(queries, Hashed))
}

pub(crate) fn indexed() -> Result<Contest> {
    contest(|queries| ours(queries, Dense))
}

fn contest(ours: fn(&Queries) -> Result<Vec<f64>>) -> Result<Contest> {
    let Some(file) = benches::public_path(SCENARIOS) else {
        let (grid, pairs) = Grid::seeded(512, 1000, 0);
        return Ok(Contest::new("1000 seeded routes", Queries { grid, pairs }, None, ours, peer));
    };
    let Scenarios { grid: map, routes, costs } = Scenarios::read(&file.with_extension(""), &file)?;
    let row = |y| (0..map.width()).map(|x| map.get((x, y)) == Some(Tile::OPEN)).collect();
    let grid = Grid::new(&Vec::from_iter((0..map.height()).map(row)));
    let square = |(x, y): Cell| grid.square(x as u16, y as u16);
    let pairs = routes.iter().map(|&(from, to)| (square(from), square(to))).collect();
    let input = format!("random512-10-0, {} routes", routes.len());
    Ok(Contest::new(&input, Queries { grid, pairs }, costs, ours, peer))
}

fn squares(length: u32) -> f64 {
    f64::from(length) / f64::from(u32::STRAIGHT)
}

fn ours<'a>(queries: &'a Queries, storage: impl Storage<Route<'a, u32>>) -> Result<Vec<f64>> {
    let mut search = AStar::new(Octile).storage(storage);
    let solve = |&(start, goal)| {
        let report = search.solve(&queries.grid.route(goal), start)?;
        Ok(squares(report.solution().ok_or("unsolved")?.cost))
    };
    queries.pairs.iter().map(solve).collect()
}

fn peer(Queries { grid, pairs }: &Queries) -> Result<Vec<f64>> {
    let solve = |&(start, goal)| {
        let found = pathfinding::prelude::astar(
            &start,
            |&square| grid.steps(square),
            |&square| grid.octile(square, goal),
            |&square| square == goal,
        );
        Ok(squares(found.ok_or("unsolved")?.1))
    };
    pairs.iter().map(solve).collect()
}
