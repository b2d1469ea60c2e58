//! The Moving AI benchmarks and the colony, if `PUBLIC_DATA` is set.

#![expect(clippy::print_stderr, reason = "a skipped check must say so")]

use std::path::PathBuf;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Grid};

use crate::crowds::{journeys, ticks_to_empty};

/// A start, a goal and the published cost.
type Scenario = (Cell, Cell, f64);

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os("PUBLIC_DATA").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: PUBLIC_DATA is not set");
    }
    folder
}

/// Each map's name and grid, with its scenarios.
fn maps() -> Vec<(String, Grid, Vec<Scenario>)> {
    let Some(folder) = folder() else { return Vec::new() };
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap();
    let scenario = |line: &str| {
        let fields: Vec<f64> = line.split('\t').skip(4).map(|it| it.parse().unwrap()).collect();
        let [x, y, to_x, to_y, cost] = fields[..] else { return None };
        Some(((x as i32, y as i32), (to_x as i32, to_y as i32), cost))
    };
    let load = |name: &str| {
        let map = folder.join(format!("search/public/movingai/{name}.map"));
        let grid = Grid::from_moving_ai(&read(&map)).unwrap();
        let scenarios = read(&map.with_extension("map.scen"));
        (name.into(), grid, scenarios.lines().filter_map(scenario).collect())
    };
    ["arena", "brc202d", "16room_000", "random512-10-0"].map(load).into()
}

#[test]
fn every_published_cost_is_reproduced() {
    for (name, grid, scenarios) in maps() {
        assert!(!scenarios.is_empty());
        let prepared = grid.prepare().unwrap();
        for (from, to, published) in scenarios {
            for path in [grid.path(from, to), prepared.path(from, to)] {
                let path = path.unwrap().unwrap();
                let cost = path.cost();
                // The files give six digits.
                assert!((cost - published).abs() <= 1e-5 * cost, "{name}: {from:?} to {to:?}");
                crate::plain::check(&grid, from, to, Some(path), Some(&cost));
            }
        }
    }
}

#[test]
fn repairs_across_brc202d_expand_under_a_fifth_of_a_new_search() {
    for (_, grid, scenarios) in maps().into_iter().filter(|map| map.0 == "brc202d") {
        let &(from, to, _) = scenarios.last().unwrap();
        let [repairs, afresh, astar] = crate::replanning::walk(grid, from, to);
        eprintln!("brc202d: repairs {repairs}, afresh {afresh}, A* {astar}");
        assert!(5 * repairs < afresh.min(astar));
    }
}

#[test]
fn a_crowd_of_500_crosses_each_district_of_the_colony() {
    let Some(folder) = folder() else { return };
    let colony = Grid::from_text(
        &std::fs::read_to_string(folder.join("search/terrain/colony-512.txt")).unwrap(),
    )
    .unwrap();
    for district in 0..25 {
        let (left, top) = (district % 5 * 100, district / 5 * 100);
        let grid = Grid::from_fn(96, 96, |x, y| colony.get((left + x, top + y)).unwrap()).unwrap();
        let units = journeys(&grid, 500, &mut ChaCha8Rng::seed_from_u64(0));
        assert!(
            units.len() == 500 && ticks_to_empty(&grid, &units, 1000).is_some(),
            "{left}, {top}"
        );
    }
}
