//! What a search spends.

use search::budget::{Budget, Meter};
use search::{Limits, Stats, StopReason};

use crate::fallible;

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
        Self::resumed(limits, Meter::new(limits), Stats::default())
    }

    /// A run in buffers that `meter` has counted so far, after the work in `stats`.
    pub(crate) fn resumed(limits: &Limits, mut meter: Meter, stats: Stats) -> Self {
        meter.set_limit(limits);
        meter.reset_peak();
        Self { budget: Budget::start(limits, stats.expanded), meter, stats, trail: None }
    }

    /// Does a small piece of work that cannot be resumed. It has its own limit on nodes, and only its memory counts.
    pub(crate) fn apart<T>(&mut self, nodes: Option<u64>, work: impl FnOnce(&mut Self) -> T) -> T {
        let budget = std::mem::replace(
            &mut self.budget,
            Budget::start(&Limits::none().nodes(nodes), self.stats.expanded),
        );
        let stats = self.stats;
        let trail = self.trail.take();
        let result = work(self);
        self.budget = budget;
        self.stats = stats;
        self.trail = trail;
        result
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
