//! The history heuristic (Schaeffer, 1983): a counter for each move, which rises when the move causes
//! a cut-off and falls when it fails to. It needs a game that [numbers](Keyed::move_index) its moves.

use super::{Keyed, Player};
use crate::run::Meter;

/// Move indices that are this far apart share a counter.
const MOVES: usize = 4096;
/// A counter stays between this and its negative.
const LIMIT: i32 = 1 << 14;

/// The place of a counter.
#[derive(Clone, Copy)]
pub(super) struct Slot(u16);

impl Slot {
    /// The place for a player's move, if it has an index.
    #[inline]
    pub(super) fn of<G: Keyed>(game: &G, player: Player, mv: &G::Move) -> Option<Self> {
        Some(Self((game.move_index(mv)? % MOVES * 2 + player as usize) as u16))
    }

    /// A place for this move as a reply to another. Some pairs share one.
    #[inline]
    pub(super) fn after(self, previous: Option<Self>) -> Self {
        Self(
            previous.map_or(0, |it| it.0).wrapping_mul(131).wrapping_add(self.0)
                % (2 * MOVES as u16),
        )
    }
}

#[derive(Default)]
pub(super) struct History {
    /// It is only as long as the slots seen so far need.
    counters: Vec<i16>,
}

impl History {
    pub(super) fn clear(&mut self) {
        self.counters.clear();
    }

    #[inline]
    pub(super) fn get(&self, Slot(slot): Slot) -> i32 {
        self.counters.get(usize::from(slot)).map_or(0, |&counter| counter.into())
    }

    /// Adds a change that is within the limit, unless there is no memory for its counter. The
    /// counter moves only part of the way to the limit, so old lessons fade.
    #[inline]
    pub(super) fn add(&mut self, Slot(slot): Slot, change: i32, meter: &mut Meter) {
        let slot = usize::from(slot);
        if slot < self.counters.len() || meter.lengthen(&mut self.counters, slot + 1, || 0).is_ok()
        {
            let old = i32::from(self.counters[slot]);
            self.counters[slot] = (old + change - old * change.abs() / LIMIT) as i16;
        }
    }
}
