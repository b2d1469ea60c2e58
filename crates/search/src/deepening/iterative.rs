//! Iterative deepening.

use std::fmt;

use super::engine::{Call, Engine, Measure, Step};
use crate::controls::controls;
use crate::progress::Resumable;
use crate::solution::Prefer;
use crate::{Error, Limits, Observer, Problem, SearchResult, cost};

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
    limits: Limits,
    observer: O,
    engine: Engine<P, usize>,
}

impl<P: Problem> IterativeDeepening<P> {
    /// A search with no limits.
    pub fn new() -> Self {
        Self { cutoff: None, limits: Limits::none(), observer: (), engine: Engine::new() }
    }
}

impl<P: Problem> Default for IterativeDeepening<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem, O: Observer<P>> IterativeDeepening<P, O> {
    /// Looks only for solutions of fewer than this many actions, and otherwise stops with
    /// [`StopReason::Cutoff`](crate::StopReason::Cutoff). It discards any search under way.
    pub fn cutoff(self, actions: usize) -> Self {
        Self { cutoff: Some(actions), engine: Engine::new(), ..self }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> IterativeDeepening<P, T> {
        let Self { cutoff, limits, engine, .. } = self;
        IterativeDeepening { cutoff, limits, observer, engine }
    }

    controls!(usize);

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.engine.restart(starts, self.cutoff, &self.limits);
    }

    fn run(&mut self, problem: &P, limits: &Limits) -> SearchResult<P, usize> {
        let mut call = Call { problem, measure: &mut ByActions, observer: &mut self.observer };
        self.engine.drive(limits, |engine, budget| engine.search(&mut call, budget))
    }
}

impl<P: Problem, O> fmt::Debug for IterativeDeepening<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("IterativeDeepening");
        fields.field("cutoff", &self.cutoff).field("limits", &self.limits).finish_non_exhaustive()
    }
}

struct ByActions;

impl<P: Problem> Measure<P> for ByActions {
    type Length = usize;
    const PREFER: Prefer = Prefer::First;

    #[inline]
    fn extend(length: usize, step: P::Cost) -> Result<usize, Error> {
        cost::check_step(step).map(|()| length + 1)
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
