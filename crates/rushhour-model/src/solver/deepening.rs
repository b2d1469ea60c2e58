//! A* with the advanced heuristic, and then with iterative deepening on f = g + h.
//!
//! Plain A* comes first. It never starts over, so it is the best way through a space that has no
//! solution. But it stores many nodes that it never expands. So once another engine has found a
//! solution, or memory is full, it gives way to *proofs*. A proof is A* that drops every node whose
//! f reaches a cut-off. It finds a shortest solution, or raises the lower bound to the cut-off.
//!
//! Invariant: every search is optimal, so its lower bounds hold for the puzzle.
//!
//! Unlike in IDA* (Korf, 1985), each proof is best-first and detects duplicates, and the cut-off
//! rises by a stride that adapts to how fast the proofs grow.

use search::AStar;

use super::Progress;
use super::best_first::BestFirst;
use super::engine::{Engine, Spent, Step, Work};
use super::heuristics::Advanced;
use super::slices::Slices;

pub(super) struct Deepening<'a, const W: usize> {
    search: BestFirst<'a, W, Advanced<W>>,
    /// `None` during plain A*.
    cutoff: Option<u32>,
    stride: u32,
    last_proof: Work,
}

impl<'a, const W: usize> Deepening<'a, W> {
    pub(super) fn new(slices: Slices<'a>) -> Self {
        let board = slices.shared.board;
        let search = BestFirst::new(slices, board, AStar::new(Advanced::new(board)));
        Self { search, cutoff: None, stride: 1, last_proof: 0 }
    }

    /// Each proof repeats the work of the last, which is cheap only if the work at least doubles.
    /// The stride grows when it does not, and shrinks when it does.
    fn adapt_stride(&mut self) {
        let work = self.search.slices.spent.work;
        let is_slow = work < 2 * std::mem::replace(&mut self.last_proof, work);
        self.stride = if is_slow { self.stride.saturating_mul(2) } else { self.stride.div_ceil(2) };
    }
}

impl<const W: usize> Engine for Deepening<'_, W> {
    fn step(&mut self) -> Step {
        let shared = self.search.slices.shared;
        let slice = self.search.slice();
        let step = slice.publish(shared);
        let Progress { lower_bound, best, .. } = shared.progress();
        let lower_bound = lower_bound.max(step.lower_bound);
        let is_spent = match self.cutoff {
            None => best.is_some() || slice.has_ended(),
            // A proof needs the least memory of all optimal searches.
            Some(_) if slice.is_out_of_memory => return step,
            Some(cutoff) => lower_bound >= cutoff,
        };
        if is_spent {
            if slice.is_finished {
                self.adapt_stride();
            }
            let cutoff = lower_bound.saturating_add(self.stride).min(best.unwrap_or(u32::MAX));
            self.search
                .replace(shared.board, AStar::new(Advanced::new(shared.board)).cutoff(cutoff));
            self.cutoff = Some(cutoff);
        }
        Step { retires: false, ..step }
    }

    fn spent(&self) -> Spent {
        self.search.spent()
    }
}
