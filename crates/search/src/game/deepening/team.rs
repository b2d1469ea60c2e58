//! Alpha-beta on several threads, by ABDADA (Weill, 1996) in Kerrigan's simplified form.
//!
//! Every thread makes the same passes from the root, and they share only the table. A thread puts
//! off a move that another is searching, unless it is a node's first, and by the time that it comes
//! back the table usually has the answer. Only the calling thread's decision is used, and as the table
//! holds nothing false, its value is the one that a single thread finds.

use std::hash::Hash;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::engine::{Searcher, Task};
use super::entry::TableEntry;
use super::shards::{Access, Shared};
use crate::error::Halt;
use crate::game::Keyed;
use crate::game::table::hash;
use crate::run::Run;

const SLOTS: usize = 1024;

/// The nodes that some thread is searching. A wrong answer costs only time.
pub(super) struct Claims([AtomicU32; SLOTS]);

impl Claims {
    pub(super) fn new() -> Self {
        Self([const { AtomicU32::new(0) }; SLOTS])
    }

    #[inline]
    fn slot(&self, node: &impl Hash) -> (&AtomicU32, u32) {
        let hash = hash(node);
        (&self.0[hash as usize % SLOTS], (hash >> 32) as u32)
    }

    #[inline]
    pub(super) fn claim(&self, node: &impl Hash) {
        let (slot, tag) = self.slot(node);
        slot.store(tag, Relaxed);
    }

    #[inline]
    pub(super) fn is_claimed(&self, node: &impl Hash) -> bool {
        let (slot, tag) = self.slot(node);
        slot.load(Relaxed) == tag
    }

    #[inline]
    pub(super) fn release(&self, node: &impl Hash) {
        self.slot(node).0.store(0, Relaxed);
    }
}

/// The threads besides the calling one.
pub(super) struct Team<G: Keyed, E> {
    /// An evaluation function for each.
    pub(super) evaluators: Vec<E>,
    /// Always [`run_helpers`]. A pointer to it spares a search on one thread its bounds.
    pub(super) run: RunHelpers<G, E>,
}

type RunHelpers<G, E> = fn(
    (&mut [Searcher<G>], &mut [E]),
    (&Task<'_, G>, Shared<'_, <G as Keyed>::Key, TableEntry<G>>),
    &mut Run,
    &mut dyn FnMut(&mut Run) -> Result<(), Halt>,
) -> Result<(), Halt>;

pub(super) fn run_helpers<G, E>(
    (searchers, evaluators): (&mut [Searcher<G>], &mut [E]),
    (task, table): (&Task<'_, G>, Shared<'_, G::Key, TableEntry<G>>),
    run: &mut Run,
    lead: &mut dyn FnMut(&mut Run) -> Result<(), Halt>,
) -> Result<(), Halt>
where
    G: Keyed<State: Send + Sync, Move: PartialEq + Send, Score: Send + Sync, Key: Send> + Sync,
    E: FnMut(&G::State) -> G::Score + Send,
{
    let help = |(searcher, evaluate): &mut (&mut Searcher<G>, &mut E), run: &mut Run| {
        searcher.advance(task, (*evaluate, &mut Access::Shared(table), true), &mut (), run)
    };
    run.with_helpers(&mut Vec::from_iter(searchers.iter_mut().zip(evaluators)), help, lead)
}
