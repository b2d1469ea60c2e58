//! What one agent knows about one goal: its plan, and how far the search for a cheaper has come.

use search::budget::Budget;
use search::{Limits, StopReason};

use super::domain::Domain;
use super::planner::Planner;
use super::situation::{Ask, Asking, Situation};

/// How much searching a definition allows.
#[derive(Clone, Debug)]
pub(super) struct Effort {
    pub(super) limits: Limits,
    pub(super) nodes_per_tick: u64,
    pub(super) keeps_plans: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Case {
    /// The goal's part.
    pub(super) goal: usize,
    /// The parts of the steps that are left, or none.
    pub(super) plan: Vec<usize>,
    search: Option<Search>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct Search {
    situation: Situation,
    /// It seeks a plan that costs less than this.
    below: Option<u64>,
    nodes: u64,
    stage: Stage,
    #[cfg_attr(feature = "serde", serde(skip))]
    planner: Kept,
}

/// How a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(super) enum Stage {
    Going,
    Proven,
    OutOfNodes,
    OutOfMemory,
    OutOfTime,
    Cancelled,
}

impl Stage {
    const STOPS: [(Self, StopReason); 4] = [
        (Self::OutOfNodes, StopReason::Nodes),
        (Self::OutOfMemory, StopReason::Memory),
        (Self::OutOfTime, StopReason::Time),
        (Self::Cancelled, StopReason::Cancelled),
    ];

    fn stopped_by(reason: StopReason) -> Self {
        Self::STOPS.iter().find(|it| it.1 == reason).map_or(Self::Cancelled, |it| it.0)
    }

    pub(super) fn stop_reason(self) -> Option<StopReason> {
        Self::STOPS.iter().find(|it| it.0 == self).map(|it| it.1)
    }
}

/// A planner in mid-search. A clone or a save does without, and runs it again when it is needed.
#[derive(Debug, Default)]
struct Kept(Option<Box<Planner>>);

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl PartialEq for Kept {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Where a goal stands after a tick.
pub(super) struct Standing {
    /// The cost of the plan, if there is one.
    pub(super) cost: Option<u64>,
    /// How the search stands, unless there is none or its result is out of date.
    pub(super) stage: Option<Stage>,
}

impl Case {
    pub(super) fn new(goal: usize) -> Self {
        Self { goal, plan: Vec::new(), search: None }
    }

    /// The same case with other indices for its parts, if all of them have one.
    pub(crate) fn renumbered(&self, mut index: impl FnMut(usize) -> Option<usize>) -> Option<Self> {
        let goal = index(self.goal)?;
        let plan = self.plan.iter().map(|&part| index(part)).collect::<Option<_>>()?;
        Some(Self { goal, plan, search: self.search.clone() })
    }

    /// Keeps as much of the plan as is still needed, and searches if anything unforeseen has happened.
    pub(super) fn pursue(
        &mut self,
        domain: &Domain,
        mut now: Situation,
        ask: Ask<'_>,
        effort: &Effort,
    ) -> Standing {
        self.search.take_if(|search| !search.situation.is_of(domain));
        let mut cost = self.follow(domain, &mut Asking { situation: &mut now, ask });
        let is_current =
            |search: &Search, now: &Situation| search.situation.is_still(now, domain, ask);
        self.search.take_if(|search| search.stage != Stage::Going && !is_current(search, &now));
        if effort.keeps_plans && cost.is_some() && self.search.is_none() {
            return Standing { cost, stage: None };
        }

        let below = cost.or(now.budget.and_then(|budget| budget.checked_add(1)));
        let search = self.search.get_or_insert_with(|| Search::new(now.clone(), below));
        if search.stage != Stage::Going {
            return Standing { cost, stage: Some(search.stage) };
        }
        let found = search.run(domain, ask, effort);
        let stage = search.stage;
        // The world may have moved on while it searched, or the plan to beat may have broken.
        let holds = is_current(search, &now) && (found.is_some() || search.below == below);
        if let Some(rules) = found {
            let tried = Asking { situation: &mut now, ask }.try_out(domain, &rules);
            if let Some((steps, new)) = tried.filter(|it| below.is_none_or(|below| it.1 < below)) {
                self.plan = rules[..steps].iter().map(|&rule| domain.rules[rule].part).collect();
                cost = Some(new);
            }
        }
        if stage != Stage::Going && !holds {
            self.search = None;
            return Standing { cost, stage: Some(stage).filter(|&it| it != Stage::Proven) };
        }
        Standing { cost, stage: Some(stage) }
    }

    /// Drops the first step if it has been done, or the whole plan if it no longer works. Gives the
    /// cost of what is left.
    fn follow(&mut self, domain: &Domain, now: &mut Asking<'_>) -> Option<u64> {
        let rule_of = |part: &usize| domain.rules.binary_search_by_key(part, |it| it.part).ok();
        let rules = self.plan.iter().map(rule_of).collect::<Option<Vec<_>>>().unwrap_or_default();
        let budget = now.situation.budget.unwrap_or(u64::MAX);
        let rest = |done: usize| Some((done, now.try_out(domain, rules.get(done..)?)?));
        let rests = [1, 0].into_iter().filter_map(rest).filter(|(_, (_, cost))| *cost <= budget);
        let Some((done, (steps, cost))) = rests.min_by_key(|(_, (_, cost))| *cost) else {
            if !self.plan.is_empty() {
                self.search.take_if(|search| search.stage != Stage::Going);
            }
            self.plan.clear();
            return None;
        };
        self.plan.truncate(done + steps);
        self.plan.drain(..done);
        // The rest of a cheapest plan is a cheapest plan from where its first step leads.
        if let Some(search) =
            self.search.as_mut().filter(|it| done == 1 && it.stage != Stage::Going)
        {
            domain.rules[rules[0]].apply(&mut search.situation.facts);
        }
        Some(cost)
    }
}

impl Search {
    fn new(situation: Situation, below: Option<u64>) -> Self {
        Self { situation, below, nodes: 0, stage: Stage::Going, planner: Kept::default() }
    }

    /// Does one tick's share. Once the search ends, it gives the rules of the best plan found.
    fn run(&mut self, domain: &Domain, ask: Ask<'_>, effort: &Effort) -> Option<Vec<usize>> {
        let mut asking = Asking { situation: &mut self.situation, ask };
        let below = self.below.unwrap_or(u64::MAX);
        let mut planner = self
            .planner
            .0
            .take()
            .unwrap_or_else(|| Box::new(Planner::new(domain, &mut asking, below)));
        let mut budget = Budget::start(&effort.limits.clone().nodes(None), planner.nodes);
        let pause = self.nodes.saturating_add(effort.nodes_per_tick);
        self.stage = loop {
            if planner.is_done() {
                break Stage::Proven;
            }
            if planner.nodes >= pause {
                self.nodes = planner.nodes;
                self.planner = Kept(Some(planner));
                return None;
            }
            let stepped = budget.check(planner.nodes);
            if let Err(reason) =
                stepped.and_then(|()| planner.step(domain, &mut asking, &effort.limits))
            {
                break Stage::stopped_by(reason);
            }
        };
        self.nodes = planner.nodes;
        self.situation.answers.retain(|(rule, _), _| rule.is_some());
        planner.best
    }
}
