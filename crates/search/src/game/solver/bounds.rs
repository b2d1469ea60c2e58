//! The question that a null-window search asks, and the bounds that can answer it.

use crate::Error;
use crate::game::checked::valid;
use crate::game::{Keyed, Player, Score};

/// The test of whether `player` can get `target` or better. It is a score and the side that wins a
/// tie with it, so scores need no arithmetic.
#[derive(Clone, Copy)]
pub(super) struct NullWindow<S> {
    pub(super) player: Player,
    pub(super) target: S,
}

impl<S: Score> NullWindow<S> {
    /// The side that a game worth `score` would satisfy.
    #[inline]
    pub(super) fn winner(self, score: S) -> Player {
        let is_high = match self.player {
            Player::Max => score >= self.target,
            Player::Min => score > self.target,
        };
        if is_high { Player::Max } else { Player::Min }
    }
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
pub(super) struct Bounds<S> {
    pub(super) lower: S,
    pub(super) upper: S,
}

impl<S: Score> Bounds<S> {
    pub(super) const UNKNOWN: Self = Self { lower: S::MIN, upper: S::MAX };

    /// What the rules alone say.
    #[inline]
    pub(super) fn of<G: Keyed<Score = S>>(game: &G, state: &G::State) -> Result<Self, Error> {
        if let Some(score) = game.outcome(state) {
            return Ok(Self { lower: valid(score)?, upper: score });
        }
        let (lower, upper) = game.score_bounds(state);
        Ok(Self { lower: valid(lower)?, upper: valid(upper)? }.after_any_moves(game))
    }

    /// What is left of bounds that were not proved from this search's start. The play that secures
    /// them may lead through the start, and so end in a repetition.
    #[inline]
    pub(super) fn after_any_moves<G: Keyed<Score = S>>(self, game: &G) -> Self {
        match game.repetition_score() {
            Some(score) if score < self.lower => Self { lower: score, ..self },
            Some(score) if score > self.upper => Self { upper: score, ..self },
            _ => self,
        }
    }

    /// The bound that decides the test, if either does.
    #[inline]
    pub(super) fn verdict(self, window: NullWindow<S>) -> Option<S> {
        if window.winner(self.lower) == Player::Max {
            Some(self.lower)
        } else {
            (window.winner(self.upper) == Player::Min).then_some(self.upper)
        }
    }

    /// These bounds, once `winner` is known to make sure of `bound`.
    #[inline]
    pub(super) fn narrowed(self, winner: Player, bound: S) -> Self {
        match winner {
            Player::Max => Self { lower: bound, ..self },
            Player::Min => Self { upper: bound, ..self },
        }
    }
}
