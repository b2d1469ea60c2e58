//! Finding a good solution quickly, with no promise that it is the best.
//!
//! Weighted A* alone drowns in states that differ only in cars that do not matter. A scout keeps a
//! state only if it is *novel*: it has some two pieces in positions that no earlier state with the
//! same estimate had. Few states are, so the search soon finds a solution or runs dry.

use search::{Context, Estimate, Expansion, Heuristic, Listed};

use super::board::{Board, Key};
use super::heuristics::Advanced;
use super::traffic::{Slide, Traffic};

/// Pairs are hashed to this many bits. A clash only drops a state that might have been kept.
const HASH_BITS: u32 = 23;

/// The advanced heuristic, which also calls each state a dead end unless it is novel.
pub(super) struct Scout<const W: usize> {
    advanced: Advanced<W>,
    /// A bit for each pair seen.
    seen: Vec<u64>,
}

impl<const W: usize> Scout<W> {
    pub(super) fn new(board: &Board) -> Self {
        Self { advanced: Advanced::new(board), seen: vec![0; (1 << HASH_BITS) / 64] }
    }

    /// Records each pair that includes the piece just moved, and says whether any was new.
    fn is_novel(&mut self, board: &Board, key: &Key<W>, moved: usize, estimate: u32) -> bool {
        let fact = |piece: usize| (piece << 5 | board.pieces[piece].position(key)) as u64;
        let (moved, mut unseen) = (fact(moved), 0);
        for other in (0..board.pieces.len()).map(fact) {
            let pair = u64::from(estimate) << 32 | moved.min(other) << 16 | moved.max(other);
            let hash = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS);
            let (word, bit) = (&mut self.seen[hash as usize / 64], 1 << (hash % 64));
            unseen |= bit & !*word;
            *word |= bit;
        }
        unseen != 0
    }
}

impl<'a, const W: usize> Heuristic<Traffic<'a, W>> for Scout<W> {
    fn estimate(
        &mut self,
        traffic: &Traffic<'a, W>,
        key: &Key<W>,
        context: &Context<'_, Traffic<'a, W>>,
    ) -> Estimate<u32> {
        match (self.advanced.estimate(traffic, key, context), context.parent()) {
            (Estimate::AtLeast(estimate @ 1..), Some(parent))
                if !self.is_novel(traffic.board, key, parent.action.piece.into(), estimate) =>
            {
                Estimate::DeadEnd
            }
            (estimate, _) => estimate,
        }
    }

    fn successors(
        &mut self,
        traffic: &Traffic<'a, W>,
        key: &Key<W>,
        expansion: &Expansion<'_, Traffic<'a, W>>,
        emit: impl FnMut(Slide, Key<W>, u32),
    ) -> Listed {
        self.advanced.successors(traffic, key, expansion, emit)
    }
}
