//! What makes one best-first search differ from another.

use crate::{Cost, Error};

/// When [`AStar`](crate::AStar) looks whether it has seen a state before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplicates {
    /// As soon as it is generated. Best where many paths meet, as on a grid, or where the
    /// heuristic is slow.
    #[default]
    WhenGenerated,
    /// Only when its turn comes, which for many states is never. Best where few paths meet, as
    /// with sliding tiles.
    WhenExpanded,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Options<C> {
    pub(super) order: Order,
    pub(super) anytime: bool,
    pub(super) duplicates: Duplicates,
    pub(super) cutoff: Option<C>,
}

/// Which open node goes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Cheapest,
    Weighted(f64),
    Greedy,
}

impl Order {
    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Weighted(weight) if !(1.0..f64::INFINITY).contains(&weight) => {
                Err(Error::InvalidWeight)
            }
            _ => Ok(()),
        }
    }

    /// `total` is `cost` plus `estimate`.
    #[inline]
    pub(super) fn priority<C: Cost>(self, cost: C, estimate: C, total: C) -> u64 {
        match self {
            Self::Cheapest => total.rank(),
            Self::Weighted(weight) => {
                (cost.approximate() + weight * estimate.approximate()).to_bits()
            }
            Self::Greedy => estimate.rank(),
        }
    }
}
