//! What a search spends, and the buffers that pass from one search to the next.

use std::sync::{Mutex, PoisonError};

use search::run_core::{Budget, Meter};
use search::{Limits, Outcome, Report, Stats, StopReason};

use crate::frontier::Frontier;
use crate::length::Cost;
use crate::{Path, fallible};

/// The limits and statistics of one call.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) budget: Budget,
    pub(crate) meter: Meter,
    pub(crate) stats: Stats,
    /// The expanded nodes, if a picture needs them.
    pub(crate) trail: Option<Vec<u32>>,
}

impl Run {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self::with_meter(limits, Meter::new(limits))
    }

    /// A run in buffers that `meter` has counted so far.
    pub(crate) fn with_meter(limits: &Limits, mut meter: Meter) -> Self {
        meter.set_limit(limits);
        meter.reset_peak();
        Self { budget: Budget::start(limits, 0), meter, stats: Stats::default(), trail: None }
    }

    /// Counts the expansion of a node, unless a limit has been reached.
    #[inline]
    pub(crate) fn expand(&mut self, node: u32) -> Result<(), StopReason> {
        self.budget.check(self.stats.expanded)?;
        self.stats.expanded += 1;
        if let Some(trail) = &mut self.trail {
            fallible::push(trail, node)?;
        }
        Ok(())
    }

    /// A counted buffer of `len` equal items.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, item: T) -> Result<Vec<T>, StopReason> {
        let mut items = Vec::new();
        self.meter.reserve(&mut items, len)?;
        items.resize(len, item);
        Ok(items)
    }

    /// A counted copy, with no spare room.
    pub(crate) fn copy<T: Copy>(&mut self, items: &[T]) -> Result<Vec<T>, StopReason> {
        self.meter.claim(size_of_val(items))?;
        fallible::copy(items)
    }

    /// Frees the spare room of a counted buffer, unless there is no memory to move it to.
    pub(crate) fn shrink<T: Copy>(&mut self, items: &mut Vec<T>) {
        let mut exact = Vec::new();
        if items.len() < items.capacity() && self.meter.grow_to(&mut exact, items.len()).is_ok() {
            exact.extend_from_slice(items);
            self.free(std::mem::replace(items, exact));
        }
    }

    /// Frees a counted buffer.
    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.meter.release(items.capacity() * size_of::<T>());
    }

    pub(crate) fn final_stats(&self) -> Stats {
        let mut stats = self.stats;
        stats.memory = self.meter.peak();
        stats
    }
}

/// The buffers of a search for one path.
#[derive(Debug)]
pub(crate) struct Buffers {
    pub(crate) forward: Frontier,
    pub(crate) backward: Frontier,
    /// Subgoals next to the start and next to the goal, with their costs.
    pub(crate) links: [Vec<(u32, Cost)>; 2],
}

#[derive(Debug)]
struct Idle {
    buffers: Buffers,
    meter: Meter,
}

/// Buffers that no search is using. There are never more than searches have run at one time.
#[derive(Debug, Default)]
pub(crate) struct Pool(Mutex<Vec<Idle>>);

impl Pool {
    /// Lends buffers to a search, with a run that counts them.
    pub(crate) fn lend(
        &self,
        limits: &Limits,
        search: impl FnOnce(&mut Buffers, &mut Run) -> Report<Path, f64>,
    ) -> Report<Path, f64> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Old buffers cover the cells of old searches, so they must leave room for this one.
        let fits = |idle: &Idle| limits.max_memory().is_none_or(|it| idle.meter.held() <= it / 2);
        let idle = lock().pop();
        let (mut buffers, meter) = match idle.filter(fits) {
            Some(idle) => (idle.buffers, idle.meter),
            None => {
                let (forward, backward) = (Frontier::new(), Frontier::new());
                let links = Default::default();
                (Buffers { forward, backward, links }, Meter::new(limits))
            }
        };
        let mut run = Run::with_meter(limits, meter);
        let report = search(&mut buffers, &mut run);
        // Buffers that have taken the last of the memory would leave the program none to go on with.
        if !matches!(&report.outcome, Outcome::Stopped(it) if it.reason == StopReason::Memory) {
            let _ = fallible::push(&mut lock(), Idle { buffers, meter: run.meter });
        }
        report
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}
