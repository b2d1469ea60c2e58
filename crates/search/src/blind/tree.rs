//! The search tree of a search that ignores costs: each state keeps the first parent to reach it.

use crate::run::{Meter, Reusable};
use crate::store::{NodeId, Record, Slot, Store};
use crate::{Cost, Problem, Solution, SolutionOf, StopReason, Storage};

pub(crate) struct Link<A> {
    /// A root is its own parent.
    pub(super) parent: NodeId,
    pub(super) action: Option<A>,
}

impl<A> Record for Link<A> {}

pub(super) struct Tree<P: Problem, S: Storage<P>> {
    pub(super) store: Store<P, S, Link<P::Action>>,
    /// Where the cost of the step to a node differs from that of the node before: the first node of
    /// each run of equal costs. Most problems that are searched this way have a single run.
    steps: Vec<(NodeId, P::Cost)>,
    /// The cost of the last run.
    last_step: P::Cost,
}

impl<P: Problem, S: Storage<P>> Default for Tree<P, S> {
    fn default() -> Self {
        Self { store: Store::default(), steps: Vec::new(), last_step: P::Cost::ZERO }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Tree<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.store.clear(meter);
        meter.free(&mut self.steps);
        self.last_step = P::Cost::ZERO;
    }
}

impl<P: Problem, S: Storage<P>> Tree<P, S> {
    /// Makes room for the next node, which is reached by a step of this cost, and gives its key.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        problem: &P,
        state: P::State,
        slot: Slot,
        step: P::Cost,
        meter: &mut Meter,
    ) -> Result<S::Key, StopReason> {
        if step != self.last_step {
            self.begin_run(step, meter)?;
        }
        self.store.admit(problem, state, Some(slot), meter)
    }

    #[cold]
    fn begin_run(&mut self, step: P::Cost, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(&mut self.steps, (self.store.next_id(), step)).map(|()| self.last_step = step)
    }

    /// The nodes from a root to this one.
    pub(super) fn ancestry(&self, id: NodeId) -> Vec<NodeId> {
        self.store.ancestry(id, |link| link.parent)
    }

    /// The path from a root to this node.
    pub(super) fn path(&self, problem: &P, id: NodeId) -> SolutionOf<P> {
        Solution::through(self.ancestry(id).into_iter().map(|id| {
            let runs = &self.steps[..self.steps.partition_point(|&(first, _)| first <= id)];
            let step = runs.last().map_or(P::Cost::ZERO, |&(_, step)| step);
            (self.store.state(problem, id), self.store[id].action.clone().zip(Some(step)))
        }))
    }
}
