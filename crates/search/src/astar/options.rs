//! What makes one best-first search differ from another.

use crate::{Cost, Error, cost};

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

impl<C> Default for Options<C> {
    fn default() -> Self {
        let duplicates = Duplicates::default();
        Self { order: Order::Cheapest, anytime: false, duplicates, cutoff: None }
    }
}

impl<C: Cost> Options<C> {
    pub(super) fn check(&self) -> Result<(), Error> {
        match self.order {
            Order::Weighted(weight) if !(1.0..f64::INFINITY).contains(&weight) => {
                Err(Error::InvalidWeight)
            }
            _ => cost::check_cutoff(self.cutoff),
        }
    }

    /// Whether a cheaper path gives a node another turn. Only a promise about cost needs that.
    #[inline]
    pub(super) fn reopens(&self) -> bool {
        self.order != Order::Greedy || self.anytime || self.cutoff.is_some()
    }
}

/// Which open node goes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Cheapest,
    Weighted(f64),
    Greedy,
}

impl Order {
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
