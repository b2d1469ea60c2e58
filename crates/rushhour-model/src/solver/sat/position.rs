//! What the encodings share: a piece's position as variables, and the cells that two pieces
//! compete for.
//!
//! A position is in the *order encoding*: it has a variable for each statement "at least here". A
//! piece covers a cell if two such bounds hold, and learnt clauses speak of whole intervals.

use std::ops::RangeInclusive;

use batsat::Lit;

use super::formula::Formula;
use crate::solver::board::{Board, Piece};

/// Where one piece stands at one time.
#[derive(Clone)]
pub(super) struct Position {
    /// The least position possible.
    first: i32,
    length: i32,
    /// "At least `first`", "at least `first + 1`" and so on. The first is true and the last false.
    bounds: Vec<Lit>,
}

impl Position {
    pub(super) fn start(formula: &Formula<'_>, piece: &Piece) -> Self {
        let bounds = vec![formula.constant(true), formula.constant(false)];
        Self { first: piece.start.into(), length: piece.length.into(), bounds }
    }

    /// Anywhere in the piece's range. The solver tries the start first.
    pub(super) fn unknown(formula: &mut Formula<'_>, piece: &Piece) -> Self {
        let mut bounds = vec![formula.constant(true)];
        for at in piece.first + 1..=piece.last {
            let bound = if at <= piece.start { !formula.variable() } else { formula.variable() };
            formula.add([!bound, bounds[bounds.len() - 1]]);
            bounds.push(bound);
        }
        bounds.push(formula.constant(false));
        Self { first: piece.first.into(), length: piece.length.into(), bounds }
    }

    pub(super) fn at_least(&self, position: i32) -> Lit {
        self.bounds[((position - self.first).max(0) as usize).min(self.bounds.len() - 1)]
    }

    pub(super) fn at_most(&self, position: i32) -> Lit {
        !self.at_least(position + 1)
    }

    /// Both hold if the piece is exactly here.
    pub(super) fn exactly(&self, position: i32) -> [Lit; 2] {
        [self.at_least(position), self.at_most(position)]
    }

    /// The whole piece is on the near side of a cell of its lane.
    pub(super) fn short_of(&self, cell: i32) -> Lit {
        self.at_most(cell - self.length)
    }

    /// The whole piece is on the far side of a cell of its lane.
    pub(super) fn beyond(&self, cell: i32) -> Lit {
        self.at_least(cell + 1)
    }

    /// The position in the formula's model.
    pub(super) fn value(&self, formula: &Formula<'_>) -> i32 {
        self.first + self.bounds.iter().filter(|&&bound| formula.is_true(bound)).count() as i32 - 1
    }
}

pub(super) fn positions(piece: &Piece) -> RangeInclusive<i32> {
    piece.first.into()..=piece.last.into()
}

/// The cells of its lane that a piece can ever cover.
pub(super) fn cells(piece: &Piece) -> RangeInclusive<i32> {
    piece.first.into()..=i32::from(piece.last + piece.length) - 1
}

/// How another piece can get in the way of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    /// The lanes cross, at this cell of the piece's own lane and that cell of the other's.
    Crossing { own: i32, other: i32 },
    /// It is the next piece in the same lane.
    Ahead,
    /// It is the previous piece in the same lane.
    Behind,
}

impl Contact {
    /// The same contact as the other piece sees it.
    pub(super) fn reverse(self) -> Self {
        match self {
            Self::Crossing { own, other } => Self::Crossing { own: other, other: own },
            Self::Ahead => Self::Behind,
            Self::Behind => Self::Ahead,
        }
    }

    /// The cells of a piece's lane where the other can obstruct it.
    pub(super) fn cells(self, piece: &Piece) -> RangeInclusive<i32> {
        match self {
            Self::Crossing { own, .. } => own..=own,
            Self::Ahead | Self::Behind => cells(piece),
        }
    }

    /// One of these holds if the other piece, at `position`, leaves one of those cells free.
    pub(super) fn clear(self, position: &Position, cell: i32) -> [Lit; 2] {
        match self {
            Self::Crossing { other, .. } => [position.short_of(other), position.beyond(other)],
            Self::Ahead => [position.beyond(cell); 2],
            Self::Behind => [position.short_of(cell); 2],
        }
    }
}

/// For each piece, the others that can get in its way.
pub(super) fn contacts(board: &Board) -> Vec<Vec<(usize, Contact)>> {
    let contact = |piece: &Piece, other: &Piece| {
        if piece.is_vertical() != other.is_vertical() {
            let own = other.across() as i32;
            let theirs = piece.across() as i32;
            let meet = cells(piece).contains(&own) && cells(other).contains(&theirs);
            return meet.then_some(Contact::Crossing { own, other: theirs });
        }
        let between = piece.start.min(other.start) + 1..piece.start.max(other.start);
        let separates = |third: &Piece| third.lane == piece.lane && between.contains(&third.start);
        let is_next = piece.lane == other.lane
            && piece.start != other.start
            && !board.pieces.iter().any(separates);
        is_next.then_some(if other.start > piece.start { Contact::Ahead } else { Contact::Behind })
    };
    let of_piece = |piece| {
        let others = board.pieces.iter().enumerate();
        others.filter_map(|(index, other)| Some((index, contact(piece, other)?))).collect()
    };
    board.pieces.iter().map(of_piece).collect()
}
