//! Alpha-beta on several threads, by ABDADA (Weill, 1996) in Kerrigan's simplified form.
//!
//! Every thread makes the same passes from the root, and they share only the table. A thread puts
//! off a move that another is searching, unless it is a node's first, and by the time that it comes
//! back the table usually has the answer. Only the calling thread's decision is used, and as the table
//! holds nothing false, its value is the one that a single thread finds.

use super::entry::TableEntry;
use super::searcher::{Searcher, Task};
use super::shards::{Access, Shared};
use crate::error::Halt;
use crate::game::Keyed;
use crate::run::Run;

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
