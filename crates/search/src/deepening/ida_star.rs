//! IDA*: iterative deepening on cost plus estimate. `engine.rs` has the loop and its invariant.

use std::fmt;

use super::engine::Engine;
use super::walk::{Call, Measure, Step};
use crate::heuristic::evaluate;
use crate::run::{Pace, Run, controls};
use crate::solution::ReportOf;
use crate::{Context, Error, Heuristic, Limits, Observer, Parent, Problem, SearchResult};

/// Finds a cheapest solution in memory that grows only with its length, guided by a heuristic that
/// never estimates too much.
///
/// It never walks in a circle, so it ends on any finite problem. But it expands a state once for
/// every path to it, and starts again for every distinct total of cost and estimate. That suits
/// puzzles with whole costs in which few paths meet; for maps, use [`astar`](crate::astar).
/// [`IdaStar`] adds limits, reuse and stepping, and [`ParallelIdaStar`](crate::ParallelIdaStar)
/// adds threads.
///
/// ```
/// // Sort by swapping neighbours. A swap moves two items by one place each.
/// let swaps = |&items: &[usize; 5]| {
///     (0..4).map(move |at| {
///         let mut next = items;
///         next.swap(at, at + 1);
///         (at, next, 1)
///     })
/// };
/// let problem = search::from_fn(swaps, |items| items.is_sorted());
/// let estimate = |items: &[usize; 5]| (0..5).map(|at| items[at].abs_diff(at)).sum::<usize>() / 2;
/// let report = search::ida_star(&problem, [4, 3, 2, 1, 0], estimate)?;
/// assert_eq!(report.solution().unwrap().cost, 10);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`].
pub fn ida_star<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    IdaStar::new(heuristic).solve(problem, start)
}

/// [`ida_star`] that owns its buffers, heuristic, limits and observer.
///
/// It lists successors through the problem, and not through [`Heuristic::successors`].
#[must_use]
pub struct IdaStar<P: Problem, H, O = ()> {
    measure: ByCost<H>,
    cutoff: Option<P::Cost>,
    run: Run,
    observer: O,
    engine: Engine<P, P::Cost>,
}

impl<P: Problem, H: Heuristic<P>> IdaStar<P, H> {
    /// IDA* with no limits.
    pub fn new(heuristic: H) -> Self {
        let measure = ByCost(heuristic);
        Self {
            measure,
            cutoff: None,
            run: Run::new(Limits::none()),
            observer: (),
            engine: Engine::default(),
        }
    }
}

controls!(
    [P: Problem, H: Heuristic<P>, O: Observer<P>]
    IdaStar<P, H, O>, P -> ReportOf<P>, Some => Vec<P::State>
);

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> IdaStar<P, H, O> {
    /// Looks only for solutions that cost less than `cost`, and otherwise stops with
    /// [`StopReason::Cutoff`](crate::StopReason::Cutoff). It discards any search under way.
    pub fn cutoff(mut self, cost: P::Cost) -> Self {
        self.run.discard();
        Self { cutoff: Some(cost), ..self }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> IdaStar<P, H, T> {
        let Self { measure, cutoff, run, engine, .. } = self;
        IdaStar { measure, cutoff, run, observer, engine }
    }

    /// The heuristic, to change between searches.
    pub fn heuristic_mut(&mut self) -> &mut H {
        &mut self.measure.0
    }

    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.start(starts, self.cutoff);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P> {
        let mut call = Call { problem, measure: &mut self.measure, observer: &mut self.observer };
        self.engine.run_alone(&mut call, &mut self.run, pace)
    }
}

impl<P: Problem, H, O> fmt::Debug for IdaStar<P, H, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("IdaStar", f).field("cutoff", &self.cutoff).finish_non_exhaustive()
    }
}

pub(super) struct ByCost<H>(pub(super) H);

impl<P: Problem, H: Heuristic<P>> Measure<P> for ByCost<H> {
    type Length = P::Cost;

    #[inline]
    fn length(step: P::Cost) -> P::Cost {
        step
    }

    #[inline]
    fn estimate(
        &mut self,
        problem: &P,
        state: &P::State,
        parent: Option<Step<'_, P, P::Cost>>,
        cutoff: Option<P::Cost>,
    ) -> Result<Option<P::Cost>, Error> {
        let parent = parent.map(|(node, action)| Parent {
            state: &node.state,
            action,
            estimate: node.estimate,
        });
        evaluate(&mut self.0, problem, state, &Context { parent, cutoff })
    }

    fn as_cost(length: P::Cost) -> Option<P::Cost> {
        Some(length)
    }
}
