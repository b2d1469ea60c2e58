//! Calls into a user's game, with its faults turned into errors.

use super::report::Halt;
use super::{Game, GameError, Score};
use crate::budget::Meter;

/// Refuses NaN. For integers this compiles to nothing.
#[inline]
pub(super) fn valid<S: Score>(score: S) -> Result<S, GameError> {
    if S::MIN <= score && score <= S::MAX { Ok(score) } else { Err(GameError::InvalidScore) }
}

/// Pushes the moves of an unfinished game and counts them. On failure it pushes nothing.
#[inline]
pub(super) fn push_moves<G: Game>(
    game: &G,
    state: &G::State,
    moves: &mut Vec<G::Move>,
    meter: &mut Meter,
) -> Result<usize, Halt> {
    let first = moves.len();
    let mut refused = None;
    game.moves(state, |mv| {
        if let Err(reason) = meter.push(moves, mv) {
            refused = Some(reason);
        }
    });
    if let Some(reason) = refused {
        moves.truncate(first);
        return Err(reason.into());
    }
    match moves.len() - first {
        0 => Err(GameError::NoMoves.into()),
        count => Ok(count),
    }
}
