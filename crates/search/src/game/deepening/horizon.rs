//! How far a pass looks along each line.
//!
//! In an exact search every line ends at the same depth, or a little past it by noisy moves. Otherwise
//! two kinds of line are cut short: those that begin with a late move, unless it then proves good (late
//! move reductions), and those whose estimate is far outside a null window (a kind of futility pruning).

use super::Options;
use crate::game::window::Window;
use crate::game::{Game, Score};

/// Lines are shortened by this many moves at a time, so that the same side still moves last.
const REDUCTION: u8 = 2;
/// Nearer the horizon than this, no line is shortened.
const LEAST_DRAFT: usize = 3;
/// The moves of a node that are searched to the full depth.
const EARLY_MOVES: usize = 3;
/// The most times that one line is shortened for its estimates.
const MOST_MARGINS: u8 = 3;

/// Where a node stands to the horizon.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// The moves that are left before it.
    pub(super) draft: usize,
    /// The moves that have been made past it.
    pub(super) overshoot: u32,
    /// How often this line has been shortened for its estimates.
    margins: u8,
}

impl Horizon {
    pub(super) fn at(depth: usize) -> Self {
        Self { draft: depth, overshoot: 0, margins: 0 }
    }

    #[inline]
    pub(super) fn after_move(self, reduction: u8) -> Self {
        let draft = self.draft.saturating_sub(1 + usize::from(reduction));
        Self { draft, overshoot: self.overshoot + u32::from(self.draft == 0), ..self }
    }

    /// For a move that comes after `tried` others.
    #[inline]
    pub(super) fn reduction<G: Game>(self, options: &Options<G>, tried: usize) -> u8 {
        let is_late = !options.exact && self.draft >= LEAST_DRAFT && tried >= EARLY_MOVES;
        if is_late { REDUCTION } else { 0 }
    }

    /// Shortens the line once for each `margin` by which the estimate is outside a null window.
    #[inline]
    pub(super) fn prune<S: Score>(
        &mut self,
        window: Window<S>,
        margin: S,
        estimate: impl FnOnce() -> S,
    ) {
        if self.draft < LEAST_DRAFT || window.is_open() {
            return;
        }
        let (mut low, mut high) = estimate().around(margin);
        for margins in 1..=MOST_MARGINS {
            if self.draft < LEAST_DRAFT || !(window.fails_high(low) || window.fails_low(high)) {
                break;
            }
            if margins > self.margins {
                self.margins = margins;
                self.draft -= usize::from(REDUCTION);
            }
            low = low.around(margin).0;
            high = high.around(margin).1;
        }
    }
}
