//! Planning by how many times each operator is used, with the order left until last. See Davies et
//! al., "Sequencing Operator Counts" (2015).
//!
//! A linear program gives the cheapest counts that balance every fact, and so a lower bound. Where
//! those counts cannot be a plan, it splits the plans into branches that each rule the counts out,
//! and goes on with the branch whose bound is least. It looks for these faults in turn:
//!
//! 1. An operator's need is never met, or only with that operator's own help.
//! 2. No order of the operators works.
//! 3. A count is not a whole number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::balance::Balances;
use super::domain::Domain;
use super::facts::Requirement;
use super::improvising::improvise;
use super::ordering::{Ordering, Progress, Runs};
use super::simplex::{Outcome, Row, TOLERANCE, Vertex};

/// The states of an ordering that one step looks at. They take about as long as one program.
const STATES_PER_STEP: usize = 10;
/// Until it has a plan to offer, it goes depth first for up to this many branches.
const DIVE: usize = 400;
/// Until then it also improvises on up to this many sets of counts, in ever smaller batches.
const IMPROVISATIONS: u8 = 6;

/// What a branch says of its plans.
#[derive(Debug)]
enum Choice {
    AtLeast(usize, u32),
    AtMost(usize, u32),
    /// They meet this need at some time, and so they obey this row.
    Meets(Requirement, Row),
}

#[derive(Debug)]
struct Branch {
    parent: Option<usize>,
    choices: Vec<Choice>,
    /// No plan of it costs less.
    bound: u64,
}

#[derive(Debug)]
pub(super) struct Counting {
    balances: Balances,
    /// The solution before any choice, from which the others start.
    root: Vertex,
    branches: Vec<Branch>,
    open: BinaryHeap<(Reverse<u64>, usize)>,
    /// The last branch made, which is not yet among the open ones.
    newest: Option<usize>,
    /// The branch whose whole counts are being put in order.
    ordering: Option<(usize, Ordering)>,
    /// The least bound of the branches that were closed without being ruled out.
    floor: u64,
    improvisations_left: u8,
}

impl Counting {
    pub(super) fn new(domain: &Domain, start: &[i32], costs: &[u32]) -> Self {
        Self {
            balances: Balances::new(domain, start, costs),
            root: Vertex::origin(costs),
            branches: vec![Branch { parent: None, choices: Vec::new(), bound: 0 }],
            open: BinaryHeap::new(),
            newest: Some(0),
            ordering: None,
            floor: u64::MAX,
            improvisations_left: IMPROVISATIONS,
        }
    }

    /// No plan costs less.
    pub(super) fn lower_bound(&self) -> u64 {
        let in_hand = self.newest.into_iter().chain(self.ordering.as_ref().map(|it| it.0));
        let open = in_hand.chain(self.open.peek().map(|it| it.1));
        open.map(|at| self.branches[at].bound).fold(self.floor, u64::min)
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let ordering = self.ordering.as_ref().map_or(0, |it| it.1.bytes());
        3 * self.root.bytes() + self.branches.len() * 8 * size_of::<Choice>() + ordering
    }

    /// Does a little work towards a plan that costs less than `below`, and gives any that it finds.
    pub(super) fn step(&mut self, domain: &Domain, below: u64, has_plan: bool) -> Option<Runs> {
        if has_plan {
            self.improvisations_left = 0;
        }
        if let Some((at, ordering)) = self.ordering.take() {
            return self.order(domain, at, ordering, None);
        }
        let dives = !has_plan && self.branches.len() < DIVE;
        if !dives {
            self.shelve_newest();
        }
        let at = self.newest.take().or_else(|| Some(self.open.pop()?.1))?;
        let vertex = self.solve(at)?;
        let bound = self.branches[at].bound;
        if bound >= below {
            self.floor = self.floor.min(bound);
            None
        } else if !dives && self.open.peek().is_some_and(|best| best.0.0 < bound) {
            self.open.push((Reverse(bound), at));
            None
        } else {
            self.examine(domain, at, vertex.values())
        }
    }

    fn choices(&self, at: usize) -> impl Iterator<Item = &Choice> {
        let lineage = iter::successors(Some(at), |&at| self.branches[at].parent);
        lineage.flat_map(|at| &self.branches[at].choices)
    }

    /// The cheapest counts of a branch, if it has any. This raises its bound.
    fn solve(&mut self, at: usize) -> Option<Vertex> {
        let chosen = Vec::from_iter(self.choices(at).map(|choice| match *choice {
            Choice::AtLeast(rule, count) => Row::at_least(rule, count.into()),
            Choice::AtMost(rule, count) => Row::at_most(rule, count.into()),
            Choice::Meets(_, ref row) => row.clone(),
        }));
        let mut vertex = self.root.clone();
        let outcome = vertex.meet(self.balances.of_plan().chain(&chosen));
        let branch = &mut self.branches[at];
        branch.bound = branch.bound.max(vertex.cost());
        match outcome {
            Outcome::Optimal if at == 0 => self.root = vertex.clone(),
            Outcome::Optimal => {}
            Outcome::Infeasible { .. } => return None,
            Outcome::Stalled => {
                self.floor = self.floor.min(branch.bound);
                return None;
            }
        }
        Some(vertex)
    }

    /// Splits a branch at the first fault of its counts, or begins to order them.
    fn examine(&mut self, domain: &Domain, at: usize, counts: &[f64]) -> Option<Runs> {
        let rules = 0..counts.len();
        if let Some((need, row)) = self.balances.unmet_need(domain, counts) {
            if !self.choices(at).any(|it| matches!(it, Choice::Meets(met, _) if *met == need)) {
                let needing = rules.filter(|&rule| domain.rules[rule].needs.contains(&need));
                self.branch(at, needing.map(|rule| Choice::AtMost(rule, 0)).collect());
            }
            self.branch(at, vec![Choice::Meets(need, row)]);
            return None;
        }

        let whole: Box<[u32]> = counts.iter().map(|it| (it - TOLERANCE).ceil() as u32).collect();
        let mut may_grow = vec![true; counts.len()];
        for choice in self.choices(at) {
            if let Choice::AtMost(rule, most) = *choice {
                may_grow[rule] &= whole[rule] < most;
            }
        }
        let fraction = |&rule: &usize| (counts[rule] - counts[rule].round()).abs();
        let fractions = rules.filter(|rule| fraction(rule) > TOLERANCE);
        let rounded = fractions.max_by(|a, b| fraction(a).total_cmp(&fraction(b)));
        let mut improvised = None;
        if let Some(left) = self.improvisations_left.checked_sub(1) {
            self.improvisations_left = left;
            improvised =
                improvise(domain, &self.balances.start, &whole, 1 << (IMPROVISATIONS - 1 - left));
        }
        let ordering = Ordering::new(&self.balances.start, whole, may_grow);
        self.order(domain, at, ordering, rounded).or(improvised)
    }

    /// Goes on with an ordering. Counts that were `rounded` up get only a glance, which often shows
    /// that they cannot even begin. Otherwise the branch is split at that rule's count.
    fn order(
        &mut self,
        domain: &Domain,
        at: usize,
        mut ordering: Ordering,
        rounded: Option<usize>,
    ) -> Option<Runs> {
        let progress = ordering.advance(domain, STATES_PER_STEP);
        let counts = &ordering.counts;
        match (&progress, rounded) {
            (Progress::Stuck, _) => {
                let ran_out = Vec::from_iter((0..counts.len()).filter(|&it| ordering.ran_out[it]));
                for (place, &rule) in ran_out.iter().enumerate().rev() {
                    let capped = ran_out[..place].iter().map(|&it| Choice::AtMost(it, counts[it]));
                    let raised = Choice::AtLeast(rule, counts[rule].saturating_add(1));
                    self.branch(at, capped.chain([raised]).collect());
                }
            }
            (_, Some(rule)) => {
                self.branch(at, vec![Choice::AtMost(rule, counts[rule].saturating_sub(1))]);
                self.branch(at, vec![Choice::AtLeast(rule, counts[rule])]);
            }
            (Progress::Ordered(_), None) => self.floor = self.floor.min(self.balances.cost(counts)),
            (Progress::Going, None) => self.ordering = Some((at, ordering)),
        }
        if let Progress::Ordered(runs) = progress { Some(runs) } else { None }
    }

    fn branch(&mut self, parent: usize, choices: Vec<Choice>) {
        self.shelve_newest();
        self.newest = Some(self.branches.len());
        let bound = self.branches[parent].bound;
        self.branches.push(Branch { parent: Some(parent), choices, bound });
    }

    fn shelve_newest(&mut self) {
        self.open.extend(self.newest.take().map(|at| (Reverse(self.branches[at].bound), at)));
    }
}

#[cfg(test)]
mod tests;
