//! Calls into a user's game, with its faults turned into errors.

use super::{Game, Keyed, Score};
use crate::Error;
use crate::error::Halt;
use crate::random::Random;
use crate::run::Meter;

/// Refuses NaN. For integers this compiles to nothing.
#[inline]
pub(super) fn valid<S: Score>(score: S) -> Result<S, Error> {
    if S::MIN <= score && score <= S::MAX { Ok(score) } else { Err(Error::InvalidScore) }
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
        0 => Err(Error::NoMoves.into()),
        count => Ok(count),
    }
}

/// The moves of an unfinished game, outside any search's buffers.
pub(super) fn list_moves<G: Game>(game: &G, state: &G::State) -> Result<Vec<G::Move>, Error> {
    let mut moves = Vec::new();
    game.moves(state, |mv| moves.push(mv));
    match (game.has_failed(), moves.is_empty()) {
        (true, _) => Err(Error::Callback),
        (_, true) => Err(Error::NoMoves),
        _ => Ok(moves),
    }
}

/// Keeps, in order, those of the moves from `first` on that pass `test`.
pub(super) fn retain_from<M>(moves: &mut Vec<M>, first: usize, mut test: impl FnMut(&M) -> bool) {
    let mut kept = first;
    for index in first..moves.len() {
        if test(&moves[index]) {
            moves.swap(kept, index);
            kept += 1;
        }
    }
    moves.truncate(kept);
}

/// Drops the moves of a chance node, from `first` on, that cannot happen, and adds up the weights.
pub(super) fn keep_possible<G: Game>(
    game: &G,
    state: &G::State,
    moves: &mut Vec<G::Move>,
    first: usize,
) -> Result<f64, Error> {
    let total = total_weight(&moves[first..], |mv| game.probability(state, mv))?;
    retain_from(moves, first, |mv| game.probability(state, mv) > 0.0);
    Ok(total)
}

/// The index of a move drawn by weight.
pub(super) fn draw<M>(
    moves: &[M],
    weight: impl Fn(&M) -> f64,
    random: &mut Random,
) -> Result<usize, Error> {
    // Each move replaces the choice so far by its share of the total so far, so one pass will do.
    let mut total = 0.0;
    let mut chosen = 0;
    for (index, mv) in moves.iter().enumerate() {
        let weight = valid_weight(weight(mv))?;
        total += weight;
        if random.fraction() * total < weight {
            chosen = index;
        }
    }
    valid_total(total).map(|_| chosen)
}

fn total_weight<M>(moves: &[M], weight: impl Fn(&M) -> f64) -> Result<f64, Error> {
    valid_total(moves.iter().map(|mv| valid_weight(weight(mv))).sum::<Result<_, _>>()?)
}

fn valid_weight(weight: f64) -> Result<f64, Error> {
    if weight >= 0.0 { Ok(weight) } else { Err(Error::InvalidProbability) }
}

fn valid_total(total: f64) -> Result<f64, Error> {
    if total > 0.0 && total.is_finite() { Ok(total) } else { Err(Error::InvalidProbability) }
}

/// Plays each move twice, to catch dice that are rolled in `play`, and an `unmake` that is wrong.
#[cold]
pub(super) fn replay<G: Keyed>(game: &G, state: &G::State, moves: &[G::Move]) -> Result<(), Error> {
    let mut copy = state.clone();
    for mv in moves {
        let expected = game.key(&game.play(state, mv));
        let again = after(game, &mut copy, mv, |child| game.key(child));
        if again != expected || game.key(&copy) != game.key(state) {
            return Err(Error::PlayVaries);
        }
    }
    Ok(())
}

/// Looks at the position after a move, in place if the game can.
#[inline]
pub(super) fn after<G: Game, T>(
    game: &G,
    state: &mut G::State,
    mv: &G::Move,
    look: impl FnOnce(&G::State) -> T,
) -> T {
    if !game.make(state, mv) {
        return look(&game.play(state, mv));
    }
    let seen = look(state);
    game.unmake(state, mv);
    seen
}
