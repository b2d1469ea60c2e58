//! The search page's module.

use playground::{Fault, reply, serve};
use search::{AStar, BreadthFirst, DepthFirst, Observer, Report, Visit, Zero};
use search_grid::{Cell, CrowdPlanner, Error, Grid, Limits, Moves, Outcome, Route, Unit};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The page draws every expanded cell.
const LONGEST_SIDE: i32 = 100;
/// A limit on nodes gives the same plan on every machine.
const CROWD_NODES: u64 = 20_000;
const IMPROVING_NODES: u64 = 300_000;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Search(Search),
    Crowd { map: String, start: Cell, goal: Cell, pairs: usize },
}

#[derive(Deserialize)]
struct Search {
    map: String,
    start: Cell,
    goal: Cell,
    steps: Steps,
    size: i32,
    algorithm: Algorithm,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Steps {
    Four,
    Eight,
    Hex,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Bfs,
    Dfs,
    Dijkstra,
    Astar,
    Weighted,
    Greedy,
}

#[derive(Default)]
struct Expanded(Vec<Cell>);

impl Observer<Route<'_>> for Expanded {
    fn expanding(&mut self, visit: &Visit<'_, Route<'_>>) {
        self.0.push(*visit.state);
    }
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    match request {
        Request::Search(request) => search(request),
        Request::Crowd { map, start, goal, pairs } => crowd(&read(&map)?, start, goal, pairs),
    }
}

fn read(map: &str) -> Result<Grid, Fault> {
    let grid = Grid::from_text(map)?;
    if grid.width().max(grid.height()) > LONGEST_SIDE {
        Err(format!("This page draws maps of up to {LONGEST_SIDE} by {LONGEST_SIDE}."))?;
    }
    Ok(grid)
}

/// The units round the start and those round the goal change places.
fn crowd(grid: &Grid, start: Cell, goal: Cell, pairs: usize) -> Result<JsValue, Fault> {
    if !grid.is_reachable(start, goal) {
        Err("No path joins S and G.")?;
    }
    let nearest = |centre, taken: &[Cell]| -> Result<Vec<Cell>, Error> {
        let mut cells =
            Vec::from_iter(grid.field([centre])?.cells().filter(|it| !taken.contains(&it.0)));
        cells.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(cells.into_iter().map(|(cell, _)| cell).take(pairs).collect())
    };
    let first = nearest(start, &[])?;
    let second = nearest(goal, &first)?;
    let units = Vec::from_iter(first.into_iter().zip(second).flat_map(|(a, b)| [(a, b), (b, a)]));
    let mut planner = CrowdPlanner::new(grid, &units)?;
    let report = match planner.first_plan(Limits::none().nodes(CROWD_NODES)).outcome {
        Outcome::Solved(_) => planner.solve(Limits::none().nodes(IMPROVING_NODES)),
        Outcome::Unsolvable => Err("There is no plan, as the units cannot pass one another.")?,
        Outcome::Stopped(_) => Err("No plan was found in time. Give the units more room.")?,
    };
    let plan = report.solution();
    reply(&json!(plan.map(
        |it| json!({ "paths": it.paths(), "cost": it.cost(), "bound": planner.lower_bound() })
    )))
}

fn search(Search { map, start, goal, steps, size, algorithm }: Search) -> Result<JsValue, Fault> {
    let mut map = read(&map)?.with_moves(match steps {
        Steps::Four => Moves::Four,
        Steps::Eight => Moves::Eight,
        Steps::Hex => Moves::Hex,
    });
    let unit = map.add_unit(Unit::new().size(size))?;
    let grid = map.for_unit(unit)?;
    let cheapest = match grid.path(start, goal) {
        Err(Error::Wall(cell) | Error::UnitOutside(cell)) => {
            let end = if cell == start { "S" } else { "G" };
            Err(format!("The unit does not fit at {end}. Drag {end} to where there is room."))?
        }
        path => path?.map(|it| it.cost()),
    };
    let route = grid.route_to(goal)?;
    let mut seen = Expanded::default();
    let astar = AStar::new(|&cell: &Cell| route.estimate(cell));
    let unbounded = |report: Report<_, usize>| report.map(|it| it, |_| 0.0);
    let report = match algorithm {
        Algorithm::Bfs => {
            BreadthFirst::new().observer(&mut seen).solve(&route, start).map(unbounded)
        }
        Algorithm::Dfs => DepthFirst::new().observer(&mut seen).solve(&route, start).map(unbounded),
        Algorithm::Dijkstra => AStar::new(Zero).observer(&mut seen).solve(&route, start),
        Algorithm::Astar => astar.observer(&mut seen).solve(&route, start),
        Algorithm::Weighted => astar.weight(3.0).observer(&mut seen).solve(&route, start),
        Algorithm::Greedy => astar.greedy().observer(&mut seen).solve(&route, start),
    }?;
    let generated = report.stats.generated;
    let (path, cost) = report.solution().map(|it| (it.states, it.cost)).unzip();
    reply(
        &json!({ "expanded": seen.0, "generated": generated, "path": path, "cost": cost, "cheapest": cheapest }),
    )
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
