//! Puzzles in which some cars may go only so many cells in all.
//!
//! Fuel multiplies the states, so a car's limit is applied only once a shortest solution has broken
//! it. Each search is thus of an easier puzzle than the real one. Its bound holds for that too, and
//! a solution of it that keeps every limit is a shortest one.

use std::cell::RefCell;

use search::{BreadthFirst, Limits, Outcome, Problem, StopReason};

use super::resources::Clock;
use super::{Found, joined, stopped_empty};
use crate::{Metric, Move, Puzzle};

/// `solve` is given the puzzle with no fuel limits.
pub(super) fn solve(
    puzzle: &Puzzle,
    metric: Metric,
    limits: &Limits,
    solve: impl FnOnce(&Puzzle) -> Found,
) -> Found {
    let clock = Clock::start(limits);
    let mut relaxed = puzzle.clone();
    (0..puzzle.cars().len()).for_each(|car| relaxed.set_fuel(car, None));
    let mut report = solve(&relaxed);
    loop {
        let (car, bound) = match &mut report.outcome {
            Outcome::Solved(moves) => match first_to_run_dry(puzzle, moves) {
                Some(car) => (car, metric.cost(moves)),
                None => return report,
            },
            Outcome::Stopped(stopped) => {
                stopped.best.take_if(|moves| first_to_run_dry(puzzle, moves).is_some());
                return report;
            }
            Outcome::Unsolvable => return report,
        };
        relaxed.set_fuel(car, puzzle.fuel(car));
        let spent = report.stats;
        report = breadth_first(&relaxed, metric, clock.left(spent));
        report.stats = spent.then(report.stats);
        if let Outcome::Stopped(stopped) = &mut report.outcome {
            stopped.lower_bound = stopped.lower_bound.max(bound);
        }
    }
}

/// The car of the first move that the puzzle's fuel forbids.
fn first_to_run_dry(puzzle: &Puzzle, moves: &[Move]) -> Option<usize> {
    let mut board = puzzle.clone();
    moves.iter().find(|&&mv| board.apply(mv).is_err()).map(|mv| mv.car())
}

fn breadth_first(puzzle: &Puzzle, metric: Metric, limits: Limits) -> Found {
    let limited = (0..puzzle.cars().len()).filter(|&car| puzzle.fuel(car).is_some()).collect();
    let problem = PlainRules { board: RefCell::new(puzzle.clone()), limited, metric };
    match BreadthFirst::new().limits(limits).solve(&problem, problem.state(puzzle)) {
        Ok(report) => report.map(|found| joined(&found.actions), |moves| moves as u32),
        // Every move costs one, so `search` can fail only by having too many nodes to number.
        Err(_) => stopped_empty(StopReason::Memory),
    }
}

/// A state is each car's position, and then the fuel that each limited car has left.
struct PlainRules {
    /// Is set to each state in turn.
    board: RefCell<Puzzle>,
    limited: Vec<usize>,
    metric: Metric,
}

impl PlainRules {
    fn state(&self, board: &Puzzle) -> Vec<u32> {
        let positions = board.cars().iter().map(|car| car.position() as u32);
        positions.chain(self.limited.iter().filter_map(|&car| board.fuel(car))).collect()
    }

    fn set(&self, board: &mut Puzzle, state: &[u32]) {
        let (positions, fuel) = state.split_at(board.cars().len());
        (0..).zip(positions).for_each(|(car, &position)| board.place(car, position as usize));
        self.limited.iter().zip(fuel).for_each(|(&car, &cells)| board.set_fuel(car, Some(cells)));
    }
}

impl Problem for PlainRules {
    type State = Vec<u32>;
    type Action = Move;
    type Cost = u32;

    fn successors(&self, state: &Vec<u32>, mut emit: impl FnMut(Move, Vec<u32>, u32)) {
        let mut board = self.board.borrow_mut();
        self.set(&mut board, state);
        let mut next_states = Vec::new();
        for mv in board.legal_moves() {
            if self.metric.cost(&[mv]) == 1 && board.apply(mv).is_ok() {
                next_states.push((mv, self.state(&board)));
                self.set(&mut board, state);
            }
        }
        // The search may ask whether each is a goal, which needs the board.
        drop(board);
        next_states.into_iter().for_each(|(mv, next)| emit(mv, next, 1));
    }

    fn is_goal(&self, state: &Vec<u32>) -> bool {
        let board = self.board.borrow();
        let target = board.target();
        board.cars()[target].at(state[target] as usize).covers(board.outlet())
    }
}
