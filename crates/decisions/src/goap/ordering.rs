//! Putting given counts of operators in an order that works, by depth-first search.

use indexmap::IndexMap;

use super::domain::Domain;
use super::facts::meet;

/// Rules, each with how many times on end it is done.
pub(super) type Runs = Vec<(usize, u32)>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    facts: Box<[i32]>,
    /// The uses that are left of each rule.
    left: Box<[u32]>,
}

#[derive(Debug)]
pub(super) struct Ordering {
    pub(super) counts: Box<[u32]>,
    /// Whether a plan might use each rule more often than its count.
    may_grow: Vec<bool>,
    /// Whether the search would have gone on with each rule, had any of it been left.
    pub(super) ran_out: Vec<bool>,
    /// Each state, with its parent and the run that led from there.
    reached: IndexMap<State, (usize, (usize, u32)), hashbrown::DefaultHashBuilder>,
    stack: Vec<usize>,
}

pub(super) enum Progress {
    Going,
    Ordered(Runs),
    /// Every plan does one of the rules that ran out more often than its count.
    Stuck,
}

impl Ordering {
    pub(super) fn new(start: &[i32], counts: Box<[u32]>, may_grow: Vec<bool>) -> Self {
        let start = State { facts: start.into(), left: counts.clone() };
        let reached = IndexMap::from_iter([(start, (0, (0, 0)))]);
        Self { ran_out: vec![false; counts.len()], counts, may_grow, reached, stack: vec![0] }
    }

    /// About how much memory it holds, with room for its table to double.
    pub(super) fn bytes(&self) -> usize {
        let State { facts, left } = self.state(0);
        self.reached.len() * (size_of_val(&**facts) + size_of_val(&**left) + 6 * size_of::<State>())
    }

    /// Looks at up to this many states.
    pub(super) fn advance(&mut self, domain: &Domain, states: usize) -> Progress {
        let mut steps = (0..states).map(|_| self.step(domain));
        steps.find(|progress| !matches!(progress, Progress::Going)).unwrap_or(Progress::Going)
    }

    /// Does every harmless rule that it can, and then tries each of the others.
    fn step(&mut self, domain: &Domain) -> Progress {
        let Some(mut at) = self.stack.pop() else { return Progress::Stuck };
        loop {
            let State { facts, left } = self.state(at);
            if meet(facts, &domain.wants) {
                return Progress::Ordered(self.runs_to(at));
            }
            let is_free = |&rule: &usize| {
                left[rule] > 0
                    && meet(facts, &domain.rules[rule].needs)
                    && domain.is_harmless(rule, facts)
            };
            let Some(rule) = (0..left.len()).find(is_free) else { break };
            let Some(next) = self.reach(domain, at, (rule, left[rule])) else {
                return Progress::Going;
            };
            at = next;
        }
        let State { facts, left } = self.state(at);
        let mut rules = domain.first_steps(facts, |rule| left[rule] > 0 || self.may_grow[rule]);
        // The last is tried first. A rule that only sets facts, as a meal does, is often wasted if it is early.
        rules.sort_by_key(|&rule| domain.rules[rule].adds());
        for rule in rules {
            if self.state(at).left[rule] == 0 {
                self.ran_out[rule] = true;
            } else if let Some(next) = self.reach(domain, at, (rule, 1)) {
                self.stack.push(next);
            }
        }
        Progress::Going
    }

    fn state(&self, at: usize) -> &State {
        self.reached.get_index(at).expect("only states that were reached have an index").0
    }

    /// The index of the state after a run, if it is a new one.
    fn reach(&mut self, domain: &Domain, from: usize, run: (usize, u32)) -> Option<usize> {
        let (rule, times) = run;
        let mut state = self.state(from).clone();
        state.left[rule] -= times;
        for &(fact, effect) in &domain.rules[rule].effects {
            state.facts[fact] = effect.times(times).apply(state.facts[fact]);
        }
        let next = self.reached.len();
        self.reached.entry(state).or_insert((from, run));
        (self.reached.len() > next).then_some(next)
    }

    fn runs_to(&self, mut at: usize) -> Runs {
        let mut runs = Vec::new();
        while at > 0 {
            let (parent, run) = self.reached[at];
            runs.push(run);
            at = parent;
        }
        runs.reverse();
        runs
    }
}
