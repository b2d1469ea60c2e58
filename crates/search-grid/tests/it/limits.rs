//! Giving up is an answer of its own, and leaves the next search sound.

use std::time::Duration;

use search_grid::{Cancel, Error, Grid, Limits, Method, Outcome, Replanner, StopReason};

use crate::plain::{World, check, dijkstra};

const METHODS: [Method; 4] = [Method::Auto, Method::AStar, Method::JumpPoints, Method::AnyAngle];

#[test]
fn every_call_stops_at_every_limit() {
    let grid = Grid::from_fn(60, 60, |x, y| x % 6 != 3 || y == (x * 7) % 60).unwrap();
    let prepared = grid.prepare().unwrap();
    let from = (0, 0);
    let to = (59, 59);
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::none().nodes(2), StopReason::Nodes),
        (Limits::none().time(Duration::ZERO), StopReason::Time),
        (Limits::none().memory(1000), StopReason::Memory),
        (Limits::none().cancel(cancel), StopReason::Cancelled),
    ] {
        let queries = METHODS.map(|method| grid.query(from, to).method(method));
        let queries = queries.into_iter().chain([prepared.query(from, to)]);
        let replanned = Replanner::new(to).path_within(&grid, from, limits.clone());
        for report in queries.map(|query| query.limits(limits.clone()).run()).chain([replanned]) {
            assert!(matches!(report.unwrap().outcome, Outcome::Stopped(it) if it.reason == reason));
        }
        let stopped = Some(Error::Stopped(reason));
        assert_eq!(grid.field_within([to], 1e9, limits.clone()).err(), stopped);
        assert_eq!(grid.prepare_within(limits).err(), stopped);
    }
}

#[test]
fn a_limited_search_finds_the_cheapest_path_or_a_true_bound() {
    let mut stopped = 0;
    let mut solved = 0;
    for mut world in World::all(100) {
        let (from, to) = (world.open_cell(), world.open_cell());
        let grid = &world.grid;
        let distances = dijkstra(&world.grid, &[from]);
        let prepared = grid.prepare().unwrap();
        let mut replanner = Replanner::new(to);
        let by_nodes = [0, 1, 5, 40, 300].map(|nodes| Limits::none().nodes(nodes));
        let by_memory = [0, 20, 20, 30, 60, 60, 200].map(|it| Limits::none().memory(it << 10));
        for limits in by_nodes.into_iter().chain(by_memory) {
            let queries = METHODS[..3].iter().map(|&method| grid.query(from, to).method(method));
            let queries = queries.chain([prepared.query(from, to)]);
            let replanned = replanner.path_within(grid, from, limits.clone());
            for report in queries.map(|it| it.limits(limits.clone()).run()).chain([replanned]) {
                let report = report.unwrap();
                assert!(report.stats.expanded <= limits.max_nodes().unwrap_or(u64::MAX));
                assert!(report.stats.memory <= limits.max_memory().unwrap_or(usize::MAX));
                if let Outcome::Stopped(it) = report.outcome {
                    assert!(it.lower_bound <= distances[&to] + 1e-9);
                    stopped += 1;
                } else {
                    check(grid, from, to, report.solution(), distances.get(&to));
                    solved += 1;
                }
            }
        }
    }
    assert!(stopped > 500 && solved > 500);
}
