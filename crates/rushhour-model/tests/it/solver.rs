//! The solver's limits and its largest boards. Its answers are tested beside it, against an oracle.

use std::time::Duration;

use rushhour_model::{
    Algorithm, Cancel, Car, Limits, Metric, Move, Options, Outcome, Puzzle, Solver, StopReason,
};

use crate::samples::{fewest_slides, read};

/// Its shortest solution has 18 moves.
fn hard() -> Puzzle {
    read("oKKLLooCoZZaNIIICoQQaNVVoCFYYaNoGGGFAABJoooooSoBJoMMPoSRRTTOOPooooooWWPEHHDDDUUUE")
}

fn solves(puzzle: &Puzzle, moves: &[Move]) -> bool {
    let mut state = puzzle.clone();
    moves.iter().all(|&mv| state.apply(mv).is_ok()) && state.is_solved()
}

#[test]
fn every_limit_stops_every_algorithm_with_a_true_bound() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::none().nodes(3000), StopReason::Nodes),
        (Limits::none().memory(100_000), StopReason::Memory),
        (Limits::none().memory(0), StopReason::Memory),
        (Limits::none().time(Duration::ZERO), StopReason::Time),
        (Limits::none().cancel(cancel), StopReason::Cancelled),
    ] {
        for &algorithm in Algorithm::ALL {
            let report = Solver::new().algorithm(algorithm).limits(limits.clone()).solve(&hard());
            let Outcome::Stopped(stopped) = report.outcome else {
                panic!("{algorithm:?} {reason}")
            };
            assert_eq!(stopped.reason, reason);
            assert!(stopped.lower_bound <= 18);
            assert!(report.stats.expanded <= limits.max_nodes().unwrap_or(u64::MAX));
            assert!(report.stats.memory <= limits.max_memory().unwrap_or(usize::MAX));
        }
    }
}

#[test]
fn a_long_search_has_a_solution_before_it_has_a_proof() {
    let puzzle = hard();
    let cancel = Cancel::new();
    let options = Options { limits: Limits::none().cancel(cancel.clone()), ..Options::default() };
    let mut bounds = Vec::new();
    let answer = puzzle.solve(&options, |progress| {
        bounds.push(progress.lower_bound);
        if progress.best.is_some() {
            cancel.cancel();
        }
    });
    let Outcome::Stopped(stopped) = answer.outcome().clone() else { panic!() };
    let best = stopped.best.unwrap();
    assert!(solves(&puzzle, &best));
    assert!((stopped.lower_bound as usize) < best.len());
    assert!(bounds.is_sorted() && bounds.first() < bounds.last());
    assert_eq!(fewest_slides(&puzzle), Some(18));
}

#[test]
fn auto_turns_to_the_heuristic_when_breadth_first_search_runs_out_of_memory() {
    let solve = |algorithm| {
        let solver = Solver::new().algorithm(algorithm);
        solver.limits(Limits::none().memory(10_000)).solve(&crowded(6, 4, 11)).solution()
    };
    assert_eq!(solve(Algorithm::BreadthFirst), None);
    assert_eq!(solve(Algorithm::Auto).unwrap().len(), 5);
}

/// A row of blockers before the target, and cars that do not matter below, up to `cars` in all.
fn crowded(size: usize, blockers: usize, cars: usize) -> Puzzle {
    let blockers = (1..=blockers).map(|back| Car::vertical(2, size - back, 0));
    let idle = (3..size).flat_map(|y| (0..size / 3).map(move |x| Car::horizontal(2, 3 * x, y)));
    let target = Car::horizontal(2, 0, 0);
    Puzzle::new(size, std::iter::once(target).chain(blockers).chain(idle).take(cars), 0).unwrap()
}

#[test]
fn keys_of_every_width_give_the_same_answer() {
    for (size, cars) in [(9, 12), (12, 36), (16, 50), (24, 100), (32, 255)] {
        let puzzle = crowded(size, 1, cars);
        assert_eq!(puzzle.cars().len(), cars);
        for &algorithm in Algorithm::ALL {
            let moves = Solver::new().algorithm(algorithm).solve(&puzzle).solution().unwrap();
            assert!(solves(&puzzle, &moves) && moves.len() == 2, "{size} {algorithm:?}");
        }
    }
}

#[test]
fn the_largest_board_is_solved_in_either_metric() {
    let puzzle = crowded(32, 25, 255);
    for (metric, cost) in [(Metric::Slides, 25 + 1), (Metric::Steps, 25 + 30)] {
        let moves = Solver::new().metric(metric).solve(&puzzle).solution().unwrap();
        assert!(solves(&puzzle, &moves));
        assert_eq!(metric.cost(&moves), cost);
    }
}
