//! What a best-first search keeps beside each state.

use crate::Cost;
use crate::cost::{self, PathCost};
use crate::store::{NodeId, Record};

#[derive(Clone)]
pub(crate) struct Node<A, C: Cost> {
    /// A start is its own parent.
    pub(crate) parent: NodeId,
    pub(crate) action: Option<A>,
    /// The textbook's g.
    pub(crate) cost: PathCost<C>,
    /// The textbook's h.
    pub(crate) estimate: C,
    pub(super) status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Closed,
    /// Closed, and since reached more cheaply, but not reopened.
    Outdated,
    /// Open, but not yet compared with the other nodes.
    Unchecked,
    /// Another node has the same state.
    Duplicate,
}

impl<A, C: Cost> Node<A, C> {
    /// The textbook's f. A node is stored only if that fits its type.
    #[inline]
    pub(crate) fn total(&self) -> C {
        cost::total(self.cost, self.estimate).unwrap_or(self.estimate)
    }

    /// Whether its successors have yet to be reached by way of its present path.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.status, Status::Open | Status::Outdated | Status::Unchecked)
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.status, Status::Closed | Status::Outdated)
    }
}

impl<A, C: Cost> Record for Node<A, C> {
    fn is_indexed(&self) -> bool {
        !matches!(self.status, Status::Unchecked | Status::Duplicate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_are_small() {
        assert_eq!(size_of::<Node<bool, u8>>(), 8);
        assert_eq!(size_of::<Node<u16, u32>>(), 20);
        assert_eq!(size_of::<Node<u8, u32>>(), 16);
        assert_eq!(size_of::<Node<(), f64>>(), 24);
    }
}
