//! One optional slide of one piece as variables: whether it is made, where it ends, and which cells
//! it enters.

use std::num::NonZeroI8;

use batsat::Lit;

use super::formula::Formula;
use super::position::{Position, cells, positions};
use crate::solver::board::Piece;
use crate::solver::lanes::Slide;

pub(super) struct OptionalSlide {
    pub(super) is_made: Lit,
    pub(super) is_forward: Lit,
    pub(super) from: Position,
    pub(super) to: Position,
    first_cell: i32,
    /// For each cell that the piece can cover, whether this slide moves onto or over it.
    entered: Vec<Lit>,
    never: Lit,
}

impl OptionalSlide {
    /// The piece's position changes exactly if `is_made` holds.
    pub(super) fn new(
        formula: &mut Formula<'_>,
        piece: &Piece,
        from: Position,
        is_made: Lit,
    ) -> Self {
        let to = Position::unknown(formula, piece);
        let is_forward = formula.variable();
        formula.add([is_made, !is_forward]);
        for at in positions(piece) {
            formula.add([is_forward, !from.at_most(at), to.at_most(at)]);
            formula.add([is_made, !from.at_least(at), to.at_least(at)]);
            formula.add([!is_forward, !from.at_least(at), to.at_least(at + 1)]);
            formula.add([!is_made, is_forward, !from.at_most(at), to.at_most(at - 1)]);
        }
        let never = formula.constant(false);
        let enters = |cell| {
            let was_short = from.short_of(cell);
            let was_beyond = from.beyond(cell);
            if was_short == never && was_beyond == never {
                return never;
            }
            let enters = formula.variable();
            formula.add([!was_short, to.short_of(cell), enters]);
            formula.add([!was_beyond, to.beyond(cell), enters]);
            formula.add([!enters, is_made]);
            formula.add([!enters, was_short, !is_forward]);
            formula.add([!enters, was_beyond, is_forward]);
            formula.add([!enters, was_short, was_beyond]);
            formula.add([!enters, !was_short, !to.short_of(cell)]);
            formula.add([!enters, !was_beyond, !to.beyond(cell)]);
            enters
        };
        let entered = cells(piece).map(enters).collect();
        Self { is_made, is_forward, from, to, first_cell: piece.first.into(), entered, never }
    }

    pub(super) fn enters(&self, cell: i32) -> Lit {
        let index = usize::try_from(cell - self.first_cell).ok();
        index.and_then(|index| self.entered.get(index).copied()).unwrap_or(self.never)
    }

    /// This slide of `piece` in the formula's model, if it is made.
    pub(super) fn value(&self, formula: &Formula<'_>, piece: usize) -> Option<Slide> {
        let by = NonZeroI8::new((self.to.value(formula) - self.from.value(formula)) as i8)?;
        Some(Slide { piece: piece as u8, by })
    }
}
