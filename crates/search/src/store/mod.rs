//! The nodes of a graph search, found by their state: the textbook's "reached" table.

mod arena;
mod chains;
mod nodes;

use std::ops::{Deref, DerefMut};

pub(crate) use self::arena::NodeId;
pub(crate) use self::nodes::{Entry, Nodes, Record, Slot};
use crate::run::{Meter, Run};
use crate::{Error, Problem, StopReason, Storage};

/// [`Nodes`] whose keys are a problem's states, in the form that the storage `S` gives them.
pub(crate) struct Store<P: Problem, S: Storage<P>, R>(pub(crate) Nodes<S::Key, R>);

impl<P: Problem, S: Storage<P>, R> Default for Store<P, S, R> {
    fn default() -> Self {
        Self(Nodes::default())
    }
}

impl<P: Problem, S: Storage<P>, R: Record> Store<P, S, R> {
    /// Each call of a search must begin with this.
    pub(crate) fn prepare(&mut self, problem: &P, run: &mut Run) -> Result<(), StopReason> {
        self.0.prepare(S::index_count(problem), run)
    }

    #[inline(always)]
    pub(crate) fn entry(&self, problem: &P, state: &P::State) -> Result<Entry, Error> {
        self.entry_by_key(problem, &S::key(problem, state))
    }

    #[inline(always)]
    pub(crate) fn entry_by_key(&self, problem: &P, key: &S::Key) -> Result<Entry, Error> {
        match S::index(problem, key) {
            Some(number) => self.numbered_entry(number),
            None => Ok(self.hashed_entry(key)),
        }
    }

    /// The indexed node that has this state.
    #[inline(always)]
    pub(crate) fn find(&self, problem: &P, state: &P::State) -> Option<NodeId> {
        self.find_key(problem, &S::key(problem, state))
    }

    #[inline(always)]
    pub(crate) fn find_key(&self, problem: &P, key: &S::Key) -> Option<NodeId> {
        match self.entry_by_key(problem, key) {
            Ok(Entry::Occupied(id)) => Some(id),
            _ => self.find_slowly(key),
        }
    }

    /// Makes room for a state, and gives the key to [push](Nodes::push) for it.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        problem: &P,
        state: P::State,
        slot: Option<Slot>,
        meter: &mut Meter,
    ) -> Result<S::Key, StopReason> {
        let key = meter.trim(S::into_key(problem, state));
        self.reserve(&key, slot, meter).map(|()| key)
    }

    #[inline]
    pub(crate) fn state(&self, problem: &P, id: NodeId) -> P::State {
        S::state(problem, self.key(id))
    }

    /// The nodes from a start to this one. A start is its own parent.
    pub(crate) fn ancestry(&self, id: NodeId, parent: impl Fn(&R) -> NodeId) -> Vec<NodeId> {
        let parent = |&id: &NodeId| Some(parent(&self[id])).filter(|&parent| parent != id);
        let mut ids: Vec<_> = std::iter::successors(Some(id), parent).collect();
        ids.reverse();
        ids
    }
}

impl<P: Problem, S: Storage<P>, R> Deref for Store<P, S, R> {
    type Target = Nodes<S::Key, R>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<P: Problem, S: Storage<P>, R> DerefMut for Store<P, S, R> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
