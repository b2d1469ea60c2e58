//! The one deepening loop, behind iterative deepening and IDA*.

use std::cmp::Reverse;

use super::path::{Chain, Path};
use crate::budget::Budget;
use crate::error::{Halt, fail};
use crate::progress::{Progress, Resumable};
use crate::solution::{Prefer, retrace};
use crate::{Cost, Error, Limits, Observer, Problem, StopReason, Visit, cost, problem};

/// What the bound limits: cost, or the number of actions.
pub(super) trait Measure<P: Problem> {
    type Length: Cost;
    /// Which of several actions between the same states is shortest by this measure.
    const PREFER: Prefer;

    /// The length of a path that goes one step further.
    fn extend(length: Self::Length, step: P::Cost) -> Result<Self::Length, Error>;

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

pub(super) struct Node<P: Problem, L> {
    pub(super) state: P::State,
    action: Option<P::Action>,
    depth: u32,
    length: L,
    pub(super) estimate: L,
}

/// What one call works with.
pub(super) struct Call<'a, P, M, O> {
    pub(super) problem: &'a P,
    pub(super) measure: &'a mut M,
    pub(super) observer: &'a mut O,
}

pub(super) struct Engine<P: Problem, L> {
    progress: Progress<P>,
    /// The ancestors of the node being visited.
    path: Path<P::State>,
    /// The nodes within the bound that have yet to have their turn, next last.
    waiting: Vec<Node<P, L>>,
    pass: Pass<L>,
    cutoff: Option<L>,
    most_held: usize,
}

/// One depth-first walk from the starts.
struct Pass<L> {
    /// No solution is shorter, and longer ones are left to a later pass.
    bound: L,
    /// The least that went past the bound.
    excess: Option<L>,
    has_begun: bool,
}

impl<L: Cost> Pass<L> {
    fn new(bound: L) -> Self {
        Self { bound, excess: None, has_begun: false }
    }

    #[inline]
    fn admits(&mut self, length: L, estimate: L) -> Result<bool, Error> {
        let total = length.plus(estimate).ok_or(Error::Overflow)?;
        let exceeds = self.bound.beats(total);
        if exceeds && self.excess.is_none_or(|excess| total < excess) {
            self.excess = Some(total);
        }
        Ok(!exceeds)
    }
}

impl<P: Problem, L: Cost> Engine<P, L> {
    pub(super) fn new() -> Self {
        let (progress, path, waiting) = (Progress::new(), Path::new(), Vec::new());
        Self { progress, path, waiting, pass: Pass::new(L::ZERO), cutoff: None, most_held: 0 }
    }

    pub(super) fn restart(
        &mut self,
        starts: impl IntoIterator<Item = P::State>,
        cutoff: Option<L>,
        limits: &Limits,
    ) {
        if self.progress.meter.is_cramped(limits) {
            *self = Self::new();
        }
        self.progress.restart(starts);
        (self.pass, self.cutoff, self.most_held) = (Pass::new(L::ZERO), cutoff, 0);
    }

    pub(super) fn search<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, M, O>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        cost::check_cutoff(self.cutoff)?;
        while self.cutoff.is_none_or(|cutoff| self.pass.bound.beats(cutoff)) {
            if !self.pass.has_begun {
                self.begin_pass(call)?;
            }
            self.walk(call, budget)?;
            match self.pass.excess {
                Some(excess) if self.progress.best.is_none() => self.pass = Pass::new(excess),
                _ => return Ok(()),
            }
        }
        Err(StopReason::Cutoff.into())
    }

    fn begin_pass<M: Measure<P, Length = L>, O>(
        &mut self,
        call: &mut Call<'_, P, M, O>,
    ) -> Result<(), Halt> {
        self.waiting.clear();
        for start in &self.progress.starts {
            let estimate = call.measure.estimate(call.problem, start, None, self.cutoff)?;
            let Some(estimate) = estimate else { continue };
            if self.pass.admits(L::ZERO, estimate)? {
                let state = start.clone();
                let node = Node { state, action: None, depth: 0, length: L::ZERO, estimate };
                self.progress.meter.push(&mut self.waiting, node)?;
            }
        }
        self.pass.has_begun = true;
        Ok(())
    }

    /// Goes on with the pass until it is over or has found a goal.
    fn walk<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, M, O>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        while let Some(node) = self.waiting.pop() {
            self.path.truncate(node.depth as usize);
            if call.problem.is_goal(&node.state) {
                let states = self.path.states().chain([node.state]).collect();
                self.progress.best = Some(retrace(call.problem, states, M::PREFER)?);
                break;
            }
            let waiting = self.waiting.len();
            match self.expand(call, &node, budget) {
                Ok(Some(chain)) => self.path.push(node.state, chain),
                Ok(None) => {}
                Err(halt) => {
                    self.waiting.truncate(waiting);
                    self.waiting.push(node);
                    return Err(halt);
                }
            }
            self.most_held = self.most_held.max(self.path.len() + self.waiting.len());
        }
        Ok(())
    }

    /// Gives the node's place on the path, or `None` if it closes a cycle.
    #[inline]
    fn expand<M: Measure<P, Length = L>, O: Observer<P>>(
        &mut self,
        Call { problem, measure, observer }: &mut Call<'_, P, M, O>,
        node: &Node<P, L>,
        budget: &mut Budget,
    ) -> Result<Option<Chain>, Halt> {
        let Self { progress: Progress { stats, meter, .. }, waiting, pass, cutoff, .. } = self;
        let Some(chain) = self.path.admit(&node.state, meter)? else { return Ok(None) };
        budget.check(stats.expanded)?;
        observer.expanding(&Visit {
            cost: M::as_cost(node.length),
            estimate: M::as_cost(node.estimate),
            depth: Some(node.depth as usize),
            ..Visit::new(&node.state, stats)
        });
        stats.expanded += 1;

        let (first, mut result) = (waiting.len(), Ok(()));
        let mut consider = |action, state, step| -> Result<(), Halt> {
            let length = M::extend(node.length, step)?;
            let cutoff = cutoff.map(|cutoff| cutoff.minus(length));
            let estimate = measure.estimate(problem, &state, Some((node, &action)), cutoff)?;
            let Some(estimate) = estimate else { return Ok(()) };
            if pass.admits(length, estimate)? {
                let (action, depth) = (Some(action), node.depth + 1);
                meter.push(waiting, Node { state, action, depth, length, estimate })?;
            }
            Ok(())
        };
        problem::expand(
            *problem,
            &node.state,
            node.action.as_ref(),
            #[inline(always)]
            |action, next, step| {
                observer.generated(&action, &next);
                stats.generated += 1;
                if let Err(halt) = consider(action, next, step) {
                    fail(&mut result, halt);
                }
            },
        );
        // The least total goes first, as it is the likeliest to reach a goal in the last pass.
        if let children @ [_, _, ..] = &mut waiting[first..] {
            children.reverse();
            children.sort_by_key(|child| Reverse(child.length.plus(child.estimate).map(L::rank)));
        }
        result.map(|()| Some(chain))
    }
}

impl<P: Problem, L: Cost> Resumable<P> for Engine<P, L> {
    type Bound = L;

    fn progress(&mut self) -> &mut Progress<P> {
        &mut self.progress
    }

    fn lower_bound(&mut self) -> L {
        self.pass.bound
    }

    fn stored(&self) -> usize {
        self.most_held
    }
}
