//! Goals and operators, as a user writes them.

use std::ops::RangeBounds;
use std::sync::Arc;

use super::Facts;
use super::facts::{Effect, Range};
use crate::parts::{Closure, Query};
use crate::{Action, Owned, World};

pub(super) type Heuristic<W> =
    Closure<dyn Fn(&<W as World>::View<'_>, Facts<'_>) -> u64 + Send + Sync>;
pub(super) type ExtraCost<W> =
    Closure<dyn Fn(&<W as World>::View<'_>, &[i32]) -> u32 + Send + Sync>;

/// Facts to bring about.
pub type Goal<W> = GoalFor<Owned<W>>;

/// A [`Goal`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct GoalFor<W: World> {
    pub(super) id: String,
    pub(super) description: String,
    pub(super) relevant: Query<W, bool>,
    pub(super) budget: Query<W, u64>,
    pub(super) heuristic: Option<Heuristic<W>>,
    pub(super) wants: Vec<(String, Range)>,
}

/// An action, with the facts that it needs and those that it changes.
pub type Operator<W, A> = OperatorFor<Owned<W>, A>;

/// An [`Operator`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct OperatorFor<W: World, A> {
    pub(super) action: Action<A>,
    pub(super) cost: Query<W, u32>,
    /// Each with the facts that it depends on.
    pub(super) extra_costs: Vec<(Vec<String>, ExtraCost<W>)>,
    pub(super) needs: Vec<(String, Range)>,
    /// At most one for each fact.
    pub(super) effects: Vec<(String, Effect)>,
}

impl<W: World> GoalFor<W> {
    /// A goal that is always relevant, at any cost, and wants nothing yet.
    pub fn new(id: impl Into<String>, description: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            description: description.into(),
            relevant: Query::new(|_| true),
            budget: Query::new(|_| u64::MAX),
            heuristic: None,
            wants: Vec::new(),
        }
    }

    /// Wants a fact to be in a range.
    pub fn wants(mut self, fact: &str, range: impl RangeBounds<i32>) -> Self {
        self.wants.push((fact.into(), Range::new(&range)));
        self
    }

    /// Makes it relevant only when `relevant` says so.
    pub fn when(self, relevant: impl Fn(&W::View<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self { relevant: Query::new(relevant), ..self }
    }

    /// Passes it over when its plan would cost more than this. The search looks no further.
    pub fn budget(self, budget: impl Fn(&W::View<'_>) -> u64 + Send + Sync + 'static) -> Self {
        Self { budget: Query::new(budget), ..self }
    }

    /// Speeds the search up with your own estimate of the cost from some facts to this goal.
    ///
    /// The planner uses the larger of yours and its own. If yours can overestimate, a plan may not
    /// be the cheapest, and one within the budget may be missed.
    pub fn heuristic(
        self,
        estimate: impl Fn(&W::View<'_>, Facts<'_>) -> u64 + Send + Sync + 'static,
    ) -> Self {
        Self { heuristic: Some(Closure(Arc::new(estimate))), ..self }
    }
}

impl<W: World, A> OperatorFor<W, A> {
    /// An operator that costs 1, and needs and changes nothing yet.
    pub fn new(action: Action<A>) -> Self {
        let (extra_costs, needs, effects) = Default::default();
        Self { action, cost: Query::new(|_| 1), extra_costs, needs, effects }
    }

    /// Needs a fact to be in a range.
    pub fn needs(mut self, fact: &str, range: impl RangeBounds<i32>) -> Self {
        self.needs.push((fact.into(), Range::new(&range)));
        self
    }

    /// Gives a fact a value.
    pub fn sets(self, fact: &str, value: i32) -> Self {
        self.effect(fact, Effect::Set(value))
    }

    /// Adds to a fact, which stops at the ends of `i32`.
    pub fn adds(self, fact: &str, amount: i32) -> Self {
        self.effect(fact, Effect::Add(amount))
    }

    fn effect(mut self, fact: &str, effect: Effect) -> Self {
        match self.effects.iter_mut().find(|(name, _)| name == fact) {
            Some((_, earlier)) => *earlier = earlier.then(effect),
            None => self.effects.push((fact.into(), effect)),
        }
        self
    }

    /// What each use costs, judged from the world as it is when planning.
    pub fn cost(self, cost: impl Fn(&W::View<'_>) -> u32 + Send + Sync + 'static) -> Self {
        Self { cost: Query::new(cost), ..self }
    }

    /// Adds to its cost by the values that some facts will have when the plan comes to it, such as
    /// the walk from wherever the step before has led.
    ///
    /// The planner's estimates know only the plain [`cost`](Self::cost), so put there whatever is
    /// always paid.
    pub fn extra_cost<const N: usize>(
        mut self,
        facts: [&str; N],
        cost: impl Fn(&W::View<'_>, [i32; N]) -> u32 + Send + Sync + 'static,
    ) -> Self {
        const { assert!(N > 0, "a cost that depends on no fact is a plain cost") };
        let of_slice: ExtraCost<W> = Closure(Arc::new(move |world, values| {
            cost(world, std::array::from_fn(|at| values[at]))
        }));
        self.extra_costs.push((facts.map(String::from).into(), of_slice));
        self
    }
}
