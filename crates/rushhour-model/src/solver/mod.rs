//! Shortest solutions, found through `search`.

mod board;
mod campaign;
mod culprits;
mod heuristics;
mod layout;
mod occupancy;
mod relaxation;
mod scout;
mod slots;
mod squeeze;
mod stubborn;
#[cfg(test)]
mod tests;
mod traffic;

use std::fmt;

use search::{AStar, BreadthFirst, Limits, Report};

use self::board::Board;
use self::campaign::{Campaign, Ending, Kind, Round};
use self::heuristics::Blocking;
use self::slots::SlotTraffic;
use self::traffic::{InOrder, Slide, Traffic};
use crate::{Direction, Metric, Move, Puzzle};

/// Boards up to this size have so few states that a heuristic costs more than it saves.
const PLAIN_SIZE: usize = 6;
/// Unless they are full of one-cell cars, which shows by this many successors.
const PLAIN_ROUND: Round = Round { kind: Kind::Exact, allowance: 1_000_000 };

/// How to search. Every choice gives a shortest solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever is fastest for the board.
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

/// How far a long search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The nodes expanded so far.
    pub expanded: u64,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The length of the best solution so far.
    pub best: Option<u32>,
}

/// Finds shortest solutions. It keeps its buffers, so use one for many puzzles.
///
/// A solve runs on the calling thread. For many puzzles, give each thread a `Solver`.
///
/// ```
/// use rushhour_model::{Car, Puzzle, Solver};
///
/// let puzzle = Puzzle::new(6, [Car::horizontal(2, 0, 2), Car::vertical(3, 3, 0)], 0)?;
/// let moves = Solver::new().solve(&puzzle).solution().unwrap();
/// assert_eq!(moves.len(), 2);
/// # Ok::<(), rushhour_model::InvalidPuzzle>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    metric: Metric,
    limits: Limits,
    /// Only on small boards is a search so short that allocating for it shows.
    small_search: BreadthFirst<SlotTraffic>,
}

impl Solver {
    /// A solver that counts slides, picks its own algorithm, and has no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how to search.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets what a shortest solution has fewest of.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the limits of each solve.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Finds a shortest solution, proves that there is none, or stops at a limit with the bound
    /// that it proved. Steps of one car in a row come as one [`Move`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Report<Vec<Move>, u32> {
        self.solve_observed(puzzle, |_| {})
    }

    /// Like [`solve`](Self::solve), and calls `observer` after every few thousand successors.
    pub fn solve_observed(
        &mut self,
        puzzle: &Puzzle,
        mut observer: impl FnMut(&Progress),
    ) -> Report<Vec<Move>, u32> {
        self.solve_dyn(puzzle, &mut observer)
    }

    /// Not generic, so that the searches are compiled once, in this crate.
    fn solve_dyn(
        &mut self,
        puzzle: &Puzzle,
        observer: &mut dyn FnMut(&Progress),
    ) -> Report<Vec<Move>, u32> {
        let board = Board::new(puzzle, self.metric);
        let mut campaign = Campaign::new(&self.limits, observer);
        let job =
            Job { board: &board, algorithm: self.algorithm, small_search: &mut self.small_search };
        let ending = match board.words() {
            _ if board.is_sealed() => Ending::Settled,
            1 => job.run::<1>(&mut campaign),
            2 => job.run::<2>(&mut campaign),
            3 => job.run::<3>(&mut campaign),
            4..=8 => job.run::<8>(&mut campaign),
            // Twelve positions fit in a word, whatever the board.
            _ => job.run::<{ Puzzle::MAX_CARS.div_ceil(12) }>(&mut campaign),
        };
        campaign.report(ending).map(|slides| moves(puzzle, &board, &slides), |bound| bound)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("algorithm", &self.algorithm).field("metric", &self.metric);
        fields.field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// A solve whose key width is still to be chosen.
struct Job<'a> {
    board: &'a Board,
    algorithm: Algorithm,
    small_search: &'a mut BreadthFirst<SlotTraffic>,
}

impl Job<'_> {
    fn run<const W: usize>(self, campaign: &mut Campaign<'_>) -> Ending {
        let Self { board, algorithm, small_search } = self;
        let plain_round = match algorithm {
            Algorithm::BreadthFirst => Some(Round::TO_THE_END),
            Algorithm::Auto if board.size <= PLAIN_SIZE => Some(PLAIN_ROUND),
            _ => None,
        };
        let plain = plain_round.and_then(|round| Some((round, SlotTraffic::new(board)?)));
        if let Some((round, small)) = plain {
            let ending = campaign.breadth_first(round, small_search, &small, board.start());
            if algorithm == Algorithm::BreadthFirst || !ending.leaves_hope() {
                return ending;
            }
        }
        // Its buffers would lie outside the memory limit of the next search.
        *small_search = BreadthFirst::new();
        let traffic = Traffic::<W> { board };
        match algorithm {
            Algorithm::BreadthFirst => campaign.breadth_first(
                Round::TO_THE_END,
                &mut BreadthFirst::new(),
                &InOrder(traffic),
                board.start(),
            ),
            Algorithm::Blocking => campaign.best_first(
                Round::TO_THE_END,
                AStar::new(Blocking),
                &traffic,
                board.start(),
            ),
            Algorithm::Advanced | Algorithm::Auto => {
                squeeze::solve::<W>(board, squeeze::FIRST_TRY, campaign)
            }
        }
    }
}

/// Slides as the puzzle's own moves, with each run of steps joined into one.
fn moves(puzzle: &Puzzle, board: &Board, slides: &[Slide]) -> Vec<Move> {
    let runs =
        slides.chunk_by(|a, b| a.piece == b.piece && a.by.is_positive() == b.by.is_positive());
    let join = |run: &[Slide]| {
        let car = usize::from(board.pieces[usize::from(run[0].piece)].car);
        let direction = Direction::along(puzzle.cars()[car].axis(), run[0].by.is_positive());
        Move::new(
            car,
            direction,
            run.iter().map(|slide| usize::from(slide.by.get().unsigned_abs())).sum(),
        )
    };
    runs.map(join).collect()
}
