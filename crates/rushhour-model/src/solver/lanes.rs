//! Rush Hour as a search [`Problem`] for a board of any size, with moves generated from the
//! [bitboard](Occupancy) of each lane.
//!
//! Invariant: moves come ordered by car and then by destination, which fixes the solution that
//! breadth-first search returns.
//!
//! Given the last move, it prunes moves that no shortest path needs: a second slide of the same
//! car, or a step that undoes the last. [`InOrder`] also prunes one order of two moves that
//! commute.

use std::num::NonZeroI8;

use search::Problem;

use super::board::{Board, Key};
use super::occupancy::Occupancy;
use crate::Metric;

/// A piece moved some cells: right or down if `by` is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slide {
    pub(super) piece: u8,
    pub(super) by: NonZeroI8,
}

/// The problem on one board, with states of `W` words.
#[derive(Clone, Copy)]
pub(super) struct LaneProblem<'a, const W: usize> {
    pub(super) board: &'a Board,
}

impl<const W: usize> LaneProblem<'_, W> {
    /// Emits the moves of one piece to those of the `wanted` positions that it can reach.
    #[inline]
    pub(super) fn emit_moves(
        self,
        key: &Key<W>,
        taken: &Occupancy,
        (index, wanted): (usize, u32),
        last: Option<&Slide>,
        emit: &mut impl FnMut(Slide, Key<W>, u32),
    ) {
        let piece = &self.board.pieces[index];
        let from = piece.position(key);
        // Two slides of a piece in a row would be one slide, but a second step is pointless only
        // if it undoes the first. Bit 32 stands for staying put.
        let useful: u64 =
            match (self.board.metric, last.filter(|last| usize::from(last.piece) == index)) {
                (Metric::Slides, None) => !(1 << 32),
                (Metric::Slides, Some(_)) => 0,
                (Metric::Steps, None) => 0b101 << 31,
                (Metric::Steps, Some(last)) => 1 << (32 + last.by.get()),
            };
        let mut targets = taken.reach(piece, from) & wanted & (useful >> (32 - from)) as u32;
        while targets != 0 {
            if let Some(by) = NonZeroI8::new(targets.trailing_zeros() as i8 - from as i8) {
                emit(Slide { piece: index as u8, by }, piece.moved(*key, by.get()), 1);
            }
            targets &= targets - 1;
        }
    }

    #[inline]
    fn emit_all(
        self,
        key: &Key<W>,
        last: Option<&Slide>,
        mut emit: impl FnMut(Slide, Key<W>, u32),
    ) {
        let taken = Occupancy::new(self.board, key);
        for index in 0..self.board.pieces.len() {
            self.emit_moves(key, &taken, (index, u32::MAX), last, &mut emit);
        }
    }
}

impl<const W: usize> Problem for LaneProblem<'_, W> {
    type State = Key<W>;
    type Action = Slide;
    type Cost = u32;

    fn successors(&self, key: &Key<W>, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.emit_all(key, None, emit);
    }

    fn successors_after(&self, key: &Key<W>, last: &Slide, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.emit_all(key, Some(last), emit);
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.board.is_solved(key)
    }
}

/// The same problem for breadth-first search alone, which needs only the first shortest path to
/// each state. Such a path never moves an earlier car next if it could have gone first.
pub(super) struct InOrder<'a, const W: usize>(pub(super) LaneProblem<'a, W>);

impl<const W: usize> Problem for InOrder<'_, W> {
    type State = Key<W>;
    type Action = Slide;
    type Cost = u32;

    fn successors(&self, key: &Key<W>, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.0.successors(key, emit);
    }

    fn successors_after(
        &self,
        key: &Key<W>,
        last: &Slide,
        mut emit: impl FnMut(Slide, Key<W>, u32),
    ) {
        let board = self.0.board;
        let taken = Occupancy::new(board, key);
        let mover = &board.pieces[usize::from(last.piece)];
        let by = last.by.get();
        let now = mover.position(key);
        let distance = usize::from(by.unsigned_abs());
        let mut with_trail = taken.clone();
        let trail = if by > 0 { now - distance } else { now + usize::from(mover.length) };
        with_trail.fill(mover, trail, distance);
        for (index, piece) in board.pieces.iter().enumerate() {
            let is_earlier = index < usize::from(last.piece);
            let could_go_first =
                if is_earlier { with_trail.reach(piece, piece.position(key)) } else { 0 };
            self.0.emit_moves(key, &taken, (index, !could_go_first), Some(last), &mut emit);
        }
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.0.is_goal(key)
    }
}
