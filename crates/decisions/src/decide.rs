//! What the six techniques have in common.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::{Decision, Design, DesignError, Memory, StopReason};

/// A definition that looks at a world `W` and chooses actions. Each technique is one.
///
/// Deciding does not change the definition, so any number of agents and threads can share it. What
/// differs from agent to agent is in the [`Memory`].
///
/// A definition with a [fault](DesignError), such as a misspelled name, is never run. Each of its
/// decisions has no action, and [names the fault](Decision::fault).
pub trait Decide<W> {
    /// What it chooses between.
    type Action;

    /// Chooses what the agent with this memory does now. One call is one *tick*.
    #[inline]
    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, Self::Action> {
        self.tick(memory, world, None)
    }

    /// As [`decide`](Self::decide), with the time since this agent's last tick. A definition that
    /// has a [`Span`](crate::Span) of time needs this form.
    #[inline]
    fn decide_after<'a>(
        &'a self,
        elapsed: Duration,
        memory: &'a mut Memory,
        world: &W,
    ) -> Decision<'a, Self::Action> {
        self.tick(memory, world, Some(elapsed))
    }

    /// What both ways to decide call. A wrapper of your own implements this one.
    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W,
        elapsed: Option<Duration>,
    ) -> Decision<'a, Self::Action>;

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

            fn tick<'a>(
                &'a self,
                memory: &'a mut Memory,
                world: &W,
                elapsed: Option<Duration>,
            ) -> Decision<'a, D::Action> {
                (**self).tick(memory, world, elapsed)
            }

            fn explain(&self, memory: &Memory) -> Design {
                (**self).explain(memory)
            }
        }
    )*};
}

through!(&D, Box<D>, Rc<D>, Arc<D>);

/// A planner reached a limit, so it does not know whether there is a plan. A definition with a
/// fault gives up as well, before it begins.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct GaveUp {
    /// The id of the goal or task that it was planning for, or of the definition's first node.
    pub goal: String,
    /// The limit that it reached. For a fault it is [`StopReason::Unsupported`], or
    /// [`StopReason::Cutoff`] if a tree is too deep.
    pub reason: StopReason,
    /// What is wrong with the definition, if that is the cause.
    pub fault: Option<DesignError>,
}

impl GaveUp {
    pub(crate) fn at_limit(goal: &str, reason: StopReason) -> Self {
        Self { goal: goal.into(), reason, fault: None }
    }

    pub(crate) fn at_fault(goal: &str, fault: DesignError) -> Self {
        let is_deep = fault == DesignError::TooDeep;
        let reason = if is_deep { StopReason::Cutoff } else { StopReason::Unsupported };
        Self { goal: goal.into(), reason, fault: Some(fault) }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Some(fault) => write!(f, "the definition cannot be run: {fault}"),
            None => write!(f, "planning for {:?} {}", self.goal, self.reason),
        }
    }
}
