//! What a caller allows a search to spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// When a search must give up. Every algorithm takes the same `Limits`.
///
/// Nodes and time count from each call, so a search that resumes gets them afresh. Memory is the
/// total that the search holds. Each limit may be given as an `Option`, where `None` is no limit.
///
/// ```
/// use std::time::Duration;
/// use search::Limits;
///
/// let limits = Limits::none().time(Duration::from_millis(16)).memory(64 << 20);
/// assert_eq!(limits.max_memory(), Some(64 << 20));
/// assert_eq!(limits.max_nodes(), None);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    nodes: Option<u64>,
    memory: Option<usize>,
    time: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Limits {
    /// No limit of any kind.
    pub fn none() -> Self {
        Self::default()
    }

    /// Expands at most this many nodes.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Keeps the search's own buffers within this many bytes, even while one of them grows.
    ///
    /// In a single-agent search that includes what the stored states own, such as the contents of a
    /// `Vec`. It is estimated from what a state feeds to its `Hash`, so anything that `Hash` skips is
    /// left out. So are the starts, the solution, what actions own, and what a game's states own.
    pub fn memory(self, bytes: impl Into<Option<usize>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// Stops after this much wall time. Without it, no clock is read.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Stops once `cancel`, or any clone of it, is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// The limit on expanded nodes, if any.
    pub fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on memory in bytes, if any.
    pub fn max_memory(&self) -> Option<usize> {
        self.memory
    }

    /// The limit on wall time, if any.
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// Whether these limits have a [`Cancel`] that has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

/// A switch that stops searches from another thread or from an observer. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this switch, before its next node.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a search gave up before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum StopReason {
    /// It expanded as many nodes as [`Limits::nodes`] allows.
    Nodes,
    /// It needed more memory than [`Limits::memory`] allows, or than the system would give.
    Memory,
    /// It ran for as long as [`Limits::time`] allows.
    Time,
    /// Its [`Cancel`] was cancelled.
    Cancelled,
    /// It could look only so far, in cost or in depth, and there is no solution that near.
    Cutoff,
    /// It trusted a heuristic that was then found to estimate too much. Only a search that checks
    /// its user's heuristic says this.
    Inadmissible,
    /// The problem has a rule that this search cannot obey. Only a domain's own search says this.
    Unsupported,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "reached the node limit",
            Self::Memory => "reached the memory limit",
            Self::Time => "reached the time limit",
            Self::Cancelled => "was cancelled",
            Self::Cutoff => "found no solution before its cut-off",
            Self::Inadmissible => "was misled by a heuristic that estimates too much",
            Self::Unsupported => "cannot obey the problem's rules",
        })
    }
}
