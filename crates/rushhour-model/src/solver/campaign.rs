//! One solve, which may be several searches: what they have spent, proved and found between them.

use std::time::Instant;

use search::{
    AStar, BreadthFirst, Heuristic, Limits, Outcome, Problem, Report, SearchResult, Stats,
    StopReason, Stopped,
};

use super::Progress;
use super::traffic::Slide;

/// About how many successors are generated between two reports of progress.
const SLICE: u64 = 8192;

/// One search of a campaign.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) kind: Kind,
    /// It is given up once it has generated this many successors. Those measure work better than
    /// expansions do, as a large board has hundreds for each.
    pub(super) allowance: u64,
}

impl Round {
    pub(super) const TO_THE_END: Self = Self { kind: Kind::Exact, allowance: u64::MAX };
}

/// What a round's findings say about the puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Its bounds and its answer are proofs.
    Exact,
    /// It skips states, so only its solutions count.
    Incomplete,
    /// It solves an easier puzzle, so its solutions do not count.
    Easier,
}

/// How a round ended.
#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    /// The best solution is proven, or there is proven to be none.
    Settled,
    /// It did what it could, and the question is still open.
    Unsettled,
    /// It solved its easier puzzle.
    Eased(Vec<Slide>),
    /// It reached one of the caller's limits.
    Stopped(StopReason),
}

impl Ending {
    /// Whether another kind of search may yet settle the puzzle, as it may need less memory.
    pub(super) fn leaves_hope(&self) -> bool {
        matches!(self, Self::Unsettled | Self::Stopped(StopReason::Memory))
    }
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

    pub(super) fn breadth_first<P: Problem<Action = Slide>>(
        &mut self,
        round: Round,
        search: &mut BreadthFirst<P>,
        problem: &P,
        start: P::State,
    ) -> Ending {
        search.start([start]);
        self.run::<P, _>(round, |limits| {
            *search.limits_mut() = limits;
            search.resume(problem)
        })
    }

    /// The search is dropped afterwards, which leaves the next one all of the memory limit. It
    /// must have a cut-off that admits only solutions better than the best so far.
    pub(super) fn best_first<P: Problem<Action = Slide, Cost = u32>>(
        &mut self,
        round: Round,
        mut search: AStar<P, impl Heuristic<P>>,
        problem: &P,
        start: P::State,
    ) -> Ending {
        search.start([start]);
        self.run::<P, _>(round, |limits| {
            *search.limits_mut() = limits;
            search.resume(problem)
        })
    }

    fn run<P: Problem<Action = Slide>, B: TryInto<u32>>(
        &mut self,
        round: Round,
        mut resume: impl FnMut(Limits) -> SearchResult<P, B>,
    ) -> Ending {
        let earlier = self.stats;
        loop {
            // Every move costs one, so the only error left to `search` is to outgrow its numbers.
            let Ok(report) = resume(self.slice(round)) else {
                return Ending::Stopped(StopReason::Memory);
            };
            self.stats = earlier.then(report.stats);
            let (reason, bound, found) = match report.outcome {
                Outcome::Solved(solution) if round.kind == Kind::Easier => {
                    return Ending::Eased(solution.actions);
                }
                Outcome::Solved(solution) => (None, 0, Some(solution)),
                Outcome::Unsolvable => (None, 0, None),
                Outcome::Stopped(Stopped { reason, lower_bound, best, .. }) => {
                    (Some(reason), lower_bound.try_into().unwrap_or(0), best)
                }
            };
            self.best = found.map(|solution| solution.actions).or(self.best.take());
            let is_proof = round.kind != Kind::Incomplete;
            if is_proof {
                self.lower_bound = self.lower_bound.max(bound);
            }
            let (expanded, lower_bound, best) =
                (self.stats.expanded, self.lower_bound, self.upper_bound());
            if (is_proof && reason.is_none()) || best == Some(lower_bound) {
                return Ending::Settled;
            }
            (self.observer)(&Progress { expanded, lower_bound, best });
            match reason {
                Some(StopReason::Nodes) if self.nodes_left() > 0 => {}
                Some(StopReason::Cutoff) | None => return Ending::Unsettled,
                Some(reason) => return Ending::Stopped(reason),
            }
            if report.stats.generated >= round.allowance {
                return Ending::Unsettled;
            }
        }
    }

    fn nodes_left(&self) -> u64 {
        self.limits.max_nodes().unwrap_or(u64::MAX).saturating_sub(self.stats.expanded)
    }

    /// The limits of the next stretch of a round.
    fn slice(&self, round: Round) -> Limits {
        let branching = (self.stats.generated + 16) / (self.stats.expanded + 1) + 1;
        let nodes = SLICE.min(round.allowance).div_ceil(branching).min(self.nodes_left());
        // The first stretches are short, as the branching is not yet known.
        let limits = self.limits.clone().nodes(nodes.min(4 * self.stats.expanded + 1));
        match self.deadline {
            Some(deadline) => limits.time(deadline.saturating_duration_since(Instant::now())),
            None => limits,
        }
    }

    pub(super) fn report(self, ending: Ending) -> Report<Vec<Slide>, u32> {
        let stopped = |reason, best| Outcome::Stopped(Stopped::new(reason, self.lower_bound, best));
        let outcome = match ending {
            Ending::Settled => self.best.map_or(Outcome::Unsolvable, Outcome::Solved),
            Ending::Unsettled | Ending::Eased(_) => stopped(StopReason::Nodes, self.best),
            Ending::Stopped(reason) => stopped(reason, self.best),
        };
        Report::new(outcome, self.stats)
    }
}
