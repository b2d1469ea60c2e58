//! Whole plans for crowds. The peer is a program in C++, so docs/benchmarks.md has its figures.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use benches::maps::{Landscape, Scenarios};
use search_grid::{Cell, CrowdPlanner, Grid, Limits};
use serde_json::{Value, json};

use crate::contest::Result;

const FOLDER: &str = "search/public/mapf";
const PUBLIC: [&str; 4] = ["random-32-32-20", "room-64-64-8", "den520d", "warehouse-20-40-10-2-2"];
const TIME: Duration = Duration::from_secs(10);

/// The name and the figures of each instance.
pub(crate) fn measure() -> Result<Vec<(String, Value)>> {
    let Some(folder) = std::env::var_os("PUBLIC_DATA").map(|it| PathBuf::from(it).join(FOLDER))
    else {
        let Scenarios { grid, routes, .. } = Landscape::Rooms.crowded(128, 1000)?;
        return Ok(vec![("seeded".into(), figures(&grid, &routes)?)]);
    };
    let public = |name: &str| {
        let [map, scenario] =
            ["map", "scen"].map(|ending| folder.join(name).with_extension(ending));
        let Scenarios { grid, routes, .. } = Scenarios::read(&map, &scenario)?;
        Ok((name.into(), figures(&grid, &routes)?))
    };
    PUBLIC.into_iter().map(public).collect()
}

fn figures(grid: &Grid, units: &[(Cell, Cell)]) -> Result<Value> {
    let start = Instant::now();
    let mut planner =
        CrowdPlanner::new(grid, units)?.threads(std::thread::available_parallelism()?.get());
    let first = planner.first_plan(Limits::none()).solution().ok_or("unsolved")?;
    let spent = start.elapsed();
    let last = planner
        .solve(Limits::none().time(TIME.saturating_sub(spent)))
        .solution()
        .ok_or("unsolved")?;
    first.check(grid, units)?;
    last.check(grid, units)?;
    Ok(json!({
        "lower_bound": planner.lower_bound(), "first_cost": first.cost(),
        "first_ms": spent.as_millis() as u64, "cost": last.cost(),
    }))
}
