//! Breadth-first search as an [`Engine`]. Nothing is faster when few states can be reached, however
//! long the solution is, and whether or not there is one.
//!
//! Invariant: every depth below its lower bound has been searched in full.

use std::borrow::BorrowMut;

use search::{BreadthFirst, Problem, Stats};

use super::engine::{Engine, MILLISECOND, Spent, Step, Work};
use super::lanes::Slide;
use super::shared::Shared;
use super::slices::Slices;

/// Listing a state's moves takes this much for each piece, and storing a successor this much.
const PIECE_WORK: Work = 10;
const SUCCESSOR_WORK: Work = 40;

/// A space is not small if searching it takes more than this.
const PATIENCE: Work = 2000 * MILLISECOND;
/// Nor is it if the states still multiply by `STEEP_GROWTH` from one depth to the next when there
/// are `MANY_STATES`. Growth slows gradually, so tens of millions would follow.
const STEEP_GROWTH: u64 = 3;
const MANY_STATES: u64 = 200_000;

/// `S` owns the search, or borrows one whose buffers are kept from solve to solve.
pub(super) struct Exhaustive<'a, P, S> {
    slices: Slices<'a>,
    problem: P,
    search: S,
    gives_way: bool,
    /// The lower bound, and the states that were stored when it was reached.
    depth: (u32, u64),
}

impl<'a, P: Problem, S: BorrowMut<BreadthFirst<P>>> Exhaustive<'a, P, S> {
    pub(super) fn new(slices: Slices<'a>, problem: P, start: P::State, mut search: S) -> Self {
        search.borrow_mut().start([start]);
        Self { slices, problem, search, gives_way: false, depth: (0, 0) }
    }

    /// Whether to retire once the space is not small and another engine has a better bound.
    pub(super) fn gives_way(self, gives_way: bool) -> Self {
        Self { gives_way, ..self }
    }

    fn is_outdone(&mut self, shared: &Shared<'_>, lower_bound: u32) -> bool {
        let Spent { work, stats: Stats { stored, .. } } = self.slices.spent;
        // On a loose board one depth alone can fill the memory, so this cannot wait for its end.
        let grows_steeply = stored > MANY_STATES.max(STEEP_GROWTH * self.depth.1);
        if lower_bound > self.depth.0 {
            self.depth = (lower_bound, stored);
        }
        (grows_steeply || work > PATIENCE) && lower_bound + 1 < shared.progress().lower_bound
    }
}

impl<P: Problem<Action = Slide> + Send, S: BorrowMut<BreadthFirst<P>> + Send> Engine
    for Exhaustive<'_, P, S>
{
    fn step(&mut self) -> Step {
        let shared = self.slices.shared;
        let search = self.search.borrow_mut();
        *search.limits_mut() = self.slices.limits();
        let listing = shared.board.pieces.len() as u64 * PIECE_WORK;
        let work = |stats: Stats| stats.expanded * listing + stats.generated * SUCCESSOR_WORK;
        let slice = self.slices.record::<P, _>(search.resume(&self.problem), work);
        let mut step = slice.publish(shared);
        step.retires = step.retires || self.gives_way && self.is_outdone(shared, step.lower_bound);
        if step.retires && !slice.is_finished {
            // The other engines are counting on this memory.
            *self.search.borrow_mut() = BreadthFirst::new();
        }
        step
    }

    fn spent(&self) -> Spent {
        self.slices.spent
    }
}
