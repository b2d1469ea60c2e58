//! Goal-oriented action planning for one agent. [`decisions::goap`] explains it, takes limits and a
//! heuristic, says when it gives up, and can be shared.

use std::ops::RangeBounds;

use decisions::goap as shared;
use decisions::{Decide, Memory};

use super::sync;
use crate::{Action, Mind};

/// The most sets of facts that are expanded for one goal. Past that it counts as out of reach.
pub const MAX_NODES: u64 = shared::DEFAULT_MAX_NODES;

/// Facts sensed from a world `W`, goals in order of priority, and operators that do actions `A`.
#[derive(Debug)]
#[must_use]
pub struct Goap<W, A>(Mind<shared::Goap<W, A>>);

decider!(Goap<W, [A]>);

/// Facts to bring about.
#[derive(Debug)]
#[must_use]
pub struct Goal<W>(shared::Goal<W>);

/// An action, with the facts that it needs and those that it changes.
#[derive(Debug)]
#[must_use]
pub struct Operator<W, A>(shared::Operator<W, A>);

/// A cheapest way to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan<A> {
    /// The id of the goal.
    pub goal: String,
    /// What to do, in order: at least one action.
    pub actions: Vec<A>,
    /// The sum of their costs.
    pub cost: u64,
}

impl<W> Goal<W> {
    /// A goal that is always relevant, at any cost, and wants nothing yet.
    pub fn new(id: impl Into<String>, description: impl Into<String>) -> Self {
        Self(shared::Goal::new(id, description))
    }

    /// Wants a fact to be in a range.
    pub fn wants(self, fact: &'static str, range: impl RangeBounds<i32>) -> Self {
        Self(self.0.wants(fact, range))
    }

    /// Makes it relevant only when `relevant` says so.
    pub fn when(self, relevant: impl Fn(&W) -> bool + Send + 'static) -> Self {
        Self(self.0.when(sync(relevant)))
    }

    /// Passes it over when its plan would cost more than this.
    pub fn budget(self, budget: impl Fn(&W) -> u64 + Send + 'static) -> Self {
        Self(self.0.budget(sync(budget)))
    }
}

impl<W, A> Operator<W, A> {
    /// An operator that costs 1, and needs and changes nothing yet.
    pub fn new(action: Action<A>) -> Self {
        Self(shared::Operator::new(action.0))
    }

    /// Needs a fact to be in a range.
    pub fn needs(self, fact: &'static str, range: impl RangeBounds<i32>) -> Self {
        Self(self.0.needs(fact, range))
    }

    /// Gives a fact a value.
    pub fn sets(self, fact: &'static str, value: i32) -> Self {
        Self(self.0.sets(fact, value))
    }

    /// Adds to a fact.
    pub fn adds(self, fact: &'static str, amount: i32) -> Self {
        Self(self.0.adds(fact, amount))
    }

    /// What each use costs, judged from the world as it is when planning.
    pub fn cost(self, cost: impl Fn(&W) -> u32 + Send + 'static) -> Self {
        Self(self.0.cost(sync(cost)))
    }
}

impl<W, A> Default for Goap<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> Goap<W, A> {
    /// No facts, goals or operators yet.
    pub fn new() -> Self {
        Self(Mind::new(shared::Goap::new()))
    }

    /// Senses a fact: a `bool`, or a number that fits an `i32`.
    pub fn fact<T: Into<i32>>(
        self,
        name: &'static str,
        sense: impl Fn(&W) -> T + Send + 'static,
    ) -> Self {
        Self(self.0.map(|goap| goap.fact(name, sync(sense))))
    }

    /// Adds a goal, below those added before it.
    pub fn goal(self, goal: Goal<W>) -> Self {
        Self(self.0.map(|goap| goap.goal(goal.0)))
    }

    /// Adds an operator.
    pub fn operator(self, operator: Operator<W, A>) -> Self {
        Self(self.0.map(|goap| goap.operator(operator.0)))
    }

    /// The plan for the first goal that is relevant, unmet and in reach within [`MAX_NODES`].
    pub fn plan(&self, world: &W) -> Option<Plan<A>>
    where
        A: Clone,
    {
        let mut memory = Memory::new();
        let decision = self.0.definition.decide(&mut memory, world);
        Some(Plan {
            goal: decision.path().next()?.to_owned(),
            actions: decision.actions().chain(decision.later()).cloned().collect(),
            cost: decision.cost()?,
        })
    }
}
