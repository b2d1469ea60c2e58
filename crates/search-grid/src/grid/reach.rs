//! Which cells can be reached, and which of them is nearest to one that cannot.

use std::alloc::handle_alloc_error;

use search::StopReason;

use super::{Grid, Travel};
use crate::{Cell, Error, Goal, Moves, fallible};

/// The [components](super::components) that a start leads to.
pub(crate) enum Reach {
    One(u32),
    /// Whether it leads to each.
    Several(Vec<bool>),
}

impl Reach {
    fn has(&self, component: u32) -> bool {
        match self {
            Self::One(own) => *own == component,
            Self::Several(is_reached) => is_reached[component as usize],
        }
    }
}

impl Grid {
    /// Whether some path leads from one cell to another. It is `false` if either is a wall or off the map.
    pub fn is_reachable(&self, from: Cell, to: Cell) -> bool {
        let without_memory = |_| match self.is_plain() {
            true => self.reaches_by_following_walls(from, to),
            false => handle_alloc_error(std::alloc::Layout::new::<u8>()),
        };
        self.is_open(from)
            && self.is_open(to)
            && self.leads_to(from, to).unwrap_or_else(without_memory)
    }

    /// The cell that is nearest to `target` in a straight line, of those that `from` can reach.
    ///
    /// The target may be a wall or off the map. Of equally near cells, the one with the cheapest path wins.
    ///
    /// ```
    /// let grid = search_grid::Grid::from_text("...#.")?;
    /// let goal = grid.nearest_reachable((0, 0), (4, 0))?;
    /// assert_eq!(goal, (2, 0));
    /// assert!(grid.path((0, 0), goal)?.is_some());
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `from` is a wall or off the map, or if memory runs out.
    pub fn nearest_reachable(&self, from: Cell, target: Cell) -> Result<Cell, Error> {
        self.locate(from)?;
        let reach = self.reach(from)?;
        if self.is_within(&reach, target)? {
            return Ok(target);
        }
        let mut chunks = Vec::new();
        for (area, components) in self.chunks()? {
            if components.iter().any(|&it| reach.has(it)) {
                fallible::push(
                    &mut chunks,
                    (remoteness(Moves::Four, area.clamp(target), target), area),
                )?;
            }
        }
        chunks.sort_unstable_by_key(|&(bound, _)| bound);

        let mut least = u128::MAX;
        let mut nearest = Vec::new();
        for (bound, area) in chunks {
            if bound > least {
                break;
            }
            for cell in area.cells() {
                let own = remoteness(self.moves(), cell, target);
                if own <= least && self.is_within(&reach, cell)? {
                    nearest.retain(|_| own == least);
                    least = own;
                    fallible::push(&mut nearest, cell)?;
                }
            }
        }
        if let [only] = nearest[..] {
            return Ok(only);
        }
        Ok(self.path(from, Goal::from(nearest))?.map_or(from, |path| path.end()))
    }

    /// Whether some path leads from one open cell to another.
    pub(crate) fn leads_to(&self, from: Cell, to: Cell) -> Result<bool, StopReason> {
        self.is_within(&self.reach(from)?, to)
    }

    pub(crate) fn is_within(&self, reach: &Reach, cell: Cell) -> Result<bool, StopReason> {
        Ok(self.is_open(cell) && reach.has(self.component(cell)?))
    }

    /// From a wall, that is all that its exits lead to.
    pub(crate) fn reach(&self, from: Cell) -> Result<Reach, StopReason> {
        let (count, arcs) = self.one_way_arcs()?;
        if arcs.is_empty() && self.is_open(from) {
            return Ok(Reach::One(self.component(from)?));
        }
        let mut is_reached = fallible::filled(count as usize, false)?;
        let mut stack = Vec::new();
        let exits =
            self.steps(self.layout.index(from), Travel::Forward).map(|it| self.layout.cell(it.1));
        for cell in exits.chain(self.is_open(from).then_some(from)) {
            fallible::push(&mut stack, self.component(cell)?)?;
        }
        while let Some(component) = stack.pop() {
            if !std::mem::replace(&mut is_reached[component as usize], true) {
                let own = arcs[arcs.partition_point(|it| it[0] < component)..].iter();
                own.take_while(|it| it[0] == component)
                    .try_for_each(|it| fallible::push(&mut stack, it[1]))?;
            }
        }
        Ok(Reach::Several(is_reached))
    }
}

/// It grows with the straight-line distance, and is never less among hexagons than among squares.
fn remoteness(moves: Moves, a: Cell, b: Cell) -> u128 {
    let [dx, dy] = [(a.0, b.0), (a.1, b.1)].map(|(p, q)| i128::from(p) - i128::from(q));
    let skew = if moves == Moves::Hex { dx + dy } else { 0 };
    (dx * dx + dy * dy + skew * skew) as u128
}
