//! When a closed node that is reached more cheaply goes back on the open list.
//!
//! Weighted A* closes most nodes by a dear path first, and reopening each at once can take far longer
//! than plain A*. So it leaves them outdated. Its bound still holds if the heuristic is consistent
//! (Likhachev, Gordon and Thrun, 2003), and that argument uses only steps out of expanded nodes, so
//! the search checks those as it takes them.
//!
//! If a step was inconsistent, the goal goes back on the open list, and the outdated nodes join it
//! with the priority w (g + h), as in optimistic search (Thayer and Ruml, 2008). No entry is then
//! above w (g + h), so the next goal to be selected is within the bound.

use super::node::Status;
use super::options::{Order, Reopening};
use super::search_tree::BestFirst;
use crate::cost::{self, Arithmetic};
use crate::run::Meter;
use crate::store::NodeId;
use crate::{Problem, StopReason, Storage};

impl<P: Problem, S: Storage<P>> BestFirst<P, S> {
    /// Notes a step along which the estimate falls by more than the step costs.
    #[inline(always)]
    pub(super) fn check_consistency(&mut self, from: NodeId, step: P::Cost, to: NodeId) {
        if self.reopening == Reopening::Needless && self.is_inconsistent(from, step, to) {
            self.reopening = Reopening::Deferred;
        }
    }

    /// It compares totals, since a small estimate may carry the rounding of far larger numbers.
    fn is_inconsistent(&self, from: NodeId, step: P::Cost, to: NodeId) -> bool {
        let from = &self.store[from];
        let after = P::Cost::accumulate(from.cost, step)
            .and_then(|cost| cost::total(cost, self.store[to].estimate));
        after.is_some_and(|after| after.beats(from.total()))
    }

    /// Whether some node may be waiting to be reopened.
    pub(crate) fn has_put_off_nodes(&self) -> bool {
        self.has_stale_costs && matches!(self.reopening, Reopening::Needless | Reopening::Deferred)
    }

    /// Whether the goal that has been selected might cost more than the weight allows.
    pub(crate) fn doubts_bound(&self) -> bool {
        self.has_stale_costs && self.reopening == Reopening::Deferred
    }

    /// Puts back the selected node, if any, and goes on in the order that proves the bound soonest.
    pub(crate) fn begin_proof(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        if let Some(goal) = self.current {
            self.requeue(goal, meter)?;
            self.current = None;
        }
        if let Order::Weighted(weight) = self.options.order {
            self.options.order = Order::WeightedTotal(weight);
        }
        self.reopening = Reopening::Due;
        Ok(())
    }

    /// Goes on in the first order, and reopens every node, as the cheapest solution may need any.
    pub(crate) fn begin_improving(&mut self) {
        if let Order::WeightedTotal(weight) = self.options.order {
            self.options.order = Order::Weighted(weight);
        }
        if self.reopening != Reopening::AtOnce {
            self.reopening = Reopening::Due;
        }
    }

    /// Reopens the outdated nodes, if that is due. After a stop it goes on with those that are left.
    pub(crate) fn reopen_outdated(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        if self.reopening != Reopening::Due {
            return Ok(());
        }
        for id in (0..self.store.next_id().0).map(NodeId) {
            if self.store[id].status == Status::Outdated {
                self.requeue(id, meter)?;
            }
        }
        self.reopening = Reopening::AtOnce;
        Ok(())
    }

    fn requeue(&mut self, id: NodeId, meter: &mut Meter) -> Result<(), StopReason> {
        let node = &self.store[id];
        let priority = self.options.order.priority(self.cost(id), node.estimate, node.total());
        self.queue.push(priority, node.estimate, id, meter)?;
        self.store[id].status = Status::Open;
        Ok(())
    }
}
