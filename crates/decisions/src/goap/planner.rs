//! One search for one goal, in which two methods take turns and share the best plan.
//!
//! [`Forward`] is quick on short plans and follows any cost. [`Counting`] does not mind how long a
//! plan is, or in how many orders it could be done. The search ends when either shows that nothing
//! is cheaper than the best plan.

use std::iter;

use search::{Limits, StopReason};

use super::counting::Counting;
use super::domain::Domain;
use super::forward::Forward;
use super::situation::Asking;

/// Most plans are found within this many nodes, and need no linear program.
const HEAD_START: u64 = 16;

#[derive(Debug)]
pub(super) struct Planner {
    forward: Forward,
    counting: Option<Counting>,
    /// The rules of the best plan so far.
    pub(super) best: Option<Vec<usize>>,
    /// Only a plan that costs less is of interest.
    below: u64,
    pub(super) nodes: u64,
}

impl Planner {
    pub(super) fn new(domain: &Domain, asking: &mut Asking<'_>, below: u64) -> Self {
        let forward = Forward::new(domain, asking, below);
        Self { forward, counting: None, best: None, below, nodes: 0 }
    }

    /// Whether there is nothing cheaper left to find.
    pub(super) fn is_done(&self) -> bool {
        let counted = self.counting.as_ref().map_or(0, Counting::lower_bound);
        self.forward.lower_bound().max(counted) >= self.below
    }

    /// Expands one node, unless it has reached a limit on nodes or memory.
    pub(super) fn step(
        &mut self,
        domain: &Domain,
        asking: &mut Asking<'_>,
        limits: &Limits,
    ) -> Result<(), StopReason> {
        let most_nodes = limits.max_nodes().unwrap_or(u64::MAX);
        let most_bytes = limits.max_memory().unwrap_or(usize::MAX);
        if self.nodes >= most_nodes {
            return Err(StopReason::Nodes);
        }
        if self.forward.bytes() + self.counting.as_ref().map_or(0, Counting::bytes) > most_bytes {
            return Err(StopReason::Memory);
        }
        self.nodes += 1;
        if let Some(rules) = self.forward.step(domain, asking, self.below) {
            self.offer(domain, asking, rules);
        }

        // A program's time grows with the square of the rules, so with many it gets fewer turns.
        let period = (domain.rules.len().pow(2) as u64 / 2000).max(3);
        if self.nodes < HEAD_START || self.nodes % period != 0 || self.is_done() {
            return Ok(());
        }
        let start = || Counting::new(domain, &asking.situation.facts, &asking.situation.costs);
        let runs =
            self.counting.get_or_insert_with(start).step(domain, self.below, self.best.is_some());
        let Some(runs) = runs else { return Ok(()) };
        // Each step of a plan is a node, even where they were counted all at once.
        let steps: u64 = runs.iter().map(|run| u64::from(run.1)).sum();
        if steps <= most_nodes.min((most_bytes / size_of::<usize>()) as u64) {
            let rules = runs.iter().flat_map(|&(rule, times)| iter::repeat_n(rule, times as usize));
            self.offer(domain, asking, rules.collect());
        }
        Ok(())
    }

    fn offer(&mut self, domain: &Domain, asking: &mut Asking<'_>, mut rules: Vec<usize>) {
        if let Some((steps, cost)) = asking.try_out(domain, &rules).filter(|it| it.1 < self.below) {
            rules.truncate(steps);
            self.best = Some(rules);
            self.below = cost;
        }
    }
}
