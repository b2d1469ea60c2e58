//! Cars that may go only so many cells in all.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use rushhour_model::{
    Algorithm, ConvertError, Format, Limits, Metric, Options, Outcome, Puzzle, StopReason, Study,
};

use crate::samples::{fewest_slides, puzzles, seeded};

const BOARD: &str = "..B.....B...AAB.....CC..............";

fn with(fuel: &str) -> Puzzle {
    format!("{BOARD} {fuel}").parse().unwrap()
}

/// Breadth-first search with every limit applied from the start.
fn fewest(puzzle: &Puzzle, metric: Metric) -> Option<u32> {
    let mut queue = VecDeque::from([(puzzle.clone(), 0)]);
    let mut seen = HashSet::new();
    while let Some((board, count)) = queue.pop_front() {
        if board.is_solved() {
            return Some(count);
        }
        for mv in board.legal_moves().into_iter().filter(|&mv| metric.cost(&[mv]) == 1) {
            let mut next = board.clone();
            next.apply(mv).unwrap();
            queue.extend(seen.insert(next.clone()).then_some((next, count + 1)));
        }
    }
    None
}

#[test]
fn a_limit_is_on_all_of_a_cars_moves_together() {
    let count = |fuel| fewest_slides(&with(fuel));
    assert_eq!(["B0", "B2", "B3", "C0", "A3"].map(count), [None, None, Some(3), None, None]);
    assert_eq!(count("B99999999999 Z0 # C0"), Some(3));
    assert_eq!(["b2", "B:2", "(B=2)", "B2."].map(count), [None; 4]);
    let to_and_fro = |fuel| with(fuel).replay("C+1 B+1 B-1 B+3 A+4", Metric::Slides).unwrap().flaw;
    assert_eq!(to_and_fro("B5"), None);
    let flaw = to_and_fro("B4").unwrap();
    assert!(flaw.to_string().starts_with("move 4") && flaw.to_string().contains("fuel"));
}

#[test]
fn a_word_that_may_be_a_limit_or_a_name_is_refused() {
    for words in ["card B2", "B1 B2", "B 2"] {
        assert!(format!("{BOARD} {words}").parse::<Puzzle>().is_err(), "{words}");
    }
    for text in ["fuel: B1\nAAB\n..B\n...", "car,orientation,col,row,length,fuel,2x2\nX,H,1,1,2,0"]
    {
        assert!(text.parse::<Puzzle>().unwrap_err().to_string().contains("fuel"));
    }
    assert!(!format!("B2 {BOARD}").parse::<Puzzle>().unwrap().has_fuel_limits());
    let written = with("C1").convert(Format::Grid, "B0").unwrap().text;
    assert_eq!(written.parse(), Ok(with("C1")));
}

#[test]
fn what_cannot_obey_a_limit_says_so() {
    let puzzle = with("B0");
    assert_eq!(puzzle.convert(Format::Csv, ""), Err(ConvertError::Fuel(Format::Csv)));
    let study = Study::new(&puzzle);
    let reason = StopReason::Unsupported;
    assert!(Study::with(&puzzle, &Default::default()).is_err());
    assert!(matches!(study.solve(|_| 0).outcome(), Outcome::Stopped(it) if it.reason == reason));
    assert_eq!(study.check(|_| 0).stopped, Some(reason));
    assert_eq!(study.analyse().unwrap_err().reason, reason);
}

#[test]
fn no_limit_on_the_search_lets_an_illegal_solution_out() {
    for nodes in 0..80 {
        let options = Options { limits: Limits::none().nodes(nodes), ..Options::default() };
        assert_eq!(with("B2").solve(&options, |_| {}).moves(), None);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_solver_agrees_with_plain_search(
        puzzle in puzzles(5),
        fuel in prop::collection::vec(prop::option::of(0..5_u32), 4),
        algorithm in prop::sample::select(&[Algorithm::Auto, Algorithm::Advanced][..]),
        metric in prop::sample::select(&[Metric::Slides, Metric::Steps][..]),
    ) {
        let Ok(grid) = puzzle.convert(Format::Grid, "") else { return Ok(()) };
        let free: Puzzle = grid.text.parse().unwrap();
        let limit = |(label, cells): (_, Option<_>)| Some(format!(" {label}{}", cells?));
        let labels = free.labels().iter().filter(|label| *label != "1");
        let limits = String::from_iter(labels.zip(fuel).filter_map(limit));
        let puzzle: Puzzle = format!("{}{limits}", grid.text.trim()).parse().unwrap();

        let answer = puzzle.solve(&Options { algorithm, metric, ..Options::default() }, |_| {});
        prop_assert_eq!(answer.cost(), fewest(&puzzle, metric));
        prop_assert_eq!(puzzle.replay(&answer.csv(), metric).unwrap().count, answer.cost());
        prop_assert_eq!(puzzle.convert(Format::Grid, "").unwrap().text.parse(), Ok(puzzle));
    }
}
