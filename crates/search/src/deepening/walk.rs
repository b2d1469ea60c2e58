//! One pass of IDA* or iterative deepening: a depth-first tree search that drops every node whose
//! length plus estimate is above a bound.
//!
//! It departs from the textbook's recursion in three ways. The stack is its own, so it can stop and
//! resume. A state that is already on the path is dropped, so it ends even with free steps. And of a
//! node's children, the one with the least total goes first.

use std::cmp::Reverse;

use super::path::{Chain, Path};
use crate::cost::PathCost;
use crate::error::{Halt, fail};
use crate::run::{Meter, Run, footprint};
use crate::{
    Cost, Error, Observer, Problem, Solution, SolutionOf, StopReason, Visit, cost, problem,
};

/// What the bound limits: cost, or the number of actions.
pub(super) trait Measure<P: Problem> {
    type Length: Cost;

    /// What a step of this cost adds to the length of a path.
    fn length(step: P::Cost) -> Self::Length;

    /// The least length from `state` to a goal, or `None` for a dead end. `cutoff` is the estimate
    /// at which no bound will admit the state.
    fn estimate(
        &mut self,
        problem: &P,
        state: &P::State,
        parent: Option<Step<'_, P, Self::Length>>,
        cutoff: Option<Self::Length>,
    ) -> Result<Option<Self::Length>, Error>;

    /// A length or an estimate, if it is a cost.
    fn as_cost(length: Self::Length) -> Option<P::Cost>;
}

/// A node, and an action taken there.
pub(super) type Step<'a, P, L> = (&'a Node<P, L>, &'a <P as Problem>::Action);

/// The action that led to a state and its cost, unless the state is a start.
pub(super) type Arrival<P> = Option<(<P as Problem>::Action, <P as Problem>::Cost)>;

pub(super) struct Node<P: Problem, L: Cost> {
    pub(super) state: P::State,
    arrival: Arrival<P>,
    pub(super) depth: u32,
    length: PathCost<L>,
    pub(super) estimate: L,
}

/// What one call works with.
pub(super) struct Call<'a, P, M, O> {
    pub(super) problem: &'a P,
    pub(super) measure: &'a mut M,
    pub(super) observer: &'a mut O,
}

/// The bound of a pass, and what it has dropped.
#[derive(Clone, Copy)]
pub(super) struct Pass<L> {
    /// No solution is shorter, and longer ones are left to a later pass.
    pub(super) bound: L,
    /// No pass will admit a total of this much.
    pub(super) cutoff: Option<L>,
    /// The least total that was above the bound.
    pub(super) excess: Option<L>,
    /// Whether a path was too long for its type.
    pub(super) has_overflowed: bool,
}

impl<L: Cost> Pass<L> {
    pub(super) fn new(bound: L, cutoff: Option<L>) -> Self {
        Self { bound, cutoff, excess: None, has_overflowed: false }
    }

    #[inline]
    fn admits(&mut self, total: L) -> bool {
        let exceeds = self.bound.beats(total);
        if exceeds && self.excess.is_none_or(|excess| total < excess) {
            self.excess = Some(total);
        }
        !exceeds
    }

    /// Takes in what another thread dropped in the same pass.
    pub(super) fn merge(&mut self, other: Self) {
        self.excess = self.excess.into_iter().chain(other.excess).reduce(cost::min);
        self.has_overflowed |= other.has_overflowed;
    }
}

pub(super) struct Walk<P: Problem, L: Cost> {
    /// The ancestors of the node being visited.
    pub(super) path: Path<P::State, Arrival<P>>,
    /// The nodes within the bound that have yet to be visited, next last.
    pub(super) stack: Vec<Node<P, L>>,
}

impl<P: Problem, L: Cost> Default for Walk<P, L> {
    fn default() -> Self {
        Self { path: Path::new(), stack: Vec::new() }
    }
}

impl<P: Problem, L: Cost> Walk<P, L> {
    /// Drops every node. The meter counts what the states on the path and the stack own.
    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.truncate_stack(0, meter);
        self.path.truncate(0, meter);
    }

    fn truncate_stack(&mut self, height: usize, meter: &mut Meter) {
        self.stack.drain(height..).for_each(|node| meter.forget(&node.state));
    }

    /// What the states on the stack own.
    pub(super) fn stack_footprint(&self) -> usize {
        self.stack.iter().map(|node| footprint(&node.state)).sum()
    }

    /// Puts a start on the stack, if it is within the bound.
    pub(super) fn push_start(
        &mut self,
        (state, estimate): (&P::State, L),
        pass: &mut Pass<L>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if !pass.admits(estimate) {
            return Ok(());
        }
        meter.reserve(&mut self.stack, 1)?;
        let state = meter.keep(state.clone())?;
        self.stack.push(Node { state, arrival: None, depth: 0, length: L::ZERO.widen(), estimate });
        Ok(())
    }

    /// Goes on until the stack is empty or a goal is found.
    pub(super) fn advance<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        pass: &mut Pass<L>,
        call: &mut Call<'_, P, M, O>,
        run: &mut Run,
    ) -> Result<Option<SolutionOf<P>>, Halt> {
        while let Some(node) = self.stack.pop() {
            self.path.truncate(node.depth as usize, &mut run.meter);
            if call.problem.is_goal(&node.state) {
                run.meter.forget(&node.state);
                let steps = self.path.cloned().chain([(node.state, node.arrival)]);
                return Ok(Some(Solution::through(steps)));
            }
            let height = self.stack.len();
            match self.expand(&node, pass, call, run) {
                Ok(Some(chain)) => self.path.push(node.state, node.arrival, chain),
                Ok(None) => run.meter.forget(&node.state),
                Err(halt) => {
                    self.truncate_stack(height, &mut run.meter);
                    self.stack.push(node);
                    return Err(halt);
                }
            }
            run.hold(self.path.len() + self.stack.len());
        }
        Ok(None)
    }

    /// Gives the node's place on the path, or `None` if it closes a cycle.
    #[inline]
    fn expand<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        node: &Node<P, L>,
        pass: &mut Pass<L>,
        Call { problem, measure, observer }: &mut Call<'_, P, M, O>,
        run: &mut Run,
    ) -> Result<Option<Chain>, Halt> {
        let Self { path, stack } = self;
        let Some(chain) = path.admit(&node.state, &mut run.meter)? else { return Ok(None) };
        run.check(problem.has_failed())?;
        let Run { stats, meter, .. } = run;
        observer.expanding(&Visit {
            cost: M::as_cost(L::narrow(node.length)),
            estimate: M::as_cost(node.estimate),
            depth: Some(node.depth as usize),
            ..Visit::new(&node.state, stats)
        });
        stats.expanded += 1;

        let first = stack.len();
        let mut result = Ok(());
        let mut consider = |action, state, step| -> Result<(), Halt> {
            cost::check_step(step)?;
            let length = L::accumulate(node.length, M::length(step));
            let cutoff =
                pass.cutoff.zip(length).and_then(|(most, so_far)| most.minus(L::narrow(so_far)));
            let estimate = measure.estimate(problem, &state, Some((node, &action)), cutoff)?;
            let Some(estimate) = estimate else { return Ok(()) };
            match length.and_then(|length| Some((length, cost::total(length, estimate)?))) {
                Some((length, total)) if pass.admits(total) => {
                    let arrival = Some((action, step));
                    let depth = node.depth + 1;
                    meter.reserve(stack, 1)?;
                    let state = meter.keep(state)?;
                    stack.push(Node { state, arrival, depth, length, estimate });
                }
                Some(_) => {}
                None => pass.has_overflowed |= state != node.state && !path.holds(state),
            }
            Ok(())
        };
        problem::expand(
            *problem,
            &node.state,
            node.arrival.as_ref().map(|(action, _)| action),
            #[inline(always)]
            |action, next, step| {
                observer.generated(&action, &next);
                stats.generated += 1;
                if let Err(halt) = consider(action, next, step) {
                    fail(&mut result, halt);
                }
            },
        );
        // The least total is the likeliest to reach a goal in the last pass.
        if let children @ [_, _, ..] = &mut stack[first..] {
            children.reverse();
            children
                .sort_by_key(|it| Reverse(cost::total(it.length, it.estimate).and_then(L::rank)));
        }
        result.map(|()| Some(chain))
    }
}
