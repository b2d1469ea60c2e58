//! What one agent remembers from tick to tick.

use crate::parts::Part;

/// One agent's own state: the path to its last decision, and a few counters.
///
/// Use a new one for each agent, and to make an agent start afresh. A memory belongs with one
/// definition: with another it gives meaningless decisions, but does not panic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    /// The actions that the last decision halted, and then its path.
    pub(crate) steps: Vec<Step>,
    /// How many of the steps are halted actions.
    pub(crate) halted: usize,
    /// The counters that outlast the path: those of a behaviour tree's limits and cooldowns, the
    /// transitions that a state machine last took, or the steps of GOAP's last plan.
    pub(crate) counters: Vec<Step>,
}

/// A part's index, and a count. For an action, that is the ticks on end for which it has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    index: u32,
    pub(crate) count: u32,
}

impl Step {
    #[inline]
    pub(crate) fn new(index: usize, count: u32) -> Self {
        Self { index: index as u32, count }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }

    #[inline]
    pub(crate) fn action<A>(self, parts: &[Part<A>]) -> Option<&A> {
        parts.get(self.index())?.action.as_ref()
    }
}

impl Memory {
    /// The memory of an agent that has decided nothing yet.
    pub const fn new() -> Self {
        Self { steps: Vec::new(), halted: 0, counters: Vec::new() }
    }

    #[inline]
    pub(crate) fn path(&self) -> &[Step] {
        &self.steps[self.halted..]
    }

    /// Replaces the path, for a technique whose one action is at the end of it. The old action is
    /// halted, and the new one starts.
    #[inline]
    pub(crate) fn begin(&mut self, path: impl IntoIterator<Item = usize>) {
        let old = self.path().last().copied();
        self.steps.clear();
        self.steps.extend(old);
        self.halted = self.steps.len();
        self.steps.extend(path.into_iter().map(|index| Step::new(index, 1)));
    }

    /// As [`begin`](Self::begin), but an action that is chosen again goes on.
    pub(crate) fn follow(&mut self, path: impl IntoIterator<Item = usize>) {
        self.begin(path);
        if let [old, .., new] = &mut self.steps[..] {
            if self.halted == 1 && old.index == new.index {
                new.count = old.count.saturating_add(1);
                self.steps.remove(0);
                self.halted = 0;
            }
        }
    }
}
