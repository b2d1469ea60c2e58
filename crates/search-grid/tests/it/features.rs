//! Every method against the naive model, with all features drawn together and edits between queries.

use std::collections::HashMap;
use std::time::Duration;

use search_grid::{
    Cell, Goal, Limits, Method, Moves, Outcome, Path, PathQueue, Progress, Replanner,
};

use crate::model::Model;
use crate::plain::assert_close;

const EXACT: [Method; 4] = [Method::Auto, Method::AStar, Method::JumpPoints, Method::FewestTurns];

/// Calls `check` with an open start and its distances, between edits.
fn between_edits(count: u64, mut check: impl FnMut(&mut Model, Cell, &HashMap<Cell, f64>)) {
    for mut model in Model::all(count) {
        for _ in 0..4 {
            if let Some(from) = model.open_cell() {
                let distances = model.dijkstra(from);
                check(&mut model, from, &distances);
            }
            (0..3).for_each(|_| model.edit());
        }
    }
}

#[track_caller]
fn assert_cheapest(model: &Model, from: Cell, path: Option<Path>, cheapest: Option<f64>) {
    path.iter().for_each(|path| model.check(from, path));
    assert_close(path.map(|it| it.cost()), cheapest);
}

/// The cost over the cheapest, as a fraction.
#[track_caller]
fn excess(model: &Model, from: Cell, path: Option<Path>, cheapest: Option<f64>) -> Option<f64> {
    assert_eq!(path.is_some(), cheapest.is_some());
    let (path, cheapest) = path.zip(cheapest).filter(|it| it.1 > 0.0)?;
    model.check(from, &path);
    assert!((0.999_999..=20.0).contains(&(path.cost() / cheapest)));
    Some(path.cost() / cheapest - 1.0)
}

#[test]
fn paths_are_the_cheapest_or_keep_their_slack() {
    let mut excesses = Vec::new();
    between_edits(300, |model, from, distances| {
        let goals = Vec::from_iter((0..6).filter_map(|_| model.open_cell()));
        let grid = model.grid();
        let prepared = grid.prepare().unwrap();
        for to in goals {
            let cheapest = distances.get(&to).copied();
            let queries = EXACT.map(|method| grid.query(from, to).method(method));
            for query in queries.into_iter().chain([prepared.query(from, to)]) {
                assert_cheapest(model, from, query.run().unwrap().solution(), cheapest);
            }
            let route = grid.route_to(to).unwrap();
            let report = search::astar(&route, from, |&cell| route.estimate(cell)).unwrap();
            assert_close(report.solution().map(|it| it.cost), cheapest);
            let lines = grid.any_angle_path(from, to).unwrap().map(|it| it.cost());
            assert!(
                lines.is_some() == cheapest.is_some() && lines <= cheapest.map(|it| it * 1.001)
            );
            excesses.extend(excess(
                model,
                from,
                grid.approximate_path(from, to).unwrap(),
                cheapest,
            ));
        }
    });
    assert!(excesses.len() > 3000 && excesses.iter().sum::<f64>() < 0.02 * excesses.len() as f64);
}

#[test]
fn reachability_and_the_nearest_cell_agree() {
    between_edits(200, |model, from, distances| {
        let target = model.any_cell();
        let grid = model.grid();
        assert!(model.cells().all(|to| grid.is_reachable(from, to) == distances.contains_key(&to)));
        let rank = |cell: &Cell| {
            let (dx, dy) = (cell.0 - target.0, cell.1 - target.1);
            let skew = if grid.moves() == Moves::Hex { dx * dy } else { 0 };
            (dx * dx + dy * dy + skew, (distances[cell] * 1e4).round() as u64)
        };
        assert_eq!(
            Some(rank(&grid.nearest_reachable(from, target).unwrap())),
            distances.keys().map(rank).min()
        );
    });
}

#[test]
fn fields_and_replanners_agree() {
    for mut model in Model::all(200) {
        let Some(goal) = model.open_cell() else { continue };
        let mut replanner = Replanner::new(goal);
        for _ in 0..6 {
            model.edit();
            let Some(from) = model.open_cell().filter(|_| model.cost(goal).is_some()) else {
                continue;
            };
            let cheapest = model.dijkstra(from).get(&goal).copied();
            assert_cheapest(&model, from, replanner.path(model.grid(), from).unwrap(), cheapest);
            let field = model.grid().field([goal]).unwrap();
            assert_close(field.distance(from), cheapest);
            let cells = Vec::from_iter(std::iter::successors(Some(from), |&it| field.next(it)));
            let step = |pair: &[Cell]| {
                model
                    .onward(pair[0])
                    .iter()
                    .filter(|it| it.0 == pair[1])
                    .map(|it| it.1)
                    .reduce(f64::min)
            };
            assert_close(cells.windows(2).map(step).sum(), cheapest.or(Some(0.0)));
        }
    }
}

#[test]
fn goals_of_several_cells_and_starts_in_walls_agree() {
    between_edits(200, |model, _, _| {
        let from = model.any_place();
        let target = model.any_cell();
        let several = Vec::from_iter((0..model.size * 3).map(|_| model.any_cell()));
        let distances = model.dijkstra(from);
        let is_in_range = |place| {
            model.body(place).any(|(x, y)| {
                let (dx, dy) = (x - target.0, y - target.1);
                let steps = dx.abs().max(dy.abs()).max((dx + dy).abs());
                if model.map.moves() == Moves::Hex { steps <= 3 } else { dx * dx + dy * dy <= 12 }
            })
        };
        let covers = |place| model.body(place).any(|it| it == target);
        let over = Vec::from_iter(model.cells().filter(|&it| covers(it)));
        let is_beside =
            |place| !covers(place) && over.iter().any(|&it| model.step(it, place).is_some());
        let goals: [(Goal, &dyn Fn(Cell) -> bool); 3] = [
            (several.clone().into(), &|place| several.contains(&place)),
            (Goal::within(target, 3.5), &is_in_range),
            (Goal::beside(target), &is_beside),
        ];
        for (goal, is_goal) in goals {
            let ends = distances.iter().filter(|it| is_goal(*it.0) && model.cost(*it.0).is_some());
            let cheapest = ends.map(|it| *it.1).reduce(f64::min);
            let find = |method| {
                let path = model
                    .grid()
                    .query(from, goal.clone())
                    .step_out()
                    .method(method)
                    .run()
                    .unwrap()
                    .solution();
                assert!(path.iter().all(|it| is_goal(it.end())));
                path
            };
            EXACT
                .into_iter()
                .for_each(|method| assert_cheapest(model, from, find(method), cheapest));
            excess(model, from, find(Method::Approximate), cheapest);
        }
    });
}

#[test]
fn no_cheapest_path_has_fewer_turns() {
    between_edits(150, |model, from, distances| {
        let mut cells = Vec::from_iter(distances.keys().copied());
        cells.sort_by(|a, b| distances[a].total_cmp(&distances[b]).then(a.cmp(b)));
        // For each cell, the last heading and the number of lines of each cheapest path.
        let mut ways = HashMap::from([(from, vec![(None, 0)])]);
        for cell in &cells {
            for (next, _, heading) in model
                .onward(*cell)
                .into_iter()
                .filter(|it| distances[cell] + it.1 < distances[&it.0] + 1e-7)
            {
                let lines = ways[cell].iter().map(|&(last, lines)| {
                    lines + usize::from(heading.is_none() || last != heading)
                });
                let way = (heading, lines.min().unwrap());
                ways.entry(next).or_default().push(way);
            }
        }
        for &to in cells.iter().rev().step_by(40) {
            let path = model
                .grid()
                .query(from, to)
                .method(Method::FewestTurns)
                .run()
                .unwrap()
                .solution()
                .unwrap();
            assert_eq!(ways[&to].iter().map(|it| it.1).min(), Some(path.waypoints().len() - 1));
        }
    });
}

#[test]
fn a_query_in_slices_gives_its_whole_answer_and_legal_parts() {
    let mut parts = 0;
    // One progress serves every query and map in turn.
    let mut progress = Progress::new();
    between_edits(100, |model, from, distances| {
        let Some(to) = model.open_cell() else { return };
        let grid = model.grid();
        let prepared = grid.prepare().unwrap();
        let methods = EXACT.into_iter().chain([Method::Approximate, Method::AnyAngle]);
        let queries = methods
            .map(|it| (grid.query(from, to).method(it), it))
            .chain([(prepared.query(from, to), Method::Auto)]);
        for (query, method) in queries {
            let whole = query.run().unwrap().solution().map(|it| it.cost());
            let sliced = query.limits(Limits::none().nodes(25));
            let path = loop {
                let report = sliced.resume(&mut progress).unwrap();
                let Outcome::Stopped(stopped) = &report.outcome else { break report.solution() };
                assert!(stopped.lower_bound <= distances[&to] + 1e-6);
                if let Some(part) =
                    sliced.partial_path(&progress).filter(|_| method != Method::AnyAngle)
                {
                    model.check(from, &part);
                    parts += 1;
                }
            };
            assert_close(path.map(|it| it.cost()), whole);
        }
        let _ = grid
            .query(from, to)
            .method(Method::AStar)
            .limits(Limits::none().nodes(5))
            .resume(&mut progress);
    });
    assert!(parts > 1000);
}

#[test]
fn a_resumed_query_is_exact_after_an_edit() {
    between_edits(150, |model, from, _| {
        let Some(to) = model.open_cell() else { return };
        let mut progress = Progress::new();
        let _ = model.grid().query(from, to).limits(Limits::none().nodes(30)).resume(&mut progress);
        model.edit();
        if let Ok(report) = model.grid().query(from, to).resume(&mut progress) {
            assert_cheapest(model, from, report.solution(), model.dijkstra(from).get(&to).copied());
        }
    });
}

#[test]
fn a_queue_gives_legal_paths_whatever_is_edited_between_frames() {
    for (mut model, threads) in Model::all(100).zip([1, 2].into_iter().cycle()) {
        let mut queue = PathQueue::new().threads(threads);
        let mut asked = HashMap::new();
        for method in EXACT.into_iter().chain([Method::Approximate; 3]) {
            let [from, to] = [(); 2].map(|()| model.any_place());
            asked.insert(queue.push(model.grid().query(from, [to]).method(method)), (from, to));
        }
        let dropped = queue.push(model.grid().query((0, 0), (0, 0)));
        assert!(queue.cancel(dropped) && !queue.cancel(dropped));
        // The frames grow, so that this ends on a machine of any speed.
        let mut time = Duration::from_micros(5);
        while !queue.is_empty() {
            for (ticket, path) in queue.work(&model.map, time) {
                let (from, to) = asked.remove(&ticket).unwrap();
                let path = path.unwrap();
                let is_reachable =
                    model.cost(to).is_some() && model.dijkstra(from).contains_key(&to);
                assert_eq!(path.as_ref().map(Path::end), is_reachable.then_some(to));
                path.iter().for_each(|path| model.check(from, path));
            }
            model.edit();
            for (&ticket, &(from, _)) in &asked {
                queue
                    .partial_path(&model.map, ticket)
                    .iter()
                    .for_each(|part| model.check(from, part));
            }
            time += time / 8;
        }
        assert!(asked.is_empty());
    }
}
