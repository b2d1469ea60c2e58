//! Optimal Rush Hour solving by breadth-first search, A* and SAT. The search loops themselves are
//! in the `search` crate.
//!
//! [`board`] packs the states, and [`lanes`] and [`slots`] generate the moves. [`heuristics`] has
//! the two admissible heuristics. Each method is an [`engine`]: [`strategy`] chooses among them,
//! and [`portfolio`] gives them turns. [`study`] has the plain searches for teaching, and [`fuel`]
//! the one for puzzles with fuel limits.
//! `docs/rushhour-solver.md` gives the overview.

mod best_first;
mod board;
mod breadth_first;
mod deepening;
mod engine;
mod fuel;
mod heuristics;
mod lanes;
mod layout;
mod novelty;
mod occupancy;
mod portfolio;
mod relaxation;
mod resources;
#[cfg(feature = "sat")]
mod sat;
mod shared;
mod slices;
mod slots;
mod strategy;
mod stubborn;
mod study;
mod subproblem;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::thread::available_parallelism;

use search::{BreadthFirst, Limits, Outcome, Report, Stats, StopReason, Stopped};
use text_support::named;

use self::board::Board;
use self::lanes::Slide;
use self::resources::Clock;
pub(crate) use self::resources::capped_memory;
use self::shared::Shared;
use self::slots::SlotProblem;
use self::strategy::Strategy;
pub use self::study::{
    Analysis, Expansion, FuelUnsupported, Hardest, HeuristicReport, Inconsistency, Overestimate,
    Study, Trial,
};
use crate::{Answer, Direction, Metric, Move, Puzzle};

/// The words that hold any state. Twelve positions fit in a word, whatever the board.
const MAX_WORDS: usize = Puzzle::MAX_CARS.div_ceil(12);
/// More threads than any machine has cores.
const MAX_JOBS: usize = 1024;

/// Not generic, so that the searches are compiled once, in this crate.
type Observer<'a> = &'a mut dyn FnMut(&Progress);

type Found = Report<Vec<Move>, u32>;

/// How to search. Every choice gives a shortest solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever is fastest for the board. On a hard one it runs several methods side by side,
    /// which share the best solution and the lower bound.
    #[default]
    Auto,
    /// Breadth-first search. It gives the first shortest solution when moves are ordered by car
    /// and then by destination.
    BreadthFirst,
    /// A* that counts the target and the cars between it and the outlet.
    Blocking,
    /// A* that also counts the cars which those need moved, and so on. On a long search it finds
    /// a solution early, and improves it while the lower bound rises.
    Advanced,
}

named!(Algorithm, "an algorithm", {
    Auto = "auto",
    BreadthFirst = "bfs" | "0" | "breadth-first",
    Blocking = "blocking" | "1",
    Advanced = "advanced" | "2",
});

/// How to [solve](Puzzle::solve) a puzzle, [judge](Puzzle::judge) a solution, or run a
/// [`Batch`](crate::Batch).
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Options {
    /// How to search.
    pub algorithm: Algorithm,
    /// What a shortest solution has fewest of.
    pub metric: Metric,
    /// The most threads to use, as for [`Solver::jobs`]. Without it, there is one for each core.
    pub jobs: Option<usize>,
    /// The limits of each search.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Options {
    pub(crate) fn job_count(&self) -> usize {
        let cores = || available_parallelism().map_or(1, usize::from);
        self.jobs.unwrap_or_else(cores).clamp(1, MAX_JOBS)
    }
}

impl Puzzle {
    /// Finds a shortest solution, proves that there is none, or stops at a limit with the bound that it
    /// proved. `progress` is called many times a second, on the calling thread.
    ///
    /// ```
    /// use rushhour_model::{Options, Puzzle};
    ///
    /// let answer = "AAoBoooBoooooooo".parse::<Puzzle>()?.solve(&Options::default(), |_| {});
    /// assert_eq!(answer.cost(), Some(2));
    /// # Ok::<(), rushhour_model::ParseError>(())
    /// ```
    pub fn solve(&self, options: &Options, mut progress: impl FnMut(&Progress)) -> Answer {
        Solver::with(options.clone()).answer(self.clone(), &mut progress)
    }
}

/// How far a long search has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes expanded so far. Each conflict of the SAT solver, and each call to it, counts as one.
    pub expanded: u64,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The length of the best solution so far.
    pub best: Option<u32>,
    /// That solution.
    pub moves: Option<Arc<[Move]>>,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} positions expanded; it takes at least {}", self.expanded, self.lower_bound)?;
        self.best.map_or(Ok(()), |best| write!(f, ", and at most {best}"))
    }
}

/// Finds shortest solutions. It keeps its buffers, so use one for many puzzles.
///
/// A solve runs on the calling thread, unless it is given more [`jobs`](Self::jobs). For many
/// puzzles, give each thread a `Solver`.
///
/// ```
/// use rushhour_model::{Car, Puzzle, Solver};
///
/// let puzzle = Puzzle::new(6, [Car::horizontal(2, 0, 2), Car::vertical(3, 3, 0)], 0)?;
/// let moves = Solver::new().solve(&puzzle).solution().unwrap();
/// assert_eq!(moves.len(), 2);
/// # Ok::<(), rushhour_model::InvalidPuzzle>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver {
    options: Options,
    /// Kept between solves, because allocation is a noticeable part of a small board's search.
    small_search: BreadthFirst<SlotProblem>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that counts slides, picks its own algorithm, and has no limits.
    pub fn new() -> Self {
        Self::with(Options::default()).jobs(1)
    }

    pub(crate) fn with(options: Options) -> Self {
        Self { options, small_search: BreadthFirst::new() }
    }

    /// Sets how to search.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
        self
    }

    /// Sets what a shortest solution has fewest of.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.options.metric = metric;
        self
    }

    /// Sets the limits of each solve.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.options.limits = limits;
        self
    }

    /// Lets [`Algorithm::Auto`] use up to this many threads on a hard puzzle, the caller's
    /// included. The default is 1, and 0 means the same.
    ///
    /// On one thread every run gives the same moves. On more, the count is the same but the moves
    /// may differ. A solve with a limit on nodes always uses one.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.options.jobs = Some(jobs);
        self
    }

    /// Finds a shortest solution, proves that there is none, or stops at a limit with the bound
    /// that it proved. Steps of one car in a row come as one [`Move`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Report<Vec<Move>, u32> {
        self.solve_observed(puzzle, &mut |_| {})
    }

    pub(crate) fn answer(&mut self, puzzle: Puzzle, observer: Observer<'_>) -> Answer {
        let report = self.solve_observed(&puzzle, observer);
        Answer::new(puzzle, self.options.metric, report)
    }

    fn solve_observed(&mut self, puzzle: &Puzzle, observer: Observer<'_>) -> Found {
        if !puzzle.has_fuel_limits() {
            return self.solve_without_fuel(puzzle, observer);
        }
        let Options { metric, limits, .. } = self.options.clone();
        // The best solution of a puzzle without its fuel limits may be none of this one.
        let mut observer = |it: &Progress| observer(&Progress { best: None, moves: None, ..*it });
        fuel::solve(puzzle, metric, &limits, |it| self.solve_without_fuel(it, &mut observer))
    }

    fn solve_without_fuel(&mut self, puzzle: &Puzzle, observer: Observer<'_>) -> Found {
        let Options { algorithm, metric, limits, .. } = self.options.clone();
        let clock = Clock::start(&limits);
        let mut report = self.run(puzzle, metric, &limits, observer);
        match &mut report.outcome {
            // Slides take less memory, and a solution in slides is one in steps too.
            Outcome::Stopped(Stopped { reason: StopReason::Memory, best: best @ None, .. })
                if metric == Metric::Steps && algorithm == Algorithm::Auto =>
            {
                let left = clock.left(report.stats);
                *best = self.run(puzzle, Metric::Slides, &left, &mut |_| {}).solution();
            }
            _ => {}
        }
        report
    }

    fn run(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        limits: &Limits,
        observer: Observer<'_>,
    ) -> Found {
        let board = Board::new(puzzle, metric);
        let shared = Shared::new(puzzle, &board, limits);
        let Self { options, small_search } = self;
        let strategy = Strategy { shared: &shared, options, small_search, observer };
        let stats = match board.words() {
            _ if board.is_outlet_unreachable() => {
                return Report::new(Outcome::Unsolvable, Stats::default());
            }
            1 => strategy.run::<1>(),
            2 => strategy.run::<2>(),
            3 => strategy.run::<3>(),
            4..=8 => strategy.run::<8>(),
            _ => strategy.run::<MAX_WORDS>(),
        };
        Report::new(shared.outcome(), stats)
    }
}

/// Converts slides to the puzzle's own moves, and joins consecutive steps of one car.
fn moves(puzzle: &Puzzle, board: &Board, slides: &[Slide]) -> Vec<Move> {
    let to_move = |slide: &Slide| {
        let car = usize::from(board.pieces[usize::from(slide.piece)].car);
        let direction = Direction::along(puzzle.cars()[car].axis(), slide.by.is_positive());
        Move::new(car, direction, slide.by.get().unsigned_abs().into())
    };
    joined(&Vec::from_iter(slides.iter().map(to_move)))
}

/// Steps of one car in a row become one move.
fn joined(moves: &[Move]) -> Vec<Move> {
    let runs = moves.chunk_by(|a, b| a.car() == b.car() && a.direction() == b.direction());
    let distance = |run: &[Move]| run.iter().map(|mv| mv.distance()).sum();
    runs.map(|run| Move::new(run[0].car(), run[0].direction(), distance(run))).collect()
}

/// The report of a search that stopped with nothing to show.
fn stopped_empty(reason: StopReason) -> Found {
    Report::new(Outcome::Stopped(Stopped::new(reason, 0, None)), Stats::default())
}
