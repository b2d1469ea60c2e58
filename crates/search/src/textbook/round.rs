//! The one loop of all the textbook's searches, and the rounds of those that deepen.

use std::ops::ControlFlow;

use super::tree::{ByName, Node, Tree, lineage};
use super::{Algorithm, Bound, Fate, GoalTest, Step, Textbook, Ties, Variant};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::heuristic::evaluate;
use crate::run::Budget;
use crate::{
    Context, Cost, Error, Heuristic, Outcome, Problem, Report, SearchResult, Solution, SolutionOf,
    Stats, StopReason, Stopped,
};

type Watch<'a, P> = &'a mut dyn FnMut(&Step<'_, P>) -> ControlFlow<()>;

pub(super) struct Search<'a, P: Problem, H> {
    rules: &'a Textbook,
    problem: &'a P,
    heuristic: H,
    by_name: ByName<'a, P>,
    watch: Watch<'a, P>,
    tree: Tree<'a, P>,
    budget: Budget,
    stats: Stats,
    bound: Option<Bound<P::Cost>>,
    /// The least bound under which this round would have gone further.
    next_bound: Option<Bound<P::Cost>>,
    /// The greatest g + h that has left the frontier.
    highest: P::Cost,
    /// Whether a path was too dear for its type.
    has_overflowed: bool,
}

impl<'a, P: Problem, H: Heuristic<P>> Search<'a, P, H> {
    pub(super) fn new(
        rules: &'a Textbook,
        problem: &'a P,
        heuristic: H,
        by_name: ByName<'a, P>,
        watch: Watch<'a, P>,
    ) -> Self {
        Self {
            rules,
            problem,
            heuristic,
            by_name,
            watch,
            tree: Tree::new(rules, by_name),
            budget: Budget::start(&rules.limits, 0),
            stats: Stats::default(),
            bound: None,
            next_bound: None,
            highest: P::Cost::ZERO,
            has_overflowed: false,
        }
    }

    pub(super) fn run(mut self, start: &P::State) -> SearchResult<P> {
        let outcome = match self.rounds(start) {
            _ if self.problem.has_failed() => return Err(Error::Callback),
            Ok(Some(goal)) => Outcome::Solved(self.path_to(goal)),
            Ok(None) if self.has_overflowed => return Err(Error::Overflow),
            Ok(None) => Outcome::Unsolvable,
            Err(Halt::Stop(reason)) => {
                Outcome::Stopped(Stopped::new(reason, self.lower_bound(), None))
            }
            Err(Halt::Fail(error)) => return Err(error),
        };
        Ok(Report::new(outcome, self.stats))
    }

    fn lower_bound(&self) -> P::Cost {
        let Textbook { algorithm, conventions, .. } = self.rules;
        let keeps_best_paths = conventions.reopen || conventions.search != Variant::Graph;
        match algorithm {
            Algorithm::UniformCost => self.highest,
            Algorithm::AStar if keeps_best_paths => self.highest,
            _ => P::Cost::ZERO,
        }
    }

    fn rounds(&mut self, start: &P::State) -> Result<Option<usize>, Halt> {
        let Some(h) = self.estimate(start)? else { return Ok(None) };
        self.bound = match self.rules.algorithm {
            Algorithm::DepthLimited => Some(Bound::Depth(self.rules.depth_limit)),
            Algorithm::IterativeDeepening => Some(Bound::Depth(0)),
            Algorithm::IdaStar => Some(Bound::Cost(h)),
            _ => None,
        };
        loop {
            self.tree = Tree::new(self.rules, self.by_name);
            let goal = self.round(Node::start(start.clone(), h));
            self.stats.stored = self.stats.stored.max(self.tree.nodes.len() as u64);
            self.stats.memory = self.stats.memory.max(self.tree.meter.peak());
            match (goal?, self.next_bound.take()) {
                (None, Some(_)) if self.rules.algorithm == Algorithm::DepthLimited => {
                    return Err(StopReason::Cutoff.into());
                }
                (None, Some(next)) => self.bound = Some(next),
                (goal, _) => return Ok(goal),
            }
        }
    }

    fn round(&mut self, start: Node<P>) -> Result<Option<usize>, Halt> {
        self.tree.enqueue(start)?;
        while let Some(at) = self.tree.dequeue() {
            let fate = self.fate(at);
            let goal = match fate {
                Fate::Expanded => self.expand(at)?,
                Fate::Goal => return self.show(at, fate).map(|()| Some(at)),
                Fate::Skipped | Fate::CutOff => None,
            };
            self.show(at, fate)?;
            if let Some(goal) = goal {
                return self.show(goal, Fate::Goal).map(|()| Some(goal));
            }
        }
        Ok(None)
    }

    fn fate(&mut self, at: usize) -> Fate {
        let node = &self.tree.nodes[at];
        if self.highest < node.f() {
            self.highest = node.f();
        }
        match self.bound {
            _ if self.tree.is_spent(at) => Fate::Skipped,
            Some(Bound::Cost(bound)) if bound.beats(node.f()) => {
                if !matches!(self.next_bound, Some(Bound::Cost(next)) if next < node.f()) {
                    self.next_bound = Some(Bound::Cost(node.f()));
                }
                Fate::CutOff
            }
            // Under the other goal test, only the start can get as far as this and be a goal.
            _ if self.problem.is_goal(&node.state) => Fate::Goal,
            Some(Bound::Depth(limit)) if node.depth >= limit => {
                self.next_bound = Some(Bound::Depth(limit.saturating_add(1)));
                Fate::CutOff
            }
            _ => Fate::Expanded,
        }
    }

    /// Puts a node's children in the frontier, and gives any that passes the goal test.
    fn expand(&mut self, at: usize) -> Result<Option<usize>, Halt> {
        let conventions = self.rules.conventions;
        self.budget.check(self.stats.expanded)?;
        self.stats.expanded += 1;
        self.tree.close(at)?;
        let mut children = Vec::new();
        let state = &self.tree.nodes[at].state;
        self.problem.successors(state, |action, state, cost| children.push((action, state, cost)));
        if matches!(conventions.ties, Ties::Name | Ties::Path) {
            children.sort_by(|a, b| (self.by_name)(&a.1, &b.1));
        }
        if self.problem.has_failed() {
            return Err(Error::Callback.into());
        }
        for (action, state, cost) in children {
            self.stats.generated += 1;
            if !cost.is_valid() {
                return Err(Error::InvalidStep.into());
            }
            let parent = &self.tree.nodes[at];
            let Some(g) = parent.g.plus(cost) else {
                self.has_overflowed = true;
                continue;
            };
            let mut child = parent.child(at, action, state, g);
            if !self.tree.admits(&child) {
                continue;
            }
            let Some(h) = self.estimate(&child.state)? else { continue };
            child.h = h;
            if conventions.goal_test == GoalTest::Generation && self.problem.is_goal(&child.state) {
                return Ok(Some(self.tree.add(child)?));
            }
            self.tree.enqueue(child)?;
        }
        Ok(None)
    }

    /// It is `None` at a dead end.
    fn estimate(&mut self, state: &P::State) -> Result<Option<P::Cost>, Error> {
        match self.rules.algorithm.is_informed() {
            true => evaluate(&mut self.heuristic, self.problem, state, &Context::none()),
            false => Ok(Some(P::Cost::ZERO)),
        }
    }

    fn show(&mut self, node: usize, fate: Fate) -> Result<(), Halt> {
        match (self.watch)(&Step { node, fate, bound: self.bound, tree: &self.tree }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(StopReason::Cancelled.into()),
        }
    }

    fn path_to(&self, goal: usize) -> SolutionOf<P> {
        let nodes = &self.tree.nodes;
        let mut path = Vec::from_iter(lineage(nodes, goal).map(|at| &nodes[at]));
        path.reverse();
        Solution {
            states: path.iter().map(|node| node.state.clone()).collect(),
            actions: path.iter().filter_map(|node| node.action.clone()).collect(),
            cost: nodes[goal].g,
        }
    }
}
