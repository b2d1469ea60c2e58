//! Goal-oriented action planning (GOAP): A* finds the cheapest actions that bring a goal about. See
//! Orkin, "Three States and a Plan" (2006).
//!
//! The heuristic is admissible, so every plan is a cheapest one. Orkin searches backwards from the
//! goal, but this planner searches forwards, over only the operators that can help with the goal.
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

mod facts;
mod planning;
mod terms;

use search::{AStar, Outcome};

pub use self::facts::Facts;
use self::facts::{Effect, Range, Requirement, meet};
use self::planning::{Planning, helps};
use self::terms::Heuristic;
pub use self::terms::{Goal, Operator};
use crate::decision::Detail;
use crate::memory::Step;
use crate::parts::{Part, Query};
use crate::{
    Decide, Decision, Design, GaveUp, Limits, Memory, Node, NodeKind, StopReason, Technique,
};

/// The most sets of facts that are expanded for one goal, unless [`Goap::limits`] says otherwise.
pub const DEFAULT_MAX_NODES: u64 = 10_000;

/// Facts sensed from a world `W`, goals in order of priority, and operators that do actions `A`.
///
/// Each tick it plans afresh for the first goal that is relevant, unmet and in reach, and does the
/// plan's first step. The plan is a cheapest one, and may use an operator more than once.
/// [`Design::check`] reports a fact that is required, but neither sensed nor changed.
///
/// A decision's path is the goal and the first step. Its design marks the whole plan.
#[derive(Debug)]
#[must_use]
pub struct Goap<W, A> {
    parts: Vec<Part<A>>,
    facts: Vec<String>,
    sensors: Vec<(usize, Query<W, i32>)>,
    aims: Vec<Aim<W>>,
    rules: Vec<Rule<W>>,
    limits: Limits,
}

/// A [`Goal`] with indices in place of names.
#[derive(Debug)]
struct Aim<W> {
    part: usize,
    relevant: Query<W, bool>,
    budget: Query<W, u64>,
    heuristic: Heuristic<W>,
    wants: Vec<Requirement>,
}

/// An [`Operator`] with indices in place of names.
#[derive(Debug)]
struct Rule<W> {
    part: usize,
    cost: Query<W, u32>,
    needs: Vec<Requirement>,
    effects: Vec<(usize, Effect)>,
}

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

/// A [`Plan`] as the indices of its parts.
struct Found {
    goal: usize,
    steps: Vec<usize>,
    cost: u64,
}

impl<W, A> Default for Goap<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> Goap<W, A> {
    /// No facts, goals or operators yet.
    pub fn new() -> Self {
        let (parts, facts, sensors, aims, rules) = Default::default();
        Self { parts, facts, sensors, aims, rules, limits: Limits::none().nodes(DEFAULT_MAX_NODES) }
    }

    /// Senses a fact: a `bool`, or a number that fits an `i32`.
    pub fn fact<T: Into<i32>>(
        mut self,
        name: &str,
        sense: impl Fn(&W) -> T + Send + Sync + 'static,
    ) -> Self {
        let fact = self.index_of(name.into());
        self.sensors.push((fact, Query::new(move |world| sense(world).into())));
        self
    }

    /// Adds a goal, below those added before it.
    pub fn goal(mut self, goal: Goal<W>) -> Self {
        let Goal { id, description, relevant, budget, heuristic, wants } = goal;
        let wants = self.requirements(wants);
        self.aims.push(Aim { part: self.parts.len(), relevant, budget, heuristic, wants });
        self.parts.push(Part::new(id, NodeKind::Goal, description));
        self
    }

    /// Adds an operator.
    pub fn operator(mut self, Operator { action, cost, needs, effects }: Operator<W, A>) -> Self {
        let needs = self.requirements(needs);
        let effects = effects.into_iter().map(|(fact, it)| (self.index_of(fact), it)).collect();
        self.rules.push(Rule { part: self.parts.len(), cost, needs, effects });
        self.parts.push(action.into_part(NodeKind::Action));
        self
    }

    /// Sets the limits of the search for each goal, in place of [`DEFAULT_MAX_NODES`]. With none,
    /// the search for a goal that is out of reach may never end.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The plan for the first goal that is relevant, unmet and in reach, or `None` if there is no
    /// such goal.
    ///
    /// # Errors
    /// If the search for a goal reaches the [limits](Self::limits) first. [`Decide::decide`] goes
    /// on to the next goal instead, and [says so](Decision::gave_up).
    pub fn plan(&self, world: &W) -> Result<Option<Plan<A>>, GaveUp>
    where
        A: Clone,
    {
        let found = self.searches(world).find_map(Result::transpose).transpose()?;
        Ok(found.map(|Found { goal, steps, cost }| Plan {
            goal: self.parts[goal].id.clone(),
            actions: steps.iter().filter_map(|&step| self.parts[step].action.clone()).collect(),
            cost,
        }))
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

    /// The result for each goal in turn.
    fn searches(&self, world: &W) -> impl Iterator<Item = Result<Option<Found>, GaveUp>> {
        let mut start = vec![0; self.facts.len()];
        self.sensors.iter().for_each(|(fact, sensor)| start[*fact] = sensor.ask(world));
        self.aims.iter().map(move |aim| self.search(aim, &start, world))
    }

    fn search(&self, aim: &Aim<W>, start: &[i32], world: &W) -> Result<Option<Found>, GaveUp> {
        if !aim.relevant.ask(world) || meet(start, &aim.wants) {
            return Ok(None);
        }
        let problem = Planning::new(&self.rules, &aim.wants, world);
        #[expect(clippy::borrowed_box, reason = "the search lends its own states")]
        let estimate = |values: &Box<[i32]>| {
            let theirs = aim.heuristic.0(world, Facts { names: &self.facts, values });
            problem.estimate(values).max(theirs)
        };
        let too_dear = aim.budget.ask(world).saturating_add(1);
        let mut astar = AStar::new(estimate).cutoff(too_dear).limits(self.limits.clone());
        match astar.solve(&problem, start.into()).map(|report| report.outcome) {
            Ok(Outcome::Solved(it)) => {
                Ok(Some(Found { goal: aim.part, steps: it.actions, cost: it.cost }))
            }
            Ok(Outcome::Stopped(stopped)) if stopped.reason != StopReason::Cutoff => {
                Err(GaveUp { goal: self.parts[aim.part].id.clone(), reason: stopped.reason })
            }
            // Costs are unsigned, so the only error is that every way on was a dead end.
            _ => Ok(None),
        }
    }
}

impl<W, A> Decide<W> for Goap<W, A> {
    type Action = A;

    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, A> {
        let mut gave_up = Vec::new();
        let found = self.searches(world).find_map(|it| it.map_err(|it| gave_up.push(it)).ok()?);
        memory.follow(found.iter().flat_map(|found| [found.goal, found.steps[0]]));
        memory.counters.clear();
        memory.counters.extend(found.iter().flat_map(|it| &it.steps).map(|&it| Step::new(it, 0)));
        let mut decision = Decision::new(&self.parts, memory);
        if let Some(Found { steps, cost, .. }) = found {
            decision.detail = Detail::Cost(cost);
            decision.later = steps.into_iter().skip(1).collect();
        }
        decision.gave_up = gave_up;
        decision
    }

    fn explain(&self, memory: &Memory) -> Design {
        let wants = self.aims.iter().map(|aim| (aim.part, &aim.wants));
        let needs = self.rules.iter().map(|rule| (rule.part, &rule.needs));
        let mut edges = Vec::new();
        for (part, requirements) in wants.chain(needs) {
            for &requirement in requirements {
                let helpers = self.rules.iter().filter(|it| helps(&self.rules, it, requirement));
                edges.extend(helpers.map(|it| (part, it.part, self.facts[requirement.0].clone())));
            }
        }
        let mut design = Design::of_parts(Technique::Goap, &self.parts, edges, memory);
        mark_chain(&mut design, memory);

        let changed = self.rules.iter().flat_map(|rule| &rule.effects).map(|effect| effect.0);
        let known: Vec<_> = self.sensors.iter().map(|sensor| sensor.0).chain(changed).collect();
        for (_, id) in self.facts.iter().enumerate().filter(|(fact, _)| !known.contains(fact)) {
            let description = String::new();
            design.nodes.push(Node { id: id.clone(), kind: NodeKind::Undefined, description });
        }
        design
    }
}

/// Marks the goal, every step of its plan, and the edges between them. The first step alone is
/// seldom joined to the goal, so it would not show why it was taken.
fn mark_chain(design: &mut Design, memory: &Memory) {
    design.path.truncate(1);
    for step in memory.counters.iter().rev().map(|step| step.index()) {
        if step < design.nodes.len() && !design.path.contains(&step) {
            design.path.push(step);
        }
    }
    for edge in &mut design.edges {
        edge.taken = design.path.contains(&edge.from) && design.path.contains(&edge.to);
    }
}
