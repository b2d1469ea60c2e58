//! The run core: all that makes a search loop into a value that can be limited, measured, stopped
//! and resumed.
//!
//! An algorithm keeps its own state in an engine, and has one `advance` loop that takes a [`Run`].
//! The loop calls [`Run::check`] before each expansion, grows its buffers through [`Run::meter`],
//! and leaves the engine ready to go on whenever it returns early. [`controls!`] then gives the
//! algorithm its public methods.

mod budget;
mod builders;
mod controls;
mod footprint;
mod meter;
mod threads;

use std::fmt;

pub use self::budget::{Budget, Instant};
pub(crate) use self::builders::builders;
pub use self::controls::Search;
pub(crate) use self::controls::controls;
pub(crate) use self::footprint::{footprint, guessed_footprint};
pub use self::meter::Meter;
pub(crate) use self::threads::MAX_THREADS;
use crate::error::Halt;
use crate::{Error, Limits, Outcome, Report, Stats, StopReason, Stopped};

/// How far one call may take a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// As far as the limits allow.
    Resume,
    /// One node.
    Step,
}

/// An algorithm's own state, whose buffers serve one search after another.
pub(crate) trait Reusable: Default {
    /// Forgets the last search, and keeps the buffers.
    fn clear(&mut self, meter: &mut Meter);
}

impl Reusable for () {
    fn clear(&mut self, _: &mut Meter) {}
}

impl<A: Reusable, B: Reusable> Reusable for (A, B) {
    fn clear(&mut self, meter: &mut Meter) {
        self.0.clear(meter);
        self.1.clear(meter);
    }
}

pub(crate) struct Run {
    pub(crate) limits: Limits,
    /// The counts since the start. The meter has the memory.
    pub(crate) stats: Stats,
    pub(crate) meter: Meter,
    /// What is left for the call under way.
    budget: Budget,
    /// An answer, a cut-off or an error, any of which is final.
    end: Option<Result<(), Halt>>,
}

impl Run {
    /// A run that has not been started, for an engine that holds nothing yet.
    pub(crate) fn new(limits: Limits) -> Self {
        let meter = Meter::new(&limits);
        let budget = Budget::start(&Limits::none(), 0);
        let end = Some(Err(Error::NotStarted.into()));
        Self { limits, stats: Stats::default(), meter, budget, end }
    }

    /// Begins a search in `engine`. Buffers that hold over half of the memory limit are freed, as
    /// they have the shape of the last search and might leave no room for this one.
    pub(crate) fn restart(&mut self, engine: &mut impl Reusable) {
        self.restart_within(engine, self.limits.max_memory().map(|bytes| bytes / 2));
    }

    /// Like [`restart`](Self::restart), but keeps buffers of up to `bytes`.
    pub(crate) fn restart_within<E: Reusable>(&mut self, engine: &mut E, bytes: Option<usize>) {
        if bytes.is_some_and(|bytes| self.meter.held() > bytes) {
            *engine = E::default();
            self.meter = Meter::new(&self.limits);
        }
        engine.clear(&mut self.meter);
        self.meter.reset_peak();
        self.stats = Stats::default();
        self.end = None;
    }

    /// Drops the search under way, after a change to what it is asked.
    pub(crate) fn discard(&mut self) {
        self.end = Some(Err(Error::NotStarted.into()));
    }

    /// Lets a search that has its answer go on, after it is asked for more.
    pub(crate) fn ask_for_more(&mut self) {
        self.end.take_if(|end| end.is_ok());
    }

    /// Runs `advance` within the limits, unless the search has ended, and says why it stopped short
    /// of an answer if it did.
    #[inline]
    pub(crate) fn drive(
        &mut self,
        pace: Pace,
        has_failed: impl FnOnce() -> bool,
        advance: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<Option<StopReason>, Error> {
        let end = self.end.unwrap_or_else(|| {
            self.meter.set_limit(&self.limits);
            self.budget = Budget::start(&self.limits, self.stats.expanded);
            if pace == Pace::Step {
                self.budget.stop_at(self.stats.expanded + 1);
            }
            let end = advance(self);
            // Whatever the search made of a failed call's stand-in value means nothing.
            if has_failed() { Err(Error::Callback.into()) } else { end }
        });
        if !matches!(end, Err(Halt::Stop(reason)) if reason != StopReason::Cutoff) {
            self.end = Some(end);
        }
        match end {
            Ok(()) => Ok(None),
            Err(Halt::Stop(reason)) => Ok(Some(reason)),
            Err(Halt::Fail(error)) => Err(error),
        }
    }

    /// Whether one more node may be expanded.
    #[inline]
    pub(crate) fn check(&mut self, has_failed: bool) -> Result<(), Halt> {
        if has_failed {
            return Err(Error::Callback.into());
        }
        Ok(self.budget.check(self.stats.expanded)?)
    }

    /// See [`Budget::idle`].
    #[inline]
    pub(crate) fn idle(&mut self) -> Result<(), StopReason> {
        self.budget.idle()
    }

    /// See [`Budget::poll`].
    pub(crate) fn poll(&self) -> Result<(), StopReason> {
        self.budget.poll()
    }

    /// Notes that the search holds this many nodes.
    #[inline]
    pub(crate) fn hold(&mut self, nodes: usize) {
        self.stats.stored = self.stats.stored.max(nodes as u64);
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats { memory: self.meter.peak(), ..self.stats }
    }

    /// Begins the `Debug` form of a search.
    pub(crate) fn debug<'a, 'b>(
        &self,
        search: &str,
        f: &'a mut fmt::Formatter<'b>,
    ) -> fmt::DebugStruct<'a, 'b> {
        let mut fields = f.debug_struct(search);
        fields.field("limits", &self.limits);
        fields
    }

    /// The report of a search for a goal, from what [`drive`](Self::drive) gave.
    pub(crate) fn report<T, B>(
        &self,
        stopped: Option<StopReason>,
        best: Option<T>,
        lower_bound: impl FnOnce() -> B,
    ) -> Report<T, B> {
        let outcome = match stopped {
            None => best.map_or(Outcome::Unsolvable, Outcome::Solved),
            Some(reason) => Outcome::Stopped(Stopped::new(reason, lower_bound(), best)),
        };
        Report { outcome, stats: self.stats() }
    }

    /// The expansions that the call under way may still make.
    pub(crate) fn nodes_left(&self) -> u64 {
        self.budget.last_node().saturating_sub(self.stats.expanded)
    }

    /// A run for each of this call's threads, until they are [joined](Self::join). They have the
    /// same deadline and cancel switch, share half of the memory that is left, and have no nodes
    /// until they are [allowed](Self::allow) some.
    pub(crate) fn fork(&mut self, threads: usize) -> Vec<Self> {
        let bytes = self.meter.room() / 2 / threads;
        self.meter.set_aside(bytes * threads);
        let thread = |_| {
            let mut run = Self::new(self.limits.clone().memory(bytes));
            run.meter.is_limited = self.meter.is_limited;
            run.budget = self.budget.clone();
            run.stats.expanded = self.stats.expanded;
            run.allow(0);
            run
        };
        (0..threads).map(thread).collect()
    }

    /// Lets a forked run expand this many more nodes.
    pub(crate) fn allow(&mut self, nodes: u64) {
        self.budget.stop_at(self.stats.expanded + nodes);
    }

    /// Adds the work of forked runs that were under way at the same time.
    pub(crate) fn join(&mut self, threads: impl IntoIterator<Item = Stats>) {
        let before = self.stats.expanded;
        let mut stored = 0;
        let mut bytes = 0;
        for stats in threads {
            self.stats.expanded += stats.expanded - before;
            self.stats.generated += stats.generated;
            stored += stats.stored;
            bytes += stats.memory;
        }
        self.hold(stored as usize);
        self.meter.add_to_peak(bytes);
        self.meter.set_limit(&self.limits);
    }
}
