//! Timing a wait without the time in which this process was suspended, as by Ctrl-Z.

use std::time::{Duration, Instant};

/// Readings come every few milliseconds, so a longer gap means that this process did not run.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// A clock that must be read every few milliseconds.
#[derive(Debug)]
pub(crate) struct Stopwatch {
    counted: Duration,
    last_read: Instant,
}

impl Stopwatch {
    /// Starts at zero.
    pub(crate) fn start() -> Self {
        Self { counted: Duration::ZERO, last_read: Instant::now() }
    }

    /// The time since the start, less the long gaps between readings.
    pub(crate) fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.counted += (now - self.last_read).min(LONGEST_GAP);
        self.last_read = now;
        self.counted
    }
}
