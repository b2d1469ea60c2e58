//! What every single-agent search carries from one call to the next.

use crate::budget::{Budget, Meter};
use crate::error::Halt;
use crate::{
    Error, Limits, Outcome, Problem, Report, SearchResult, SolutionOf, Stats, StopReason, Stopped,
};

/// A search loop that can be left and entered again.
pub(crate) trait Resumable<P: Problem> {
    /// The type of its lower bound.
    type Bound;

    fn progress(&mut self) -> &mut Progress<P>;

    /// What it has proved so far.
    fn lower_bound(&mut self) -> Self::Bound;

    /// The most nodes that it has held.
    fn stored(&self) -> usize;

    /// Runs `search` within `limits`, unless there is an answer already. `search` returns when it
    /// has left its answer in [`Progress::best`], or proved that there is none.
    #[inline]
    fn drive(
        &mut self,
        limits: &Limits,
        search: impl FnOnce(&mut Self, &mut Budget) -> Result<(), Halt>,
    ) -> SearchResult<P, Self::Bound> {
        let progress = self.progress();
        progress.meter.set_limit(limits);
        let mut budget = Budget::start(limits, progress.stats.expanded);
        let end = progress.end.unwrap_or_else(|| search(self, &mut budget));
        if !matches!(end, Err(Halt::Stop(reason)) if reason != StopReason::Cutoff) {
            self.progress().end = Some(end);
        }
        let best = self.progress().best.clone();
        let outcome = match end {
            Ok(()) => best.map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(Halt::Stop(why)) => Outcome::Stopped(Stopped::new(why, self.lower_bound(), best)),
            Err(Halt::Fail(error)) => return Err(error),
        };
        let stored = self.stored() as u64;
        let Progress { stats, meter, .. } = self.progress();
        Ok(Report { outcome, stats: Stats { stored, memory: meter.peak(), ..*stats } })
    }
}

pub(crate) struct Progress<P: Problem> {
    /// Starts that the search has yet to take in, last first.
    pub(crate) starts: Vec<P::State>,
    pub(crate) best: Option<SolutionOf<P>>,
    pub(crate) stats: Stats,
    pub(crate) meter: Meter,
    /// An answer, a cut-off or an error, any of which is final.
    end: Option<Result<(), Halt>>,
}

impl<P: Problem> Progress<P> {
    pub(crate) fn new() -> Self {
        let (stats, meter) = (Stats::default(), Meter::new(&Limits::none()));
        let end = Some(Err(Error::NotStarted.into()));
        Self { starts: Vec::new(), best: None, stats, meter, end }
    }

    pub(crate) fn restart(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.starts.clear();
        self.starts.extend(starts);
        self.starts.reverse();
        self.meter.reset_peak();
        (self.best, self.stats, self.end) = (None, Stats::default(), None);
    }
}
