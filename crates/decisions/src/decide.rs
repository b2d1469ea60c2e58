//! What the six techniques have in common.

use std::rc::Rc;
use std::sync::Arc;

use crate::{Decision, Design, Memory, StopReason};

/// A definition that looks at a world `W` and chooses actions. Each technique is one.
///
/// Deciding does not change the definition, so any number of agents and threads can share it. What
/// differs from agent to agent is in the [`Memory`].
pub trait Decide<W> {
    /// What it chooses between.
    type Action;

    /// Chooses what the agent with this memory does now. One call is one *tick*.
    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, Self::Action>;

    /// The definition as a graph, with the path to the agent's last decision marked.
    fn explain(&self, memory: &Memory) -> Design;

    /// The definition as a graph, with nothing marked.
    fn design(&self) -> Design {
        self.explain(&Memory::new())
    }
}

macro_rules! through {
    ($($pointer:ty),*) => {$(
        impl<W, D: Decide<W> + ?Sized> Decide<W> for $pointer {
            type Action = D::Action;

            fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, D::Action> {
                (**self).decide(memory, world)
            }

            fn explain(&self, memory: &Memory) -> Design {
                (**self).explain(memory)
            }
        }
    )*};
}

through!(&D, Box<D>, Rc<D>, Arc<D>);

/// A planner reached a limit, so it does not know whether there is a plan. A tree that is
/// [too deep](crate::DesignError::TooDeep) gives up as well, with [`StopReason::Cutoff`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("planning for {goal:?} {reason}")]
#[non_exhaustive]
pub struct GaveUp {
    /// The id of the goal or task that it was planning for, or of the tree's root.
    pub goal: String,
    /// The limit that it reached.
    pub reason: StopReason,
}
