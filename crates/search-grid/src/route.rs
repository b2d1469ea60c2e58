//! A map as a problem for the general algorithms of `search`.

use std::f64::consts::SQRT_2;

use search::{Indexed, Problem, Reversible};

use crate::estimate::Estimate;
use crate::grid::Travel;
use crate::length::to_float;
use crate::moves::NOWHERE;
use crate::{Cell, Error, Grid, Moves};

/// The [`Problem`] of getting to one cell of a [`Grid`].
///
/// ```
/// let grid = search_grid::Grid::from_text("...\n##.")?;
/// let route = grid.route_to((2, 1))?;
/// let report = search::astar(&route, (0, 0), |&cell| route.estimate(cell))?;
/// assert_eq!(report.solution().map(|solution| solution.cost), Some(3.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    grid: &'a Grid,
    goal: Cell,
    cheapest: f64,
    estimate: Estimate,
}

impl Grid {
    /// The problem of getting to `goal`, for any algorithm of [`search`].
    ///
    /// # Errors
    ///
    /// If the goal is a wall or off the map.
    pub fn route_to(&self, goal: Cell) -> Result<Route<'_>, Error> {
        self.locate(goal)?;
        let estimate = Estimate::new(self, [goal].into_iter());
        Ok(Route { grid: self, goal, cheapest: self.census.cheapest().into(), estimate })
    }

    /// Each cell that is one legal step or link away, with the cost of that step. A cell that is a wall or
    /// off the map has none.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = (Cell, f64)> {
        self.adjacent(cell, Travel::Forward)
    }

    fn adjacent(&self, cell: Cell, travel: Travel) -> impl Iterator<Item = (Cell, f64)> {
        self.locate(cell).into_iter().flat_map(move |from| {
            self.steps(from, travel).map(move |(direction, to, cost)| {
                let is_diagonal = direction != NOWHERE && !self.moves().crosses_side(direction);
                let mean = (self.tile_cost(from) + self.tile_cost(to)) as f64 / 2.0;
                (self.layout.cell(to), if is_diagonal { SQRT_2 * mean } else { to_float(cost) })
            })
        })
    }
}

impl Route<'_> {
    /// A consistent heuristic: the cost to the goal if every cell held the map's cheapest ground.
    pub fn estimate(&self, (x, y): Cell) -> f64 {
        if !self.grid.is_plain() {
            return to_float(self.estimate.at(self.grid.layout.clamp((x, y))));
        }
        // The steps cost exactly √2, so this ties with them where the crate's whole numbers would not.
        let (dx, dy) = (x.abs_diff(self.goal.0), y.abs_diff(self.goal.1));
        let across = if self.grid.moves() == Moves::Four { 1.0 } else { SQRT_2 - 1.0 };
        (f64::from(dx.max(dy)) + f64::from(dx.min(dy)) * across) * self.cheapest
    }
}

impl Problem for Route<'_> {
    type State = Cell;
    type Action = ();
    type Cost = f64;

    fn successors(&self, &cell: &Cell, mut emit: impl FnMut((), Cell, f64)) {
        self.grid.neighbours(cell).for_each(|(next, cost)| emit((), next, cost));
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.goal
    }
}

impl Indexed for Route<'_> {
    fn state_count(&self) -> usize {
        self.grid.layout.len()
    }

    fn index(&self, &cell: &Cell) -> usize {
        let layout = &self.grid.layout;
        if layout.contains(cell) { layout.index(cell) as usize } else { usize::MAX }
    }
}

impl Reversible for Route<'_> {
    fn goals(&self, mut emit: impl FnMut(Cell)) {
        emit(self.goal);
    }

    fn predecessors(&self, &cell: &Cell, mut emit: impl FnMut(Cell)) {
        self.grid.adjacent(cell, Travel::Backward).for_each(|(previous, _)| emit(previous));
    }

    fn steps_into(&self, &cell: &Cell, mut emit: impl FnMut((), Cell, f64)) {
        self.grid
            .adjacent(cell, Travel::Backward)
            .for_each(|(previous, cost)| emit((), previous, cost));
    }
}
