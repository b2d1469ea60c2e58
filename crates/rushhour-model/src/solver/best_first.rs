//! A* (Hart, Nilsson and Raphael, 1968) as an [`Engine`], and as the part of other engines that
//! runs one search after another.
//!
//! Invariant: it holds one search at a time, so each has the engine's whole memory.

use search::{AStar, Heuristic, Stats};

use super::board::Board;
use super::engine::{Engine, Spent, Step, Work};
use super::lanes::LaneProblem;
use super::slices::{Slice, Slices};

/// What it costs to set up a search, and to list and to store and estimate a state for each piece.
const SETUP_WORK: Work = 50_000;
const EXPANSION_WORK: Work = 30;
const SUCCESSOR_WORK: Work = 10;

/// A heuristic whose cost may vary too much from state to state to be told from the node counts.
pub(super) trait Effort {
    /// The work that it has done beyond a look at each piece.
    fn work(&self) -> Work;
}

pub(super) type Search<'a, const W: usize, H> = AStar<LaneProblem<'a, W>, H>;

pub(super) struct BestFirst<'a, const W: usize, H> {
    pub(super) slices: Slices<'a>,
    problem: LaneProblem<'a, W>,
    search: Search<'a, W, H>,
    /// What the searches before this one spent.
    earlier: Spent,
}

impl<'a, const W: usize, H: Heuristic<LaneProblem<'a, W>> + Effort> BestFirst<'a, W, H> {
    pub(super) fn new(slices: Slices<'a>, board: &'a Board, mut search: Search<'a, W, H>) -> Self {
        search.start([board.start()]);
        Self { slices, problem: LaneProblem { board }, search, earlier: Spent::default() }
    }

    /// Drops the search under way for another.
    pub(super) fn replace(&mut self, board: &'a Board, search: Search<'a, W, H>) {
        self.earlier = self.earlier.then(std::mem::take(&mut self.slices.spent));
        self.earlier.work += SETUP_WORK;
        self.problem = LaneProblem { board };
        self.search = search;
        self.search.start([board.start()]);
    }

    pub(super) fn slice(&mut self) -> Slice {
        *self.search.limits_mut() = self.slices.limits();
        let result = self.search.resume(&self.problem);
        let pieces = self.problem.board.pieces.len();
        let estimates = self.search.heuristic_mut();
        self.slices.record::<LaneProblem<'a, W>, _>(result, |stats: Stats| {
            let per_piece = stats.expanded * EXPANSION_WORK + stats.generated * SUCCESSOR_WORK;
            pieces as u64 * per_piece + estimates.work()
        })
    }
}

/// By itself it is for an optimal search of the whole puzzle.
impl<'a, const W: usize, H: Heuristic<LaneProblem<'a, W>> + Effort + Send> Engine
    for BestFirst<'a, W, H>
{
    fn step(&mut self) -> Step {
        self.slice().publish(self.slices.shared)
    }

    fn spent(&self) -> Spent {
        self.earlier.then(self.slices.spent)
    }
}
