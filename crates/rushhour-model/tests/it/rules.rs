use proptest::prelude::*;
use rushhour_model::Direction::{Down, Left, Right, Up};
use rushhour_model::{Car, Cell, InvalidPuzzle, Metric, Move, Puzzle};

use crate::samples::{crowd, example, puzzles, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_move_applies_exactly_when_it_is_listed(puzzle in puzzles(7)) {
        let legal = puzzle.legal_moves();
        for car in 0..=puzzle.cars().len() {
            for direction in [Left, Right, Up, Down] {
                for distance in 0..=puzzle.width().max(puzzle.height()) {
                    let mv = Move::new(car, direction, distance);
                    let mut after = puzzle.clone();
                    prop_assert_eq!(after.apply(mv).is_ok(), legal.contains(&mv));
                    prop_assert_eq!(after != puzzle, legal.contains(&mv));
                }
            }
        }
    }
}

#[test]
fn moves_are_ordered_by_car_and_destination() {
    let puzzle = example();
    let moves: Vec<_> =
        puzzle.legal_moves().iter().map(|&mv| puzzle.spell(mv).to_string()).collect();
    assert_eq!(moves, ["B L 1", "C U 1", "C D 1", "C D 2", "E L 1"]);
}

#[test]
fn metrics_count_slides_or_cells() {
    let moves = [Move::new(0, Left, 3), Move::new(1, Down, 1)];
    assert_eq!((Metric::Slides.cost(&moves), Metric::Steps.cost(&moves)), (2, 4));
}

#[test]
fn the_largest_puzzle_is_accepted_and_no_larger() {
    let largest = Puzzle::new(32, crowd(255), 254).unwrap();
    assert_eq!([25, 26, 254].map(|car| largest.labels()[car].as_str()), ["Z", "AA", "IU"]);
    assert_eq!(Puzzle::new(32, crowd(256), 0), Err(InvalidPuzzle::TooManyCars));
    assert_eq!(Puzzle::new(33, crowd(1), 0), Err(InvalidPuzzle::Size(33)));
}

#[test]
fn what_cannot_stand_on_a_board_is_refused() {
    let one = |car| Puzzle::rectangle(4, 4).cars([car]);
    let car = Car::vertical(2, 0, 0);
    let cases = [
        (
            one(Car::vertical(usize::MAX, 0, 1)),
            "car A does not fit on the board of 4 columns and 4 rows",
        ),
        (one(Car::vertical(0, 0, 0)), "car A has length 0; expected 1 or more"),
        (one(car).walls([Cell::new(0, 1)]), "car A stands on a wall"),
        (one(car).walls([Cell::new(4, 1)]), "the wall at (4, 1) is off the board"),
        (one(car).target(1), "there is no target car"),
    ];
    for (builder, message) in cases {
        assert_eq!(builder.build().unwrap_err().to_string(), message);
    }
    for label in ["", "a b", "\u{1b}[2J", "=1+1", "#", &"a".repeat(65)] {
        let built = Puzzle::rectangle(4, 4).labelled_car(label, car).build();
        assert_eq!(built, Err(InvalidPuzzle::BadLabel { car: 0 }));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_deserialised_puzzle_is_checked() {
    let json = serde_json::to_string(&example()).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), example());
    let error = serde_json::from_str::<Puzzle>(&json.replace("\"size\":6", "\"size\":5"));
    assert_eq!(
        error.unwrap_err().to_string(),
        "car B does not fit on the board of 5 columns and 5 rows"
    );
}
