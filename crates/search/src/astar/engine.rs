//! The one best-first loop, behind A*, weighted A*, greedy, uniform-cost and anytime search.

use super::queue::Queue;
use super::{Duplicates, Options, Order};
use crate::budget::{Budget, Meter};
use crate::cost::sealed::Arithmetic;
use crate::error::Halt;
use crate::heuristic::evaluate;
use crate::solution::{Prefer, retrace};
use crate::store::{Entry, NodeId, Record, Slot, Store};
use crate::{
    Context, Cost, Error, Expansion, Heuristic, Limits, Observer, Outcome, Parent, Problem, Report,
    SearchResult, SolutionOf, Stats, StopReason, Stopped, Storage, Visit, cost,
};

#[derive(Clone)]
pub(super) struct Node<A, C> {
    parent: NodeId,
    action: Option<A>,
    pub(super) cost: C,
    estimate: C,
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Open,
    Closed,
    /// Open, but not yet compared with the other nodes.
    Unchecked,
    /// Another node has the same state.
    Duplicate,
}

impl<A, C> Node<A, C> {
    pub(super) fn is_closed(&self) -> bool {
        self.status == Status::Closed
    }
}

impl<A, C> Record for Node<A, C> {
    fn parent(&self) -> NodeId {
        self.parent
    }

    fn is_indexed(&self) -> bool {
        matches!(self.status, Status::Open | Status::Closed)
    }
}

/// What one call works with.
pub(super) struct Call<'a, P: Problem, H, O> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a mut H,
    pub(super) observer: &'a mut O,
    pub(super) options: Options<P::Cost>,
}

/// A search under way: its buffers, and what it has learnt.
pub(super) struct Engine<P: Problem, S: Storage<P>> {
    pub(super) store: Store<P, S, Node<P::Action, P::Cost>>,
    queue: Queue,
    meter: Meter,
    successors: Vec<(P::Action, P::State, P::Cost)>,
    run: Run<P>,
}

struct Run<P: Problem> {
    /// Starts not yet stored. `None` until the search is started.
    starts: Option<Vec<P::State>>,
    seeks_goal: bool,
    /// Off the queue but not fully expanded, so a resumed search begins with it.
    current: Option<NodeId>,
    /// The expanded node with the least estimate.
    closest: Option<(P::Cost, NodeId)>,
    best: Option<SolutionOf<P>>,
    /// The caller's cut-off, or the cost of `best`.
    cutoff: Option<P::Cost>,
    was_cut: bool,
    lower_bound: P::Cost,
    /// When the open nodes may next be scanned for a lower bound, in expansions.
    next_scan: u64,
    /// An answer or an error, either of which is final.
    end: Option<Result<(), Error>>,
    stats: Stats,
}

impl<P: Problem> Run<P> {
    fn new(starts: Option<Vec<P::State>>, seeks_goal: bool, cutoff: Option<P::Cost>) -> Self {
        Self {
            starts,
            seeks_goal,
            current: None,
            closest: None,
            best: None,
            cutoff,
            was_cut: false,
            lower_bound: P::Cost::ZERO,
            next_scan: 0,
            end: None,
            stats: Stats::default(),
        }
    }

    /// Whether the cut-off drops a node whose solutions cost at least `total`.
    #[inline]
    fn cuts(&mut self, total: P::Cost) -> bool {
        let cut = self.cutoff.is_some_and(|cutoff| !total.beats(cutoff));
        self.was_cut |= cut;
        cut
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    pub(super) fn new() -> Self {
        Self {
            store: Store::new(),
            queue: Queue::default(),
            meter: Meter::new(&Limits::none()),
            successors: Vec::new(),
            run: Run::new(None, true, None),
        }
    }

    pub(super) fn restart(
        &mut self,
        starts: Option<Vec<P::State>>,
        seeks_goal: bool,
        cutoff: Option<P::Cost>,
    ) {
        self.store.clear(&mut self.meter);
        self.queue.clear();
        self.meter.reset_peak();
        self.run = Run::new(starts, seeks_goal, cutoff);
    }

    pub(super) fn closest(&self) -> Option<NodeId> {
        self.run.closest.map(|(_, id)| id)
    }

    pub(super) fn path(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, Error> {
        retrace(problem, self.store.path_to(problem, id), Prefer::Cheapest)
    }

    pub(super) fn run<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        mut call: Call<'_, P, H, O>,
        limits: &Limits,
    ) -> SearchResult<P> {
        self.meter.set_limit(limits);
        let mut budget = Budget::start(limits, self.run.stats.expanded);
        let searched = match self.run.end {
            Some(end) => end.map_err(Halt::Fail),
            None => self.search(&mut call, &mut budget),
        };
        let outcome = match searched {
            Ok(()) => {
                self.run.end = Some(Ok(()));
                self.answer()
            }
            Err(Halt::Stop(reason)) => {
                let bound = self.lower_bound(call.options.order);
                Outcome::Stopped(Stopped::new(reason, bound, self.run.best.clone()))
            }
            Err(Halt::Fail(error)) => {
                self.run.end = Some(Err(error));
                return Err(error);
            }
        };
        let (stored, memory) = (self.store.len() as u64, self.meter.peak());
        Ok(Report { outcome, stats: Stats { stored, memory, ..self.run.stats } })
    }

    fn answer(&self) -> Outcome<SolutionOf<P>, P::Cost> {
        match (&self.run.best, self.run.cutoff) {
            (Some(best), _) => Outcome::Solved(best.clone()),
            (None, Some(cutoff)) if self.run.was_cut => {
                let bound = if self.run.seeks_goal { cutoff } else { P::Cost::ZERO };
                Outcome::Stopped(Stopped::new(StopReason::Cutoff, bound, None))
            }
            (None, _) => Outcome::Unsolvable,
        }
    }

    /// Some open node lies on a cheapest solution, unless the cut-off has dropped that. Plain A*
    /// pops the least of them; any other order has to look for it.
    fn lower_bound(&mut self, order: Order) -> P::Cost {
        let run = &mut self.run;
        if !run.seeks_goal || run.starts.as_ref().is_none_or(|starts| !starts.is_empty()) {
            return P::Cost::ZERO;
        }
        if order != Order::Cheapest && run.stats.expanded >= run.next_scan {
            // Spaced out, so that stepping a search does not take quadratic time.
            run.next_scan = run.stats.expanded + self.store.len() as u64 / 256;
            let open = self.store.iter().filter(|&(id, node)| {
                matches!(node.status, Status::Open | Status::Unchecked) || Some(id) == run.current
            });
            let totals = open.filter_map(|(_, node)| node.cost.plus(node.estimate));
            let least = totals.chain(run.cutoff).reduce(cost::min);
            run.lower_bound = cost::max(run.lower_bound, least.unwrap_or(P::Cost::ZERO));
        }
        run.lower_bound
    }

    fn search<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        call.options.order.check()?;
        while let Some(start) = self.run.starts.as_ref().ok_or(Error::NotStarted)?.last() {
            let start = start.clone();
            self.store.reserve(call.problem, 1, &mut self.meter)?;
            self.reach(call, start, P::Cost::ZERO, None)?;
            self.run.starts.as_mut().map(Vec::pop);
        }
        while let Some(id) = self.select(call.problem)? {
            let Node { cost, estimate, .. } = self.store[id];
            let total = cost.plus(estimate).ok_or(Error::Overflow)?;
            if !self.run.cuts(total) {
                if call.options.order == Order::Cheapest {
                    self.run.lower_bound = cost::max(self.run.lower_bound, total);
                }
                let state = self.store.state(call.problem, id);
                if !(self.run.seeks_goal && call.problem.is_goal(&state)) {
                    budget.check(self.run.stats.expanded)?;
                    self.expand(call, id, &state)?;
                } else if self.record_solution(call, id)? {
                    break;
                }
            }
            self.run.current = None;
        }
        Ok(())
    }

    /// Keeps the solution that ends at `goal`, and says whether the search is over.
    fn record_solution<H, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        goal: NodeId,
    ) -> Result<bool, Error> {
        let solution = self.path(call.problem, goal)?;
        self.run.cutoff = Some(solution.cost);
        let mut is_final = true;
        if call.options.anytime {
            let bound = self.lower_bound(call.options.order);
            call.observer.improved(&solution, bound);
            is_final = !bound.beats(solution.cost);
        }
        self.run.best = Some(solution);
        Ok(is_final)
    }

    /// Closes and gives the next node to expand.
    #[inline]
    fn select(&mut self, problem: &P) -> Result<Option<NodeId>, Halt> {
        loop {
            let id = match self.run.current {
                Some(id) => id,
                None => match self.queue.pop(&mut self.meter)? {
                    // A node is queued again when its cost falls, and then its old entry is stale.
                    Some(id) if self.store[id].is_closed() => continue,
                    Some(id) => id,
                    None => return Ok(None),
                },
            };
            self.run.current = Some(id);
            if self.store[id].status == Status::Unchecked {
                self.run.current = self.merge(problem, id)?;
            }
            if let Some(id) = self.run.current {
                self.store[id].status = Status::Closed;
                return Ok(Some(id));
            }
        }
    }

    /// Compares an unchecked node with those expanded. It gives the node to expand, if any.
    #[inline]
    fn merge(&mut self, problem: &P, id: NodeId) -> Result<Option<NodeId>, Halt> {
        self.store.reserve(problem, 1, &mut self.meter)?;
        match self.store.entry(problem, &self.store.state(problem, id))? {
            Entry::Vacant(slot) => {
                self.store.insert(slot, id);
                Ok(Some(id))
            }
            Entry::Occupied(known) => {
                self.store[id].status = Status::Duplicate;
                let is_cheaper = self.store[id].cost.beats(self.store[known].cost);
                if is_cheaper {
                    self.store[known] = self.store[id].clone();
                }
                Ok(is_cheaper.then_some(known))
            }
        }
    }

    #[inline]
    fn expand<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        id: NodeId,
        state: &P::State,
    ) -> Result<(), Halt> {
        let Node { cost, estimate, ref action, .. } = self.store[id];
        let visit = Visit::new(state, &self.run.stats);
        call.observer.expanding(&Visit { cost: Some(cost), estimate: Some(estimate), ..visit });
        if self.run.closest.is_none_or(|(least, _)| estimate < least) {
            self.run.closest = Some((estimate, id));
        }

        let mut successors = std::mem::take(&mut self.successors);
        let cutoff = self.run.cutoff.map(|cutoff| cutoff.minus(cost));
        let expansion = Expansion { last: action.as_ref(), estimate, cutoff };
        self.run.was_cut |=
            call.heuristic.successors(call.problem, state, &expansion, |action, next, step| {
                successors.push((action, next, step));
            });
        self.run.stats.expanded += 1;
        self.run.stats.generated += successors.len() as u64;
        self.store.reserve(call.problem, successors.len(), &mut self.meter)?;
        for (action, next, step) in successors.drain(..) {
            call.observer.generated(&action, &next);
            let parent = Parent { state, action: &action, estimate };
            self.reach(call, next, cost::extend(cost, step)?, Some((id, parent)))?;
        }
        self.successors = successors;
        Ok(())
    }

    /// Opens `state`, unless it is known at no greater cost. The store must have room for it.
    #[inline(always)]
    fn reach<H: Heuristic<P>, O>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        state: P::State,
        cost: P::Cost,
        from: Option<(NodeId, Parent<'_, P>)>,
    ) -> Result<(), Halt> {
        let entry = match call.options.duplicates {
            Duplicates::WhenGenerated => Some(self.store.entry(call.problem, &state)?),
            Duplicates::WhenExpanded => None,
        };
        let (known, slot): (Option<NodeId>, Option<Slot>) = match entry {
            Some(Entry::Occupied(known)) => (Some(known), None),
            Some(Entry::Vacant(slot)) => (None, Some(slot)),
            None => (None, None),
        };
        if known.is_some_and(|known| !cost.beats(self.store[known].cost)) {
            return Ok(());
        }
        let id = known.unwrap_or(self.store.next_id());
        let (parent, step) = from.map_or((id, None), |(parent, step)| (parent, Some(step)));
        let action = step.as_ref().map(|step| step.action.clone());
        let estimate = if known.is_some() {
            self.store[id].estimate
        } else {
            let cutoff = self.run.cutoff.map(|cutoff| cutoff.minus(cost));
            let context = Context { parent: step, cutoff };
            match evaluate(call.heuristic, call.problem, &state, &context)? {
                Some(estimate) => estimate,
                None => return Ok(()),
            }
        };
        let total = cost.plus(estimate).ok_or(Error::Overflow)?;
        if self.run.cuts(total) {
            return Ok(());
        }

        // Queued first: if that fails for memory, nothing has changed.
        let priority = call.options.order.priority(cost, estimate, total);
        self.queue.push(priority, estimate.approximate(), id, &mut self.meter)?;
        let status =
            if known.is_some() || slot.is_some() { Status::Open } else { Status::Unchecked };
        let node = Node { parent, action, cost, estimate, status };
        if known.is_some() {
            self.store[id] = node;
        } else {
            self.store.push(call.problem, state, node);
        }
        if let Some(slot) = slot {
            self.store.insert(slot, id);
        }
        Ok(())
    }
}
