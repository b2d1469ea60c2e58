//! The open and closed lists of A* and Dijkstra's algorithm, over nodes that are numbers.
//!
//! The book stops when the goal leaves the queue. This queue is only nearly in order, so a node is
//! opened again if its cost falls, and the search ends when no key that is left is below the cost
//! of the best path found. That path is then the cheapest, provided that no estimate is too high.

mod pages;
mod queue;

pub(crate) use pages::Pages;
pub(crate) use queue::{Queue, push_on_heap};
use search::StopReason;

use crate::length::{Cost, INFINITE};
use crate::run::Run;

/// The parent of a start.
pub(crate) const NONE: u32 = u32::MAX;

/// The span of the labels of one search.
const EPOCH: u64 = 2 * INFINITE;

/// The best known way to a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(crate) cost: Cost,
    pub(crate) parent: u32,
    /// How the parent leads here: a direction on a grid, or a shortcut in a graph.
    pub(crate) edge: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The search's base, plus twice the cost, plus one while the node is open. Each search has a
    /// lower base than the last, so what older searches left behind reads as unreached.
    label: u64,
    parent: u32,
    edge: u32,
}

#[derive(Debug)]
pub(crate) struct Frontier {
    nodes: Pages<Node>,
    queue: Queue,
    base: u64,
    /// The cost of the best path, once the search has ended.
    found: Cost,
}

impl Default for Frontier {
    fn default() -> Self {
        let nodes = Pages::new(Node { label: u64::MAX, parent: NONE, edge: NONE });
        Self { nodes, queue: Queue::new(), base: Self::FIRST_BASE, found: INFINITE }
    }
}

impl Frontier {
    const FIRST_BASE: u64 = 0u64.wrapping_sub(EPOCH);

    /// Starts a search of `len` nodes, in which no key will be below `floor`.
    pub(crate) fn begin(
        &mut self,
        len: usize,
        floor: Cost,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        if self.base == 0 {
            self.nodes.clear();
            self.base = Self::FIRST_BASE;
        }
        self.base -= EPOCH;
        self.found = INFINITE;
        self.queue.reset(floor, &mut run.meter)?;
        self.cover(len, run)
    }

    pub(crate) fn cover(&mut self, len: usize, run: &mut Run) -> Result<(), StopReason> {
        self.nodes.cover(len, &mut run.meter)
    }

    /// Lets a search that has run out of nodes go on from another start.
    pub(crate) fn rewind(&mut self, run: &mut Run) -> Result<(), StopReason> {
        self.queue.reset(0, &mut run.meter)
    }

    /// Of the nodes that were queued lately, the one with the lowest estimate.
    pub(crate) fn nearest(&self) -> Option<u32> {
        let estimate = |&(key, node): &(Cost, u32)| (key - self.cost(node), key);
        self.queue.recent().min_by_key(estimate).map(|(_, node)| node)
    }

    /// The best known way to a node. Its cost is [`INFINITE`] if there is none.
    #[inline]
    pub(crate) fn arrival(&self, node: u32) -> Arrival {
        let Node { label, parent, edge } = self.nodes.get(node);
        Arrival { cost: ((label - self.base) / 2).min(INFINITE), parent, edge }
    }

    #[inline]
    pub(crate) fn cost(&self, node: u32) -> Cost {
        self.arrival(node).cost
    }

    /// Whether `cost` is below that of the best known way to a node.
    #[inline]
    pub(crate) fn is_improved(&self, node: u32, cost: Cost) -> bool {
        self.base + 2 * cost + 1 < self.nodes.get(node).label
    }

    /// Opens a node if this is the cheapest way to it so far.
    #[inline(always)]
    pub(crate) fn relax(
        &mut self,
        node: u32,
        Arrival { cost, parent, edge }: Arrival,
        estimate: impl FnOnce() -> Cost,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        run.stats.generated += 1;
        let label = self.base + 2 * cost + 1;
        let known = self.nodes.get_mut(node, &mut run.meter)?;
        if label >= known.label {
            return Ok(());
        }
        run.stats.stored += u64::from(known.label - self.base >= EPOCH);
        *known = Node { label, parent, edge };
        self.queue.push(cost + estimate(), node, &mut run.meter)
    }

    /// Closes and gives the next node to expand, unless none can lead to a cost below `best`.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        best: Cost,
        run: &mut Run,
    ) -> Result<Option<(u32, Arrival)>, StopReason> {
        while let Some((key, node)) = self.queue.pop(&mut run.meter)? {
            if self.queue.floor() >= best {
                break;
            }
            let known = self.nodes.get_mut(node, &mut run.meter)?;
            if key >= best || known.label % 2 == 0 {
                run.budget.idle()?;
                continue;
            }
            if let Err(reason) = run.expand(node) {
                return Err(self.put_back(key, node, reason, run));
            }
            known.label -= 1;
            let cost = (known.label - self.base) / 2;
            return Ok(Some((node, Arrival { cost, parent: known.parent, edge: known.edge })));
        }
        self.found = best;
        Ok(None)
    }

    /// Lets the search be resumed, and gives the reason why it stops.
    #[cold]
    fn put_back(&mut self, key: Cost, node: u32, reason: StopReason, run: &mut Run) -> StopReason {
        self.queue.push(key, node, &mut run.meter).err().unwrap_or(reason)
    }

    /// No path that this search has yet to give costs less.
    pub(crate) fn lower_bound(&self) -> Cost {
        self.queue.floor().min(self.found)
    }

    /// A reached node, its parent, and so on back to a start.
    pub(crate) fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| Some(self.nodes.get(node).parent).filter(|&it| it != NONE);
        std::iter::successors(Some(node), parent)
    }
}

impl Arrival {
    /// The way to a node where a search starts.
    pub(crate) fn start(cost: Cost) -> Self {
        Self { cost, parent: NONE, edge: crate::moves::NOWHERE as u32 }
    }
}
