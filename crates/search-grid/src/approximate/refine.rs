//! Turns a route through portals into steps, and straightens the bends that the portals have put in it.

use search::StopReason;

use super::local::Local;
use crate::engines::Found;
use crate::frontier::Frontier;
use crate::grid::Layout;
use crate::length::{Cost, INFINITE};
use crate::line::equal_steps;
use crate::moves::{advance, direction_of};
use crate::path::PathBuilder;
use crate::run::Run;
use crate::{Cell, Grid, fallible};

/// After so many steps, the last stretch of each of these lengths is tried as two straight lines.
const PERIOD: usize = 8;
const SPANS: [usize; 2] = [16, 40];

/// A part of a route.
pub(super) struct Leg {
    pub(super) to: Cell,
    /// The chunk that it crosses, unless it is a link.
    pub(super) area: Option<Layout>,
    /// What the graph says that it costs.
    pub(super) cost: Cost,
}

/// There is no path only if the map has been edited since the route was found.
pub(super) fn refine(
    grid: &Grid,
    from: Cell,
    legs: &[Leg],
    frontier: &mut Frontier,
    run: &mut Run,
) -> Found {
    let mut path = PathBuilder::new(grid, from)?;
    let mut walk = Walk { grid, steps: fallible::filled(1, (from, 0))? };
    let mut cells = Vec::new();
    for &Leg { to, area, cost } in legs {
        let (at, _) = walk.last();
        let Some(area) = area else {
            walk.finish(&mut path)?;
            walk.steps = fallible::filled(1, (to, 0))?;
            path.link_to(to)?;
            continue;
        };
        if !area.contains(at) || !area.contains(to) {
            return Ok(None);
        }
        cells.clear();
        if let Some(bend) = straight_way(grid, at, to, cost) {
            cells_of(at, bend)
                .chain(cells_of(bend, to))
                .try_for_each(|it| fallible::push(&mut cells, it))?;
        } else {
            let mut local = Local { grid, area, frontier };
            local.walk(at, to, run)?;
            if local.cost(to) == INFINITE {
                return Ok(None);
            }
            local
                .ancestry(to)
                .take_while(|&it| it != at)
                .try_for_each(|it| fallible::push(&mut cells, it))?;
            cells.reverse();
        }
        walk.extend(&cells)?;
    }
    walk.finish(&mut path)?;
    path.finish().map(Some)
}

/// Where two straight lines meet that join two cells within a cost, if any do.
fn straight_way(grid: &Grid, from: Cell, to: Cell, most: Cost) -> Option<Cell> {
    let early = grid.moves().bend(from, to);
    let late = (from.0 + (to.0 - early.0), from.1 + (to.1 - early.1));
    [early, late].into_iter().find(|&bend| grid.cost_via(from, bend, to, most).is_some())
}

/// The cells of a line of equal steps, without its first.
fn cells_of(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (direction, count) = equal_steps(from, to).unwrap_or((0, 0));
    (1..count + 1).map(move |steps| advance(from, direction, steps))
}

/// Cells that follow one another with no link, each with the cost so far.
struct Walk<'a> {
    grid: &'a Grid,
    steps: Vec<(Cell, Cost)>,
}

impl Walk<'_> {
    fn last(&self) -> (Cell, Cost) {
        self.steps[self.steps.len() - 1]
    }

    fn extend(&mut self, cells: &[Cell]) -> Result<(), StopReason> {
        fallible::reserve(&mut self.steps, cells.len())?;
        for &cell in cells {
            self.step_to(cell);
            if self.steps.len() % PERIOD == 0 {
                self.straighten();
            }
        }
        Ok(())
    }

    fn step_to(&mut self, cell: Cell) {
        let (at, cost) = self.last();
        let [from, to] = [at, cell].map(|it| self.grid.layout.index(it));
        let step = direction_of((cell.0 - at.0, cell.1 - at.1))
            .map_or(0, |it| self.grid.step_cost(from, it, to));
        self.steps.push((cell, cost + step));
    }

    /// Two straight lines never have more steps than what they replace, so this needs no more memory.
    fn straighten(&mut self) {
        for span in SPANS {
            let first = self.steps.len().saturating_sub(1 + span);
            let (from, before) = self.steps[first];
            let (to, after) = self.last();
            if let Some(bend) = straight_way(self.grid, from, to, after - before) {
                self.steps.truncate(first + 1);
                cells_of(from, bend).chain(cells_of(bend, to)).for_each(|it| self.step_to(it));
            }
        }
    }

    fn finish(&mut self, path: &mut PathBuilder<'_>) -> Result<(), StopReason> {
        self.straighten();
        self.steps.iter().try_for_each(|&(cell, _)| path.line_to(cell))
    }
}
