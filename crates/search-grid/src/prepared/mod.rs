//! A map that is prepared for many queries.
//!
//! Preparation has three stages. The [subgoal graph](crate::subgoals) leaves out the cells where no
//! path has to turn. Then [`contraction`] adds shortcuts past as many subgoals as it cheaply can,
//! and [`landmarks`] give estimates that know about walls.

mod contraction;
mod graph;
mod hierarchy;
mod landmarks;
mod search;

use std::fmt;

use ::search::Limits;
use contraction::Contraction;
use graph::Subgoals;
use hierarchy::Hierarchy;
use landmarks::Landmarks;

use crate::run::Run;
use crate::{Cell, Error, Grid};

/// A copy of a map that cannot be edited, with tables that make its cheapest paths much quicker to
/// find. Queries need only `&Prepared`, so threads can share one.
///
/// ```
/// let prepared = search_grid::Grid::from_text("..#..\n.....")?.prepare()?;
/// std::thread::scope(|threads| {
///     for y in 0..2 {
///         let prepared = &prepared;
///         threads.spawn(move || assert!(prepared.path((0, y), (4, 0)).unwrap().is_some()));
///     }
/// });
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone)]
pub struct Prepared {
    grid: Grid,
    /// A map that would gain nothing has none.
    tables: Option<Tables>,
}

#[derive(Clone)]
pub(crate) struct Tables {
    subgoals: Subgoals,
    landmarks: Landmarks,
    hierarchy: Hierarchy,
}

impl Grid {
    /// Prepares a copy of the map for many queries.
    ///
    /// It gains nothing on a map with hexagons, thin walls, one-way steps or links.
    ///
    /// Time and memory grow with the number of cells that lie at a wall's corner or next to ground
    /// of another cost: on a cluttered map, each needs about 600 bytes. For a large map that has
    /// many such cells, prefer [`Grid::prepare_within`].
    ///
    /// # Errors
    ///
    /// With [`Error::Stopped`], if the system has too little memory.
    pub fn prepare(&self) -> Result<Prepared, Error> {
        self.prepare_within(Limits::none())
    }

    /// Like [`Grid::prepare`], with limits. Memory counts the result and all that goes into it.
    ///
    /// # Errors
    ///
    /// With [`Error::Stopped`], if a limit is reached. The grid can still answer every query.
    pub fn prepare_within(&self, limits: Limits) -> Result<Prepared, Error> {
        let run = &mut Run::new(&limits);
        run.meter.claim(self.memory())?;
        let mut grid = self.try_clone()?;
        if !grid.is_plain() || is_nearly_empty(&grid) {
            return Ok(Prepared { grid, tables: None });
        }
        grid.scatter_subgoals();
        let (subgoals, cells) = Subgoals::find(&grid, run)?;
        let graph = subgoals.link(&grid, &cells, run)?;
        let hierarchy = Hierarchy::new(Contraction::of(graph, run)?, &cells, grid.origin(), run)?;
        let landmarks = Landmarks::place(&grid, &hierarchy, run)?;
        Ok(Prepared { grid, tables: Some(Tables { subgoals, landmarks, hierarchy }) })
    }
}

impl Prepared {
    /// The map as it was prepared.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn tables(&self) -> Option<&Tables> {
        self.tables.as_ref()
    }
}

impl Tables {
    pub(crate) fn cell_of(&self, node: u32) -> Cell {
        self.hierarchy.cell(node)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").field("grid", &self.grid).finish_non_exhaustive()
    }
}

/// Whether a few jumps beat a prepared query, which scans all the open ground round both its ends.
fn is_nearly_empty(grid: &Grid) -> bool {
    i64::from(grid.census.subgoals).pow(2) < i64::from(grid.census.open / 4096)
}
