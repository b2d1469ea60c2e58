//! Searches that stay within a few chunks, and take no links.

use search::StopReason;

use crate::frontier::{Arrival, Frontier};
use crate::grid::{Layout, Travel};
use crate::length::{Cost, INFINITE, Metric};
use crate::moves::{advance, directions};
use crate::run::Run;
use crate::{Cell, Grid};

/// A search's nodes are the numbers of the cells in its `area`.
pub(super) struct Local<'a> {
    pub(super) grid: &'a Grid,
    pub(super) area: Layout,
    pub(super) frontier: &'a mut Frontier,
}

impl Local<'_> {
    /// Finds the cost between each cell and the nearest of the sources.
    pub(super) fn flood(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        travel: Travel,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        self.search(sources, travel, |_| INFINITE, |_| 0, run)
    }

    /// Finds the cheapest way between two cells.
    pub(super) fn walk(&mut self, from: Cell, to: Cell, run: &mut Run) -> Result<(), StopReason> {
        let metric = Metric::new(self.grid.moves(), self.grid.census.cheapest());
        let goal = self.area.index(to);
        self.search(
            [from],
            Travel::Forward,
            |it| it.cost(goal),
            |cell| metric.between(cell, to),
            run,
        )
    }

    pub(super) fn cost(&self, cell: Cell) -> Cost {
        self.frontier.cost(self.area.index(cell))
    }

    /// A cell that was reached, and so on back to its source.
    pub(super) fn ancestry(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.frontier.ancestry(self.area.index(cell)).map(|it| self.area.cell(it))
    }

    fn search(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        travel: Travel,
        best: impl Fn(&Frontier) -> Cost,
        estimate: impl Fn(Cell) -> Cost,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        let Self { grid, area, ref mut frontier } = *self;
        frontier.begin(area.len(), 0, run)?;
        for source in sources {
            frontier.relax(area.index(source), Arrival::start(0), || 0, run)?;
        }
        while let Some((parent, arrival)) = frontier.next(best(frontier), run)? {
            let cell = area.cell(parent);
            let index = grid.layout.index(cell);
            for direction in directions(grid.ways_on(index, arrival.edge as _, travel)) {
                let next = advance(cell, direction, 1);
                if area.contains(next) {
                    let step =
                        grid.step_cost(index, direction, grid.layout.advance(index, direction, 1));
                    let onward =
                        Arrival { cost: arrival.cost + step, parent, edge: direction as u32 };
                    frontier.relax(
                        area.advance(parent, direction, 1),
                        onward,
                        || estimate(next),
                        run,
                    )?;
                }
            }
        }
        Ok(())
    }
}
