//! The order in which the solver tries moves: the game's own, corrected by the history heuristic.
//!
//! A move has one counter of its own, and one as a reply to the move before it. Unlike the usual
//! scheme, this one learns only when the first choice was wrong, and it learns more from a mistake
//! that wasted more work. Rewarding right first choices too makes the order too slow to change.

use crate::game::history::{History, Slot};
use crate::run::Meter;

/// The lead in history that a move needs to pass the one that the game listed before it.
const PLACE: i64 = 4000;
/// A counter gains this times the square of the number of bits in the work that was wasted.
const BONUS: i32 = 20;
/// More bits earn no more, so that one lesson cannot outweigh all the others.
const MOST_BITS: u32 = 10;

#[derive(Default)]
pub(super) struct MoveOrder {
    moves: History,
    replies: History,
}

impl MoveOrder {
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.replies.clear();
    }

    /// How promising a move is that the game listed at `index`.
    #[inline]
    pub(super) fn merit(&self, previous: Option<Slot>, mv: Option<Slot>, index: u32) -> i64 {
        let reply = |mv: Slot| self.replies.get(mv.after(previous));
        let history = mv.map_or(0, |mv| self.moves.get(mv) + reply(mv));
        i64::from(history) - PLACE * i64::from(index)
    }

    /// Learns that the last of the moves `tried` caused a cut-off, after `wasted` nodes on the others.
    #[inline]
    pub(super) fn learn(
        &mut self,
        previous: Option<Slot>,
        tried: impl DoubleEndedIterator<Item = Option<Slot>>,
        wasted: u64,
        meter: &mut Meter,
    ) {
        let bonus = BONUS * (u64::BITS - wasted.leading_zeros()).min(MOST_BITS).pow(2) as i32;
        for (back, mv) in tried.rev().enumerate() {
            let Some(mv) = mv else { continue };
            let change = if back == 0 { bonus } else { -bonus };
            self.moves.add(mv, change, meter);
            self.replies.add(mv.after(previous), change, meter);
        }
    }
}

#[test]
fn a_cut_off_by_an_unnumbered_move_counts_against_the_others() {
    let mut order = MoveOrder::default();
    let failed = Some(Slot::FIRST);
    order.learn(None, [failed, None].into_iter(), 5, &mut Meter::new(&crate::Limits::none()));
    assert!(order.merit(None, failed, 0) < 0);
}
