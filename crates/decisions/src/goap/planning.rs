//! The search problem for one goal, and its heuristic.
//!
//! The heuristic counts *landmarks*: requirements that every plan must bring about. An unmet want of
//! the goal is one. So is an unmet need of an operator that is the only way to a landmark. Each has
//! a least cost, and costs are added only where the landmarks share no operator, so the sum never
//! overestimates.

use search::Problem;

use super::Rule;
use super::facts::{Effect, Requirement, meet};

/// The estimate of a state from which no plan reaches the goal.
const DEAD_END: u64 = u64::MAX;

pub(super) struct Planning<'a> {
    /// The operators that can help, with their costs fixed.
    steps: Vec<Step<'a>>,
    wants: &'a [Requirement],
}

struct Step<'a> {
    part: usize,
    cost: u64,
    needs: &'a [Requirement],
    effects: Vec<(usize, Effect)>,
}

/// Whether an operator can be of use in meeting a requirement. Setting a fact to a value outside
/// the range can, if another operator adds the rest.
pub(super) fn helps<W>(rules: &[Rule<W>], rule: &Rule<W>, requirement: Requirement) -> bool {
    let Requirement(fact, range) = requirement;
    let adds = |other: &Rule<W>| matches!(effect_on(&other.effects, fact), Some(Effect::Add(_)));
    effect_on(&rule.effects, fact).is_some_and(|effect| {
        effect.enters(range) || matches!(effect, Effect::Set(_)) && rules.iter().any(adds)
    })
}

fn effect_on(effects: &[(usize, Effect)], fact: usize) -> Option<Effect> {
    effects.iter().find(|effect| effect.0 == fact).map(|effect| effect.1)
}

impl<'a> Planning<'a> {
    /// Keeps the operators that help with `wants`, or with what those need, and so on, and only
    /// their effects on the facts concerned. Otherwise a goal that is out of reach would be sought
    /// among endless values of other facts.
    pub(super) fn new<W>(rules: &'a [Rule<W>], wants: &'a [Requirement], world: &W) -> Self {
        let mut useful = vec![false; rules.len()];
        let mut facts = Vec::new();
        let mut pending = wants.to_vec();
        while let Some(requirement) = pending.pop() {
            facts.push(requirement.0);
            for (rule, useful) in rules.iter().zip(&mut useful) {
                if !*useful && helps(rules, rule, requirement) {
                    *useful = true;
                    pending.extend(&rule.needs);
                }
            }
        }
        let step = |(rule, _): (&'a Rule<W>, bool)| Step {
            part: rule.part,
            cost: rule.cost.ask(world).into(),
            needs: &rule.needs,
            effects: rule.effects.iter().filter(|it| facts.contains(&it.0)).copied().collect(),
        };
        Self { steps: rules.iter().zip(useful).filter(|it| it.1).map(step).collect(), wants }
    }

    pub(super) fn estimate(&self, facts: &[i32]) -> u64 {
        let mut sum = 0_u64;
        let mut largest = 0;
        let mut charged = vec![false; self.steps.len()];
        let mut followed = Vec::new();
        let mut landmarks = self.wants.to_vec();
        let mut movers = Vec::new();
        while let Some(landmark) = landmarks.pop() {
            let gap = landmark.gap(facts);
            if gap == 0 {
                continue;
            }
            movers.clear();
            movers.extend(self.movers(landmark, gap));
            let Some(cost) = movers.iter().map(|&(_, cost)| cost).min() else { return DEAD_END };
            largest = cost.max(largest);
            if movers.iter().all(|&(step, _)| !charged[step]) {
                movers.iter().for_each(|&(step, _)| charged[step] = true);
                sum = sum.saturating_add(cost);
            }
            if let [(only, _)] = movers[..] {
                if !followed.contains(&only) {
                    followed.push(only);
                    landmarks.extend(self.steps[only].needs);
                }
            }
        }
        sum.max(largest)
    }

    /// The steps that can close a gap, each with the least that doing so could cost at its rate.
    fn movers(&self, landmark: Requirement, gap: i64) -> impl Iterator<Item = (usize, u64)> {
        let Requirement(fact, range) = landmark;
        self.steps.iter().enumerate().filter_map(move |(index, step)| {
            let cost = match effect_on(&step.effects, fact)? {
                // A value that is still on the same side of the range, and no nearer, is no help.
                Effect::Set(value) => {
                    let left = range.gap(value) * gap.signum();
                    (left < gap.abs()).then_some(step.cost)?
                }
                Effect::Add(amount) if i64::from(amount).signum() == gap.signum() => {
                    (gap.unsigned_abs() * step.cost).div_ceil(amount.unsigned_abs().into())
                }
                Effect::Add(_) => return None,
            };
            Some((index, cost))
        })
    }
}

impl Problem for Planning<'_> {
    type State = Box<[i32]>;
    type Action = usize;
    type Cost = u64;

    fn successors(&self, facts: &Box<[i32]>, mut emit: impl FnMut(usize, Box<[i32]>, u64)) {
        for step in self.steps.iter().filter(|step| meet(facts, step.needs)) {
            let mut after = facts.clone();
            step.effects.iter().for_each(|&(fact, effect)| after[fact] = effect.apply(after[fact]));
            emit(step.part, after, step.cost);
        }
    }

    fn is_goal(&self, facts: &Box<[i32]>) -> bool {
        meet(facts, self.wants)
    }
}
