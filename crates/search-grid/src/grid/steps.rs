//! The one model of a step, which joins the kind of move, the tiles, the thin walls and the links.
//!
//! Nothing steps into a wall, but a wall has exits, so that a search which starts in one steps out.

use super::{Grid, Index};
use crate::Moves;
use crate::length::{Cost, Metric};
use crate::moves::{Direction, NOWHERE, directions, opposite};

/// Whether a search follows steps, or goes against them from a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Forward,
    Backward,
}

impl Grid {
    /// Whether the map has squares, and no thin wall, one-way step or link. Pruning, jumps and subgoals
    /// rely on that.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.has_plain_steps() && self.links.is_empty()
    }

    #[inline]
    pub(super) fn has_plain_steps(&self) -> bool {
        self.closed.is_empty() && self.moves() != Moves::Hex
    }

    /// The directions of the legal steps from a cell to its neighbours.
    #[inline]
    pub(crate) fn exits(&self, from: Index) -> u8 {
        let exits = self.rules.exits(self.shape(from));
        if self.closed.is_empty() { exits } else { self.without_closed(from, exits) }
    }

    #[inline]
    pub(crate) fn can_step(&self, from: Index, direction: Direction) -> bool {
        self.exits(from) & (1 << direction) != 0
    }

    /// The directions in which a search must go on from a cell that it came to by `arrival`.
    #[inline]
    pub(crate) fn ways_on(&self, index: Index, arrival: Direction, travel: Travel) -> u8 {
        if self.is_plain() {
            return self.rules.successors(self.shape(index), arrival);
        }
        if travel == Travel::Forward {
            return self.exits(index);
        }
        let leads_here =
            |&it: &Direction| self.can_step(self.layout.advance(index, it, 1), opposite(it));
        directions(self.rules.exits(self.shape(index))).filter(leads_here).map(|it| 1 << it).sum()
    }

    /// The cost of a step between two neighbours. A wall costs what the cell that is stepped to does.
    #[inline]
    pub(crate) fn step_cost(&self, from: Index, direction: Direction, to: Index) -> Cost {
        let [first, second] = [from, to].map(|it| self.tile_cost(it));
        self.rules.half_step(direction) * (if first == 0 { second } else { first } + second)
    }

    /// The direction, the far end and the cost of each step in the [`ways_on`](Self::ways_on), and of each
    /// link, whose direction is [`NOWHERE`].
    #[inline]
    pub(crate) fn steps_after(
        &self,
        index: Index,
        arrival: Direction,
        travel: Travel,
    ) -> impl Iterator<Item = (Direction, Index, Cost)> {
        let walks = directions(self.ways_on(index, arrival, travel)).map(move |direction| {
            let next = self.layout.advance(index, direction, 1);
            (direction, next, self.step_cost(index, direction, next))
        });
        walks.chain(self.open_links(index, travel).map(|(next, cost)| (NOWHERE, next, cost)))
    }

    /// Every step and link from a cell, or to it.
    #[inline]
    pub(crate) fn steps(
        &self,
        index: Index,
        travel: Travel,
    ) -> impl Iterator<Item = (Direction, Index, Cost)> {
        self.steps_after(index, NOWHERE, travel)
    }

    /// A consistent estimate of the cost between any two cells. A link may lead anywhere.
    pub(crate) fn metric(&self) -> Metric {
        Metric::new(self.moves(), self.least_cost())
    }

    /// The least that a unit of distance can cost.
    pub(crate) fn least_cost(&self) -> u8 {
        if self.links.is_empty() { self.census.cheapest() } else { 0 }
    }
}
