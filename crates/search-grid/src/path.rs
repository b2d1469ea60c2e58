//! A way across a map.

use search::StopReason;

use crate::length::{INFINITE, to_float};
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
    /// In order, the place of each waypoint from which a link leads to the next.
    links: Vec<usize>,
    cost: f64,
}

impl Path {
    /// The start, each cell where the path turns, both ends of each link, and the goal.
    /// If the start is the goal, it is
    /// there once.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell that the path passes through, from the start to the goal.
    pub fn cells(&self) -> Vec<Cell> {
        let steps = self.parts().map(|(a, b, _)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) as usize);
        let mut cells = Vec::with_capacity(1 + steps.sum::<usize>());
        cells.extend(self.waypoints.first());
        for (from, to, is_link) in self.parts() {
            if is_link {
                cells.push(to);
            } else if let Some((direction, count)) = equal_steps(from, to) {
                cells.extend((1..count + 1).map(|steps| advance(from, direction, steps)));
            } else {
                cells.extend(cells_after(from, to));
            }
        }
        cells
    }

    /// The same cells as [`Path::cells`], one by one. It needs no memory, however long the path.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let lines = self.parts().flat_map(|(from, to, is_link)| {
            cells_after(if is_link { to } else { from }, to).chain(is_link.then_some(to))
        });
        self.waypoints.first().copied().into_iter().chain(lines)
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The entrance and the exit of each [link](Grid::link) that it takes, in order.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.links.iter().map(|&it| (self.waypoints[it], self.waypoints[it + 1]))
    }

    /// The length of the path in each cell, times that cell's cost, summed with the costs of its links.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Each waypoint and the next, and whether a link joins them.
    fn parts(&self) -> impl Iterator<Item = (Cell, Cell, bool)> {
        let ends = self.waypoints.windows(2).enumerate();
        ends.map(|(place, ends)| (ends[0], ends[1], self.links.binary_search(&place).is_ok()))
    }
}

impl Grid {
    /// What a path costs on the map as it is now, or `None` if an edit has blocked it.
    pub fn cost_of(&self, path: &Path) -> Option<f64> {
        let cost = |(from, to, is_link)| match equal_steps(from, to) {
            _ if is_link => self.link_cost(from, to).map(to_float),
            _ if self.is_plain() && self.is_open(from) => self.line_cost(from, to),
            steps => steps.and_then(|_| self.cost_via(from, to, to, INFINITE)).map(to_float),
        };
        let is_on_map = path.waypoints.iter().all(|&it| self.layout.contains(it));
        (is_on_map && self.is_open(path.end()))
            .then(|| path.parts().try_fold(0.0, |sum, it| Some(sum + cost(it)?)))?
    }
}

/// The cells of a straight line, without its first.
fn cells_after(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    Line::new(from, to).scan(from, |cell, (direction, _)| {
        *cell = advance(*cell, direction, 1);
        Some(*cell)
    })
}

/// Collects the waypoints of a path.
pub(crate) struct PathBuilder<'a> {
    grid: &'a Grid,
    /// The waypoints before `last`.
    waypoints: Vec<Cell>,
    links: Vec<usize>,
    last: Cell,
    /// The last line, as the change in its column and row.
    heading: Cell,
}

impl<'a> PathBuilder<'a> {
    pub(crate) fn new(grid: &'a Grid, first: Cell) -> Result<Self, StopReason> {
        let mut waypoints = Vec::new();
        fallible::reserve(&mut waypoints, 32)?;
        Ok(Self { grid, waypoints, links: Vec::new(), last: first, heading: (0, 0) })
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

    pub(crate) fn link_to(&mut self, cell: Cell) -> Result<(), StopReason> {
        fallible::push(&mut self.links, self.waypoints.len())?;
        fallible::push(&mut self.waypoints, self.last)?;
        self.last = cell;
        self.heading = (0, 0);
        Ok(())
    }

    /// Goes on with major steps and then minor ones.
    #[inline]
    pub(crate) fn steps_to(&mut self, cell: Cell) -> Result<(), StopReason> {
        self.line_to(self.grid.moves().bend(self.last, cell))?;
        self.line_to(cell)
    }

    /// The path from the first cell to the last.
    pub(crate) fn finish(mut self) -> Result<Path, StopReason> {
        fallible::push(&mut self.waypoints, self.last)?;
        Ok(self.priced())
    }

    /// The path from the last cell to the first.
    pub(crate) fn finish_reversed(mut self) -> Result<Path, StopReason> {
        fallible::push(&mut self.waypoints, self.last)?;
        self.waypoints.reverse();
        self.links.reverse();
        self.links.iter_mut().for_each(|it| *it = self.waypoints.len() - 2 - *it);
        Ok(self.priced())
    }

    fn priced(self) -> Path {
        let Self { grid, waypoints, links, .. } = self;
        let path = Path { waypoints, links, cost: 0.0 };
        let cost = if grid.census.is_uniform() && grid.is_plain() {
            let length =
                path.waypoints.windows(2).fold(0.0, |sum, ends| sum + distance(ends[0], ends[1]));
            length * f64::from(grid.census.cheapest())
        } else {
            grid.cost_of(&path).unwrap_or(f64::INFINITY)
        };
        Path { cost, ..path }
    }
}
