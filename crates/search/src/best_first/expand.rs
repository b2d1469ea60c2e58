//! Node expansion in best-first search: each successor is stored and queued, unless it is known at
//! no greater cost.
//!
//! A closed node that is reached more cheaply is reopened, when `reopening.rs` says so, and so a
//! heuristic need only be admissible. A path whose cost overflows is dropped. Running out of memory
//! stops between two successors, and the next call goes on from there.

use std::mem::take;

use super::node::{Node, Status};
use super::options::{Duplicates, Reopening};
use super::search_tree::{BestFirst, CACHED_NODES, Successors};
use crate::cost::{Arithmetic, PathCost};
use crate::error::{Halt, fail};
use crate::heuristic::evaluate;
use crate::run::{Meter, Run};
use crate::store::{Entry, NodeId};
use crate::{
    Context, Cost, Expansion, Heuristic, Listed, Observer, Parent, Problem, Reversible, StopReason,
    Storage, Visit, cost, problem,
};

/// What one call works with. `D` is a [`Direction`].
pub(crate) struct Call<'a, P, H, O, D> {
    pub(crate) problem: &'a P,
    pub(crate) heuristic: &'a mut H,
    pub(crate) observer: &'a mut O,
    #[expect(dead_code, reason = "only its type matters")]
    pub(crate) direction: D,
}

/// Which steps a search follows from a state.
pub(crate) trait Direction<P: Problem> {
    /// Whether the steps are the state's own actions, of which a heuristic and an observer are told.
    const IS_FORWARD: bool = true;
    /// Whether the heuristic may list them.
    const MAY_PRUNE: bool = false;

    fn list(
        problem: &P,
        state: &P::State,
        last: Option<&P::Action>,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    );
}

/// The successors, less those that the problem or the heuristic says one cheapest path can spare.
pub(crate) struct Forward;
/// All the successors.
pub(crate) struct Unpruned;
/// The predecessors.
pub(crate) struct Backward;

impl<P: Problem> Direction<P> for Forward {
    const MAY_PRUNE: bool = true;

    #[inline(always)]
    fn list(
        problem: &P,
        state: &P::State,
        last: Option<&P::Action>,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        problem::expand(problem, state, last, emit);
    }
}

impl<P: Problem> Direction<P> for Unpruned {
    #[inline(always)]
    fn list(
        problem: &P,
        state: &P::State,
        _: Option<&P::Action>,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        problem.successors(state, emit);
    }
}

impl<P: Reversible> Direction<P> for Backward {
    const IS_FORWARD: bool = false;

    #[inline(always)]
    fn list(
        problem: &P,
        state: &P::State,
        _: Option<&P::Action>,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        problem.steps_into(state, emit);
    }
}

/// A step from the node being expanded to one that is stored, whether new or not.
pub(crate) struct Edge<P: Problem> {
    pub(crate) to: NodeId,
    pub(crate) action: P::Action,
    pub(crate) step: P::Cost,
}

impl<P: Problem, S: Storage<P>> BestFirst<P, S> {
    /// Each call of a search begins with this. It stores any starts that are waiting, and shows
    /// each to `on_start`.
    pub(crate) fn prepare<H: Heuristic<P>, O, D: Direction<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, D>,
        run: &mut Run,
        mut on_start: impl FnMut(&Self, NodeId, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.options.check()?;
        self.store.prepare(call.problem, run)?;
        while let Some(start) = self.starts.last() {
            let free = P::Cost::ZERO.widen();
            if let Some(id) = self.reach(call, start.clone(), free, None, &mut run.meter)? {
                on_start(self, id, &mut run.meter)?;
            }
            self.starts.pop();
            self.store.make_room(run)?;
            run.idle()?;
        }
        Ok(())
    }

    /// Opens the successors of the selected node, and shows each step to `on_edge`. If that stops
    /// for memory, it is shown the same step again.
    #[inline(always)]
    pub(crate) fn expand<H: Heuristic<P>, O: Observer<P>, D: Direction<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, D>,
        (id, state): (NodeId, &P::State),
        run: &mut Run,
        mut on_edge: impl FnMut(&Self, Edge<P>, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        run.check(call.problem.has_failed())?;
        let Node { cost, estimate, action: last, .. } = self.store[id].clone();
        let visit = Visit { cost: Some(P::Cost::narrow(cost)), ..Visit::new(state, &run.stats) };
        call.observer.expanding(&Visit { estimate: Some(estimate), ..visit });
        run.stats.expanded += 1;
        let problem = call.problem;
        let last = last.as_ref();
        let meter = &mut run.meter;
        let expansion = Expansion { last, estimate, cutoff: self.cutoff_after(cost) };
        let mut shortlist = self.ask_heuristic(call, state, &expansion, meter)?;
        // A step that the problem left out could hide an inconsistency.
        let last = last.filter(|_| self.reopening != Reopening::Needless);

        let mut generated = 0;
        let mut skipped = take(&mut self.opened);
        let mut result = Ok(());
        list::<P, D>(
            problem,
            state,
            last,
            shortlist.as_mut(),
            #[inline(always)]
            |action, next, step| {
                if D::IS_FORWARD {
                    call.observer.generated(&action, &next);
                }
                generated += 1;
                if generated <= skipped {
                    return;
                }
                let parent = Parent { state, action: &action, estimate };
                let reached = match P::Cost::accumulate(cost, step).filter(|_| step.is_valid()) {
                    Some(cost) => self.reach(call, next, cost, Some((id, parent)), meter),
                    None => self.drop_step(call, next, step, meter).map(|()| None),
                };
                let shown = match reached {
                    Ok(Some(to)) => {
                        self.check_consistency(id, step, to);
                        on_edge(self, Edge { to, action, step }, meter)
                    }
                    other => other.map(|_| ()),
                };
                if let Err(halt) = shown {
                    self.opened = generated - 1;
                    skipped = u64::MAX;
                    fail(&mut result, halt);
                }
            },
        );
        run.stats.generated += generated;
        if let Some(emptied) = shortlist {
            self.shortlist = emptied;
        }
        result.map(|()| self.current = None)
    }

    /// What the cut-off leaves after a path of this cost.
    #[inline]
    fn cutoff_after(&self, cost: PathCost<P::Cost>) -> Option<P::Cost> {
        self.options.cutoff?.minus(P::Cost::narrow(cost))
    }

    /// The successors that the heuristic picks, unless it leaves that to the problem.
    #[inline(always)]
    fn ask_heuristic<H: Heuristic<P>, O, D: Direction<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, D>,
        state: &P::State,
        expansion: &Expansion<'_, P>,
        meter: &mut Meter,
    ) -> Result<Option<Successors<P>>, Halt> {
        if !D::MAY_PRUNE {
            return Ok(None);
        }
        let mut result = Ok(());
        let listed =
            call.heuristic.successors(call.problem, state, expansion, |action, next, step| {
                if let Err(reason) = meter.push(&mut self.shortlist, (action, next, step)) {
                    fail(&mut result, reason);
                }
            });
        self.was_cut |= listed == Listed::BelowCutoff;
        if result.is_err() || listed == Listed::Deferred {
            self.shortlist.clear();
            return result.map(|()| None);
        }
        if self.store.len() > CACHED_NODES
            && self.options.duplicates == Duplicates::WhenGenerated
            && S::index_count(call.problem).is_none()
        {
            // Each look-up would wait for memory. This makes those waits overlap.
            for (_, next, _) in &self.shortlist {
                self.store.prefetch(&S::key(call.problem, next));
            }
        }
        Ok(Some(take(&mut self.shortlist)))
    }

    /// Stores and queues `state`, unless it is known at no greater cost. It gives the state's node
    /// if it has one. If this stops, nothing has changed.
    #[inline(always)]
    pub(crate) fn reach<H: Heuristic<P>, O, D: Direction<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O, D>,
        state: P::State,
        cost: PathCost<P::Cost>,
        from: Option<(NodeId, Parent<'_, P>)>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        if self.options.radius.is_some_and(|radius| radius.beats(P::Cost::narrow(cost))) {
            return Ok(None);
        }
        let (parent, step) = from.unzip();
        let action = step.as_ref().map(|step| step.action);
        let (slot, status) = match self.options.duplicates {
            Duplicates::WhenExpanded => (None, Status::Unchecked),
            Duplicates::WhenGenerated => match self.store.entry(call.problem, &state)? {
                Entry::Vacant(slot) => (Some(slot), Status::Open),
                Entry::Occupied(id) => {
                    self.improve(id, parent.unwrap_or(id), action, cost, meter)?;
                    return Ok(Some(id));
                }
            },
        };
        let context =
            Context { parent: step.filter(|_| D::IS_FORWARD), cutoff: self.cutoff_after(cost) };
        let Some(estimate) = evaluate(call.heuristic, call.problem, &state, &context)? else {
            return Ok(None);
        };
        let Some(total) = cost::total(cost, estimate) else {
            return Ok(self.note_too_dear(call.problem, state, meter).map(|()| None)?);
        };
        if self.cuts(total) {
            return Ok(None);
        }
        let id = self.store.next_id();
        let key = self.store.admit(call.problem, state, slot, meter)?;
        let priority = self.options.order.priority(P::Cost::narrow(cost), estimate, total);
        self.queue.push(priority, estimate, id, meter)?;
        let parent = parent.unwrap_or(id);
        let action = action.cloned();
        self.store.push(key, Node { parent, action, cost, estimate, status }, slot);
        Ok(Some(id))
    }

    /// Gives a node this path, if it is cheaper.
    #[inline(always)]
    fn improve(
        &mut self,
        id: NodeId,
        parent: NodeId,
        action: Option<&P::Action>,
        cost: PathCost<P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let Node { cost: old_cost, estimate, status, .. } = self.store[id];
        if !cost.beats(old_cost) {
            return Ok(());
        }
        let mut node = Node { parent, action: action.cloned(), cost, estimate, status };
        if self.reopening != Reopening::AtOnce && status != Status::Open {
            node.status = Status::Outdated;
        } else if self.reopening != Reopening::Never {
            let priority =
                self.options.order.priority(P::Cost::narrow(cost), estimate, node.total());
            self.queue.push(priority, estimate, id, meter)?;
            node.status = Status::Open;
        }
        self.has_stale_costs |= status != Status::Open;
        self.store[id] = node;
        Ok(())
    }

    /// Deals with a step that is invalid, or that makes its path too dear for the cost type.
    #[cold]
    fn drop_step<H: Heuristic<P>, O, D>(
        &mut self,
        call: &mut Call<'_, P, H, O, D>,
        state: P::State,
        step: P::Cost,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        cost::check_step(step)?;
        let may_lead_on = self.options.radius.is_none()
            && evaluate(call.heuristic, call.problem, &state, &Context::none())?.is_some();
        if may_lead_on {
            self.note_too_dear(call.problem, state, meter)?;
        }
        Ok(())
    }

    #[cold]
    fn note_too_dear(
        &mut self,
        problem: &P,
        state: P::State,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if self.store.find(problem, &state).is_some() {
            return Ok(());
        }
        if self.options.cutoff.is_some() {
            self.was_cut = true;
            return Ok(());
        }
        meter.reserve(&mut self.too_dear, 1)?;
        self.too_dear.push(meter.keep(state)?);
        Ok(())
    }
}

/// Emits the shortlist if there is one, and otherwise the steps of the direction.
#[inline(always)]
fn list<P: Problem, D: Direction<P>>(
    problem: &P,
    state: &P::State,
    last: Option<&P::Action>,
    shortlist: Option<&mut Successors<P>>,
    mut emit: impl FnMut(P::Action, P::State, P::Cost),
) {
    match shortlist {
        Some(list) => list.drain(..).for_each(|(action, next, step)| emit(action, next, step)),
        None => D::list(problem, state, last, emit),
    }
}
