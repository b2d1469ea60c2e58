//! Shortest solutions, found through `search`.

mod board;
mod campaign;
mod heuristics;
mod layout;
mod occupancy;
mod relaxation;
mod squeeze;
mod stubborn;
#[cfg(test)]
mod tests;
mod traffic;

use std::fmt;

use search::{AStar, BreadthFirst, Limits, Report};

use self::board::Board;
use self::campaign::{Campaign, Ending};
use self::heuristics::Blocking;
use self::occupancy::{Large, Occupancy, Small};
use self::traffic::{InOrder, Slide, Traffic};
use crate::{Direction, Metric, Move, Puzzle};

/// Boards up to this size have so few states that a heuristic costs more than it saves.
const PLAIN_SIZE: usize = 6;
/// Unless they are full of one-cell cars, which shows by this many nodes.
const PLAIN_NODES: u64 = 200_000;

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
    small_search: BreadthFirst<InOrder<Small, 1>>,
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

    /// Like [`solve`](Self::solve), and calls `observer` every thousand nodes or so.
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
        let job = Job { board: &board, algorithm: self.algorithm, campaign: &mut campaign };
        let ending = match board.words() {
            _ if board.is_sealed() => Ending::Settled,
            1 if board.size <= Small::MAX_SIZE => job.run(&mut self.small_search),
            words => {
                self.small_search = BreadthFirst::new();
                match words {
                    ..=2 => job.run::<Large, 2>(&mut BreadthFirst::new()),
                    3 => job.run::<Large, 3>(&mut BreadthFirst::new()),
                    4..=8 => job.run::<Large, 8>(&mut BreadthFirst::new()),
                    // Twelve positions fit in a word, whatever the board.
                    _ => job
                        .run::<Large, { Puzzle::MAX_CARS.div_ceil(12) }>(&mut BreadthFirst::new()),
                }
            }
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
struct Job<'a, 'b> {
    board: &'a Board,
    algorithm: Algorithm,
    campaign: &'a mut Campaign<'b>,
}

impl Job<'_, '_> {
    fn run<O: Occupancy, const W: usize>(self, plain: &mut BreadthFirst<InOrder<O, W>>) -> Ending {
        let Self { board, algorithm, campaign } = self;
        let in_order = InOrder(Traffic::new(board.clone()));
        let plain_nodes = match algorithm {
            Algorithm::BreadthFirst => Some(u64::MAX),
            Algorithm::Auto if board.size <= PLAIN_SIZE => Some(PLAIN_NODES),
            _ => None,
        };
        if let Some(nodes) = plain_nodes {
            plain.start([board.start()]);
            let ending = campaign.run::<InOrder<O, W>, _>(nodes, |limits| {
                *plain.limits_mut() = limits;
                plain.resume(&in_order)
            });
            if ending != Ending::Unsettled {
                return ending;
            }
        }
        // Its buffers would lie outside the memory limit of the next search.
        *plain = BreadthFirst::new();
        if algorithm != Algorithm::Blocking {
            return squeeze::solve(&in_order.0, squeeze::FIRST_TRY, campaign);
        }
        let mut search = AStar::new(Blocking);
        search.start([board.start()]);
        campaign.run::<Traffic<O, W>, _>(u64::MAX, |limits| {
            *search.limits_mut() = limits;
            search.resume(&in_order.0)
        })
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
