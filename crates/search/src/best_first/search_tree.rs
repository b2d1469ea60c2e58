//! The open and closed lists of best-first graph search, and the choice of the next node.
//!
//! Each stored state has one node, which holds the cheapest path found to it. Unlike the textbook's,
//! the open list has no decrease-key: a node is queued again when its cost falls, and its old entry
//! is skipped. With [`Duplicates::WhenExpanded`], a state is looked up only when it is selected.

use super::node::{Node, Status};
use super::options::{Duplicates, Options, Reopening};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::queue::Queue;
use crate::run::{Meter, Reusable, Run};
use crate::solution::{Prefer, retrace};
use crate::store::{Entry, NodeId, Store};
use crate::{Cost, Error, Problem, Solution, SolutionOf, StopReason, Storage};

/// About as many nodes as fit in a processor's cache.
pub(super) const CACHED_NODES: usize = 1 << 16;

pub(super) type Successors<P> =
    Vec<(<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost)>;

pub(crate) struct BestFirst<P: Problem, S: Storage<P>> {
    pub(crate) store: Store<P, S, Node<P::Action, P::Cost>>,
    pub(crate) queue: Queue<P::Cost>,
    pub(crate) options: Options<P::Cost>,
    pub(super) reopening: Reopening,
    /// Starts that have yet to be stored, last first.
    pub(crate) starts: Vec<P::State>,
    /// Room for the successors that a heuristic picks, as it cannot estimate while it lists them.
    pub(super) shortlist: Successors<P>,
    /// States that a path reached at a cost too large for its type.
    pub(super) too_dear: Vec<P::State>,
    /// Selected but not yet fully expanded, so a resumed search begins with it.
    pub(crate) current: Option<NodeId>,
    /// How many of its successors were opened before memory ran out.
    pub(super) opened: u64,
    /// Whether the cut-off has dropped any node.
    pub(crate) was_cut: bool,
    /// Whether a closed node has been given a cheaper path. Its descendants may then hold more than
    /// their paths cost.
    pub(super) has_stale_costs: bool,
}

impl<P: Problem, S: Storage<P>> Default for BestFirst<P, S> {
    fn default() -> Self {
        Self {
            store: Store::default(),
            queue: Queue::default(),
            options: Options::default(),
            reopening: Reopening::AtOnce,
            starts: Vec::new(),
            shortlist: Vec::new(),
            too_dear: Vec::new(),
            current: None,
            opened: 0,
            was_cut: false,
            has_stale_costs: false,
        }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for BestFirst<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.store.clear(meter);
        self.queue.clear(meter);
        self.starts.clear();
        meter.free(&mut self.shortlist);
        self.too_dear.iter().for_each(|state| meter.forget(state));
        meter.free(&mut self.too_dear);
        self.current = None;
        self.opened = 0;
        self.was_cut = false;
        self.has_stale_costs = false;
    }
}

impl<P: Problem, S: Storage<P>> BestFirst<P, S> {
    /// Sets up a search in a tree that has been cleared.
    pub(crate) fn start(
        &mut self,
        starts: impl IntoIterator<Item = P::State>,
        options: Options<P::Cost>,
    ) {
        self.starts.extend(starts);
        self.starts.reverse();
        self.options = options;
        self.reopening = Reopening::first(&options);
    }

    /// Closes and gives the next node to expand. It gives the same one until that is expanded, or
    /// [`current`](Self::current) is cleared.
    #[inline(always)]
    pub(crate) fn select(&mut self, problem: &P, run: &mut Run) -> Result<Option<NodeId>, Halt> {
        loop {
            self.store.make_room(run)?;
            let is_resumed = self.current.is_some();
            if !is_resumed {
                self.current = self.pop(problem, &mut run.meter)?;
            }
            let Some(id) = self.current else { return Ok(None) };
            let node = &mut self.store[id];
            if node.status == Status::Unchecked {
                self.current = self.merge(problem, id, &mut run.meter)?;
                if self.current.is_some() {
                    continue;
                }
            } else if is_resumed || node.status == Status::Open {
                node.status = Status::Closed;
                // The cut-off may have fallen since the node was queued.
                let total = node.total();
                if !self.cuts(total) {
                    return Ok(Some(id));
                }
            }
            self.current = None;
            run.idle()?;
        }
    }

    /// Once the store has outgrown the cache, each look-up in [`merge`](Self::merge) waits for
    /// memory. Indexing the new states of a batch beforehand makes those waits overlap.
    #[inline(always)]
    fn pop(&mut self, problem: &P, meter: &mut Meter) -> Result<Option<NodeId>, StopReason> {
        let Self { store, queue, .. } = self;
        if self.options.duplicates == Duplicates::WhenExpanded && store.len() > CACHED_NODES {
            let batch = queue.next_batch(meter)?;
            batch.iter().for_each(|&id| store.prefetch(store.key(id)));
            for &id in batch {
                if let Ok(Entry::Vacant(slot)) = store.entry_by_key(problem, store.key(id)) {
                    store.insert(slot, id, meter)?;
                    store[id].status = Status::Open;
                }
            }
        }
        queue.pop(meter)
    }

    /// Compares an unchecked node with those expanded. It gives the node to expand, if any.
    #[inline]
    fn merge(
        &mut self,
        problem: &P,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        let known = match self.store.entry_by_key(problem, self.store.key(id))? {
            Entry::Occupied(known) => known,
            Entry::Vacant(slot) => {
                self.store.insert(slot, id, meter)?;
                self.store[id].status = Status::Open;
                return Ok(Some(id));
            }
        };
        self.store[id].status = Status::Duplicate;
        // A heuristic that uses its context may give one state two estimates.
        self.check_consistency(id, P::Cost::ZERO, known);
        if !self.store[id].cost.beats(self.store[known].cost) {
            return Ok(None);
        }
        let node = self.store[id].clone();
        let parent = if node.parent == id { known } else { node.parent };
        let is_open = self.reopening == Reopening::AtOnce || !self.store[known].is_closed();
        self.store[known] = Node { parent, status: Status::Outdated, ..node };
        self.has_stale_costs = true;
        Ok(is_open.then_some(known))
    }

    /// Whether the cut-off drops a node whose solutions cost at least `total`.
    #[inline]
    pub(super) fn cuts(&mut self, total: P::Cost) -> bool {
        let cut = self.options.cutoff.is_some_and(|cutoff| !total.beats(cutoff));
        if cut {
            self.was_cut = true;
        }
        cut
    }

    /// Whether some state was reached only by paths too dear for the cost type.
    pub(crate) fn has_overflowed(&self, problem: &P) -> bool {
        self.too_dear.iter().any(|state| self.store.find(problem, state).is_none())
    }

    /// The cost that a node holds.
    #[inline]
    pub(crate) fn cost(&self, id: NodeId) -> P::Cost {
        P::Cost::narrow(self.store[id].cost)
    }

    /// The nodes from a start to this one.
    pub(crate) fn ancestry(&self, id: NodeId) -> Vec<NodeId> {
        self.store.ancestry(id, |node| node.parent)
    }

    /// Whether the cost that a node holds is always that of the path through its ancestors.
    pub(crate) fn has_exact_costs(&self) -> bool {
        !self.has_stale_costs
    }

    /// The path from a start to this node.
    pub(crate) fn path(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, Error> {
        let ids = self.ancestry(id);
        let state = |&id: &NodeId| self.store.state(problem, id);
        if self.has_stale_costs {
            let onward = ids[1..].iter().map(state);
            return retrace(problem, Solution::at(state(&ids[0])), onward, Prefer::Cheapest);
        }
        let actions = ids.iter().filter_map(|&id| self.store[id].action.clone()).collect();
        Ok(Solution { states: ids.iter().map(state).collect(), actions, cost: self.cost(id) })
    }

    /// A cost that no solution is below, found by looking at every open node.
    pub(crate) fn least_open_total(&self) -> P::Cost {
        let open =
            self.store.iter().filter(|&(id, node)| node.is_open() || Some(id) == self.current);
        let totals = open.map(|(_, node)| node.total()).chain(self.options.cutoff);
        totals.reduce(crate::cost::min).unwrap_or(P::Cost::ZERO)
    }
}
