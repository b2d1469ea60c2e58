//! Boards of any shape, with the exit on any side.

use proptest::prelude::*;
use rushhour_model::{
    Algorithm, Axis, Car, Cell, ConvertError, Direction, Format, Metric, Options, Puzzle,
};

use crate::samples::{fewest_slides, puzzles, read, seeded};

/// The same cars on a board of this shape, each cell moved by `map`.
fn mapped(
    puzzle: &Puzzle,
    (width, height): (usize, usize),
    exit: Direction,
    map: impl Fn(Cell) -> Cell,
) -> Puzzle {
    let mut builder = Puzzle::rectangle(width, height).exit(exit).target(puzzle.target());
    for (label, car) in puzzle.labels().iter().zip(puzzle.cars()) {
        let is_across = (car.axis() == puzzle.exit().axis()) == (exit.axis() == Axis::Horizontal);
        let axis = if is_across { Axis::Horizontal } else { Axis::Vertical };
        let first = car.cells().map(&map).min_by_key(|cell| (cell.x, cell.y)).unwrap();
        builder = builder.labelled_car(label, Car::new(axis, car.length(), first.x, first.y));
    }
    builder.walls(puzzle.walls().iter().copied().map(map)).build().unwrap()
}

/// A quarter turn clockwise.
fn turned(puzzle: &Puzzle) -> Puzzle {
    let exit = match puzzle.exit() {
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Left,
        Direction::Left => Direction::Up,
        Direction::Up => Direction::Right,
    };
    let height = puzzle.height();
    mapped(puzzle, (height, puzzle.width()), exit, |cell| Cell::new(height - 1 - cell.y, cell.x))
}

fn mirrored(puzzle: &Puzzle) -> Puzzle {
    let exit = puzzle.exit();
    let width = puzzle.width();
    let exit =
        Direction::along(exit.axis(), exit.is_forward() != (exit.axis() == Axis::Horizontal));
    mapped(puzzle, (width, puzzle.height()), exit, |cell| Cell::new(width - 1 - cell.x, cell.y))
}

/// The eight ways to lay a puzzle down, on a board that may have been made wider.
fn images(largest: usize) -> impl Strategy<Value = Vec<Puzzle>> {
    (puzzles(largest), 0..3_usize).prop_map(|(puzzle, extra)| {
        let shape = (puzzle.width() + extra, puzzle.height());
        let wide = mapped(&puzzle, shape, puzzle.exit(), |cell| cell);
        let turns = std::iter::successors(Some(wide), |puzzle| Some(turned(puzzle))).take(4);
        turns.flat_map(|puzzle| [mirrored(&puzzle), puzzle]).collect()
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn turning_or_mirroring_a_board_keeps_its_count(images in images(5), is_in_steps: bool) {
        let metric = if is_in_steps { Metric::Steps } else { Metric::Slides };
        let mut counts = Vec::new();
        for puzzle in &images {
            for &algorithm in Algorithm::ALL {
                let answer = puzzle.solve(&Options { algorithm, metric, ..Options::default() }, |_| {});
                prop_assert_eq!(puzzle.replay(&answer.csv(), metric).unwrap().count, answer.cost());
                counts.push(answer.cost());
            }
        }
        counts.dedup();
        prop_assert_eq!(counts.len(), 1);
    }

    #[test]
    fn every_format_reads_back_with_no_setting_or_says_that_it_cannot_hold_the_puzzle(images in images(8)) {
        let geometry = |it: &Puzzle| {
            let mut cells: Vec<Vec<_>> = it.cars().iter().map(|car| car.cells().map(|it| (it.x, it.y)).collect()).collect();
            cells.sort();
            let count = (it.width().max(it.height()) < 6).then(|| fewest_slides(it));
            (it.width(), it.height(), it.exit(), it.cars()[it.target()], cells, count)
        };
        for puzzle in &images {
            for &format in Format::ALL {
                match puzzle.convert(format, "") {
                    Ok(converted) => prop_assert_eq!(geometry(&read(&converted.text)), geometry(puzzle)),
                    Err(ConvertError::Shape { .. }) => prop_assert!(puzzle.width() != puzzle.height() && format != Format::Itb),
                    Err(ConvertError::Exit { .. }) => prop_assert!(!puzzle.exit().is_forward() && format != Format::Itb),
                    Err(ConvertError::Walls(_)) => prop_assert!(!puzzle.walls().is_empty()),
                    Err(_) => prop_assert!(puzzle.cars().iter().any(|car| car.length() == 1)),
                }
            }
        }
    }
}
