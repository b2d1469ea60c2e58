//! The limits on nodes and time, and the cancel switch.

#![expect(clippy::missing_errors_doc, reason = "the error is always the limit that was reached")]

use std::time::Duration;
#[cfg(not(feature = "web-time"))]
pub use std::time::Instant;

// The standard clock panics in a browser.
#[cfg(feature = "web-time")]
pub use web_time::Instant;

use crate::{Cancel, Limits, StopReason};

/// The clock is read about this often, however long a node takes.
const CLOCK_PERIOD: Duration = Duration::from_micros(100);
/// Bounds the overrun when nodes suddenly become slower.
const MAX_CLOCK_STRIDE: u64 = 256;

/// The node, time and cancel limits of one call.
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    last_node: u64,
    next_check: u64,
    clock: Option<Clock>,
    idled: u8,
}

#[derive(Clone, Debug)]
struct Clock {
    deadline: Instant,
    last_read: Instant,
    stride: u64,
}

impl Budget {
    /// Starts the clock for a search that has expanded `expanded` nodes in earlier calls.
    pub fn start(limits: &Limits, expanded: u64) -> Self {
        let clock = limits.max_time().and_then(|time| {
            let now = Instant::now();
            Some(Clock { deadline: now.checked_add(time)?, last_read: now, stride: 1 })
        });
        let last_node = limits.max_nodes().map_or(u64::MAX, |n| expanded.saturating_add(n));
        Self { limits: limits.clone(), last_node, next_check: 0, clock, idled: 0 }
    }

    /// Replaces the node limit: it is reached when `last_node` nodes have been expanded.
    pub(super) fn stop_at(&mut self, last_node: u64) {
        self.last_node = last_node;
        self.next_check = 0;
    }

    /// Replaces the cancel switch.
    pub(super) fn stop_on(&mut self, cancel: Cancel) {
        self.limits = self.limits.clone().cancel(cancel);
    }

    /// The number of expanded nodes at which the node limit is reached.
    pub(super) fn last_node(&self) -> u64 {
        self.last_node
    }

    /// Whether one more node may be expanded after `expanded` of them.
    #[inline]
    pub fn check(&mut self, expanded: u64) -> Result<(), StopReason> {
        if self.limits.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if expanded < self.next_check {
            Ok(())
        } else {
            self.check_nodes_and_time(expanded)
        }
    }

    /// Whether the search may go on after dropping a node unexpanded, as it may drop millions.
    #[inline]
    pub fn idle(&mut self) -> Result<(), StopReason> {
        self.idled = self.idled.wrapping_add(1);
        if self.idled == 0 { self.poll() } else { Ok(()) }
    }

    /// Reads the cancel switch and the clock now, between the parts of a long job.
    #[cold]
    pub fn poll(&self) -> Result<(), StopReason> {
        if self.limits.is_cancelled() {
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
