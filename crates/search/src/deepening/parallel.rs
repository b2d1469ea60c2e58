//! IDA* on several threads. `work_pool.rs` says how they share a pass.

use std::fmt;

use super::engine::Engine;
use super::ida_star::ByCost;
use super::walk::Call;
use super::work_pool::{Jobs, finish_pass};
use crate::error::Halt;
use crate::run::{MAX_THREADS, Pace, Run, controls};
use crate::solution::ReportOf;
use crate::{Heuristic, Limits, Observer, Problem, SearchResult, StopReason};

/// [`IdaStar`](crate::IdaStar) on several threads. The cost is the same as on one, but the path may
/// be another of that cost, and the statistics vary from run to run.
///
/// Each thread has a clone of the heuristic, so share a large one by reference. The limits hold for
/// all threads together. The observer sees only the calling thread's share of the nodes.
///
/// ```
/// use search::ParallelIdaStar;
///
/// let problem = search::from_fn(|&n: &u64| [('+', n + 1, 1), ('*', n * 2, 1)], |&n| n == 1023);
/// let mut search = ParallelIdaStar::new(|&n: &u64| u32::from(n != 1023), 2);
/// assert_eq!(search.solve(&problem, 1)?.into_solution()?.cost, 18);
/// # Ok::<(), search::NoPath>(())
/// ```
#[must_use]
pub struct ParallelIdaStar<P: Problem, H, O = ()> {
    measure: ByCost<H>,
    /// One for each thread but the calling one.
    helpers: Vec<ByCost<H>>,
    cutoff: Option<P::Cost>,
    run: Run,
    observer: O,
    engine: (Engine<P, P::Cost>, Jobs<P, P::Cost>),
}

impl<P: Problem, H: Heuristic<P> + Clone> ParallelIdaStar<P, H> {
    /// IDA* with no limits, on this many threads: at least 1 and at most 1024.
    pub fn new(heuristic: H, threads: usize) -> Self {
        let helpers = (1..threads.min(MAX_THREADS)).map(|_| ByCost(heuristic.clone())).collect();
        let measure = ByCost(heuristic);
        let run = Run::new(Limits::none());
        Self { measure, helpers, cutoff: None, run, observer: (), engine: Default::default() }
    }
}

controls!(
    [P: Problem<State: Send, Action: Send> + Sync, H: Heuristic<P> + Send, O: Observer<P>]
    ParallelIdaStar<P, H, O>, P -> ReportOf<P>, Some => Vec<P::State>
);

impl<P, H, O> ParallelIdaStar<P, H, O>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: Heuristic<P> + Send,
    O: Observer<P>,
{
    /// As [`IdaStar::cutoff`](crate::IdaStar::cutoff).
    pub fn cutoff(mut self, cost: P::Cost) -> Self {
        self.run.discard();
        Self { cutoff: Some(cost), ..self }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> ParallelIdaStar<P, H, T> {
        let Self { measure, helpers, cutoff, run, engine, .. } = self;
        ParallelIdaStar { measure, helpers, cutoff, run, observer, engine }
    }

    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.0.start(starts, self.cutoff);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P> {
        let Self { measure, helpers, run, observer, engine: (engine, jobs), .. } = self;
        let mut call = Call { problem, measure, observer };
        let advance = |run: &mut Run| loop {
            let end = engine.advance(&mut call, run, |engine, call, run| {
                finish_pass(engine, (jobs, helpers), call, run)
            });
            // One thread may run out of nodes while another holds some that it will not need.
            if !matches!(end, Err(Halt::Stop(StopReason::Nodes))) || run.nodes_left() == 0 {
                return end;
            }
        };
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        engine.report(stopped, run)
    }
}

impl<P: Problem, H, O> fmt::Debug for ParallelIdaStar<P, H, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.run.debug("ParallelIdaStar", f);
        fields.field("threads", &(self.helpers.len() + 1)).finish_non_exhaustive()
    }
}
