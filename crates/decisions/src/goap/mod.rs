//! Goal-oriented action planning (GOAP): a search finds the cheapest actions that bring a goal about.
//! See Orkin, "Three States and a Plan" (2006).
//!
//! Orkin searches backwards from the goal. This planner searches forwards with A*, over only the
//! operators that can help. Beside that it works out how many times each operator is needed, which
//! finds long plans for counted resources without trying their orders.
//!
//! The planner sees the world as facts, each a whole number with a name. A fact that is not sensed
//! starts at 0, and `false` and `true` are 0 and 1.
//!
//! ```
//! use decisions::Action;
//! use decisions::goap::{Goal, Goap, Operator};
//!
//! let camper = Goap::new()
//!     .fact("logs", |&logs: &i32| logs)
//!     .goal(Goal::new("get warm", "Sit by a fire.").wants("fire", 1..))
//!     .operator(Operator::new(Action::new("chop", "Cut a log.", 'c')).adds("logs", 1).cost(|_| 4))
//!     .operator(Operator::new(Action::new("light", "Light three logs.", 'l'))
//!         .needs("logs", 3..)
//!         .sets("fire", 1));
//! let plan = camper.plan(&1)?.unwrap();
//! assert_eq!((plan.actions, plan.cost), (vec!['c', 'c', 'l'], 9));
//! # Ok::<(), decisions::GaveUp>(())
//! ```

mod balance;
mod case;
mod counting;
mod domain;
mod facts;
mod forward;
mod improvising;
mod ordering;
mod planner;
mod pursuit;
mod simplex;
mod situation;
mod terms;

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use indexmap::IndexSet;

pub(crate) use self::case::Case;
use self::case::Effort;
use self::domain::{Domain, Rule};
pub use self::facts::Facts;
use self::facts::{Effect, Range, Requirement};
use self::terms::{ExtraCost, Heuristic};
pub use self::terms::{Goal, GoalFor, Operator, OperatorFor};
use crate::outline::Outline;
use crate::parts::{Part, Parts, Query};
use crate::{DesignError, Limits, NodeKind, Owned, Technique, World, spelling};

/// The most nodes that are expanded for one goal, unless [`GoapFor::limits`] says otherwise.
pub const DEFAULT_MAX_NODES: u64 = 10_000;

/// Facts sensed from a world `W`, goals in order of priority, and operators that do actions `A`.
///
/// Each tick it takes the first goal that is relevant, unmet and in reach, and does the first step
/// of a cheapest plan for it. A plan may use an operator more than once.
///
/// An agent keeps its plan. For as long as the facts and the costs are what the plan foresaw, nothing
/// is searched. Otherwise it looks for a cheaper plan, and keeps the old one if that still works and
/// is as cheap.
///
/// A decision's path is the goal and the first step. Its design marks the whole plan.
pub type Goap<W, A> = GoapFor<Owned<W>, A>;

/// A [`Goap`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct GoapFor<W: World, A> {
    parts: Parts<A>,
    facts: Vec<String>,
    sensors: Vec<(usize, Query<W, i32>)>,
    aims: Vec<Aim<W>>,
    rules: Vec<Rule>,
    /// For each rule.
    prices: Vec<Price<W>>,
    effort: Effort,
    /// For each aim. They are made on first use, and forgotten on any change.
    domains: OnceLock<Vec<Domain>>,
}

/// A [`Goal`] with indices in place of names.
#[derive(Debug)]
struct Aim<W: World> {
    part: usize,
    relevant: Query<W, bool>,
    budget: Query<W, u64>,
    heuristic: Option<Heuristic<W>>,
    wants: Vec<Requirement>,
}

#[derive(Debug)]
struct Price<W: World> {
    cost: Query<W, u32>,
    /// Each with how many of the rule's reads it takes, in order.
    extras: Vec<(usize, ExtraCost<W>)>,
}

/// A way to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan<A> {
    /// The id of the goal.
    pub goal: String,
    /// What to do, in order: at least one action.
    pub actions: Vec<A>,
    /// The sum of their costs.
    pub cost: u64,
    /// Whether a limit stopped the search before it had shown that no plan is cheaper.
    pub is_unproven: bool,
}

impl<W: World, A> Default for GoapFor<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: World, A> GoapFor<W, A> {
    /// No facts, goals or operators yet.
    pub fn new() -> Self {
        let (facts, sensors, aims, rules, prices, domains) = Default::default();
        let limits = Limits::none().nodes(DEFAULT_MAX_NODES);
        let effort = Effort { limits, nodes_per_tick: u64::MAX, keeps_plans: false };
        Self { parts: Parts::new(), facts, sensors, aims, rules, prices, effort, domains }
    }

    /// Senses a fact: a `bool`, or a whole number, which stops at the ends of `i32`.
    pub fn fact<T: TryInto<i32> + PartialOrd + Default + 'static>(
        mut self,
        name: &str,
        sense: impl Fn(&W::View<'_>) -> T + Send + Sync + 'static,
    ) -> Self {
        let fact = self.index_of(name.into());
        let clamped = |value: T| {
            let end = if value < T::default() { i32::MIN } else { i32::MAX };
            value.try_into().unwrap_or(end)
        };
        self.sensors.push((fact, Query::new(move |world| clamped(sense(world)))));
        self.changed()
    }

    /// Adds a goal, below those added before it.
    pub fn goal(mut self, goal: GoalFor<W>) -> Self {
        let GoalFor { id, description, relevant, budget, heuristic, wants } = goal;
        let wants = self.requirements(wants);
        let part = self.parts.add(Part::new(id, NodeKind::Goal, description));
        self.aims.push(Aim { part, relevant, budget, heuristic, wants });
        self.changed()
    }

    /// Adds an operator.
    pub fn operator(mut self, operator: OperatorFor<W, A>) -> Self {
        let OperatorFor { action, cost, extra_costs, needs, effects } = operator;
        let needs = self.requirements(needs);
        let effects = effects.into_iter().map(|(fact, it)| (self.index_of(fact), it)).collect();
        let mut reads = Vec::new();
        let mut extras = Vec::new();
        for (facts, extra) in extra_costs {
            extras.push((facts.len(), extra));
            reads.extend(facts.into_iter().map(|fact| self.index_of(fact)));
        }
        let part = self.parts.add(action.into_part(NodeKind::Action));
        self.rules.push(Rule { part, needs, effects, reads });
        self.prices.push(Price { cost, extras });
        self.changed()
    }

    /// Sets the limits of the search for each goal, in place of [`DEFAULT_MAX_NODES`]. With none,
    /// the search for a goal that is out of reach may never end.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.effort.limits = limits;
        self
    }

    /// Spreads each goal's search over ticks, with at most this many nodes in one. Meanwhile an agent
    /// follows its old plan if that still works, and otherwise sees to the next goal.
    ///
    /// The limit on nodes is then for the whole search, and any limit on time is for each tick.
    pub fn nodes_per_tick(mut self, nodes: u64) -> Self {
        self.effort.nodes_per_tick = nodes.max(1);
        self
    }

    /// Makes an agent follow its plan for as long as that works, and never look for a cheaper one.
    /// It suits costs that change on every tick, such as distances.
    pub fn keep_plans(mut self) -> Self {
        self.effort.keeps_plans = true;
        self
    }

    fn changed(mut self) -> Self {
        self.parts.changed();
        self.domains.take();
        self
    }

    fn index_of(&mut self, fact: String) -> usize {
        self.facts.iter().position(|known| *known == fact).unwrap_or_else(|| {
            self.facts.push(fact);
            self.facts.len() - 1
        })
    }

    fn requirements(&mut self, named: Vec<(String, Range)>) -> Vec<Requirement> {
        named.into_iter().map(|(fact, range)| Requirement(self.index_of(fact), range)).collect()
    }

    fn outline(&self) -> &Arc<Outline> {
        self.parts.outline(|| {
            let mut outline = self.parts.flat_outline(Technique::Goap);
            let undefined =
                self.undefined_facts().next().map(|it| DesignError::Undefined(it.clone()));
            outline.fault = undefined.or_else(|| self.alike_facts());
            outline
        })
    }

    /// The facts that are not sensed, and that nothing could bring to a value that is asked of them.
    fn undefined_facts(&self) -> impl Iterator<Item = &String> {
        let changes = |fact| self.rules.iter().filter_map(move |rule| rule.effect_on(fact));
        let is_out_of_reach = move |&&Requirement(fact, range): &&Requirement| {
            let is_useless =
                |it| matches!(it, Effect::Add(by) if i64::from(by) * range.gap(0) <= 0);
            changes(fact).next().is_none() || range.gap(0) != 0 && changes(fact).all(is_useless)
        };
        let wants = self.aims.iter().flat_map(|aim| &aim.wants);
        let required = wants.chain(self.rules.iter().flat_map(|rule| &rule.needs));
        let read = self.rules.iter().flat_map(|rule| &rule.reads).copied();
        let facts = required.filter(is_out_of_reach).map(|it| it.0);
        let facts = facts.chain(read.filter(move |&fact| changes(fact).next().is_none()));
        let facts = facts.filter(|&fact| self.sensors.iter().all(|sensor| sensor.0 != fact));
        IndexSet::<_, hashbrown::DefaultHashBuilder>::from_iter(facts)
            .into_iter()
            .map(|it| &self.facts[it])
    }

    /// A fact that is only sensed or only changed may be meant, so only a close likeness is a fault.
    fn alike_facts(&self) -> Option<DesignError> {
        let is_stray = |&(fact, _): &(usize, &String)| {
            let is_read = |rule: &Rule| {
                rule.reads.contains(&fact) || rule.needs.iter().any(|it| it.0 == fact)
            };
            let is_wanted = self.aims.iter().flat_map(|aim| &aim.wants).any(|it| it.0 == fact);
            let mentions = self.sensors.iter().filter(|it| it.0 == fact).count()
                + self.rules.iter().filter(|it| it.effect_on(fact).is_some()).count();
            mentions == 1 && !is_wanted && !self.rules.iter().any(is_read)
        };
        let mut stems = HashMap::new();
        let mut twins = self
            .facts
            .iter()
            .filter_map(|fact| Some((stems.insert(spelling::stem(fact), fact)?, fact)));
        let mut slips = self.facts.iter().enumerate().filter(is_stray).filter_map(|(_, stray)| {
            Some((self.facts.iter().find(|fact| spelling::is_slip(stray, fact))?, stray))
        });
        let (first, second) = twins.next().or_else(|| slips.next())?;
        Some(DesignError::Alike(first.clone(), second.clone()))
    }
}
