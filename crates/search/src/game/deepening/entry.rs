//! What the table holds about a position, and when that makes a search needless.

use crate::game::Game;
use crate::game::frame::{Basis, NodeValue};
use crate::game::window::Window;

/// The last search of a position.
pub(super) struct TableEntry<G: Game> {
    pub(super) best: G::Move,
    value: G::Score,
    /// How far ahead it looked.
    pub(super) draft: u16,
    pub(super) kind: Kind,
    pub(super) basis: Basis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Exact,
    AtLeast,
    AtMost,
}

impl<G: Game> TableEntry<G> {
    #[inline]
    pub(super) fn new(
        best: G::Move,
        NodeValue { value, basis }: NodeValue<G::Score>,
        draft: u16,
        searched_in: Window<G::Score>,
    ) -> Self {
        let kind = match (searched_in.fails_low(value), searched_in.fails_high(value)) {
            (true, _) => Kind::AtMost,
            (_, true) => Kind::AtLeast,
            _ => Kind::Exact,
        };
        Self { best, value, draft, kind, basis }
    }

    /// The value, if it shows that a search to `draft` would fail outside the window. One inside the
    /// window is searched again, to get its line, and the table makes that quick.
    #[inline]
    pub(super) fn bound(
        &self,
        draft: usize,
        window: Window<G::Score>,
        takes_deeper: bool,
    ) -> Option<NodeValue<G::Score>> {
        let &Self { value, kind, basis, .. } = self;
        let seen = usize::from(self.draft);
        // A result that met no horizon holds at every greater depth too.
        let applies =
            seen == draft || if seen < draft { basis != Basis::Estimate } else { takes_deeper };
        let is_outside = (kind != Kind::AtMost && window.fails_high(value))
            || (kind != Kind::AtLeast && window.fails_low(value));
        (applies && is_outside).then_some(NodeValue { value, basis })
    }
}
