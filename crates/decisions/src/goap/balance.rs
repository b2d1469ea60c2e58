//! What the counts of a plan's operators must obey, in whatever order they come. See Pommerening
//! et al., "LP-based Heuristics for Cost-optimal Planning" (2014).

use super::domain::Domain;
use super::facts::{Effect, Requirement};
use super::simplex::{Outcome, Row, TOLERANCE, Vertex};

/// A row that the counts miss by less than this would move them too little to be worth a branch.
const LEAST_CUT: f64 = 0.01;

#[derive(Debug)]
pub(super) struct Balances {
    pub(super) start: Vec<i32>,
    costs: Vec<u32>,
    /// No count is negative, and nothing is used up that was not made. This holds of any first part
    /// of a plan.
    always: Vec<Row>,
    /// The goal's wants are met at the end.
    at_last: Vec<Row>,
}

impl Balances {
    pub(super) fn new(domain: &Domain, start: &[i32], costs: &[u32]) -> Self {
        let balances = |fact, wants| [1, -1].map(|sign| balance(domain, start, wants, fact, sign));
        let mut always = Vec::from_iter((0..costs.len()).map(|rule| Row::at_least(rule, 0.0)));
        always.extend((0..start.len()).flat_map(|fact| balances(fact, &[])).flatten());
        let mut at_last = Vec::new();
        for &want in &domain.wants {
            at_last.extend(balances(want.0, &domain.wants).into_iter().flatten());
            at_last.push(attainment(domain, start, want));
        }
        Self { start: start.into(), costs: costs.into(), always, at_last }
    }

    pub(super) fn of_plan(&self) -> impl Iterator<Item = &Row> + Clone {
        self.always.iter().chain(&self.at_last)
    }

    pub(super) fn cost(&self, counts: &[u32]) -> u64 {
        let costs = counts.iter().zip(&self.costs).map(|(&a, &b)| u64::from(a) * u64::from(b));
        costs.fold(0, u64::saturating_add)
    }

    /// A need of a rule that is used, and a row that every plan which meets that need obeys, but
    /// these counts do not.
    pub(super) fn unmet_need(&self, domain: &Domain, counts: &[f64]) -> Option<(Requirement, Row)> {
        let mut tools = Vec::new();
        for (rule, _) in domain.rules.iter().zip(counts).filter(|it| *it.1 > TOLERANCE) {
            for &need in rule.needs.iter().filter(|need| need.gap(&self.start) != 0) {
                let row = attainment(domain, &self.start, need);
                if row.lack(counts) > TOLERANCE {
                    return Some((need, row));
                }
                if rule.effect_on(need.0).is_none() && !tools.contains(&need) {
                    tools.push(need);
                }
            }
        }
        tools.into_iter().find_map(|tool| Some((tool, self.cut(domain, tool, counts)?)))
    }

    /// A tool must be made without its own help: the wood for the first axe cannot be chopped. If no
    /// part of the counts can do that, the proof of it is a row for all counts (Benders, 1962).
    fn cut(&self, domain: &Domain, tool: Requirement, counts: &[f64]) -> Option<Row> {
        let is_early = domain.possible_before(tool, &self.start);
        let most =
            |rule: usize| Row::at_most(rule, if is_early[rule] { counts[rule] } else { 0.0 });
        let mut rows = Vec::from_iter((0..counts.len()).map(most));
        rows.push(attainment(domain, &self.start, tool));
        let outcome = Vertex::origin(&self.costs).meet(rows.iter().chain(&self.always));
        let Outcome::Infeasible { weights: mut terms, lack } = outcome else { return None };
        terms.retain(|&(row, weight)| is_early.get(row) == Some(&true) && weight > 0.0);
        let least = lack + terms.iter().map(|&(rule, weight)| weight * counts[rule]).sum::<f64>();
        (lack > LEAST_CUT).then_some(Row { terms, least })
    }
}

/// The row that keeps `sign` times a fact from ending too low, unless any counts would meet it.
fn balance(
    domain: &Domain,
    start: &[i32],
    wants: &[Requirement],
    fact: usize,
    sign: i64,
) -> Option<Row> {
    let least = |requirements: &[Requirement]| {
        requirements.iter().filter(|it| it.0 == fact).filter_map(|it| it.1.end(sign)).max()
    };
    let writers = domain.writers[fact].iter();
    let writers = writers.map(|&(rule, effect)| (rule, effect, least(&domain.rules[rule].needs)));
    // A rule that takes away without needing any sets no floor, so what it takes is left out.
    let lowest_after = |(_, effect, needed): (usize, Effect, Option<i64>)| match effect {
        Effect::Set(value) => Some(sign * i64::from(value)),
        Effect::Add(amount) if sign * i64::from(amount) < 0 => {
            Some(needed? + sign * i64::from(amount)).filter(|&after| after > i32::MIN.into())
        }
        Effect::Add(_) => None,
    };
    let start = sign * i64::from(start[fact]);
    let floor = writers.clone().filter_map(lowest_after).fold(start, i64::min);
    let gain = |writer @ (rule, effect, needed): (usize, Effect, Option<i64>)| {
        let gain = match effect {
            Effect::Set(value) => sign * i64::from(value) - needed.unwrap_or(floor).max(floor),
            Effect::Add(amount) if lowest_after(writer).is_some() => sign * i64::from(amount),
            Effect::Add(amount) => (sign * i64::from(amount)).max(0),
        };
        (gain != 0).then_some((rule, gain as f64))
    };
    let terms: Vec<_> = writers.filter_map(gain).collect();
    let least = least(wants).unwrap_or(floor).max(floor) - start;
    (least > 0 || terms.iter().any(|term| term.1 < 0.0))
        .then_some(Row { terms, least: least as f64 })
}

/// To meet a requirement for the first time, a plan closes its gap by rules that do not need it.
fn attainment(domain: &Domain, start: &[i32], requirement: Requirement) -> Row {
    let movers = domain.movers(requirement, start);
    let movers = movers.filter(|&(rule, _)| !domain.rules[rule].needs.contains(&requirement));
    let terms = movers.map(|(rule, gain)| (rule, gain as f64)).collect();
    Row { terms, least: requirement.gap(start).abs() as f64 }
}
