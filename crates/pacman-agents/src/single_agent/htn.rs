//! A hierarchical task network for one agent. [`decisions::htn`] explains it, says when it gives up,
//! and can be shared.

use std::sync::{Mutex, PoisonError};

use decisions::htn as shared;

use super::sync;
use crate::{Action, Mind};

/// The most tasks that are looked at for one plan. Past that there is no plan.
pub const MAX_TASKS: usize = shared::DEFAULT_MAX_TASKS;

/// Tasks, their methods, and primitives that do actions `A`, planned on a state `S` that is sensed
/// from a world `W`.
#[derive(Debug)]
#[must_use]
pub struct TaskNetwork<W, S, A>(Mind<shared::TaskNetwork<W, S, A>>);

decider!(TaskNetwork<W, S, [A]>);

/// One way to do a task: other tasks and primitives, in order.
#[derive(Debug)]
#[must_use]
pub struct Method<S>(shared::Method<S>);

/// An action, when it can be done, and what it is expected to do to the state.
#[derive(Debug)]
#[must_use]
pub struct Primitive<S, A>(shared::Primitive<S, A>);

impl<S> Method<S> {
    /// A method that always applies. With no steps, it says that the task is already done.
    pub fn new<'a>(
        id: impl Into<String>,
        description: impl Into<String>,
        steps: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self(shared::Method::new(id, description, steps))
    }

    /// Makes it apply only when `applies` says so.
    pub fn when(self, applies: impl Fn(&S) -> bool + Send + 'static) -> Self {
        Self(self.0.when(sync(applies)))
    }
}

impl<S: Clone, A> Primitive<S, A> {
    /// A primitive that is always possible, and changes nothing.
    pub fn new(action: Action<A>) -> Self {
        Self(shared::Primitive::new(action.0))
    }

    /// Makes it possible only when `possible` says so.
    pub fn when(self, possible: impl Fn(&S) -> bool + Send + 'static) -> Self {
        Self(self.0.when(sync(possible)))
    }

    /// Says how it changes the state.
    pub fn effect(self, effect: impl Fn(&mut S) + Send + 'static) -> Self {
        let effect = Mutex::new(effect);
        Self(
            self.0
                .effect(move |state| effect.lock().unwrap_or_else(PoisonError::into_inner)(state)),
        )
    }
}

impl<W, S: Clone, A: Clone> TaskNetwork<W, S, A> {
    /// A network that plans on what `sense` makes of the world, with no tasks yet.
    pub fn new(sense: impl Fn(&W) -> S + Send + 'static) -> Self {
        Self(Mind::new(shared::TaskNetwork::new(sync(sense))))
    }

    /// Adds a task, with its methods from best to worst. The first task is the one to plan for.
    pub fn task(
        self,
        id: impl Into<String>,
        description: impl Into<String>,
        methods: impl IntoIterator<Item = Method<S>>,
    ) -> Self {
        let methods = methods.into_iter().map(|method| method.0);
        Self(self.0.map(|network| network.task(id, description, methods)))
    }

    /// Adds a primitive.
    pub fn primitive(self, primitive: Primitive<S, A>) -> Self {
        Self(self.0.map(|network| network.primitive(primitive.0)))
    }

    /// The actions that do the first task by the best methods that work.
    pub fn plan(&self, world: &W) -> Option<Vec<A>> {
        self.0.definition.plan(world).ok().flatten()
    }
}
