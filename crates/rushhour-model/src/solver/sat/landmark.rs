//! Disjunctive landmarks from deadlocks, as in the complete method of Bonet and Helmert (2010), but
//! for the puzzle itself and not its delete relaxation.
//!
//! A *fence* keeps a piece from going as far as some position. If [`Pdr`] proves that the puzzle has no
//! solution within some fences, then every solution crosses one of them, and they are a *landmark*.
//! That proof counts no moves, so it is short where one by [`Optimal`](super::Optimal) alone would have
//! to rule out every way of shuffling to and fro.
//!
//! Invariant: a landmark is given only after [`Check`] has confirmed its proof.

use super::formula::Formula;
use super::invariant::{Bound, Check};
use super::pdr::{Pdr, Refutation};
use super::position::positions;
use crate::solver::engine::{Engine, MILLISECOND, Spent, Work};
use crate::solver::shared::Shared;

/// The work for a first proof, and for each try at moving one of its fences further out. Most tries
/// that succeed are quick, and most that fail would never end.
const FIRST_BUDGET: Work = 200 * MILLISECOND;
const WIDENING_BUDGET: Work = MILLISECOND;

pub(super) struct Landmarks<'a> {
    shared: &'a Shared<'a>,
    /// The limit for a check.
    memory: Option<usize>,
    pdr: Pdr<'a>,
    checking: Spent,
}

impl<'a> Landmarks<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        let pdr = Pdr::new(shared, memory);
        Self { shared, memory: memory.map(|memory| memory / 2), pdr, checking: Spent::default() }
    }

    pub(super) fn spent(&self) -> Spent {
        self.pdr.spent().then(self.checking)
    }

    /// A landmark of few fences, if it finds one. It moves each of these out for as long as there is still
    /// a proof.
    pub(super) fn beyond(&mut self, fences: &[Bound]) -> Option<Vec<Bound>> {
        let mut best = self.pdr.refute(fences, FIRST_BUDGET)?;
        let mut needed = Vec::new();
        while let Some(&fence) = best.fences.iter().find(|fence| !needed.contains(*fence)) {
            let further = Bound { at: fence.at + if fence.is_lower { 1 } else { -1 }, ..fence };
            let has_room = positions(&self.shared.board.pieces[fence.piece]).contains(&further.at);
            let others = best.fences.iter().copied().filter(|&other| other != fence);
            let wider = Vec::from_iter(others.chain(has_room.then_some(further)));
            match self.pdr.refute(&wider, WIDENING_BUDGET) {
                Some(better) => best = better,
                None => needed.push(fence),
            }
        }
        self.is_confirmed(&best).then_some(best.fences)
    }

    fn is_confirmed(&mut self, Refutation { fences, lemmas }: &Refutation) -> bool {
        let mut board = self.shared.board.clone();
        for fence in fences {
            let piece = &mut board.pieces[fence.piece];
            match fence.is_lower {
                true => piece.last = fence.at as u8 - 1,
                false => piece.first = fence.at as u8 + 1,
            }
        }
        let mut check = Check::new(&board, Formula::new(self.shared, self.memory), lemmas.clone());
        let mut verdict = None;
        while verdict.is_none() && !check.formula.is_full() && !self.shared.is_over() {
            verdict = check.step();
        }
        debug_assert_ne!(verdict, Some(false), "a false landmark for {board:?}");
        self.checking = self.checking.then(check.formula.spent());
        verdict == Some(true)
    }
}
