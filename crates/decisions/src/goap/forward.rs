//! A* over the facts, one state at a time.
//!
//! It has a loop of its own because it outlives the tick, while the world that its costs depend on
//! is borrowed anew for each.
//!
//! The heuristic counts *landmarks*: requirements that every plan must bring about. An unmet want of
//! the goal is one. So is an unmet need of an operator that is the only way to a landmark. Each has
//! a least cost, and costs are added only where the landmarks share no operator, so the sum never
//! overestimates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use indexmap::IndexMap;

use super::domain::Domain;
use super::facts::meet;
use super::situation::Asking;

/// The estimate of a state from which no plan reaches the goal.
const DEAD_END: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u64,
    estimate: u64,
    /// The state before it, and the rule that led from there.
    last_step: Option<(usize, usize)>,
}

#[derive(Debug, Default)]
pub(super) struct Forward {
    nodes: IndexMap<Box<[i32]>, Node, hashbrown::DefaultHashBuilder>,
    /// Each node's total of cost and estimate, its cost, and its index.
    open: BinaryHeap<(Reverse<u64>, u64, usize)>,
}

impl Forward {
    pub(super) fn new(domain: &Domain, asking: &mut Asking<'_>, below: u64) -> Self {
        let mut search = Self::default();
        search.reach(domain, asking, asking.situation.facts.as_slice().into(), 0, None, below);
        search
    }

    /// No plan that it has yet to find costs less, unless it was too dear to be of interest.
    pub(super) fn lower_bound(&self) -> u64 {
        self.open.peek().map_or(DEAD_END, |best| best.0.0)
    }

    /// About how much memory it holds, with room for its tables to double.
    pub(super) fn bytes(&self) -> usize {
        let facts = self.nodes.first().map_or(0, |(facts, _)| size_of_val(&**facts));
        self.nodes.len() * (facts + 6 * size_of::<Node>())
    }

    /// Expands the best state, and gives the rules of any plan that costs less than `below`.
    pub(super) fn step(
        &mut self,
        domain: &Domain,
        asking: &mut Asking<'_>,
        mut below: u64,
    ) -> Option<Vec<usize>> {
        let (_, cost, at) = self.open.pop()?;
        let facts = self.nodes.get_index(at)?.0.clone();
        let mut plan = None;
        for rule in domain.first_steps(&facts, |_| true) {
            let cost = cost.saturating_add(asking.cost(domain, rule, &facts));
            let mut after = facts.clone();
            domain.rules[rule].apply(&mut after);
            if !meet(&after, &domain.wants) {
                self.reach(domain, asking, after, cost, Some((at, rule)), below);
            } else if cost < below {
                below = cost;
                let steps = iter::successors(Some((at, rule)), |step| self.nodes[step.0].last_step);
                plan = Some(Vec::from_iter(steps.map(|step| step.1)));
            }
        }
        while self.open.peek().is_some_and(|&(_, cost, at)| cost > self.nodes[at].cost) {
            self.open.pop();
        }
        plan.map(|backwards| backwards.into_iter().rev().collect())
    }

    fn reach(
        &mut self,
        domain: &Domain,
        asking: &mut Asking<'_>,
        facts: Box<[i32]>,
        cost: u64,
        last_step: Option<(usize, usize)>,
        below: u64,
    ) {
        let estimate = match self.nodes.get(&facts) {
            Some(known) if known.cost <= cost => return,
            Some(known) => known.estimate,
            None => estimate(domain, &asking.situation.costs, &facts).max(asking.estimate(&facts)),
        };
        let total = cost.saturating_add(estimate);
        if total < below {
            let (at, _) = self.nodes.insert_full(facts, Node { cost, estimate, last_step });
            self.open.push((Reverse(total), cost, at));
        }
    }
}

fn estimate(domain: &Domain, costs: &[u32], facts: &[i32]) -> u64 {
    let mut sum = 0_u64;
    let mut largest = 0;
    let mut charged = vec![false; costs.len()];
    let mut followed = Vec::new();
    let mut landmarks = domain.wants.clone();
    let mut movers = Vec::new();
    while let Some(landmark) = landmarks.pop() {
        let gap = landmark.gap(facts).unsigned_abs();
        if gap == 0 {
            continue;
        }
        movers.clear();
        movers.extend(domain.movers(landmark, facts));
        let at_its_rate =
            |&(rule, gain): &(usize, u64)| (gap * u64::from(costs[rule])).div_ceil(gain);
        let Some(cost) = movers.iter().map(at_its_rate).min() else { return DEAD_END };
        largest = cost.max(largest);
        if movers.iter().all(|&(rule, _)| !charged[rule]) {
            movers.iter().for_each(|&(rule, _)| charged[rule] = true);
            sum = sum.saturating_add(cost);
        }
        if let [(only, _)] = movers[..] {
            if !followed.contains(&only) {
                followed.push(only);
                landmarks.extend(&domain.rules[only].needs);
            }
        }
    }
    sum.max(largest)
}
