//! The search page's module.

use playground::{Fault, reply, serve};
use search::{AStar, BreadthFirst, DepthFirst, Observer, Report, Visit, Zero};
use search_grid::{Cell, Grid, Moves, Route};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The page draws every expanded cell.
const LONGEST_SIDE: i32 = 100;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Search { map: String, start: Cell, goal: Cell, diagonals: bool, algorithm: Algorithm },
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

fn answer(
    Request::Search { map, start, goal, diagonals, algorithm }: Request,
) -> Result<JsValue, Fault> {
    let grid =
        Grid::from_text(&map)?.with_moves(if diagonals { Moves::Eight } else { Moves::Four });
    if grid.width().max(grid.height()) > LONGEST_SIDE {
        Err(format!("This page draws maps of up to {LONGEST_SIDE} by {LONGEST_SIDE}."))?;
    }
    let cheapest = grid.path(start, goal)?.map(|it| it.cost());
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
