//! What one agent remembers from tick to tick.

mod fit;
mod saved;

use std::sync::Arc;

use crate::dice::Dice;
use crate::goap::Case;
use crate::outline::Outline;
use crate::span::Timer;

/// One agent's own state: the path to its last decision, its timers, its dice and its plans.
///
/// Use a new one for each agent. It knows the nodes of its definition by name, so it can go on with
/// a changed one: what still fits is kept, and the other actions are halted.
///
/// With the feature `serde` it can be saved in any format, and carries on exactly where it was. A
/// save that is damaged, or of a later release's format, gives that format's error.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The definition that all the indices here refer to.
    outline: Option<Arc<Outline>>,
    /// The actions that the last decision ended, and then its path.
    pub(crate) steps: Vec<Step>,
    /// How many of the steps are actions that ended.
    pub(crate) ended: usize,
    /// A behaviour tree's are in the order of their nodes. A state machine has one for each state
    /// and group that it is in, outermost first.
    pub(crate) timers: Vec<Timer>,
    pub(crate) dice: Dice,
    notes: Option<Box<Notes>>,
}

/// What only some techniques keep. It is boxed so that the others' agents stay small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// The transitions that a state machine last took. They only explain, and are not saved.
    pub(crate) taken: Vec<usize>,
    /// What GOAP knows about each goal.
    pub(crate) cases: Vec<Case>,
}

/// A part's index, and a count. For an action, that is the ticks on end for which it has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Step {
    node: u32,
    pub(crate) count: u32,
}

impl Step {
    /// The count of an action that has ended by itself, and so is not halted.
    pub(crate) const FINISHED: u32 = 0;

    #[inline]
    pub(crate) fn new(index: usize, count: u32) -> Self {
        Self { node: index as u32, count }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.node as usize
    }
}

impl Memory {
    /// The memory of an agent that has decided nothing yet. Its seed is 0.
    pub const fn new() -> Self {
        Self::seeded(0)
    }

    /// A new memory with a seed for random selectors. Agents with one seed make the same choices.
    pub const fn seeded(seed: u64) -> Self {
        let dice = Dice(seed);
        Self { outline: None, steps: Vec::new(), ended: 0, timers: Vec::new(), dice, notes: None }
    }

    #[inline]
    pub(crate) fn path(&self) -> &[Step] {
        &self.steps[self.ended..]
    }

    pub(crate) fn notes(&self) -> &Notes {
        static NONE: Notes = Notes { taken: Vec::new(), cases: Vec::new() };
        self.notes.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// Halts everything that is running.
    pub(crate) fn halt(&mut self) {
        self.steps.drain(..self.ended);
        self.ended = self.steps.len();
    }

    /// Replaces the path, for a technique whose one action is at the end of it. The old action is
    /// halted, and the new one starts.
    #[inline]
    pub(crate) fn begin(&mut self, path: impl IntoIterator<Item = usize>) {
        let old = self.path().last().copied();
        self.steps.clear();
        self.steps.extend(old);
        self.ended = self.steps.len();
        self.steps.extend(path.into_iter().map(|index| Step::new(index, 1)));
    }

    /// As [`begin`](Self::begin), but an action that is chosen again goes on.
    pub(crate) fn follow(&mut self, path: impl IntoIterator<Item = usize>) {
        self.begin(path);
        if let [old, .., new] = &mut self.steps[..] {
            if self.ended == 1 && old.node == new.node {
                new.count = old.count.saturating_add(1);
                self.steps.remove(0);
                self.ended = 0;
            }
        }
    }
}

/// Memories are equal if their saves would be.
impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

impl Eq for Memory {}
