//! The options of a best-first search: the order of its open list, when it detects duplicates, and
//! the costs at which it drops nodes.

use crate::queue::Priority;
use crate::{Cost, Error, cost};

/// When [`AStar`](crate::AStar) looks whether it has seen a state before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplicates {
    /// As soon as it is generated. Best where many paths meet, as on a grid, or where the
    /// heuristic is slow.
    #[default]
    WhenGenerated,
    /// Only when it is to be expanded, which many states never are. Best where few paths meet, as
    /// with sliding tiles.
    WhenExpanded,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options<C> {
    pub(crate) order: Order,
    pub(crate) anytime: bool,
    pub(crate) duplicates: Duplicates,
    /// Nodes whose cost plus estimate is this much or more are dropped.
    pub(crate) cutoff: Option<C>,
    /// Nodes that cost more than this are dropped.
    pub(crate) radius: Option<C>,
}

impl<C> Default for Options<C> {
    fn default() -> Self {
        let duplicates = Duplicates::default();
        Self { order: Order::Cheapest, anytime: false, duplicates, cutoff: None, radius: None }
    }
}

impl<C: Cost> Options<C> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.order {
            Order::Weighted(weight) if !(1.0..f64::INFINITY).contains(&weight) => {
                Err(Error::InvalidWeight)
            }
            Order::Weighted(_) if C::ZERO.approximate().is_none() => Err(Error::InvalidWeight),
            _ => cost::check_cutoff(self.cutoff).and(cost::check_cutoff(self.radius)),
        }
    }
}

/// When a closed node that is reached more cheaply is opened again. `reopening.rs` says why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reopening {
    AtOnce,
    /// Only a promise about cost needs it.
    Never,
    /// Not so far, and every step has been consistent.
    Needless,
    /// Not until a goal is selected, since some step was inconsistent.
    Deferred,
    /// The outdated nodes are to be reopened now, and any others at once.
    Due,
}

impl Reopening {
    pub(super) fn first<C>(options: &Options<C>) -> Self {
        match (options.order, options.anytime, &options.cutoff) {
            (Order::Greedy, false, None) => Self::Never,
            // An anytime search with a cost to beat is as if past its first solution.
            (Order::Weighted(_), true, Some(_)) => Self::AtOnce,
            (Order::Weighted(_), ..) => Self::Needless,
            _ => Self::AtOnce,
        }
    }
}

/// Which open node goes first: the one with the least of this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// g + h.
    Cheapest,
    /// g + w h.
    Weighted(f64),
    /// w (g + h), which puts nodes in A*'s order among those that were queued by g + w h.
    WeightedTotal(f64),
    /// h.
    Greedy,
    /// The larger of g + h and 2 g.
    MeetInTheMiddle,
}

impl Order {
    /// `total` is `cost` plus `estimate`.
    #[inline(always)]
    pub(crate) fn priority<C: Cost>(self, cost: C, estimate: C, total: C) -> Priority<C> {
        if self == Self::Cheapest {
            return Priority::of(total);
        }
        let number = |cost: C| cost.approximate().unwrap_or(0.0);
        let ranked = |priority: f64| Priority::Rank(priority.abs().to_bits());
        match self {
            Self::Weighted(weight) => ranked(number(cost) + weight * number(estimate)),
            Self::WeightedTotal(weight) => ranked(weight * number(total)),
            Self::Greedy => Priority::of(estimate),
            _ => Priority::of(Self::meeting_priority(cost, total)),
        }
    }

    pub(crate) fn meeting_priority<C: Cost>(cost: C, total: C) -> C {
        cost::max(total, cost.saturating_plus(cost))
    }
}
