//! Guesses at which move is best, for a position that the table says nothing about.
//!
//! Far from the horizon, moves are sorted by the estimates of the positions that they lead to. Near
//! it that costs more than it saves, and they are sorted by what has caused cut-offs elsewhere: the
//! killer moves of the same depth (Akl and Newborn, 1977), and the history heuristic.
//! Every sort is stable, so the game's own order breaks ties.

use crate::game::checked::{after, valid};
use crate::game::history::{History, Slot};
use crate::game::{Keyed, Player};
use crate::run::{Meter, Reusable};
use crate::{Error, StopReason};

/// Depths that are this far apart share their killers.
const KILLER_DEPTHS: usize = 32;

pub(super) struct MoveOrder<G: Keyed> {
    /// The last two moves that caused a cut-off at each depth, the latest first.
    killers: [[Option<G::Move>; 2]; KILLER_DEPTHS],
    history: History,
    /// Of the moves being sorted.
    estimates: Vec<G::Score>,
}

impl<G: Keyed> Default for MoveOrder<G> {
    fn default() -> Self {
        let (killers, history, estimates) = Default::default();
        Self { killers, history, estimates }
    }
}

impl<G: Keyed> Reusable for MoveOrder<G> {
    fn clear(&mut self, _: &mut Meter) {
        self.killers = Default::default();
        self.history.clear();
    }
}

impl<G: Keyed<Move: PartialEq>> MoveOrder<G> {
    /// Makes room to sort this many moves by their estimates.
    #[inline]
    pub(super) fn reserve(&mut self, moves: usize, meter: &mut Meter) -> Result<(), StopReason> {
        self.estimates.clear();
        meter.reserve(&mut self.estimates, moves)
    }

    /// An insertion sort, as searching the moves will take quadratic time anyway.
    pub(super) fn sort_by_estimate(
        &mut self,
        (game, state, player): (&G, &mut G::State, Player),
        moves: &mut [G::Move],
        evaluate: &mut impl FnMut(&G::State) -> G::Score,
    ) -> Result<(), Error> {
        self.estimates.clear();
        for index in 0..moves.len() {
            let look = |child: &G::State| game.outcome(child).unwrap_or_else(|| evaluate(child));
            let estimate = valid(after(game, state, &moves[index], look))?;
            self.estimates.push(estimate);
            for place in (0..index).rev() {
                if !player.prefers(estimate, self.estimates[place]) {
                    break;
                }
                self.estimates.swap(place, place + 1);
                moves.swap(place, place + 1);
            }
        }
        Ok(())
    }

    /// Puts first the killer moves, or in a game that numbers its moves, the best by history.
    #[inline]
    pub(super) fn promote(&self, game: &G, player: Player, depth: usize, moves: &mut [G::Move]) {
        let merit =
            |mv: &G::Move| Slot::of(game, player, mv).map_or(0, |slot| self.history.get(slot));
        if moves.first().is_some_and(|mv| game.move_index(mv).is_some()) {
            let mut best = (0, i32::MIN);
            for (index, mv) in moves.iter().enumerate() {
                let merit = merit(mv);
                if merit > best.1 {
                    best = (index, merit);
                }
            }
            to_front(moves, best.0);
        } else {
            for killer in self.killers[depth % KILLER_DEPTHS].iter().rev().flatten() {
                promote(moves, killer);
            }
        }
    }

    /// Learns that the last of the moves `tried` cut off a node `draft` moves from the horizon.
    #[inline]
    pub(super) fn reward(
        &mut self,
        (game, player): (&G, Player),
        (depth, draft): (usize, usize),
        tried: &[G::Move],
        meter: &mut Meter,
    ) {
        let Some((best, failed)) = tried.split_last() else { return };
        if game.move_index(best).is_none() {
            let [latest, older] = &mut self.killers[depth % KILLER_DEPTHS];
            if latest.as_ref() != Some(best) {
                *older = latest.replace(best.clone());
            }
            return;
        }
        let bonus = 32 * (draft.min(16) as i32).pow(2);
        for (mv, change) in failed.iter().map(|mv| (mv, -bonus)).chain([(best, bonus)]) {
            if let Some(slot) = Slot::of(game, player, mv) {
                self.history.add(slot, change, meter);
            }
        }
    }
}

/// Puts a move first, if it is one of the moves.
#[inline]
pub(super) fn promote<M: PartialEq>(moves: &mut [M], best: &M) {
    to_front(moves, moves.iter().position(|mv| mv == best).unwrap_or(0));
}

/// For a few small moves this is quicker than `rotate_right`.
#[inline]
pub(super) fn to_front<M>(moves: &mut [M], index: usize) {
    (0..index).rev().for_each(|place| moves.swap(place, place + 1));
}
