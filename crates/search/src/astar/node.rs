//! What a best-first search keeps beside each state.

use crate::store::{NodeId, Record};

#[derive(Clone)]
pub(super) struct Node<A, C> {
    pub(super) parent: NodeId,
    pub(super) action: Option<A>,
    pub(super) cost: C,
    pub(super) estimate: C,
    pub(super) status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Closed,
    /// Closed, and since reached more cheaply by a search that does not reopen nodes.
    Outdated,
    /// Open, but not yet compared with the other nodes.
    Unchecked,
    /// Another node has the same state.
    Duplicate,
}

impl<A, C> Node<A, C> {
    /// Whether its successors have yet to be reached by way of its present path.
    pub(super) fn is_open(&self) -> bool {
        matches!(self.status, Status::Open | Status::Outdated | Status::Unchecked)
    }

    pub(super) fn has_had_its_turn(&self) -> bool {
        matches!(self.status, Status::Closed | Status::Outdated)
    }
}

impl<A, C> Record for Node<A, C> {
    fn parent(&self) -> NodeId {
        self.parent
    }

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
