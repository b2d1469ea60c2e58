//! One small case of each thing that games ask for, worked out by hand.

use std::time::Duration;

use search_grid::{
    Cell, Edge, Error, Goal, Grid, Limits, Method, Moves, PathQueue, StopReason, Tile, Unit,
};

fn four(rows: &str) -> Grid {
    Grid::from_text(&rows.replace('/', "\n")).unwrap().with_moves(Moves::Four)
}

fn cost(grid: &Grid, from: Cell, to: impl Into<Goal>) -> Option<f64> {
    grid.path(from, to).unwrap().map(|it| it.cost())
}

#[test]
fn a_wide_unit_goes_round_and_stays_on_the_map() {
    let mut grid = four("..#../...../..#../...../.....");
    let wide = grid.add_unit(Unit::new().size(2)).unwrap();
    assert_eq!(cost(grid.for_unit(wide).unwrap(), (0, 0), (3, 0)), Some(9.0));
    assert_eq!(grid.for_unit(wide).unwrap().path((0, 0), (4, 0)), Err(Error::UnitOutside((4, 0))));
    assert_eq!(grid.for_unit(wide).unwrap().path((0, 0), (1, 0)), Err(Error::Wall((1, 0))));
    for size in [i32::MIN, 0, 6, i32::MAX] {
        assert_eq!(grid.add_unit(Unit::new().size(size)), Err(Error::UnitSize(size)));
    }
    let mut other = four(".");
    other.add_unit(Unit::new()).unwrap();
    assert_eq!(other.for_unit(wide), Err(Error::UnknownUnit));
}

#[test]
fn a_one_way_step_has_a_long_way_back() {
    let mut grid = four(".../.#./...");
    grid.set_edge((0, 0), (0, 1), Edge::OneWay).unwrap();
    assert_eq!([cost(&grid, (0, 0), (0, 1)), cost(&grid, (0, 1), (0, 0))], [Some(1.0), Some(7.0)]);
    for other in [(0, 0), (1, 1), (2, 0)] {
        assert_eq!(
            grid.set_edge((0, 0), other, Edge::Wall),
            Err(Error::NoSharedSide((0, 0), other))
        );
    }
}

#[test]
fn hexagons_have_six_neighbours() {
    assert_eq!(cost(&four(".../.#./...").with_moves(Moves::Hex), (0, 2), (2, 0)), Some(3.0));
}

#[test]
fn a_link_crosses_a_wall_and_stays_on_the_map() {
    let mut grid = four("..#..");
    grid.link((1, 0), (3, 0), 1.0).unwrap();
    assert_eq!([cost(&grid, (0, 0), (4, 0)), cost(&grid, (4, 0), (0, 0))], [Some(3.0), None]);
    assert_eq!(grid.link((1, 0), (5, 0), 1.0), Err(Error::Outside((5, 0))));
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(grid.link((1, 0), (3, 0), bad), Err(Error::LinkCost));
    }
}

#[test]
fn an_origin_may_be_negative() {
    let grid = four("...").with_origin((-2, -5)).unwrap();
    assert_eq!(
        grid.path((-2, -5), (0, -5)).unwrap().unwrap().cells(),
        [(-2, -5), (-1, -5), (0, -5)]
    );
    assert_eq!(grid.get((0, 0)), None);
    assert_eq!(grid.with_origin((i32::MIN, 0)), Err(Error::Origin((i32::MIN, 0))));
}

#[test]
fn one_turn_is_enough() {
    let grid = four("...../.#.../..#../...#./.....");
    let path =
        grid.query((0, 0), (4, 3)).method(Method::FewestTurns).run().unwrap().solution().unwrap();
    assert_eq!(path.waypoints(), [(0, 0), (4, 0), (4, 3)]);
}

#[test]
fn a_click_on_a_wall_leads_to_its_side_with_the_shortest_walk() {
    let grid = four("...../.###./.#.#./##.#./##...");
    assert_eq!(grid.nearest_reachable((0, 2), (3, 2)), Ok((4, 2)));
    assert_eq!(cost(&grid, (0, 2), Goal::beside((3, 2))), Some(8.0));
    assert_eq!(grid.path((0, 2), Goal::within((3, 2), f64::NAN)), Err(Error::InvalidRadius));
    assert_eq!(cost(&grid, (0, 2), Goal::within((3, 2), f64::INFINITY)), Some(0.0));
    assert_eq!(cost(&grid, (0, 2), []), None);
}

#[test]
fn one_cheap_tile_adds_little_work() {
    let mut grid =
        Grid::from_fn(300, 300, |x, y| 2 * u8::from((x * x * 31 + y * y * 17 + x * y) % 23 > 1))
            .unwrap();
    let [from, to] = [(10, 140), (290, 170)].map(|it| grid.nearest_reachable((2, 1), it).unwrap());
    let work =
        |grid: &Grid| grid.query(from, to).method(Method::AStar).run().unwrap().stats.expanded;
    let before = work(&grid);
    grid.set((299, 299), Tile::OPEN).unwrap();
    assert!(work(&grid) < 2 * before);
}

#[test]
fn an_approximate_path_takes_a_door_that_has_just_opened() {
    let mut grid = Grid::from_fn(200, 200, |x, y| x != 100 || y == 199).unwrap();
    let cost = |grid: &Grid| grid.approximate_path((20, 5), (180, 30)).unwrap().unwrap().cost();
    assert!(cost(&grid) > 400.0);
    grid.set((100, 3), Tile::OPEN).unwrap();
    assert!(cost(&grid) < 180.0);
}

#[test]
fn a_map_is_plain_again_when_its_last_fence_has_gone() {
    let mut grid = Grid::from_fn(5, 4, |_, _| true).unwrap();
    let kind = grid.add_unit(Unit::new()).unwrap();
    for edge in [Edge::Wall, Edge::OneWay, Edge::Open] {
        grid.set_edge((0, 0), (1, 0), edge).unwrap();
        for map in [&grid, grid.for_unit(kind).unwrap()] {
            assert_eq!(
                map.any_angle_path((0, 0), (4, 3)).unwrap().unwrap().cost() == 5.0,
                edge == Edge::Open
            );
        }
    }
}

#[test]
fn a_queue_gets_on_with_no_time_and_more_edits_than_it_can_repair() {
    let mut grid = Grid::from_fn(90, 90, |x, y| 1 + ((x * 7 + y * y) % 5) as u8).unwrap();
    let query = grid.query((0, 0), (89, 89));
    let mut queue = PathQueue::new();
    let approximate = queue.push(query.clone().method(Method::Approximate));
    let limited = queue.push(query.limits(Limits::none().nodes(500)));
    assert!(!PathQueue::new().cancel(approximate));
    let mut answers = Vec::new();
    for frame in 0..200_000 {
        for edit in 0..10 {
            grid.set(((frame + 9 * edit) % 90, frame * 7 % 90), 1 + (frame % 4) as u8).unwrap();
        }
        answers.extend(queue.work(&grid, Duration::ZERO));
        if queue.is_empty() {
            break;
        }
    }
    assert!(matches!(answers[0], (ticket, Ok(Some(_))) if ticket == approximate));
    assert_eq!(answers[1], (limited, Err(Error::Stopped(StopReason::Nodes))));
}
