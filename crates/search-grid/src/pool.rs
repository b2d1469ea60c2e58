//! The buffers that pass from one search to the next.

use std::sync::{Mutex, MutexGuard, PoisonError};

use search::Limits;
use search::budget::Meter;

use crate::approximate::End;
use crate::fallible;
use crate::frontier::{Frontier, NONE};
use crate::grid::Version;
use crate::length::{Cost, INFINITE};

/// All that a search for one path has found so far.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) forward: Frontier,
    pub(crate) backward: Frontier,
    /// Nodes next to the start and next to the goal, with their costs.
    pub(crate) links: [Vec<(u32, Cost)>; 2],
    /// The ways in which an approximate search may finish, and the tables that it runs on.
    pub(crate) ends: Vec<End>,
    pub(crate) tables: Option<Version>,
    /// The cost of the best path so far, and the node that tells the engine which it is.
    pub(crate) best: (Cost, u32),
    pub(crate) has_begun: bool,
}

impl Buffers {
    pub(crate) fn reset(&mut self) {
        self.has_begun = false;
        self.best = (INFINITE, NONE);
    }

    /// Whether the search has yet to set itself up, which it must then do.
    pub(crate) fn begins(&mut self) -> bool {
        !std::mem::replace(&mut self.has_begun, true)
    }
}

/// Buffers that no search is using, each with the meter that counts them. There are never more than
/// searches have run at one time.
#[derive(Debug, Default)]
pub(crate) struct Pool(Mutex<Vec<(Buffers, Meter)>>);

impl Pool {
    pub(crate) fn take(&self, limits: &Limits) -> (Buffers, Meter) {
        // Old buffers cover the cells of old searches, so they must leave room for this one.
        let fits = |meter: &Meter| limits.max_memory().is_none_or(|it| meter.held() <= it / 2);
        let idle = self.lock().pop();
        let idle = idle.filter(|(_, meter)| fits(meter));
        let (mut buffers, meter) = idle.unwrap_or_else(|| (Buffers::default(), Meter::new(limits)));
        buffers.reset();
        (buffers, meter)
    }

    pub(crate) fn give_back(&self, buffers: Buffers, meter: Meter) {
        let _ = fallible::push(&mut self.lock(), (buffers, meter));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(Buffers, Meter)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
