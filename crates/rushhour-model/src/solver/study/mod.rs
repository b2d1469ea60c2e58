//! The tools for learning about a puzzle and its heuristics. Unlike the solver, they skip no move
//! that could be seen in their results.

mod analysis;
mod check;
mod estimate;
mod textbook;

use std::time::Duration;

use search::budget::Instant;
use search::{Limits, Outcome, Report, Stats, StopReason, Stopped};

pub use self::analysis::{Analysis, Hardest};
pub use self::check::{HeuristicReport, Inconsistency, Overestimate};
pub use self::textbook::Expansion;
use super::board::{Board, Key};
use super::resources::Clock;
use super::{MAX_WORDS, stopped_empty};
use crate::{Algorithm, Answer, Metric, Options, Puzzle, Solver};

type Estimator<'a> = &'a mut dyn FnMut(&Puzzle) -> u32;

/// Calls a function with the fewest words that hold a state of the study's board.
macro_rules! with_words {
    ($($function:ident)::+($study:expr $(, $argument:expr)*)) => {
        match $study.board.words() {
            1 => $($function)::+::<1>($study $(, $argument)*),
            2 | 3 => $($function)::+::<3>($study $(, $argument)*),
            _ => $($function)::+::<MAX_WORDS>($study $(, $argument)*),
        }
    };
}

/// Runs textbook A* on a puzzle with any heuristic, checks a heuristic, and maps the states.
///
/// A heuristic is a function from a position to an estimate of the moves that remain, where
/// `u32::MAX` means that there is no solution. [`Algorithm::estimate`](crate::Algorithm::estimate)
/// gives the built-in ones.
///
/// ```
/// use rushhour_model::{Puzzle, Study};
///
/// let puzzle: Puzzle = "ooEoBBooECDooAACDooooCFFoooooooooooo".parse()?;
/// let study = Study::new(&puzzle);
///
/// let unsolved = |position: &Puzzle| u32::from(!position.is_solved());
/// assert_eq!(study.check(unsolved).is_admissible(), Some(true));
/// assert_eq!(study.solve(unsolved).cost(), Some(5));
///
/// // One slide can cover many cells, so this one estimates too much.
/// let cells_to_go = |position: &Puzzle| 4 - position.cars()[position.target()].position() as u32;
/// let flaw = study.check(cells_to_go).overestimate.unwrap();
/// assert!(flaw.estimate > flaw.distance);
/// # Ok::<(), rushhour_model::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Study<'a> {
    puzzle: &'a Puzzle,
    board: Board,
    limits: Limits,
}

/// One algorithm's run in a [comparison](Study::compare).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What it found, and the nodes that took.
    pub answer: Answer,
    /// The wall time that it took.
    pub time: Duration,
}

fn trials(solve: impl Fn(Algorithm) -> Answer) -> [Trial; 3] {
    [Algorithm::BreadthFirst, Algorithm::Blocking, Algorithm::Advanced].map(|algorithm| {
        let start = Instant::now();
        Trial { algorithm, answer: solve(algorithm), time: start.elapsed() }
    })
}

/// Why a puzzle cannot be [studied](Study::with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the puzzle has fuel limits, which the searches for teaching cannot obey")]
#[non_exhaustive]
pub struct FuelUnsupported;

impl<'a> Study<'a> {
    /// A study under the metric and the limits of `options`.
    ///
    /// # Errors
    /// If the puzzle has fuel limits. In a [`new`](Self::new) study of such a puzzle, every search
    /// stops at once, for [`StopReason::Unsupported`].
    pub fn with(puzzle: &'a Puzzle, options: &Options) -> Result<Self, FuelUnsupported> {
        if puzzle.has_fuel_limits() {
            return Err(FuelUnsupported);
        }
        let board = Board::new(puzzle, options.metric);
        Ok(Self { puzzle, board, limits: options.limits.clone() })
    }

    /// A study that counts slides and has no limits.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, board: Board::new(puzzle, Metric::default()), limits: Limits::none() }
    }

    /// Sets how moves are counted. In steps, every move goes one cell.
    pub fn metric(self, metric: Metric) -> Self {
        Self { board: Board { metric, ..self.board }, ..self }
    }

    /// Sets the limits of each search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Solves by A* graph search. The solution is a shortest one if the heuristic is admissible.
    ///
    /// That is not taken on trust: the [`Solver`] then finds the true bound, within what is left of
    /// the time. If A* missed it, the answer is stopped for [`StopReason::Inadmissible`], and still
    /// has the moves that A* found.
    ///
    /// The answer's [`stats`](Answer::stats) follow from these rules alone:
    ///
    /// - The queue gives the node of least f = g + h, and among equals the one queued first.
    /// - The search ends when it takes a goal from the queue. Any other node that it takes is
    ///   *expanded*, unless its position has since been reached in fewer moves.
    /// - An expansion *generates* a node for each [legal move](Puzzle::legal_moves), in that order.
    /// - A node is queued unless its position was reached before in as few moves, or its estimate
    ///   is `u32::MAX`.
    ///
    /// With an estimate of 0, that is breadth-first search.
    pub fn solve(&self, mut heuristic: impl FnMut(&Puzzle) -> u32) -> Answer {
        self.checked_search(&mut heuristic, None)
    }

    /// Like [`solve`](Self::solve), and shows each expansion to `observer`. The memory limit does
    /// not count what it keeps for that, so set a limit on nodes.
    pub fn trace(
        &self,
        mut heuristic: impl FnMut(&Puzzle) -> u32,
        mut observer: impl FnMut(&Expansion),
    ) -> Answer {
        self.checked_search(&mut heuristic, Some(&mut observer))
    }

    /// [Solves](Self::solve) with no heuristic, the blocking one and the advanced one.
    pub fn compare(&self) -> [Trial; 3] {
        trials(|algorithm| {
            self.search(&mut estimate::for_puzzle(algorithm, self.puzzle, self.board.metric), None)
        })
    }

    /// Runs the [`Solver`]'s own three modes. Each skips moves in its own way, so this shows which is
    /// fastest, where [`compare`](Self::compare) shows the heuristics alone.
    pub fn compare_solvers(&self) -> [Trial; 3] {
        trials(|algorithm| {
            self.answer(Solver::new().algorithm(algorithm).limits(self.limits.clone()))
        })
    }

    fn answer(&self, solver: Solver) -> Answer {
        solver.metric(self.board.metric).answer(self.puzzle.clone(), &mut |_| {})
    }

    /// Checks whether a heuristic is admissible and consistent in every reachable position.
    pub fn check(&self, mut heuristic: impl FnMut(&Puzzle) -> u32) -> HeuristicReport {
        self.check_dyn(&mut heuristic)
    }

    /// Finds every reachable position, and its distance from a goal.
    ///
    /// # Errors
    /// If a limit is reached first. The lower bound is then the number of positions found.
    pub fn analyse(&self) -> Result<Analysis, Stopped<(), u64>> {
        if self.puzzle.has_fuel_limits() {
            return Err(Stopped::new(StopReason::Unsupported, 1, None));
        }
        with_words!(analysis::run(self))
    }

    /// A search that claims only what the solver confirms.
    fn checked_search(&self, heuristic: Estimator<'_>, observer: textbook::Watcher<'_>) -> Answer {
        let clock = Clock::start(&self.limits);
        let found = self.search(heuristic, observer);
        if self.puzzle.has_fuel_limits() {
            return found;
        }
        let truth = self.answer(Solver::new().limits(clock.left(Stats::default())));
        let reason = match (found.outcome(), truth.confirms(found.cost()), truth.outcome()) {
            (Outcome::Stopped(stopped), ..) | (_, None, Outcome::Stopped(stopped)) => {
                stopped.reason
            }
            (_, Some(true), _) => return found,
            _ => StopReason::Inadmissible,
        };
        // If there is no solution, any bound holds.
        let bound = truth.lower_bound().or(found.lower_bound()).unwrap_or(0);
        let stopped = Stopped::new(reason, bound, found.moves().map(Vec::from));
        let report = Report::new(Outcome::Stopped(stopped), found.stats());
        Answer::new(self.puzzle.clone(), self.board.metric, report)
    }

    /// This and `check_dyn` are not generic, so that the searches are compiled once, in this crate.
    fn search(&self, heuristic: Estimator<'_>, observer: textbook::Watcher<'_>) -> Answer {
        if self.puzzle.has_fuel_limits() {
            let report = stopped_empty(StopReason::Unsupported);
            return Answer::new(self.puzzle.clone(), self.board.metric, report);
        }
        with_words!(textbook::run(self, heuristic, observer))
    }

    fn check_dyn(&self, heuristic: Estimator<'_>) -> HeuristicReport {
        if self.puzzle.has_fuel_limits() {
            return HeuristicReport::unchecked(StopReason::Unsupported);
        }
        with_words!(check::run(self, heuristic))
    }

    fn position<const W: usize>(&self, key: &Key<W>) -> Puzzle {
        let mut position = self.puzzle.clone();
        self.board.unpack(key, &mut position);
        position
    }
}
