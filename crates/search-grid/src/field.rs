//! Distance and flow fields, by Dijkstra's algorithm from all goals at once.
//!
//! A step or a link costs more than a bucket of the queue is wide, so a cell's distance is final when it
//! leaves the queue. Only the steps of [canonical paths](crate::moves) are taken.

use std::fmt;

use search::Limits;

use crate::frontier::{Pages, Queue};
use crate::grid::{Index, Layout, Travel};
use crate::length::{Cost, UNIT, to_float};
use crate::moves::{Direction, NOWHERE, advance, opposite};
use crate::run::Run;
use crate::{Cell, Error, Grid};

/// For each cell, the cost of the cheapest path to the nearest goal, and the next step on it.
///
/// One field steers any number of units. It describes the map as it was when the field was made.
///
/// ```
/// let grid = search_grid::Grid::from_text(".......")?;
/// let exits = grid.field([(0, 0), (6, 0)])?;
/// assert_eq!(exits.distance((4, 0)), Some(2.0));
/// assert_eq!(exits.next((4, 0)), Some((5, 0)));
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    layout: Layout,
    entries: Pages<Entry>,
    /// Where the link leads, from each cell whose next step is one.
    exits: Pages<Index>,
}

/// A distance, and below it the direction in which the search arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry(u64);

impl Entry {
    const UNREACHED: Self = Self(u64::MAX);

    fn new(cost: Cost, arrival: Direction) -> Self {
        Self((cost << 4) | arrival as u64)
    }

    fn cost(self) -> Cost {
        self.0 >> 4
    }

    fn arrival(self) -> Direction {
        self.0 as Direction % 16
    }
}

impl Grid {
    /// The [`Field`] of the cheapest paths from every cell to the nearest of `goals`.
    ///
    /// # Errors
    ///
    /// If a goal is a wall or off the map, or if memory runs out.
    pub fn field(&self, goals: impl IntoIterator<Item = Cell>) -> Result<Field, Error> {
        self.field_within(goals, f64::INFINITY, Limits::none())
    }

    /// Like [`Grid::field`], for only the cells whose distance is at most `radius`. Time and memory
    /// grow with those cells, and not with the map.
    ///
    /// # Errors
    ///
    /// If a goal is a wall or off the map, if the radius is negative or NaN, or, with
    /// [`Error::Stopped`], if a limit is reached or memory runs out.
    pub fn field_within(
        &self,
        goals: impl IntoIterator<Item = Cell>,
        radius: f64,
        limits: Limits,
    ) -> Result<Field, Error> {
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::InvalidRadius);
        }
        // A distance that an earlier field gave must not be rounded to just outside the radius.
        let radius = (radius * UNIT as f64 * (1.0 + 4.0 * f64::EPSILON)) as Cost;
        let mut entries = Pages::new(Entry::UNREACHED);
        let mut exits = Pages::new(0);
        let mut queue = Queue::new();
        let mut run = Run::new(&limits);
        entries.cover(self.layout.len(), &mut run.meter)?;
        queue.reset(0, &mut run.meter)?;
        for goal in goals {
            let index = self.locate(goal)?;
            let entry = entries.get_mut(index, &mut run.meter)?;
            if std::mem::replace(entry, Entry::new(0, NOWHERE)) == Entry::UNREACHED {
                queue.push(0, index, &mut run.meter)?;
            }
            run.budget.idle()?;
        }
        while let Some((key, index)) = queue.pop(&mut run.meter)? {
            let entry = entries.get(index);
            if entry.cost() < key {
                continue;
            }
            run.expand(index)?;
            for (direction, next, step) in
                self.steps_after(index, entry.arrival(), Travel::Backward)
            {
                let cost = key + step;
                if cost <= radius && cost < entries.get(next).cost() {
                    *entries.get_mut(next, &mut run.meter)? = Entry::new(cost, direction);
                    queue.push(cost, next, &mut run.meter)?;
                    if direction == NOWHERE {
                        exits.cover(self.layout.len(), &mut run.meter)?;
                        *exits.get_mut(next, &mut run.meter)? = index;
                    }
                }
            }
        }
        Ok(Field { layout: self.layout, entries, exits })
    }
}

impl Field {
    /// The cost of the cheapest path to a goal, to one part in 10⁸. It is `None` for a cell that is
    /// a wall, off the map, cut off from every goal, or beyond the radius.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.entry(cell).map(|entry| to_float(entry.cost()))
    }

    /// The neighbour to step to, or the exit of a link. It is `None` at a goal, and wherever there is no distance.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        match self.entry(cell).filter(|entry| entry.cost() > 0)?.arrival() {
            NOWHERE => Some(self.layout.cell(self.exits.get(self.layout.index(cell)))),
            arrival => Some(advance(cell, opposite(arrival), 1)),
        }
    }

    /// Each cell that has a distance, with that distance, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> {
        let cells = self.entries.used_indices().map(|index| self.layout.cell(index));
        cells.filter_map(|cell| Some((cell, self.distance(cell)?)))
    }

    fn entry(&self, cell: Cell) -> Option<Entry> {
        let index = self.layout.contains(cell).then(|| self.layout.index(cell))?;
        Some(self.entries.get(index)).filter(|&entry| entry != Entry::UNREACHED)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").finish_non_exhaustive()
    }
}
