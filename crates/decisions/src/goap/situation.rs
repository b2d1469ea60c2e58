//! All that a search is told about the world.
//!
//! A search is a function of its situation. So one that is spread over ticks need not be saved: it
//! is run again from there, as far as it had come.

use std::collections::BTreeMap;

use super::domain::Domain;
use super::facts::meet;

/// A rule and the values of the facts that its cost depends on, or else every fact's value for the
/// goal's own heuristic.
pub(super) type Question = (Option<usize>, Vec<i32>);

/// Puts a question to the game's closures, or gives `None` if there is no such closure.
pub(super) type Ask<'a> = &'a dyn Fn(Option<usize>, &[i32]) -> Option<u64>;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Situation {
    /// The fingerprint of the domain, to which the indices here refer.
    pub(super) domain: u32,
    pub(super) facts: Vec<i32>,
    /// Each rule's cost, before any extra.
    pub(super) costs: Vec<u32>,
    pub(super) budget: Option<u64>,
    /// The first answer to each question, since the world may give another later.
    #[cfg_attr(feature = "serde", serde(with = "pairs"))]
    pub(super) answers: BTreeMap<Question, u64>,
}

impl Situation {
    /// Whether it is of this domain, and so can be searched.
    pub(super) fn is_of(&self, domain: &Domain) -> bool {
        let reads = |rule: usize| domain.rules.get(rule).map(|rule| rule.reads.len());
        let is_sound =
            |(rule, values): &Question| rule.is_none_or(|it| reads(it) == Some(values.len()));
        self.domain == domain.fingerprint
            && self.facts.len() == domain.followed.len()
            && self.costs.len() == domain.rules.len()
            && self.answers.keys().all(is_sound)
    }

    /// Whether a search would find the same `now`.
    pub(super) fn is_still(&self, now: &Self, domain: &Domain, ask: Ask<'_>) -> bool {
        let mut facts = self.facts.iter().zip(&now.facts).zip(&domain.followed);
        let mut costs = self.answers.iter().filter(|((rule, _), _)| rule.is_some());
        facts.all(|((then, now), followed)| then == now || !followed)
            && self.costs == now.costs
            && self.budget == now.budget
            && costs.all(|((rule, values), &answer)| ask(*rule, values) == Some(answer))
    }
}

/// A situation, with the means to fill in its answers.
pub(super) struct Asking<'a> {
    pub(super) situation: &'a mut Situation,
    pub(super) ask: Ask<'a>,
}

impl Asking<'_> {
    /// The whole cost of doing a rule where these are the facts.
    pub(super) fn cost(&mut self, domain: &Domain, rule: usize, facts: &[i32]) -> u64 {
        let values = Vec::from_iter(domain.rules[rule].reads.iter().map(|&fact| facts[fact]));
        let extra = if values.is_empty() { 0 } else { self.answer((Some(rule), values)) };
        extra.saturating_add(self.situation.costs[rule].into())
    }

    /// The goal's own estimate, or 0.
    pub(super) fn estimate(&mut self, facts: &[i32]) -> u64 {
        self.answer((None, facts.into()))
    }

    fn answer(&mut self, question: Question) -> u64 {
        if let Some(&known) = self.situation.answers.get(&question) {
            return known;
        }
        let Some(answer) = (self.ask)(question.0, &question.1) else { return 0 };
        self.situation.answers.insert(question, answer);
        answer
    }

    /// How many of the rules it takes to reach the goal and at what cost, if they do reach it.
    pub(super) fn try_out(&mut self, domain: &Domain, rules: &[usize]) -> Option<(usize, u64)> {
        let mut facts = self.situation.facts.clone();
        let mut cost = 0_u64;
        for (done, &rule) in rules.iter().enumerate() {
            if !meet(&facts, &domain.rules[rule].needs) {
                return None;
            }
            cost = cost.saturating_add(self.cost(domain, rule, &facts));
            domain.rules[rule].apply(&mut facts);
            if meet(&facts, &domain.wants) {
                return Some((done + 1, cost));
            }
        }
        None
    }
}

/// A map as a list, since most formats have only text for keys.
#[cfg(feature = "serde")]
mod pairs {
    use serde::{Deserialize, Deserializer, Serializer};

    type Answers = super::BTreeMap<super::Question, u64>;

    pub(super) fn serialize<S: Serializer>(answers: &Answers, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(answers)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Answers, D::Error> {
        Vec::deserialize(from).map(Answers::from_iter)
    }
}
