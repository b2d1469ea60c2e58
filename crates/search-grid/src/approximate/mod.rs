//! A hierarchy that follows edits, for paths that are nearly the cheapest. It is HPA* (Botea, Müller and
//! Schaeffer, 2004), with landmarks.
//!
//! The map is cut into chunks. A few cells on their borders, the [`portals`], are the nodes of a [`graph`]
//! that knows the costs within each chunk. A query [searches](mod@search) that graph, guided by
//! [`landmarks`], and then [refines](refine) its route to cells. An edit outdates only the chunks that hold
//! its cell, and the next query repairs those.

mod crossings;
mod graph;
mod landmarks;
mod local;
mod portals;
mod refine;
mod search;

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use ::search::StopReason;
use ::search::budget::Budget;
use graph::Graph;
use landmarks::Landmarks;
pub(crate) use search::{End, partial_path, search};

use crate::grid::Version;
use crate::run::Run;
use crate::{Cell, Grid, fallible};

/// A map's hierarchy, which the first query that needs it builds. A clone starts without it.
#[derive(Default)]
pub(crate) struct Hierarchy(RwLock<Option<Tables>>);

struct Tables {
    graph: Graph,
    landmarks: Landmarks,
    /// Tells these tables from any others.
    birth: Version,
    /// The edits up to this version are repaired, or are among `outdated`.
    version: Version,
    outdated: Vec<u32>,
}

impl Hierarchy {
    /// Does `work` on tables that are up to date. A repair that the budget stops goes on in the next call.
    fn with_tables<T>(
        &self,
        grid: &Grid,
        run: &mut Run,
        work: impl FnOnce(&Tables, &mut Run) -> Result<T, StopReason>,
    ) -> Result<T, StopReason> {
        loop {
            if let Some(tables) = self.read().as_ref().filter(|it| it.are_current(grid)) {
                return work(tables, run);
            }
            self.repair(grid, &run.budget)?;
        }
    }

    fn repair(&self, grid: &Grid, budget: &Budget) -> Result<(), StopReason> {
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have used the time up.
        budget.poll()?;
        let known = kept.take().filter(|it| grid.journal.since(it.version).is_some());
        let mut tables = known.map_or_else(|| Tables::new(grid), Ok)?;
        let repaired = tables.repair(grid, budget);
        // A lack of memory can strike in the middle of an update.
        *kept = (repaired != Err(StopReason::Memory)).then_some(tables);
        repaired
    }

    pub(crate) fn cell_of(&self, node: u32) -> Option<Cell> {
        self.read().as_ref()?.graph.cells.get(node as usize).copied()
    }

    fn read(&self) -> RwLockReadGuard<'_, Option<Tables>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Hierarchy {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tables {
    fn new(grid: &Grid) -> Result<Self, StopReason> {
        let graph = Graph::new(grid.layout)?;
        let outdated = fallible::collect(0..graph.chunk_count())?;
        let version = grid.journal.version();
        Ok(Self { graph, landmarks: Landmarks::new(), birth: Version::unused(), version, outdated })
    }

    fn are_current(&self, grid: &Grid) -> bool {
        self.version == grid.journal.version()
            && self.outdated.is_empty()
            && self.landmarks.are_current()
    }

    fn repair(&mut self, grid: &Grid, budget: &Budget) -> Result<(), StopReason> {
        let Self { graph, landmarks, outdated, .. } = self;
        for edited in grid.journal.since(self.version).into_iter().flatten() {
            graph
                .chunks_of(grid.layout.cell(edited))
                .try_for_each(|it| fallible::push(outdated, it))?;
        }
        self.version = grid.journal.version();
        outdated.sort_unstable_by(|a, b| b.cmp(a));
        outdated.dedup();
        while let Some(chunk) = outdated.pop() {
            graph.rebuild(grid, chunk, |node| landmarks.add(node))?;
            landmarks.outdate(graph, chunk)?;
            budget.poll()?;
        }
        landmarks.repair(grid, graph, budget)
    }
}
