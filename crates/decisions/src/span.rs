//! Lengths of time, and the timers that measure them.

use std::fmt;
use std::time::Duration;

/// How long something lasts. A `u32` converts to ticks, and a [`Duration`] to time.
///
/// Time is what you give to [`decide_after`](crate::Decide::decide_after). No clock is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Span {
    /// This many ticks.
    Ticks(u32),
    /// Until the first tick on which this much time has passed.
    Time(Duration),
}

impl From<u32> for Span {
    fn from(ticks: u32) -> Self {
        Self::Ticks(ticks)
    }
}

impl From<Duration> for Span {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ticks(ticks) => write!(f, "{ticks} turns"),
            Self::Time(time) => write!(f, "{} s", time.as_secs_f64()),
        }
    }
}

impl Span {
    pub(crate) fn is_time(self) -> bool {
        matches!(self, Self::Time(_))
    }
}

/// The ticks and the time that have gone by for one part of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Timer {
    pub(crate) node: usize,
    pub(crate) ticks: u32,
    time: Duration,
}

impl Timer {
    pub(crate) fn new(node: usize) -> Self {
        Self { node, ticks: 0, time: Duration::ZERO }
    }

    pub(crate) fn of_node(self, node: usize) -> Self {
        Self { node, ..self }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.ticks = self.ticks.saturating_add(1);
        self.add_time(elapsed);
    }

    pub(crate) fn add_time(&mut self, elapsed: Duration) {
        self.time = self.time.saturating_add(elapsed);
    }

    pub(crate) fn has_reached(self, span: Span) -> bool {
        match span {
            Span::Ticks(ticks) => self.ticks >= ticks,
            Span::Time(time) => self.time >= time,
        }
    }
}
