//! The window of alpha-beta.

use super::{Cutoff, Player, Score};

/// The range in which a node's value is wanted exactly. Outside it, a bound will do.
///
/// Each end says whether a tie with it is outside. That lets a null window ask "is the value above
/// `alpha`?" without the textbook's `alpha + 1`, so scores need no arithmetic.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window<S> {
    pub(super) alpha: S,
    pub(super) beta: S,
    tie_fails_low: bool,
    tie_fails_high: bool,
}

impl<S: Score> Window<S> {
    /// The window of a root.
    #[inline]
    pub(super) fn full(cutoff: Cutoff) -> Self {
        let on_tie = cutoff == Cutoff::OnTie;
        Self { alpha: S::MIN, beta: S::MAX, tie_fails_low: on_tie, tie_fails_high: on_tie }
    }

    /// The same window with other ends, unless a value could then fail both low and high.
    ///
    /// A null window that opens loses its ties at both ends. Otherwise a node could scout for a
    /// move that only equals its best, and take the bound that it got for that move's value.
    #[inline]
    pub(super) fn moved_to(self, alpha: S, beta: S) -> Option<Self> {
        if alpha < beta {
            let tie_fails = self.tie_fails_low || self.tie_fails_high;
            return Some(Self { alpha, beta, tie_fails_low: tie_fails, tie_fails_high: tie_fails });
        }
        let is_sound = alpha == beta && !(self.tie_fails_low && self.tie_fails_high);
        is_sound.then_some(Self { alpha, beta, ..self })
    }

    /// The null window that asks only whether `player` can do better than it already has.
    #[inline]
    pub(super) fn null(self, player: Player) -> Self {
        match player {
            Player::Max => Self { beta: self.alpha, tie_fails_high: !self.tie_fails_low, ..self },
            Player::Min => Self { alpha: self.beta, tie_fails_low: !self.tie_fails_high, ..self },
        }
    }

    #[inline]
    pub(super) fn is_open(self) -> bool {
        self.alpha < self.beta
    }

    /// Whether a node that returns `value` may really be worth less.
    #[inline]
    pub(super) fn fails_low(self, value: S) -> bool {
        (value < self.alpha) | (self.tie_fails_low & (value == self.alpha))
    }

    /// Whether a node that returns `value` may really be worth more.
    #[inline]
    pub(super) fn fails_high(self, value: S) -> bool {
        (value > self.beta) | (self.tie_fails_high & (value == self.beta))
    }

    #[inline]
    pub(super) fn contains(self, value: S) -> bool {
        !self.fails_low(value) & !self.fails_high(value)
    }

    /// Whether `value` is so good for `player` that the other side would avoid this node.
    #[inline]
    pub(super) fn is_cut_by(self, player: Player, value: S) -> bool {
        match player {
            Player::Max => self.fails_high(value),
            Player::Min => self.fails_low(value),
        }
    }

    /// Notes that `player` is sure of `value`.
    #[inline]
    pub(super) fn narrow(&mut self, player: Player, value: S) {
        match player {
            Player::Max if value > self.alpha => self.alpha = value,
            Player::Min if value < self.beta => self.beta = value,
            _ => {}
        }
    }
}
