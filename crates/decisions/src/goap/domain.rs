//! What matters to one goal: the operators that can help, and how they bear on one another.

use super::facts::{Effect, Requirement, meet};
use crate::dice::Dice;

/// With starts and amounts below these, a plan would need 16,000 steps to reach an end of `i32`.
/// Only there does the order of additions matter.
const LARGE_VALUE: u32 = 1 << 30;
const LARGE_AMOUNT: u32 = 1 << 16;

/// An operator, with indices in place of names.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) part: usize,
    pub(super) needs: Vec<Requirement>,
    pub(super) effects: Vec<(usize, Effect)>,
    /// The facts that its cost depends on.
    pub(super) reads: Vec<usize>,
}

impl Rule {
    pub(super) fn effect_on(&self, fact: usize) -> Option<Effect> {
        self.effects.iter().find(|effect| effect.0 == fact).map(|effect| effect.1)
    }

    /// Whether it adds to any fact.
    pub(super) fn adds(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect.1, Effect::Add(_)))
    }

    pub(super) fn apply(&self, facts: &mut [i32]) {
        self.effects.iter().for_each(|&(fact, effect)| facts[fact] = effect.apply(facts[fact]));
    }

    /// Whether it can be of use in meeting a requirement. Setting a fact to a value outside the
    /// range can, if another rule adds the rest.
    pub(super) fn helps(&self, Requirement(fact, range): Requirement, rules: &[Self]) -> bool {
        let adds = |other: &Self| matches!(other.effect_on(fact), Some(Effect::Add(_)));
        self.effect_on(fact).is_some_and(|effect| {
            effect.enters(range) || matches!(effect, Effect::Set(_)) && rules.iter().any(adds)
        })
    }

    fn spoils(&self, requirements: &[Requirement]) -> bool {
        let spoils = |it: &Requirement| self.effect_on(it.0).is_some_and(|by| by.leaves(it.1));
        requirements.iter().any(spoils)
    }

    /// Whether doing this before `other`, and not after it, could spoil a plan or change its cost.
    fn conflicts_with(&self, other: &Self) -> bool {
        let clash = |&(fact, mine): &(usize, Effect)| match (mine, other.effect_on(fact)) {
            (_, None) => false,
            (Effect::Add(a), Some(Effect::Add(b))) => {
                a.unsigned_abs().max(b.unsigned_abs()) > LARGE_AMOUNT
            }
            (_, Some(theirs)) => mine != theirs,
        };
        let prices = |a: &Self, b: &Self| b.reads.iter().any(|&fact| a.effect_on(fact).is_some());
        self.spoils(&other.needs)
            || self.effects.iter().any(clash)
            || prices(self, other)
            || prices(other, self)
    }
}

#[derive(Debug)]
pub(super) struct Domain {
    pub(super) wants: Vec<Requirement>,
    /// The useful rules, with only their effects on the facts that are followed. Otherwise a goal
    /// that is out of reach would be sought among endless values of other facts.
    pub(super) rules: Vec<Rule>,
    /// Whether each fact is wanted by the goal, or needed or read by a useful rule.
    pub(super) followed: Vec<bool>,
    /// The rules that change each fact.
    pub(super) writers: Vec<Vec<(usize, Effect)>>,
    /// For each rule, those that it conflicts with.
    conflicts: Vec<Vec<usize>>,
    /// It changes with the wants and the rules, and is the same on every machine.
    pub(super) fingerprint: u32,
}

impl Domain {
    pub(super) fn new(all: &[Rule], wants: &[Requirement], facts: usize) -> Self {
        let mut useful = vec![false; all.len()];
        let mut followed = vec![false; facts];
        let mut pending: Vec<_> = wants.iter().map(|want| (want.0, Some(*want))).collect();
        while let Some((fact, requirement)) = pending.pop() {
            followed[fact] = true;
            for (rule, useful) in all.iter().zip(&mut useful) {
                let writes = rule.effect_on(fact).is_some();
                if !*useful && writes && requirement.is_none_or(|it| rule.helps(it, all)) {
                    *useful = true;
                    pending.extend(rule.needs.iter().map(|need| (need.0, Some(*need))));
                    pending.extend(rule.reads.iter().map(|&fact| (fact, None)));
                }
            }
        }

        let mut rules =
            Vec::from_iter(all.iter().zip(useful).filter(|it| it.1).map(|it| it.0.clone()));
        let mut writers = vec![Vec::new(); facts];
        for (index, rule) in rules.iter_mut().enumerate() {
            rule.effects.retain(|effect| followed[effect.0]);
            rule.effects.iter().for_each(|&(fact, effect)| writers[fact].push((index, effect)));
        }
        let conflicts = rules.iter().map(|rule| {
            (0..rules.len()).filter(|&other| rule.conflicts_with(&rules[other])).collect()
        });
        let conflicts = conflicts.collect();
        let fingerprint = fingerprint(wants, &rules);
        Self { wants: wants.to_vec(), rules, followed, writers, conflicts, fingerprint }
    }

    /// Whether each rule might be done before a requirement is first met.
    pub(super) fn possible_before(&self, unmet: Requirement, start: &[i32]) -> Vec<bool> {
        let mut possible = vec![false; self.rules.len()];
        let mut grows = true;
        while std::mem::take(&mut grows) {
            for (index, rule) in self.rules.iter().enumerate() {
                let may_hold = |&need: &Requirement| {
                    need.gap(start) == 0
                        || need != unmet && self.movers(need, start).any(|(rule, _)| possible[rule])
                };
                if !possible[index] && rule.needs.iter().all(may_hold) {
                    possible[index] = true;
                    grows = true;
                }
            }
        }
        possible
    }

    /// The rules of which one is needed before an unmet requirement is met, each with how much of
    /// the gap one use can close.
    pub(super) fn movers(
        &self,
        requirement: Requirement,
        facts: &[i32],
    ) -> impl Iterator<Item = (usize, u64)> {
        let Requirement(fact, range) = requirement;
        let gap = requirement.gap(facts);
        let is_added_to = self.writers[fact].iter().any(|it| matches!(it.1, Effect::Add(_)));
        self.writers[fact].iter().filter_map(move |&(rule, effect)| {
            let gain = match effect {
                Effect::Set(value) if range.gap(value) == 0 => gap.abs(),
                // A value that is still on the same side of the range, and no nearer, is no help.
                Effect::Set(value)
                    if is_added_to && range.gap(value) * gap.signum() < gap.abs() =>
                {
                    gap.abs()
                }
                Effect::Set(_) => 0,
                Effect::Add(amount) => i64::from(amount) * gap.signum(),
            };
            (gain > 0).then(|| (rule, gain.min(gap.abs()).unsigned_abs()))
        })
    }

    /// Whether no plan is the worse for doing this rule at once.
    pub(super) fn is_harmless(&self, rule: usize, facts: &[i32]) -> bool {
        self.conflicts[rule].is_empty()
            && !self.rules[rule].spoils(&self.wants)
            && !self.may_saturate(facts)
    }

    fn may_saturate(&self, facts: &[i32]) -> bool {
        let is_large = |(value, writers): (&i32, &Vec<_>)| {
            value.unsigned_abs() > LARGE_VALUE && !writers.is_empty()
        };
        facts.iter().zip(&self.writers).any(is_large)
    }

    /// Rules that can be done now, one of which begins a cheapest plan of the allowed rules. They
    /// are those of a *stubborn set* (Valmari, 1989), so independent steps get only one order.
    pub(super) fn first_steps(&self, facts: &[i32], allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let can_do = |rule: usize| meet(facts, &self.rules[rule].needs);
        if self.may_saturate(facts) {
            return (0..self.rules.len()).filter(|&rule| allowed(rule) && can_do(rule)).collect();
        }
        let mut is_open: Vec<_> = (0..self.rules.len()).map(allowed).collect();
        let enablers = |requirements: &[Requirement], is_open: &[bool]| {
            let movers = |&it: &Requirement| self.movers(it, facts).map(|(rule, _)| rule);
            let unmet = requirements.iter().filter(|it| it.gap(facts) != 0);
            let narrowest = unmet.min_by_key(|it| movers(it).filter(|&rule| is_open[rule]).count());
            narrowest.copied().into_iter().flat_map(|it| self.movers(it, facts)).map(|it| it.0)
        };
        let mut first = Vec::new();
        let mut pending: Vec<_> = enablers(&self.wants, &is_open).collect();
        while let Some(rule) = pending.pop() {
            if !std::mem::take(&mut is_open[rule]) {
                continue;
            }
            if can_do(rule) {
                first.push(rule);
                pending.extend(&self.conflicts[rule]);
            } else {
                pending.extend(enablers(&self.rules[rule].needs, &is_open));
            }
        }
        first.sort_unstable();
        first
    }
}

fn fingerprint(wants: &[Requirement], rules: &[Rule]) -> u32 {
    let required = |it: &Requirement| [it.0 as i64, it.1.gap(i32::MIN), it.1.gap(i32::MAX)];
    let mut numbers = Vec::from_iter(wants.iter().flat_map(required));
    for Rule { needs, effects, reads, .. } in rules {
        numbers.extend([needs.len(), effects.len(), reads.len()].map(|it| it as i64));
        numbers.extend(needs.iter().flat_map(required));
        for &(fact, effect) in effects {
            numbers.extend([fact as i64, effect.apply(0).into(), effect.apply(1).into()]);
        }
        numbers.extend(reads.iter().map(|&fact| fact as i64));
    }
    numbers.into_iter().fold(0, |hash, it| Dice(u64::from(hash) << 32 ^ it as u64).roll())
}
