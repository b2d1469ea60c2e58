//! Going through the goals in order, for one plan or for one tick.

use std::cell::OnceCell;
use std::time::Duration;

use super::case::{Case, Effort, Stage, Standing};
use super::domain::Domain;
use super::facts::meet;
use super::situation::Situation;
use super::{Aim, Facts, GoapFor, Plan};
use crate::decision::{Detail, Remarks};
use crate::{Decide, Decision, Design, DesignError, GaveUp, Memory, Node, NodeKind, World};

impl<W: World, A> GoapFor<W, A> {
    /// The plan for the first goal that is relevant, unmet and in reach, or `None` if there is no
    /// such goal. It is a cheapest one, unless it says that it [is unproven](Plan::is_unproven).
    ///
    /// # Errors
    /// If the definition has a fault, or the search for a goal reaches the [limits](Self::limits)
    /// with no plan at all. [`Decide::decide`] then goes on to the next goal instead, and
    /// [says so](Decision::gave_up).
    pub fn plan(&self, world: &W::View<'_>) -> Result<Option<Plan<A>>, GaveUp>
    where
        A: Clone,
    {
        if let Some(fault) = &self.outline().fault {
            return Err(self.parts.refusal(fault.clone()));
        }
        let facts = self.sense(world);
        let effort = Effort { nodes_per_tick: u64::MAX, ..self.effort.clone() };
        for (aim, domain) in self.aims().filter(|(aim, _)| aim.is_active(&facts, world)) {
            let mut case = Case::new(aim.part);
            let standing = self.pursue((aim, domain), &mut case, &facts, world, &effort)?;
            if let Some(cost) = standing.cost {
                let actions = case.plan.iter().filter_map(|&step| self.parts[step].action.clone());
                let goal = self.parts[aim.part].id.clone();
                let is_unproven = standing.stage != Some(Stage::Proven);
                return Ok(Some(Plan { goal, actions: actions.collect(), cost, is_unproven }));
            }
        }
        Ok(None)
    }

    fn sense(&self, world: &W::View<'_>) -> Vec<i32> {
        let mut facts = vec![0; self.facts.len()];
        self.sensors.iter().for_each(|(fact, sensor)| facts[*fact] = sensor.ask(world));
        facts
    }

    fn aims(&self) -> impl Iterator<Item = (&Aim<W>, &Domain)> {
        let domain = |aim: &Aim<W>| Domain::new(&self.rules, &aim.wants, self.facts.len());
        self.aims.iter().zip(self.domains.get_or_init(|| self.aims.iter().map(domain).collect()))
    }

    /// Brings one goal's case up to date with the world.
    fn pursue(
        &self,
        (aim, domain): (&Aim<W>, &Domain),
        case: &mut Case,
        facts: &[i32],
        world: &W::View<'_>,
        effort: &Effort,
    ) -> Result<Standing, GaveUp> {
        let price = |rule: usize| {
            &self.prices[self.rules.partition_point(|it| it.part < domain.rules[rule].part)]
        };
        let unknown = OnceCell::new();
        let ask = |rule: Option<usize>, mut values: &[i32]| {
            let Some(rule) = rule else {
                let facts = Facts { names: &self.facts, values, unknown: &unknown };
                return Some(aim.heuristic.as_ref()?.0(world, facts));
            };
            let mut sum = 0;
            for (reads, extra) in &price(rule).extras {
                sum += u64::from(extra.0(world, values));
                values = &values[*reads..];
            }
            Some(sum)
        };
        let now = Situation {
            domain: domain.fingerprint,
            facts: facts.into(),
            costs: (0..domain.rules.len()).map(|rule| price(rule).cost.ask(world)).collect(),
            budget: Some(aim.budget.ask(world)).filter(|&budget| budget < u64::MAX),
            answers: Default::default(),
        };
        let standing = case.pursue(domain, now, &ask, effort);

        let goal = &self.parts[aim.part].id;
        if let Some(name) = unknown.into_inner() {
            *case = Case::new(aim.part);
            return Err(GaveUp::at_fault(goal, DesignError::Undefined(name)));
        }
        match standing.stage.and_then(Stage::stop_reason) {
            Some(reason) if standing.cost.is_none() => Err(GaveUp::at_limit(goal, reason)),
            _ => Ok(standing),
        }
    }

    fn choose(
        &self,
        memory: &mut Memory,
        world: &W::View<'_>,
        remarks: &mut Remarks,
    ) -> Detail<'static> {
        let facts = self.sense(world);
        for (aim, domain) in self.aims() {
            let cases = &mut memory.notes_mut().cases;
            if !aim.is_active(&facts, world) {
                cases.retain(|case| case.goal != aim.part);
                continue;
            }
            let at = cases.iter().position(|case| case.goal == aim.part).unwrap_or_else(|| {
                cases.push(Case::new(aim.part));
                cases.len() - 1
            });
            let standing =
                match self.pursue((aim, domain), &mut cases[at], &facts, world, &self.effort) {
                    Ok(standing) => standing,
                    Err(fault @ GaveUp { fault: Some(_), .. }) => {
                        remarks.gave_up.push(fault);
                        break;
                    }
                    Err(gave_up) => {
                        remarks.gave_up.push(gave_up);
                        continue;
                    }
                };
            let is_proven = standing.stage == Some(Stage::Proven);
            // A search whose result came too late begins again on the next tick.
            if standing.stage.map_or(standing.cost.is_none(), |stage| stage == Stage::Going) {
                remarks.planning.push(aim.part);
            }
            if let (Some(cost), [first, later @ ..]) = (standing.cost, &cases[at].plan[..]) {
                remarks.later = later.into();
                let path = [aim.part, *first];
                memory.follow(path);
                return Detail::Cost { cost, is_proven };
            }
        }
        memory.follow([]);
        let is_met = |aim: &Aim<W>| meet(&facts, &aim.wants);
        let is_done = memory.notes().cases.is_empty() && self.aims.iter().any(is_met);
        if is_done { Detail::Succeeded } else { Detail::None }
    }
}

impl<W: World> Aim<W> {
    fn is_active(&self, facts: &[i32], world: &W::View<'_>) -> bool {
        self.relevant.ask(world) && !meet(facts, &self.wants)
    }
}

impl<'w, W: World, A> Decide<W::View<'w>> for GoapFor<W, A> {
    type Action = A;

    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        Decision::make(&self.parts, self.outline(), memory, elapsed, |memory| {
            let mut remarks = Box::<Remarks>::default();
            (self.choose(memory, world, &mut remarks), Some(remarks))
        })
    }

    fn explain(&self, memory: &Memory) -> Design {
        let memory = memory.seen_in(self.outline());
        let wants = self.aims.iter().map(|aim| (aim.part, &aim.wants));
        let needs = self.rules.iter().map(|rule| (rule.part, &rule.needs));
        let mut edges = Vec::new();
        for (part, requirements) in wants.chain(needs) {
            for &requirement in requirements {
                let helpers = self.rules.iter().filter(|it| it.helps(requirement, &self.rules));
                edges.extend(helpers.map(|it| (part, it.part, self.facts[requirement.0].clone())));
            }
        }
        let mut design = Design::of_parts(self.outline(), &self.parts, edges, &memory);
        mark_chain(&mut design, &memory.notes().cases);
        for id in self.undefined_facts() {
            let description = String::new();
            design.nodes.push(Node { id: id.clone(), kind: NodeKind::Undefined, description });
        }
        design
    }
}

/// Marks the goal, every step of its plan, and the edges between them. The first step alone is
/// seldom joined to the goal, so it would not show why it was taken.
fn mark_chain(design: &mut Design, cases: &[Case]) {
    design.path.truncate(1);
    let case = cases.iter().find(|case| design.path == [case.goal]);
    for &step in case.iter().flat_map(|case| case.plan.iter().rev()) {
        if !design.path.contains(&step) {
            design.path.push(step);
        }
    }
    for edge in &mut design.edges {
        edge.taken = design.path.contains(&edge.from) && design.path.contains(&edge.to);
    }
}
