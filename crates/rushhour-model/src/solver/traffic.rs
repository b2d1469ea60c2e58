//! Rush Hour as a [`Problem`].

use std::num::NonZeroI8;

use search::Problem;

use super::board::{Board, Key, Piece};
use super::occupancy::{Occupancy, reach};
use crate::Metric;

/// A piece moved some cells: right or down if `by` is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slide {
    pub(super) piece: u8,
    pub(super) by: NonZeroI8,
}

/// Moves come ordered by car and then by destination, as the course asks.
#[derive(Clone)]
pub(super) struct Traffic<O: Occupancy, const W: usize> {
    pub(super) board: Board,
    stamps: Vec<O::Stamp>,
}

impl<O: Occupancy, const W: usize> Traffic<O, W> {
    pub(super) fn new(board: Board) -> Self {
        let stamps = board.pieces.iter().map(O::stamp).collect();
        Self { stamps, board }
    }

    #[inline]
    pub(super) fn occupancy(&self, key: &Key<W>) -> O {
        let mut taken = O::EMPTY;
        for (piece, stamp) in self.board.pieces.iter().zip(&self.stamps) {
            taken.place(piece, stamp, piece.position(key));
        }
        taken
    }

    /// Emits the moves to the positions that `choose` keeps. It is given each piece's index, its
    /// position, and a bit for each position that it can reach.
    #[inline]
    pub(super) fn emit_chosen(
        &self,
        key: &Key<W>,
        taken: &O,
        last: Option<&Slide>,
        mut choose: impl FnMut(usize, &Piece, usize, u32) -> u32,
        mut emit: impl FnMut(Slide, Key<W>, u32),
    ) {
        let (last_piece, last_by) =
            last.map_or((usize::MAX, 0), |last| (last.piece.into(), last.by.get()));
        // One move, and what the same piece may do next: two slides in a row would be one slide,
        // but a second step is ruled out only if it undoes the first.
        let (near, again): (u64, u64) = match self.board.metric {
            Metric::Slides => (!(1 << 32), 0),
            Metric::Steps => (0b101 << 31, 1 << (32 + last_by.signum())),
        };
        // Most pieces cannot move. Listing the others first, with no branch, is much faster than
        // asking of each whether it can.
        for (block, pieces) in self.board.pieces.chunks(16).enumerate() {
            let (mut movers, mut count) = ([(0, 0, 0); 16], 0);
            for (offset, piece) in pieces.iter().enumerate() {
                let (index, from) = (block * 16 + offset, piece.position(key));
                let allowed =
                    (if index == last_piece { again } else { near } >> (32 - from)) as u32;
                let free = reach(piece, from, taken.lane(piece.lane));
                let targets = choose(index, piece, from, free) & allowed;
                movers[count % 16] = (targets, index as u8, from as i8);
                count += usize::from(targets != 0);
            }
            for &(mut targets, index, from) in &movers[..count] {
                let piece = &self.board.pieces[usize::from(index)];
                while let Some(by) =
                    NonZeroI8::new(targets.trailing_zeros() as i8 - from).filter(|_| targets != 0)
                {
                    emit(Slide { piece: index, by }, piece.moved(*key, by.get()), 1);
                    targets &= targets - 1;
                }
            }
        }
    }
}

impl<O: Occupancy, const W: usize> Problem for Traffic<O, W> {
    type State = Key<W>;
    type Action = Slide;
    type Cost = u32;

    fn successors(&self, key: &Key<W>, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.emit_chosen(key, &self.occupancy(key), None, |_, _, _, free| free, emit);
    }

    #[inline]
    fn successors_after(&self, key: &Key<W>, last: &Slide, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.emit_chosen(key, &self.occupancy(key), Some(last), |_, _, _, free| free, emit);
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.board.is_solved(key)
    }
}

/// The same problem for breadth-first search alone, which needs only the first shortest path to
/// each state. Such a path never moves an earlier car next if it could have gone first.
pub(super) struct InOrder<O: Occupancy, const W: usize>(pub(super) Traffic<O, W>);

impl<O: Occupancy, const W: usize> Problem for InOrder<O, W> {
    type State = Key<W>;
    type Action = Slide;
    type Cost = u32;

    fn successors(&self, key: &Key<W>, emit: impl FnMut(Slide, Key<W>, u32)) {
        self.0.successors(key, emit);
    }

    #[inline]
    fn successors_after(&self, key: &Key<W>, last: &Slide, emit: impl FnMut(Slide, Key<W>, u32)) {
        let taken = self.0.occupancy(key);
        let (mover, by) = (&self.0.board.pieces[usize::from(last.piece)], last.by.get());
        let (now, distance) = (mover.position(key), usize::from(by.unsigned_abs()));
        let mut with_trail = taken.clone();
        let trail = if by > 0 { now - distance } else { now + usize::from(mover.length) };
        with_trail.fill(mover, trail, distance);
        let choose = |index, piece: &Piece, from, free: u32| {
            let independent = reach(piece, from, with_trail.lane(piece.lane));
            free & !if index < usize::from(last.piece) { independent } else { 0 }
        };
        self.0.emit_chosen(key, &taken, Some(last), choose, emit);
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.0.is_goal(key)
    }
}
