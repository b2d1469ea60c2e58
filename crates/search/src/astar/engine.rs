//! The one best-first loop, behind A*, weighted A*, greedy, uniform-cost and anytime search.

use super::expand::Shortlist;
use super::node::{Node, Status};
use super::queue::Queue;
use super::run::Run;
use super::{Duplicates, Options, Order};
use crate::budget::Budget;
use crate::cost::sealed::Arithmetic;
use crate::error::Halt;
use crate::progress::{Progress, Resumable};
use crate::solution::{Prefer, retrace};
use crate::store::{Entry, NodeId, Store};
use crate::{
    Cost, Error, Heuristic, Limits, Observer, Problem, SolutionOf, StopReason, Storage, cost,
};

/// About as many nodes as fit in a processor's cache.
const CACHED_NODES: usize = 1 << 16;

/// What one call works with.
pub(super) struct Call<'a, P: Problem, H, O> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a mut H,
    pub(super) observer: &'a mut O,
}

/// A search under way: its buffers, and what it has learnt.
pub(super) struct Engine<P: Problem, S: Storage<P>> {
    pub(super) store: Store<P, S, Node<P::Action, P::Cost>>,
    pub(super) progress: Progress<P>,
    pub(super) queue: Queue,
    /// Room for the successors that a heuristic picks, as it cannot estimate while it lists them.
    pub(super) shortlist: Shortlist<P>,
    pub(super) run: Run<P::Cost>,
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    pub(super) fn new() -> Self {
        Self {
            store: Store::new(),
            progress: Progress::new(),
            queue: Queue::default(),
            shortlist: Vec::new(),
            run: Run::new(Options::default(), true),
        }
    }

    pub(super) fn restart(
        &mut self,
        starts: impl IntoIterator<Item = P::State>,
        seeks_goal: bool,
        options: Options<P::Cost>,
        limits: &Limits,
    ) {
        if self.progress.meter.is_cramped(limits) {
            *self = Self::new();
        }
        self.store.clear(&mut self.progress.meter);
        self.queue.clear(&mut self.progress.meter);
        self.progress.restart(starts);
        self.run = Run::new(options, seeks_goal);
    }

    pub(super) fn closest(&self) -> Option<NodeId> {
        self.run.closest.map(|(_, id)| id)
    }

    pub(super) fn path(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, Error> {
        retrace(problem, self.store.path_to(problem, id), Prefer::Cheapest)
    }

    pub(super) fn search<H: Heuristic<P>, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.run.options.check()?;
        self.store.prepare(call.problem, &mut self.progress.meter)?;
        while let Some(start) = self.progress.starts.last() {
            self.reach(call, start.clone(), P::Cost::ZERO, None)?;
            self.progress.starts.pop();
        }
        while let Some(id) = self.select(call.problem, budget)? {
            let Node { cost, estimate, .. } = self.store[id];
            let total = cost.plus(estimate).ok_or(Error::Overflow)?;
            if self.run.cuts(total) {
                self.run.current = None;
                budget.idle()?;
                continue;
            }
            if self.run.options.order == Order::Cheapest {
                self.run.lower_bound = cost::max(self.run.lower_bound, total);
            }
            let state = self.store.state(call.problem, id);
            if !(self.run.seeks_goal && call.problem.is_goal(&state)) {
                budget.check(self.progress.stats.expanded)?;
                self.expand(call, id, &state)?;
            } else if self.record_solution(call, id)? {
                break;
            }
            self.run.current = None;
        }
        match self.run.options.cutoff {
            Some(cutoff) if self.run.was_cut && self.progress.best.is_none() => {
                self.run.lower_bound = cutoff;
                Err(StopReason::Cutoff.into())
            }
            _ => Ok(()),
        }
    }

    /// Keeps the solution that ends at `goal`, and says whether the search is over.
    #[cold]
    fn record_solution<H, O: Observer<P>>(
        &mut self,
        call: &mut Call<'_, P, H, O>,
        goal: NodeId,
    ) -> Result<bool, Error> {
        let solution = self.path(call.problem, goal)?;
        self.run.options.cutoff = Some(solution.cost);
        self.run.closest = Some((P::Cost::ZERO, goal));
        let mut is_final = true;
        if self.run.options.anytime {
            let bound = self.lower_bound();
            call.observer.improved(&solution, bound);
            is_final = !bound.beats(solution.cost);
        }
        self.progress.best = Some(solution);
        Ok(is_final)
    }

    /// Closes and gives the next node to expand.
    #[inline]
    fn select(&mut self, problem: &P, budget: &mut Budget) -> Result<Option<NodeId>, Halt> {
        loop {
            let id = match self.run.current {
                Some(id) => id,
                None => match self.pop(problem)? {
                    // A node is queued again when its cost falls, and then its old entry is stale.
                    Some(id) if self.store[id].status == Status::Closed => continue,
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
            budget.idle()?;
        }
    }

    /// Once the store has outgrown the cache, each look-up in [`merge`](Self::merge) waits for
    /// memory. Indexing the new states of a batch beforehand makes those waits overlap.
    #[inline(always)]
    fn pop(&mut self, problem: &P) -> Result<Option<NodeId>, StopReason> {
        let Self { store, queue, progress: Progress { meter, .. }, .. } = self;
        if self.run.options.duplicates == Duplicates::WhenExpanded && store.len() > CACHED_NODES {
            let batch = queue.next_batch(meter)?;
            batch.iter().for_each(|&id| store.warm(id));
            for &id in batch {
                if let Ok(Entry::Vacant(slot)) = store.entry(problem, &store.state(problem, id)) {
                    store.insert(slot, id, meter)?;
                    store[id].status = Status::Open;
                }
            }
        }
        queue.pop(meter)
    }

    /// Compares an unchecked node with those expanded. It gives the node to expand, if any.
    #[inline]
    fn merge(&mut self, problem: &P, id: NodeId) -> Result<Option<NodeId>, Halt> {
        let known = match self.store.entry(problem, &self.store.state(problem, id))? {
            Entry::Occupied(known) => known,
            Entry::Vacant(slot) => {
                self.store.insert(slot, id, &mut self.progress.meter)?;
                return Ok(Some(id));
            }
        };
        self.store[id].status = Status::Duplicate;
        if !self.store[id].cost.beats(self.store[known].cost) {
            return Ok(None);
        }
        let node = self.store[id].clone();
        let parent = if node.parent == id { known } else { node.parent };
        self.store[known] = Node { parent, status: Status::Outdated, ..node };
        Ok(self.run.options.reopens().then_some(known))
    }
}

impl<P: Problem, S: Storage<P>> Resumable<P> for Engine<P, S> {
    type Bound = P::Cost;

    fn progress(&mut self) -> &mut Progress<P> {
        &mut self.progress
    }

    /// Some open node lies on a cheapest solution, unless the cut-off has dropped that. Plain A*
    /// pops the least of them; any other order has to look for it.
    fn lower_bound(&mut self) -> P::Cost {
        let (run, expanded) = (&mut self.run, self.progress.stats.expanded);
        if !run.seeks_goal || !self.progress.starts.is_empty() {
            return P::Cost::ZERO;
        }
        if run.options.order != Order::Cheapest && expanded >= run.next_scan {
            // Spaced out, so that stepping a search does not take quadratic time.
            run.next_scan = expanded + self.store.len() as u64 / 256;
            let is_open =
                |&(id, node): &(_, &Node<_, _>)| node.is_open() || Some(id) == run.current;
            let open = self.store.iter().filter(is_open);
            let totals = open.filter_map(|(_, node)| node.cost.plus(node.estimate));
            let least = totals.chain(run.options.cutoff).reduce(cost::min);
            run.lower_bound = cost::max(run.lower_bound, least.unwrap_or(P::Cost::ZERO));
        }
        run.lower_bound
    }

    fn stored(&self) -> usize {
        self.store.len()
    }
}
