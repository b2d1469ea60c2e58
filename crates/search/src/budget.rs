//! Enforces [`Limits`] from inside a search loop.

use std::time::{Duration, Instant};

use crate::{Limits, StopReason};

/// The clock is read about this often, however long a node takes.
const CLOCK_PERIOD: Duration = Duration::from_micros(100);
/// Bounds the overrun when nodes suddenly become slower.
const MAX_CLOCK_STRIDE: u64 = 256;

/// The node, time and cancel limits of one call.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    last_node: u64,
    next_check: u64,
    clock: Option<Clock>,
    idled: u8,
}

#[derive(Debug)]
struct Clock {
    deadline: Instant,
    last_read: Instant,
    stride: u64,
}

impl Budget {
    /// Starts the clock for a search that has expanded `expanded` nodes in earlier calls.
    pub(crate) fn start(limits: &Limits, expanded: u64) -> Self {
        let clock = limits.max_time().and_then(|time| {
            let now = Instant::now();
            Some(Clock { deadline: now.checked_add(time)?, last_read: now, stride: 1 })
        });
        let last_node = limits.max_nodes().map_or(u64::MAX, |n| expanded.saturating_add(n));
        Self { limits: limits.clone(), last_node, next_check: 0, clock, idled: 0 }
    }

    /// Asks for leave to expand one more node after `expanded` of them.
    #[inline]
    pub(crate) fn check(&mut self, expanded: u64) -> Result<(), StopReason> {
        if self.limits.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if expanded < self.next_check {
            Ok(())
        } else {
            self.check_nodes_and_time(expanded)
        }
    }

    /// Asks for leave to go on after dropping a node unexpanded, as millions may be in a row.
    #[inline]
    pub(crate) fn idle(&mut self) -> Result<(), StopReason> {
        self.idled = self.idled.wrapping_add(1);
        if self.idled != 0 {
            Ok(())
        } else if self.limits.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if self.clock.as_ref().is_some_and(|clock| Instant::now() >= clock.deadline) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check_nodes_and_time(&mut self, expanded: u64) -> Result<(), StopReason> {
        if expanded >= self.last_node {
            return Err(StopReason::Nodes);
        }
        let Some(clock) = &mut self.clock else {
            self.next_check = self.last_node;
            return Ok(());
        };
        let now = Instant::now();
        if now >= clock.deadline {
            return Err(StopReason::Time);
        }
        let early = now - clock.last_read < CLOCK_PERIOD;
        clock.stride =
            if early { (clock.stride * 2).min(MAX_CLOCK_STRIDE) } else { clock.stride.div_ceil(4) };
        clock.last_read = now;
        self.next_check = self.last_node.min(expanded + clock.stride);
        Ok(())
    }
}

/// Counts the bytes of a search's buffers, and grows them only within the memory limit.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limit: usize,
    held: usize,
    peak: usize,
}

impl Meter {
    /// A meter for buffers that hold nothing yet.
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limit: limits.max_memory().unwrap_or(usize::MAX), held: 0, peak: 0 }
    }

    /// Keeps counting the same buffers under other limits.
    pub(crate) fn set_limit(&mut self, limits: &Limits) {
        self.limit = limits.max_memory().unwrap_or(usize::MAX);
    }

    /// Whether the buffers already hold more than `limits` allow.
    pub(crate) fn exceeds(&self, limits: &Limits) -> bool {
        limits.max_memory().is_some_and(|limit| self.held > limit)
    }

    /// Whether the buffers should go before the next search. They have the shape of the last one,
    /// so they might leave no room for a search that would otherwise fit.
    pub(crate) fn is_cramped(&self, limits: &Limits) -> bool {
        limits.max_memory().is_some_and(|limit| self.held > limit / 2)
    }

    /// The most bytes held at one time.
    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// Starts a new peak, for a new search in the same buffers.
    pub(crate) fn reset_peak(&mut self) {
        self.peak = self.held;
    }

    /// The bytes that may still be claimed.
    pub(crate) fn room(&self) -> usize {
        self.limit.saturating_sub(self.held)
    }

    /// Counts an allocation that the caller is about to make.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), StopReason> {
        if bytes > self.room() {
            return Err(StopReason::Memory);
        }
        self.count(bytes);
        Ok(())
    }

    /// Counts an allocation that the caller has made, having first asked for the [room](Self::room).
    pub(crate) fn count(&mut self, bytes: usize) {
        self.held += bytes;
        self.peak = self.peak.max(self.held);
    }

    /// Stops counting an allocation that the caller has freed.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    /// Makes room for `extra` more items in a buffer that only this meter has ever grown.
    #[inline]
    pub(crate) fn reserve<T>(
        &mut self,
        items: &mut Vec<T>,
        extra: usize,
    ) -> Result<(), StopReason> {
        if items.capacity() - items.len() >= extra { Ok(()) } else { self.grow(items, extra) }
    }

    /// Pushes onto a buffer that only this meter has ever grown.
    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
        let doubled = items.capacity().saturating_mul(2).max(8);
        let affordable = self.room() / size_of::<T>().max(1);
        self.grow_to(items, doubled.min(affordable).max(items.len().saturating_add(extra)))
    }

    /// Raises to exactly `capacity` a buffer that only this meter has ever grown. The old buffer
    /// stays counted until the new one exists, as an allocator may hold both.
    pub(crate) fn grow_to<T>(
        &mut self,
        items: &mut Vec<T>,
        capacity: usize,
    ) -> Result<(), StopReason> {
        let (size, old) = (size_of::<T>(), items.capacity());
        if capacity <= old {
            return Ok(());
        }
        self.claim(capacity.checked_mul(size).ok_or(StopReason::Memory)?)?;
        let grown = items.try_reserve_exact(capacity - items.len());
        self.release(size * if grown.is_ok() { old } else { capacity });
        grown.map_err(|_| StopReason::Memory)
    }
}
