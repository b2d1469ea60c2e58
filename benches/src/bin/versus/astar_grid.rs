//! A* on a grid map, with the octile distance. Lengths are integers, as the peer takes no floats.

use benches::grid::{Grid, Length, Octile, Route, Square};
use search::{AStar, Dense, Hashed, Storage};

use crate::contest::{Contest, Result};

const MAP: &str = "search/public/movingai/random512-10-0.map";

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
    let scenario = |map| Some((map, benches::public_data(&format!("{MAP}.scen"))?));
    let Some((map, scenario)) = benches::public_data(MAP).and_then(scenario) else {
        let (grid, pairs) = Grid::seeded(512, 1000, 0);
        return Ok(Contest::new("1000 seeded routes", Queries { grid, pairs }, None, ours, peer));
    };
    let row = |line: &str| line.chars().map(|square| square == '.').collect();
    let grid = Grid::new(&map.lines().skip(4).map(row).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    let mut lengths = Vec::new();
    for line in scenario.lines().skip(1).filter(|line| !line.trim().is_empty()) {
        let [.., x, y, to_x, to_y, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("expected a start, a goal and a length in `{line}`").into());
        };
        pairs
            .push((grid.square(x.parse()?, y.parse()?), grid.square(to_x.parse()?, to_y.parse()?)));
        lengths.push(length.parse()?);
    }
    let input = format!("random512-10-0, {} routes", pairs.len());
    Ok(Contest::new(&input, Queries { grid, pairs }, Some(lengths), ours, peer))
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
