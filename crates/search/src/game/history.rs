//! The history heuristic (Schaeffer, 1983): a counter for each move, which rises when the move causes
//! a cut-off. Unlike the original, it also falls when the move was tried before the one that did.
//! It needs a game that [numbers](Keyed::move_index) its moves.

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
    #[cfg(test)]
    pub(super) const FIRST: Self = Self(0);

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

    /// Changes a counter, unless there is little memory for it. `change` must be within the limit.
    /// The counter moves only part of the way to the limit, so old lessons fade.
    #[inline]
    pub(super) fn add(&mut self, Slot(slot): Slot, change: i32, meter: &mut Meter) {
        let slot = usize::from(slot);
        if slot < self.counters.len() || self.lengthen(slot + 1, meter) {
            let old = i32::from(self.counters[slot]);
            self.counters[slot] = (old + change - old * change.abs() / LIMIT) as i16;
        }
    }

    /// It leaves most of the room to the search's stacks, which cannot do without.
    #[cold]
    fn lengthen(&mut self, len: usize, meter: &mut Meter) -> bool {
        len * size_of::<i16>() <= meter.room() / 16
            && meter.lengthen(&mut self.counters, len, || 0).is_ok()
    }
}

#[test]
fn counters_leave_a_tight_memory_limit_to_the_search() {
    let mut history = History::default();
    let mut meter = Meter::new(&crate::Limits::none().memory(4000));
    (0..2000).for_each(|slot| history.add(Slot(slot), 100, &mut meter));
    assert_eq!((history.get(Slot(0)), history.get(Slot(1999))), (100, 0));
    assert!(meter.room() > 3000);
}
