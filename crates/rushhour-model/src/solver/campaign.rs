//! One solve, which may be several searches: what they have spent, proved and found between them.

use std::time::Instant;

use search::{Limits, Outcome, Problem, Report, SearchResult, Stats, StopReason, Stopped};

use super::Progress;
use super::traffic::Slide;

/// The nodes between two reports of progress.
const SLICE: u64 = 1024;

/// How one search of a campaign ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The best solution is proven, or there is proven to be none.
    Settled,
    /// It used the nodes that it was allowed, or reached its cut-off.
    Unsettled,
    /// It reached one of the caller's limits.
    Stopped(StopReason),
}

pub(super) struct Campaign<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
    observer: &'a mut dyn FnMut(&Progress),
    pub(super) stats: Stats,
    pub(super) lower_bound: u32,
    best: Option<Vec<Slide>>,
}

impl<'a> Campaign<'a> {
    pub(super) fn new(limits: &'a Limits, observer: &'a mut dyn FnMut(&Progress)) -> Self {
        let deadline = limits.max_time().and_then(|time| Instant::now().checked_add(time));
        Self { limits, deadline, observer, stats: Stats::default(), lower_bound: 0, best: None }
    }

    /// The cost of the best solution so far.
    pub(super) fn upper_bound(&self) -> Option<u32> {
        self.best.as_ref().map(|slides| slides.len() as u32)
    }

    /// Runs a search that has been started, for at most `allowance` nodes. `resume` carries it on
    /// under the limits given. Any solution that it calls final must be optimal.
    pub(super) fn run<P: Problem<Action = Slide>, B: TryInto<u32>>(
        &mut self,
        allowance: u64,
        mut resume: impl FnMut(Limits) -> SearchResult<P, B>,
    ) -> Ending {
        let earlier = self.stats;
        let allowed = earlier.expanded.saturating_add(allowance);
        let limit = self.limits.max_nodes().unwrap_or(u64::MAX);
        loop {
            let mut limits =
                self.limits.clone().nodes(SLICE.min(allowed.min(limit) - self.stats.expanded));
            if let Some(deadline) = self.deadline {
                limits = limits.time(deadline.saturating_duration_since(Instant::now()));
            }
            // Every move costs one, and a search holds fewer nodes than a cost can count, so the
            // only error left to `search` is to outgrow its numbers.
            let Ok(report) = resume(limits) else { return Ending::Stopped(StopReason::Memory) };
            self.stats = earlier.then(report.stats);
            let (reason, bound, best) = match report.outcome {
                Outcome::Solved(solution) => {
                    self.best = Some(solution.actions);
                    return Ending::Settled;
                }
                Outcome::Unsolvable => return Ending::Settled,
                Outcome::Stopped(Stopped { reason, lower_bound, best, .. }) => {
                    (reason, lower_bound, best)
                }
            };
            self.lower_bound = self.lower_bound.max(bound.try_into().unwrap_or(0));
            self.best = best.map(|solution| solution.actions).or(self.best.take());
            let (expanded, lower_bound, best) =
                (self.stats.expanded, self.lower_bound, self.upper_bound());
            if best.is_some_and(|best| best <= lower_bound) {
                return Ending::Settled;
            }
            (self.observer)(&Progress { expanded, lower_bound, best });
            match reason {
                StopReason::Nodes if expanded < allowed.min(limit) => {}
                StopReason::Nodes if expanded < limit => return Ending::Unsettled,
                StopReason::Cutoff => return Ending::Unsettled,
                reason => return Ending::Stopped(reason),
            }
        }
    }

    pub(super) fn report(self, ending: Ending) -> Report<Vec<Slide>, u32> {
        let stopped = |reason, best| Outcome::Stopped(Stopped::new(reason, self.lower_bound, best));
        let outcome = match ending {
            Ending::Settled => self.best.map_or(Outcome::Unsolvable, Outcome::Solved),
            Ending::Unsettled => stopped(StopReason::Nodes, self.best),
            Ending::Stopped(reason) => stopped(reason, self.best),
        };
        Report { outcome, stats: self.stats }
    }
}
