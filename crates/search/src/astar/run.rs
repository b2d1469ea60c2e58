//! What one best-first search has been asked, and has learnt so far.

use super::Options;
use crate::Cost;
use crate::store::NodeId;

pub(super) struct Run<C> {
    /// Its cut-off falls to the cost of each solution found.
    pub(super) options: Options<C>,
    pub(super) seeks_goal: bool,
    /// Off the queue but not fully expanded, so a resumed search begins with it.
    pub(super) current: Option<NodeId>,
    /// How many of its successors were opened before memory ran out.
    pub(super) opened: u64,
    /// The best goal, or else the expanded node with the least estimate.
    pub(super) closest: Option<(C, NodeId)>,
    pub(super) was_cut: bool,
    pub(super) lower_bound: C,
    /// When the open nodes may next be scanned for a lower bound, in expansions.
    pub(super) next_scan: u64,
}

impl<C: Cost> Run<C> {
    pub(super) fn new(options: Options<C>, seeks_goal: bool) -> Self {
        let (current, closest, lower_bound) = (None, None, C::ZERO);
        let (opened, was_cut, next_scan) = (0, false, 0);
        Self { options, seeks_goal, current, opened, closest, was_cut, lower_bound, next_scan }
    }

    /// Whether the cut-off drops a node whose solutions cost at least `total`.
    #[inline]
    pub(super) fn cuts(&mut self, total: C) -> bool {
        let cut = self.options.cutoff.is_some_and(|cutoff| !total.beats(cutoff));
        if cut {
            self.was_cut = true;
        }
        cut
    }

    /// What the cut-off leaves after a path of this cost.
    #[inline]
    pub(super) fn left_after(&self, cost: C) -> Option<C> {
        self.options.cutoff.map(|cutoff| cutoff.minus(cost))
    }
}
