//! Any-angle paths, against geometry that clips each line to each cell.

use search_grid::{Cell, Grid, Moves, Tile};

use crate::plain::{World, assert_close, cells, dijkstra, step};

/// The share of the line from `a` to `b` that lies inside a cell.
fn share_inside(a: Cell, b: Cell, cell: Cell) -> f64 {
    let span = |a: i32, b: i32, centre: i32| {
        let [low, high] = [-0.5, 0.5].map(|side| (f64::from(centre - a) + side) / f64::from(b - a));
        (low.min(high), low.max(high))
    };
    let across = span(a.0, b.0, cell.0);
    let down = span(a.1, b.1, cell.1);
    (across.1.min(down.1).min(1.0) - across.0.max(down.0).max(0.0)).max(0.0)
}

#[test]
fn lines_cross_no_wall_and_cost_no_more_than_steps() {
    for mut world in World::all(300) {
        let from = world.open_cell();
        let goals: Vec<_> = (0..5).map(|_| world.open_cell()).chain([from]).collect();
        let grid = &world.grid;
        let distances = dijkstra(&world.grid, &[from]);
        for to in goals {
            let path = grid.any_angle_path(from, to).unwrap();
            assert_eq!(path.is_some(), distances.contains_key(&to));
            let Some(path) = path else { continue };
            assert!(path.cost() <= distances[&to] * (1.0 + 1e-4));

            let mut cost = 0.0;
            let mut crossed = vec![from];
            for (a, b) in path.waypoints().windows(2).map(|ends| (ends[0], ends[1])) {
                let length = f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1));
                for cell in cells(grid).filter(|&cell| share_inside(a, b, cell) > 1e-9) {
                    let tile = grid.get(cell).and_then(Tile::cost).expect("a line crosses a wall");
                    cost += length * share_inside(a, b, cell) * f64::from(tile);
                    crossed.push(cell);
                }
            }
            assert_close(Some(path.cost()), Some(cost));

            let mut listed = path.cells();
            assert_eq!((listed[0], listed[listed.len() - 1]), (from, to));
            let corners = if grid.moves() == Moves::Four { Moves::Eight } else { grid.moves() };
            assert!(listed.windows(2).all(|pair| step(grid, corners, pair[0], pair[1]).is_some()));
            for cells in [&mut listed, &mut crossed] {
                cells.sort_unstable();
                cells.dedup();
            }
            assert_eq!(listed, crossed);
        }
    }
}

#[test]
fn a_line_turns_only_at_the_end_of_a_wall() {
    let grid = Grid::from_fn(25, 10, |x, y| x != 12 || y > 4).unwrap();
    let path = grid.any_angle_path((0, 0), (24, 0)).unwrap().unwrap();
    assert!(path.waypoints().len() <= 4);
    assert!((26.0..26.2).contains(&path.cost()), "{path:?}");
}
