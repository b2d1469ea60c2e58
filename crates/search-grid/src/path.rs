//! A way across a map.

use search::StopReason;

use crate::line::{Line, distance, equal_steps};
use crate::moves::advance;
use crate::{Cell, Grid, fallible};

/// A way from a start to a goal, as straight lines between the centres of cells.
///
/// ```
/// let grid = search_grid::Grid::from_text("...\n##.")?;
/// let path = grid.path((0, 0), (2, 1))?.expect("the way is open");
/// assert_eq!(path.cells(), [(0, 0), (1, 0), (2, 0), (2, 1)]);
/// assert_eq!(path.waypoints(), [(0, 0), (2, 0), (2, 1)]);
/// assert_eq!(path.cost(), 3.0);
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Cell>,
    cost: f64,
}

impl Path {
    /// The start, each cell where the path turns, and the goal. If the start is the goal, it is
    /// there once.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell that the path passes through, from the start to the goal.
    pub fn cells(&self) -> Vec<Cell> {
        let lines = || self.waypoints.windows(2).map(|ends| (ends[0], ends[1]));
        let steps = lines().map(|(a, b)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) as usize);
        let mut cells = Vec::with_capacity(1 + steps.sum::<usize>());
        cells.extend(self.waypoints.first());
        for (from, to) in lines() {
            if let Some((direction, count)) = equal_steps(from, to) {
                cells.extend((1..count + 1).map(|steps| advance(from, direction, steps)));
            } else {
                cells.extend(cells_after(from, to));
            }
        }
        cells
    }

    /// The same cells as [`Path::cells`], one by one. It needs no memory, however long the path.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let lines = self.waypoints.windows(2).flat_map(|ends| cells_after(ends[0], ends[1]));
        self.waypoints.first().copied().into_iter().chain(lines)
    }

    /// The length of the path in each cell, times that cell's cost, summed.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// The cells of a straight line, without its first.
fn cells_after(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    Line::new(from, to).scan(from, |cell, (direction, _)| {
        *cell = advance(*cell, direction, 1);
        Some(*cell)
    })
}

/// Collects the waypoints of a path that is known to be legal.
pub(crate) struct PathBuilder<'a> {
    grid: &'a Grid,
    /// The waypoints before `last`.
    waypoints: Vec<Cell>,
    last: Cell,
    /// The last line, as the change in its column and row.
    heading: Cell,
}

impl<'a> PathBuilder<'a> {
    pub(crate) fn new(grid: &'a Grid, first: Cell) -> Result<Self, StopReason> {
        let mut waypoints = Vec::new();
        fallible::reserve(&mut waypoints, 32)?;
        Ok(Self { grid, waypoints, last: first, heading: (0, 0) })
    }

    /// Goes on in a straight line.
    #[inline]
    pub(crate) fn line_to(&mut self, cell: Cell) -> Result<(), StopReason> {
        if cell == self.last {
            return Ok(());
        }
        let old = self.heading;
        let new = (cell.0 - self.last.0, cell.1 - self.last.1);
        if old.0 * new.1 != old.1 * new.0 || old.0 * new.0 + old.1 * new.1 <= 0 {
            fallible::push(&mut self.waypoints, self.last)?;
        }
        self.last = cell;
        self.heading = new;
        Ok(())
    }

    /// Goes on with major steps and then minor ones.
    #[inline]
    pub(crate) fn steps_to(&mut self, cell: Cell) -> Result<(), StopReason> {
        self.line_to(self.grid.moves().bend(self.last, cell))?;
        self.line_to(cell)
    }

    /// The path from the first cell to the last.
    pub(crate) fn finish(self) -> Result<Path, StopReason> {
        let Self { grid, mut waypoints, last, .. } = self;
        fallible::push(&mut waypoints, last)?;
        let lines = waypoints.windows(2);
        let cost = if grid.census.is_uniform() {
            lines.fold(0.0, |sum, ends| sum + distance(ends[0], ends[1]))
                * f64::from(grid.census.cheapest())
        } else {
            lines.filter_map(|ends| grid.line_cost(ends[0], ends[1])).fold(0.0, |sum, it| sum + it)
        };
        Ok(Path { waypoints, cost })
    }

    /// The path from the last cell to the first.
    pub(crate) fn finish_reversed(self) -> Result<Path, StopReason> {
        let mut path = self.finish()?;
        path.waypoints.reverse();
        Ok(path)
    }
}
