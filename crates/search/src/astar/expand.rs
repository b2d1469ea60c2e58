//! How the best-first loop opens a node's successors.

use std::mem::take;

use super::Duplicates;
use super::engine::{Call, Engine};
use super::node::{Node, Status};
use crate::cost::sealed::Arithmetic;
use crate::error::{Halt, fail};
use crate::heuristic::evaluate;
use crate::store::{Entry, NodeId};
use crate::{
    Context, Error, Expansion, Heuristic, Listed, Observer, Parent, Problem, StopReason, Storage,
    Visit, cost, problem,
};

pub(super) type Shortlist<P> =
    Vec<(<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost)>;

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    /// Opens the successors of a node. After a stop for memory, it goes on where it left off.
    #[inline]
    pub(super) fn expand<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        id: NodeId,
        state: &P::State,
    ) -> Result<(), Halt> {
        let Node { cost, estimate, action: last, .. } = self.store[id].clone();
        let visit = Visit::new(state, &self.progress.stats);
        call.observer.expanding(&Visit { cost: Some(cost), estimate: Some(estimate), ..visit });
        self.progress.stats.expanded += 1;
        if self.run.closest.is_none_or(|(least, _)| estimate < least) {
            self.run.closest = Some((estimate, id));
        }
        let (problem, last) = (call.problem, last.as_ref());
        let expansion = Expansion { last, estimate, cutoff: self.run.left_after(cost) };
        let mut shortlist = self.ask_heuristic(call, state, &expansion)?;

        let (mut generated, mut skipped, mut result) = (0, take(&mut self.run.opened), Ok(()));
        list(
            problem,
            state,
            last,
            shortlist.as_mut(),
            #[inline(always)]
            |action, next, step| {
                call.observer.generated(&action, &next);
                generated += 1;
                if generated <= skipped {
                    return;
                }
                let parent = Parent { state, action: &action, estimate };
                let opened = match cost.plus(step).filter(|_| step.is_valid()) {
                    Some(cost) => self.reach(call, next, cost, Some((id, parent))),
                    None => Err(cost::fault(step).into()),
                };
                if let Err(halt) = opened {
                    (self.run.opened, skipped) = (generated - 1, u64::MAX);
                    fail(&mut result, halt);
                }
            },
        );
        self.progress.stats.generated += generated;
        if let Some(emptied) = shortlist {
            self.shortlist = emptied;
        }
        result
    }

    /// The successors that the heuristic picks, unless it leaves that to the problem.
    #[inline(always)]
    fn ask_heuristic<H: Heuristic<P>, O>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        state: &P::State,
        expansion: &Expansion<'_, P>,
    ) -> Result<Option<Shortlist<P>>, Halt> {
        let mut result = Ok(());
        let listed =
            call.heuristic.successors(call.problem, state, expansion, |action, next, step| {
                if let Err(reason) =
                    self.progress.meter.push(&mut self.shortlist, (action, next, step))
                {
                    fail(&mut result, reason);
                }
            });
        self.run.was_cut |= listed == Listed::BelowCutoff;
        if result.is_err() || listed == Listed::Deferred {
            self.shortlist.clear();
            return result.map(|()| None);
        }
        Ok(Some(take(&mut self.shortlist)))
    }

    /// Stores and queues `state`, unless it is known at no greater cost. If this stops, nothing has
    /// changed.
    #[inline(always)]
    pub(super) fn reach<H: Heuristic<P>, O>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        state: P::State,
        cost: P::Cost,
        from: Option<(NodeId, Parent<'_, P>)>,
    ) -> Result<(), Halt> {
        let (parent, step) = from.unzip();
        let action = step.as_ref().map(|step| step.action);
        let (slot, status) = match self.run.options.duplicates {
            Duplicates::WhenExpanded => (None, Status::Unchecked),
            Duplicates::WhenGenerated => match self.store.entry(call.problem, &state)? {
                Entry::Vacant(slot) => (Some(slot), Status::Open),
                Entry::Occupied(id) => return self.improve(id, parent.unwrap_or(id), action, cost),
            },
        };
        let context = Context { parent: step, cutoff: self.run.left_after(cost) };
        let Some(estimate) = evaluate(call.heuristic, call.problem, &state, &context)? else {
            return Ok(());
        };
        let total = cost.plus(estimate).ok_or(Error::Overflow)?;
        if self.run.cuts(total) {
            return Ok(());
        }
        let id = self.store.next_id();
        self.store.reserve(slot, &mut self.progress.meter)?;
        self.enqueue(id, cost, estimate, total)?;
        let (parent, action) = (parent.unwrap_or(id), action.cloned());
        self.store.push(call.problem, state, Node { parent, action, cost, estimate, status }, slot);
        Ok(())
    }

    /// Gives a node this path, if it is cheaper.
    #[inline(always)]
    fn improve(
        &mut self,
        id: NodeId,
        parent: NodeId,
        action: Option<&P::Action>,
        cost: P::Cost,
    ) -> Result<(), Halt> {
        let Node { cost: old_cost, estimate, mut status, .. } = self.store[id];
        if !cost.beats(old_cost) {
            return Ok(());
        }
        if self.run.options.reopens() {
            self.enqueue(id, cost, estimate, cost.plus(estimate).ok_or(Error::Overflow)?)?;
            status = Status::Open;
        } else if status == Status::Closed {
            status = Status::Outdated;
        }
        self.store[id] = Node { parent, action: action.cloned(), cost, estimate, status };
        Ok(())
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        id: NodeId,
        cost: P::Cost,
        estimate: P::Cost,
        total: P::Cost,
    ) -> Result<(), StopReason> {
        let priority = self.run.options.order.priority(cost, estimate, total);
        self.queue.push(priority, estimate.coarse_rank(), id, &mut self.progress.meter)
    }
}

/// Emits the shortlist if there is one, and otherwise the problem's successors.
#[inline(always)]
fn list<P: Problem>(
    problem: &P,
    state: &P::State,
    last: Option<&P::Action>,
    shortlist: Option<&mut Shortlist<P>>,
    mut emit: impl FnMut(P::Action, P::State, P::Cost),
) {
    match shortlist {
        Some(list) => list.drain(..).for_each(|(action, next, step)| emit(action, next, step)),
        None => problem::expand(problem, state, last, emit),
    }
}
