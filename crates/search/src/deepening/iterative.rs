//! Iterative deepening on the number of actions. `engine.rs` has the loop and its invariant.

use std::fmt;

use super::engine::Engine;
use super::walk::{Call, Measure, Step};
use crate::run::{Pace, Run, controls};
use crate::solution::ReportOf;
use crate::{Error, Limits, Observer, Problem, SearchResult};

/// Finds a solution with the fewest actions, in memory that grows only with their number.
///
/// It gives the same solution as [`bfs`](crate::bfs). It never walks in a circle, so it ends on any
/// finite problem, but it expands a state once for every path to it: use it where few paths meet.
/// [`IterativeDeepening`] adds limits, reuse and stepping.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [('+', n + 1, 1), ('*', n * 2, 1)], |&n| n == 100);
/// let solution = search::iterative_deepening(&problem, 1)?.solution().unwrap();
/// assert_eq!(solution.states, [1, 2, 3, 6, 12, 24, 25, 50, 100]);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`].
pub fn iterative_deepening<P: Problem>(problem: &P, start: P::State) -> SearchResult<P, usize> {
    IterativeDeepening::new().solve(problem, start)
}

/// [`iterative_deepening`] that owns its buffers, limits and observer. Its lower bound counts
/// actions.
#[must_use]
pub struct IterativeDeepening<P: Problem, O = ()> {
    cutoff: Option<usize>,
    run: Run,
    observer: O,
    engine: Engine<P, usize>,
}

impl<P: Problem> IterativeDeepening<P> {
    /// A search with no limits.
    pub fn new() -> Self {
        Self {
            cutoff: None,
            run: Run::new(Limits::none()),
            observer: (),
            engine: Engine::default(),
        }
    }
}

impl<P: Problem> Default for IterativeDeepening<P> {
    fn default() -> Self {
        Self::new()
    }
}

controls!(
    [P: Problem, O: Observer<P>]
    IterativeDeepening<P, O>, P -> ReportOf<P, usize>, Some => Vec<P::State>
);

impl<P: Problem, O: Observer<P>> IterativeDeepening<P, O> {
    /// Looks only for solutions of fewer than this many actions, and otherwise stops with
    /// [`StopReason::Cutoff`](crate::StopReason::Cutoff). It discards any search under way.
    pub fn cutoff(mut self, actions: usize) -> Self {
        self.run.discard();
        Self { cutoff: Some(actions), ..self }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> IterativeDeepening<P, T> {
        let Self { cutoff, run, engine, .. } = self;
        IterativeDeepening { cutoff, run, observer, engine }
    }

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.start(starts, self.cutoff);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P, usize> {
        let mut call = Call { problem, measure: &mut ByActions, observer: &mut self.observer };
        self.engine.run_alone(&mut call, &mut self.run, pace)
    }
}

impl<P: Problem, O> fmt::Debug for IterativeDeepening<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run
            .debug("IterativeDeepening", f)
            .field("cutoff", &self.cutoff)
            .finish_non_exhaustive()
    }
}

struct ByActions;

impl<P: Problem> Measure<P> for ByActions {
    type Length = usize;

    #[inline]
    fn length(_: P::Cost) -> usize {
        1
    }

    /// Any other state is at least one action from a goal, so the last layer is never expanded.
    #[inline]
    fn estimate(
        &mut self,
        problem: &P,
        state: &P::State,
        _: Option<Step<'_, P, usize>>,
        _: Option<usize>,
    ) -> Result<Option<usize>, Error> {
        Ok(Some(usize::from(!problem.is_goal(state))))
    }

    fn as_cost(_: usize) -> Option<P::Cost> {
        None
    }
}
