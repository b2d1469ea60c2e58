use std::collections::HashMap;

use proptest::prelude::*;
use rushhour_model::{Car, ConvertError, Format, Puzzle};

use crate::samples::{COURSE, crowd, example, puzzles, read, seeded};

const FORMATS: [Format; 4] = [Format::Course, Format::Grid, Format::Jams, Format::Csv];

fn cars_by_label(puzzle: &Puzzle) -> HashMap<&String, Car> {
    puzzle.labels().iter().zip(puzzle.cars().iter().copied()).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn conversion_keeps_geometry_and_target(puzzle in puzzles(14), name in "[hv0-9 .#Ao/\\[-]{0,12}|target=B|B1") {
        for format in FORMATS {
            let is_too_much = match format {
                Format::Grid => puzzle.cars().iter().any(|car| car.length() == 1),
                _ => !puzzle.walls().is_empty(),
            };
            let converted = puzzle.convert(format, &name);
            prop_assert_eq!(converted.is_err(), is_too_much);
            let Ok(converted) = converted else { continue };

            let back = read(&converted.text);
            prop_assert_eq!((back.width(), back.walls()), (puzzle.width(), puzzle.walls()));
            prop_assert_eq!(back.cars()[back.target()], puzzle.cars()[puzzle.target()]);

            let new: HashMap<_, _> = converted.relabelled.into_iter().collect();
            let renamed = cars_by_label(&puzzle).into_iter().map(|(old, car)| (new.get(old).unwrap_or(old), car));
            prop_assert_eq!(cars_by_label(&back), renamed.collect());
            prop_assert_eq!(back.convert(format, "").unwrap().relabelled, []);
        }
    }
}

#[test]
fn labels_change_only_where_they_must() {
    let changes = |puzzle: &Puzzle, format| {
        let relabelled = puzzle.convert(format, "").unwrap().relabelled;
        relabelled.iter().map(|(old, new)| format!("{old}>{new}")).collect::<Vec<_>>()
    };
    assert_eq!(example().convert(Format::Course, "").unwrap().text, COURSE);
    assert_eq!(changes(&example(), Format::Csv), ["E>X"]);
    assert_eq!(changes(&example(), Format::Jams), ["A>E", "E>A"]);
    let both = read("AAooXXooCCoooooo");
    assert!(changes(&both, Format::Grid).is_empty());
    assert_eq!(changes(&both, Format::Course), ["X>B"]);
}

#[test]
fn a_grid_runs_out_of_labels() {
    let grid = |cars| Puzzle::new(32, crowd(cars), 0).unwrap().convert(Format::Grid, "");
    assert_eq!(read(&grid(59).unwrap().text).cars().len(), 59);
    assert_eq!(grid(61), Err(ConvertError::TooManyCars { cars: 61 }));
}

#[test]
fn a_name_that_looks_like_a_puzzle_does_not_spoil_a_jam() {
    for name in ["AoAo copy", "h 2 0 0 1", "."] {
        let text = example().convert(Format::Jams, name).unwrap().text;
        assert_eq!(read(&text).cars().len(), 6);
    }
}
