//! What all engines of one solve share: the puzzle, the caller's limits, the best solution and the
//! lower bound.
//!
//! Invariant: no solution is shorter than the lower bound, and the best solution has been replayed
//! under the plain rules. So it is optimal once its length equals the bound.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use search::budget::Instant;
use search::{Limits, Outcome, StopReason, Stopped};

use super::board::Board;
use super::lanes::Slide;
use super::{Progress, moves};
use crate::{Move, Puzzle};

/// The lower bound of a puzzle that has no solution.
pub(super) const UNSOLVABLE: u32 = u32::MAX;

#[derive(Default)]
struct Findings {
    lower_bound: u32,
    best: Option<Arc<[Move]>>,
    /// The cost of `best`.
    upper_bound: Option<u32>,
}

pub(super) struct Shared<'a> {
    puzzle: &'a Puzzle,
    pub(super) board: &'a Board,
    pub(super) limits: &'a Limits,
    deadline: Option<Instant>,
    findings: Mutex<Findings>,
    expanded: AtomicU64,
    is_settled: AtomicBool,
    has_panicked: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, board: &'a Board, limits: &'a Limits) -> Self {
        let deadline = limits.max_time().and_then(|time| Instant::now().checked_add(time));
        let (findings, expanded, is_settled, has_panicked) = Default::default();
        Self { puzzle, board, limits, deadline, findings, expanded, is_settled, has_panicked }
    }

    /// Keeps a solution if it is the shortest so far and can be replayed.
    pub(super) fn offer(&self, slides: &[Slide]) {
        let moves = moves(self.puzzle, self.board, slides);
        let cost = self.board.metric.cost(&moves);
        if self.progress().best.is_some_and(|best| best <= cost) {
            return;
        }
        let mut state = self.puzzle.clone();
        let is_valid = moves.iter().all(|&mv| state.apply(mv).is_ok()) && state.is_solved();
        debug_assert!(is_valid, "{moves:?} does not solve {:?}", self.puzzle);
        self.update(|findings| {
            if is_valid && findings.upper_bound.is_none_or(|best| cost < best) {
                findings.best = Some(moves.into());
                findings.upper_bound = Some(cost);
            }
        });
    }

    /// Records that no solution is shorter than `bound`, and says whether that is news.
    pub(super) fn raise(&self, bound: u32) -> bool {
        self.update(|findings| {
            let is_higher = bound > findings.lower_bound;
            findings.lower_bound = findings.lower_bound.max(bound);
            is_higher
        })
    }

    fn update<T>(&self, change: impl FnOnce(&mut Findings) -> T) -> T {
        let findings = &mut *lock(&self.findings);
        let result = change(findings);
        let upper_bound = findings.upper_bound.unwrap_or(UNSOLVABLE);
        debug_assert!(findings.lower_bound <= upper_bound, "a false bound for {:?}", self.puzzle);
        self.is_settled.store(findings.lower_bound >= upper_bound, Relaxed);
        result
    }

    /// Whether the best solution is proven shortest, or the puzzle is proven unsolvable.
    pub(super) fn is_settled(&self) -> bool {
        self.is_settled.load(Relaxed)
    }

    pub(super) fn progress(&self) -> Progress {
        let Findings { lower_bound, upper_bound, ref best } = *lock(&self.findings);
        Progress {
            expanded: self.expanded.load(Relaxed),
            lower_bound,
            best: upper_bound,
            moves: best.clone(),
        }
    }

    pub(super) fn count_expanded(&self, nodes: u64) {
        self.expanded.fetch_add(nodes, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits.max_nodes().unwrap_or(u64::MAX).saturating_sub(self.expanded.load(Relaxed))
    }

    /// The limit that ends the whole solve, if one has been reached. Memory is not among them,
    /// because each engine has a part of its own.
    fn limit_reached(&self) -> Option<StopReason> {
        if self.limits.is_cancelled() {
            Some(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Some(StopReason::Time)
        } else {
            (self.nodes_left() == 0).then_some(StopReason::Nodes)
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_settled() || self.has_panicked.load(Relaxed) || self.limit_reached().is_some()
    }

    /// A guard that ends the solve if its thread panics, as an observer may, so that the other
    /// threads can be joined.
    pub(super) fn end_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a AtomicBool);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.fetch_or(std::thread::panicking(), Relaxed);
            }
        }
        Guard(&self.has_panicked)
    }

    /// What is left of the caller's limits, for a search that is to pause after `nodes`.
    pub(super) fn slice_limits(&self, nodes: u64, memory: Option<usize>) -> Limits {
        let limits = self.limits.clone().nodes(nodes.min(self.nodes_left()));
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        limits.time(time).memory(memory)
    }

    /// The answer. If the engines retired with none, and within the other limits, they ran out of
    /// memory.
    pub(super) fn outcome(&self) -> Outcome<Vec<Move>, u32> {
        let Findings { lower_bound, best, .. } = std::mem::take(&mut *lock(&self.findings));
        let best = best.map(|moves| moves.to_vec());
        if self.is_settled() {
            best.map_or(Outcome::Unsolvable, Outcome::Solved)
        } else {
            let reason = self.limit_reached().unwrap_or(StopReason::Memory);
            Outcome::Stopped(Stopped::new(reason, lower_bound, best))
        }
    }
}

/// A panic on one thread reaches the caller when that thread is joined, so the others go on.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
