//! The buffers that pass from one search to the next.

use std::sync::{Mutex, PoisonError};

use search::budget::Meter;
use search::{Limits, Outcome, Report, StopReason};

use crate::frontier::Frontier;
use crate::length::Cost;
use crate::run::Run;
use crate::{Path, fallible};

/// The buffers of a search for one path.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub(crate) forward: Frontier,
    pub(crate) backward: Frontier,
    /// Subgoals next to the start and next to the goal, with their costs.
    pub(crate) links: [Vec<(u32, Cost)>; 2],
}

/// Buffers that no search is using, each with the meter that counts them. There are never more than
/// searches have run at one time.
#[derive(Debug, Default)]
pub(crate) struct Pool(Mutex<Vec<(Buffers, Meter)>>);

impl Pool {
    /// Lends buffers to a search, with a run that counts them.
    pub(crate) fn lend(
        &self,
        limits: &Limits,
        search: impl FnOnce(&mut Buffers, &mut Run) -> Report<Path, f64>,
    ) -> Report<Path, f64> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Old buffers cover the cells of old searches, so they must leave room for this one.
        let fits = |meter: &Meter| limits.max_memory().is_none_or(|it| meter.held() <= it / 2);
        let idle = lock().pop();
        let idle = idle.filter(|(_, meter)| fits(meter));
        let (mut buffers, meter) = idle.unwrap_or_else(|| (Buffers::default(), Meter::new(limits)));
        let mut run = Run::with_meter(limits, meter);
        let report = search(&mut buffers, &mut run);
        // Buffers that have taken the last of the memory would leave the program none to go on with.
        if !matches!(&report.outcome, Outcome::Stopped(it) if it.reason == StopReason::Memory) {
            let _ = fallible::push(&mut lock(), (buffers, run.meter));
        }
        report
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
