//! Goal-oriented behaviour for one agent. [`decisions::gob`] explains it, and can be shared.

use decisions::gob as shared;

use super::sync;
use crate::{Action, Mind};

/// Goals, each as insistent as a world `W` makes it, and the actions `A` that affect them.
#[derive(Debug)]
#[must_use]
pub struct Goals<W, A>(Mind<shared::Goals<W, A>>);

decider!(Goals<W, [A]>);

/// An action, when it is possible, and what it is expected to do to the goals.
#[derive(Debug)]
#[must_use]
pub struct Activity<W, A>(shared::Activity<W, A>);

impl<W, A> Activity<W, A> {
    /// An activity that is always possible, and changes nothing yet.
    pub fn new(action: Action<A>) -> Self {
        Self(shared::Activity::new(action.0))
    }

    /// Makes it possible only when `possible` says so.
    pub fn when(self, possible: impl Fn(&W) -> bool + Send + 'static) -> Self {
        Self(self.0.when(sync(possible)))
    }

    /// Adds `change` to a goal's insistence: less than 0 satisfies the goal.
    pub fn changes(self, goal: &str, change: impl Fn(&W) -> f64 + Send + 'static) -> Self {
        Self(self.0.changes(goal, sync(change)))
    }
}

impl<W, A> Default for Goals<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> Goals<W, A> {
    /// No goals or activities yet.
    pub fn new() -> Self {
        Self(Mind::new(shared::Goals::new()))
    }

    /// Adds a goal. Its insistence is 0 when it is met, and grows as it presses.
    pub fn goal(
        self,
        id: impl Into<String>,
        description: impl Into<String>,
        insistence: impl Fn(&W) -> f64 + Send + 'static,
    ) -> Self {
        Self(self.0.map(|goals| goals.goal(id, description, sync(insistence))))
    }

    /// Adds an activity.
    pub fn activity(self, activity: Activity<W, A>) -> Self {
        Self(self.0.map(|goals| goals.activity(activity.0)))
    }
}
