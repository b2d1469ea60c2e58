//! The delete relaxation as clauses (see Rankooh and Rintanen, 2022): an event for the first time
//! that each piece reaches each position.
//!
//! Invariant: every real solution satisfies these clauses. A piece reaches a position only after
//! the one before it, and only after the piece that starts in its way has reached a position that
//! is out of its way.

use batsat::Lit;

use super::formula::Formula;
use super::position::{Contact, Position};
use super::precedence::Event;
use crate::solver::board::{Board, Piece};

/// The first time that a piece reaches a position other than its start.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) position: i32,
    is_forward: bool,
    /// The cell that the piece enters then.
    pub(super) cell: i32,
    pub(super) happens: Lit,
    pub(super) event: Event,
}

impl Visit {
    /// Whether the piece at `position` has come this far or further.
    pub(super) fn is_reached_at(&self, position: &Position) -> Lit {
        if self.is_forward {
            position.at_least(self.position)
        } else {
            position.at_most(self.position)
        }
    }
}

pub(super) struct FirstVisits(Vec<Vec<Visit>>);

impl FirstVisits {
    pub(super) fn new(
        formula: &mut Formula<'_>,
        board: &Board,
        contacts: &[Vec<(usize, Contact)>],
    ) -> Self {
        let visits = Self(board.pieces.iter().map(|piece| visits(formula, piece)).collect());
        for (index, piece) in board.pieces.iter().enumerate() {
            for visit in visits.of(index) {
                for &(other, contact) in &contacts[index] {
                    if contact.cells(piece).contains(&visit.cell) {
                        let entry = (visit.happens, visit.event, visit.cell);
                        visits.require_vacated(formula, board, entry, (other, contact));
                    }
                }
            }
        }
        let is_goal = |visit: &&Visit| visit.position == board.goal as i32;
        if let Some(goal) = visits.of(board.target).iter().find(is_goal) {
            formula.add([goal.happens]);
        }
        visits
    }

    pub(super) fn of(&self, piece: usize) -> &[Visit] {
        &self.0[piece]
    }

    /// Whether a piece ever reaches a position other than its start.
    pub(super) fn reaches(&self, piece: usize, position: i32) -> Option<Lit> {
        self.of(piece).iter().find(|visit| visit.position == position).map(|visit| visit.happens)
    }

    /// If another piece starts in the way of a cell, it must get clear before an entry.
    pub(super) fn require_vacated(
        &self,
        formula: &mut Formula<'_>,
        board: &Board,
        (enters, event, cell): (Lit, Event, i32),
        (other, contact): (usize, Contact),
    ) {
        let piece = &board.pieces[other];
        if contact.clear(&Position::start(formula, piece), cell).contains(&formula.constant(true)) {
            return;
        }
        let length = i32::from(piece.length);
        let clear = match contact {
            Contact::Crossing { other, .. } => [other - length, other + 1],
            Contact::Ahead => [cell + 1; 2],
            Contact::Behind => [cell - length; 2],
        };
        let mut clause = vec![!enters];
        for visit in self.of(other).iter().filter(|visit| clear.contains(&visit.position)) {
            let is_earlier = formula.precedes(visit.event, event);
            formula.add([!is_earlier, visit.happens]);
            clause.push(is_earlier);
        }
        formula.add(clause);
    }
}

fn visits(formula: &mut Formula<'_>, piece: &Piece) -> Vec<Visit> {
    let mut visits = Vec::new();
    let start = i32::from(piece.start);
    for (step, room) in [(1, piece.last - piece.start), (-1, piece.start - piece.first)] {
        let mut previous: Option<Visit> = None;
        for position in (1..=i32::from(room)).map(|distance| start + step * distance) {
            let visit = Visit {
                position,
                is_forward: step > 0,
                cell: if step > 0 { position + i32::from(piece.length) - 1 } else { position },
                happens: formula.variable(),
                event: formula.event(previous.map(|previous| previous.event)),
            };
            previous.iter().for_each(|previous| formula.add([!visit.happens, previous.happens]));
            visits.push(visit);
            previous = Some(visit);
        }
    }
    visits
}
