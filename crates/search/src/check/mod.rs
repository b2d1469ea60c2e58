//! Finding where a heuristic estimates too much.

mod graph;

use self::graph::Graph;
use crate::run::{Pace, Run};
use crate::{Error, Heuristic, Limits, Problem, Stats, StopReason};

/// The most examples kept of each kind of flaw.
const EXAMPLES: usize = 100;

/// Finds where a heuristic is inadmissible or inconsistent, around the 100,000 states nearest to
/// `start`. [`HeuristicCheck`] sets other limits.
///
/// An overestimate shows only if a goal is among the states explored, so check a small instance,
/// or start near a goal.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| (n < 6).then_some(((), n + 2, 1)), |&n| n == 6);
/// let findings = search::check_heuristic(&problem, 0, |&n| 6 - n)?;
/// let flaw = &findings.inadmissible[0];
/// assert_eq!((flaw.state, flaw.estimate, flaw.cost), (4, Some(2), 1));
///
/// let findings = search::check_heuristic(&problem, 0, |&n| (6 - n) / 2)?;
/// assert!(findings.inadmissible.is_empty() && findings.inconsistent.is_empty());
/// assert_eq!(findings.stopped, None);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract in another way: see [`Error`].
pub fn check_heuristic<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> Result<Findings<P::State, P::Cost>, Error> {
    HeuristicCheck::new(heuristic).limits(Limits::none().nodes(100_000)).run(problem, [start])
}

/// [`check_heuristic`] for any [`Heuristic`], with limits of your own.
///
/// It explores breadth first, estimating each state once, and then works out the true costs back
/// from the goals that it met. Each half of the work has half of the time and the memory.
#[derive(Debug)]
#[must_use]
pub struct HeuristicCheck<H> {
    heuristic: H,
    limits: Limits,
}

/// What a check of a heuristic found. Every flaw is real, even if the check was stopped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Findings<S, C> {
    /// The 100 overestimates nearest to a goal. They can make A* miss the cheapest solution.
    pub inadmissible: Vec<Overestimate<S, C>>,
    /// The 100 inconsistencies nearest to a start. They can make A* expand a state twice.
    pub inconsistent: Vec<Inconsistency<S, C>>,
    /// Why some states went unchecked, if any did.
    pub stopped: Option<StopReason>,
    /// What exploring took. The memory is that of the whole check.
    pub stats: Stats,
}

/// A state from which a goal is nearer than the heuristic says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate<S, C> {
    /// The state.
    pub state: S,
    /// Its estimate, or `None` if it was called a dead end.
    pub estimate: Option<C>,
    /// The cost of the cheapest path to a goal through the states explored.
    pub cost: C,
}

/// A step along which the estimate falls by more than the step costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency<S, C> {
    /// The states before and after the step.
    pub states: [S; 2],
    /// Their estimates.
    pub estimates: [C; 2],
    /// The cost of the step.
    pub step: C,
}

impl<H> HeuristicCheck<H> {
    /// A check with no limits, which never ends on an infinite problem.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, limits: Limits::none() }
    }

    /// Sets the limits of each check.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Checks the states that can be reached from any of `starts`.
    ///
    /// # Errors
    /// If the problem or the heuristic breaks its contract in another way: see [`Error`].
    pub fn run<P: Problem>(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Findings<P::State, P::Cost>, Error>
    where
        H: Heuristic<P>,
    {
        let mut half = self.limits.clone();
        if let Some(bytes) = half.max_memory() {
            half = half.memory(bytes / 2);
        }
        if let Some(time) = half.max_time() {
            half = half.time(time / 2);
        }
        let mut graph = Graph::new(problem);
        let mut run = Run::new(half.clone());
        run.restart(&mut ());
        let explore = |run: &mut Run| graph.explore(&mut self.heuristic, starts, run);
        let stopped = run.drive(Pace::Resume, || problem.has_failed(), explore)?;
        graph.into_findings((stopped, run.stats()), half.nodes(u64::MAX))
    }
}
