//! The searches for one path, and the choice among them.
//!
//! Each sets itself up in fresh buffers, and otherwise goes on where a limit stopped it. It finds no path
//! only if the map has been edited meanwhile.

mod astar;
mod fewest_turns;
mod jump_points;
mod theta_star;

use search::StopReason;

use crate::estimate::Estimate;
use crate::frontier::{Arrival, Frontier};
use crate::grid::Index;
use crate::length::{Cost, INFINITE, to_float};
use crate::line::distance;
use crate::moves::NOWHERE;
use crate::path::PathBuilder;
use crate::pool::Buffers;
use crate::prepared::Tables;
use crate::run::Run;
use crate::{Cell, Grid, Method, Path, approximate};

pub(crate) type Found = Result<Option<Path>, StopReason>;

/// What a search is asked, on the map as it is now.
pub(crate) struct Task<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) prepared: Option<&'a Tables>,
    pub(crate) from: Cell,
    /// In order. There is at least one, and each can be reached.
    pub(crate) goals: Vec<Index>,
    /// The first of them.
    pub(crate) to: Cell,
    pub(crate) estimate: Estimate,
}

impl Task<'_> {
    /// Whether it leads from open ground to one cell of a plain map.
    fn is_plain(&self) -> bool {
        self.goals.len() == 1 && self.grid.is_plain() && self.grid.is_open(self.from)
    }

    /// The estimates hold only on open ground.
    pub(crate) fn least_cost(&self) -> Cost {
        if self.grid.is_open(self.from) { self.estimate.at(self.from) } else { 0 }
    }

    /// Starts a search over cells.
    fn begin(&self, frontier: &mut Frontier, run: &mut Run) -> Result<(), StopReason> {
        let layout = &self.grid.layout;
        frontier.begin(layout.len(), self.least_cost(), run)?;
        frontier.relax(layout.index(self.from), Arrival::start(0), || self.least_cost(), run)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    AStar,
    FewestTurns,
    JumpPoints,
    ThetaStar,
    Prepared,
    Approximate,
}

impl Engine {
    pub(crate) fn choose(method: Method, task: &Task<'_>) -> Self {
        match method {
            Method::Approximate => Self::Approximate,
            Method::FewestTurns => Self::FewestTurns,
            _ if !task.is_plain() => Self::AStar,
            Method::AnyAngle => Self::ThetaStar,
            Method::Auto if task.prepared.is_some() => Self::Prepared,
            Method::Auto if suits_jumps(task.grid) => Self::JumpPoints,
            Method::JumpPoints => Self::JumpPoints,
            Method::Auto | Method::AStar => Self::AStar,
        }
    }

    pub(crate) fn search(self, task: &Task<'_>, buffers: &mut Buffers, run: &mut Run) -> Found {
        match (self, task.prepared) {
            (Self::Prepared, Some(prepared)) => prepared.search(task, buffers, run),
            (Self::Approximate, _) => approximate::search(task, buffers, run),
            (Self::FewestTurns, _) => fewest_turns::search(task, buffers, run),
            (Self::JumpPoints, _) => jump_points::search(task, buffers, run),
            (Self::ThetaStar, _) => theta_star::search(task, buffers, run),
            (Self::AStar | Self::Prepared, _) => astar::search(task, buffers, run),
        }
    }

    /// The path to the node that seems nearest to the goal.
    pub(crate) fn partial_path(self, task: &Task<'_>, buffers: &Buffers) -> Found {
        let Some(node) = buffers.forward.nearest().filter(|_| buffers.has_begun) else {
            return Ok(None);
        };
        match (self, task.prepared) {
            (Self::Prepared, Some(prepared)) => prepared.partial_path(task, &buffers.forward, node),
            (Self::Approximate, _) => approximate::partial_path(task, buffers, node),
            (Self::ThetaStar, _) => theta_star::retrace(task.grid, &buffers.forward, node),
            _ => retrace(task.grid, &buffers.forward, node),
        }
    }

    /// The least that the path can cost, when the search has stopped.
    pub(crate) fn lower_bound(self, task: &Task<'_>, buffers: &Buffers, run: &Run) -> f64 {
        match self {
            Self::ThetaStar => {
                distance(task.from, task.to) * f64::from(task.grid.census.cheapest())
            }
            // Before the first expansion, the frontier is still that of the last search.
            _ if self == Self::Approximate || run.stats.expanded == 0 => {
                to_float(task.least_cost())
            }
            Self::Prepared => {
                let least = buffers.forward.lower_bound().min(buffers.backward.lower_bound());
                to_float(least.min(buffers.best.0))
            }
            _ => to_float(buffers.forward.lower_bound().min(buffers.best.0)),
        }
    }

    /// Where an expanded node lies.
    pub(crate) fn cell_of(self, grid: &Grid, prepared: Option<&Tables>, node: u32) -> Option<Cell> {
        match self {
            Self::Prepared => Some(prepared?.cell_of(node)),
            Self::Approximate => grid.hierarchy.cell_of(node),
            _ => Some(grid.layout.cell(node)),
        }
    }
}

/// The path to a cell, if it was reached. Major and then minor steps, or a link, lead from each parent to
/// its child.
fn retrace(grid: &Grid, frontier: &Frontier, end: Index) -> Found {
    if frontier.cost(end) == INFINITE {
        return Ok(None);
    }
    let mut child = (end, grid.layout.cell(end));
    let mut path = PathBuilder::new(grid, child.1)?;
    for index in frontier.ancestry(end).skip(1) {
        let parent = grid.layout.cell(index);
        if frontier.arrival(child.0).edge == NOWHERE as u32 {
            path.link_to(parent)?;
        } else {
            path.line_to(grid.moves().bend(parent, child.1))?;
            path.line_to(parent)?;
        }
        child = (index, parent);
    }
    path.finish_reversed().map(Some)
}

/// Whether jump points are likely to beat A*. The thresholds are where the two drew level on
/// generated maps.
///
/// Jumps lose where they find a jump point at almost every step, as they do among scattered
/// obstacles and along the edges of terrain. A maze has as many corners as a scatter, but it has
/// more walls for each corner, and there jumps win.
fn suits_jumps(grid: &Grid) -> bool {
    let census = &grid.census;
    let cells = grid.width() * grid.height();
    let has_terrain = census.mixed > census.open / 100;
    let has_many_corners = census.subgoals > census.open / 5;
    let is_scattered = 2 * census.subgoals > 3 * (cells - census.open);
    !(has_terrain || (has_many_corners && is_scattered))
}
