//! One *round* of a parallel plan, with the ∀-step semantics of planning as satisfiability (Kautz
//! and Selman, 1996). Any number of pieces slide at once, if the cells that they sweep are disjoint.
//!
//! Invariant: the slides of a round are legal in any order, and every legal slide is a round.

use super::formula::Formula;
use super::position::{Contact, Position};
use super::slide::OptionalSlide;
use crate::solver::board::Board;

/// A slide for each piece, from its position in `from`.
pub(super) fn round(
    formula: &mut Formula<'_>,
    board: &Board,
    contacts: &[Vec<(usize, Contact)>],
    from: impl IntoIterator<Item = Position>,
) -> Vec<OptionalSlide> {
    let slide = |(piece, from)| {
        let is_made = formula.variable();
        OptionalSlide::new(formula, piece, from, is_made)
    };
    let slides: Vec<_> = board.pieces.iter().zip(from).map(slide).collect();
    for ((piece, slide), contacts) in board.pieces.iter().zip(&slides).zip(contacts) {
        for &(other, contact) in contacts {
            for cell in contact.cells(piece) {
                let enters = slide.enters(cell);
                let other = &slides[other];
                let before = contact.clear(&other.from, cell);
                let after = contact.clear(&other.to, cell);
                formula.add([!enters, before[0], before[1]]);
                formula.add([!enters, !before[0], after[0]]);
                if before[0] != before[1] {
                    formula.add([!enters, !before[1], after[1]]);
                }
            }
        }
    }
    slides
}
