//! Puzzles and readers that several tests use.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rushhour_model::{Axis, Car, Cell, Format, ParseError, Puzzle, Reader, Solver};

pub(crate) const COURSE: &str =
    "6\nv 2 2 0 0\nh 2 4 0 0\nv 3 3 1 0\nv 2 4 1 0\nh 2 1 2 1\nh 2 4 3 0\n";
pub(crate) const ANSWER: &str = "5\nC U 1\nF L 4\nC D 3\nD D 2\nE R 3\n";

pub(crate) fn example() -> Puzzle {
    let h = Car::horizontal;
    let v = Car::vertical;
    let cars = [v(2, 2, 0), h(2, 4, 0), v(3, 3, 1), v(2, 4, 1), h(2, 1, 2), h(2, 4, 3)];
    Puzzle::new(6, cars, 4).unwrap()
}

/// Cars that fill the largest board from the top, row by row.
pub(crate) fn crowd(count: usize) -> impl Iterator<Item = Car> {
    (0..count).map(|at| Car::horizontal(2, at % 16 * 2, at / 16))
}

pub(crate) fn fewest_slides(puzzle: &Puzzle) -> Option<usize> {
    Solver::new().solve(puzzle).solution().map(|moves| moves.len())
}

#[track_caller]
pub(crate) fn read(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

#[track_caller]
pub(crate) fn read_with(reader: Reader, text: &str) -> Result<Puzzle, ParseError> {
    reader.pick(text, None).unwrap().puzzle()
}

pub(crate) fn in_format(format: Format) -> Reader {
    Reader { format: Some(format), ..Reader::default() }
}

pub(crate) fn of_size(size: usize) -> Reader {
    Reader { size: Some(size), ..Reader::default() }
}

pub(crate) fn with_target(label: &str) -> Reader {
    Reader { target: Some(label.into()), ..Reader::default() }
}

pub(crate) fn from_file(path: &str) -> Reader {
    Reader { file: Some(path.into()), ..Reader::default() }
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Puzzles with awkward labels. Some have walls, and some have cars of one cell.
pub(crate) fn puzzles(largest: usize) -> impl Strategy<Value = Puzzle> {
    let car = (any::<bool>(), 0..3usize, 0..64usize, 0..64usize, "[AXBCoxhv1érz]|[A-C]{2}|car|<b>");
    let walls =
        prop_oneof![3 => Just(vec![]), 1 => prop::collection::vec((0..64usize, 0..64usize), 1..3)];
    let shortest = prop_oneof![3 => Just(2), 1 => Just(1)];
    (2..=largest, shortest, prop::collection::vec(car, 1..60), walls, 0..64usize).prop_filter_map(
        "no car fits",
        |(size, shortest, cars, walls, target)| {
            let walls = walls.into_iter().map(|(x, y)| Cell::new(x % size, y % size));
            let mut builder = Puzzle::rectangle(size, size).walls(walls);
            for (is_across, extra, x, y, label) in cars {
                let axis = if is_across { Axis::Horizontal } else { Axis::Vertical };
                let car = Car::new(axis, shortest + extra, x % size, y % size);
                let larger = builder.clone().labelled_car(label, car);
                if larger.clone().build().is_ok() {
                    builder = larger;
                }
            }
            let count = builder.clone().build().ok()?.cars().len();
            builder.target(target % count).build().ok()
        },
    )
}
