//! Watching a single-agent search.

use crate::{Problem, SolutionOf, Stats};

/// Sees a search at work, for traces, drawings and progress. It costs nothing when unused.
///
/// `()` is the observer that sees nothing. Pass `&mut observer` to keep your own.
///
/// ```
/// use search::{BreadthFirst, Observer, Problem, Visit};
///
/// struct Trace(Vec<u32>);
///
/// impl<P: Problem<State = u32>> Observer<P> for Trace {
///     fn expanding(&mut self, visit: &Visit<'_, P>) {
///         self.0.push(*visit.state);
///     }
/// }
///
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n * 2, 1)], |&n| n == 6);
/// let mut trace = Trace(Vec::new());
/// let _ = BreadthFirst::new().observer(&mut trace).solve(&problem, 1)?;
/// assert_eq!(trace.0, [1, 2, 3]);
/// # Ok::<(), search::Error>(())
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Observer<P: Problem> {
    /// The successors of a state are about to be listed.
    #[inline]
    fn expanding(&mut self, visit: &Visit<'_, P>) {}

    /// A successor of the state being expanded was listed. It may have been seen before.
    #[inline]
    fn generated(&mut self, action: &P::Action, state: &P::State) {}

    /// An anytime search found a better solution, and has proved that none costs less than
    /// `lower_bound`.
    #[inline]
    fn improved(&mut self, solution: &SolutionOf<P>, lower_bound: P::Cost) {}
}

/// A state that is about to be expanded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visit<'a, P: Problem> {
    /// The state.
    pub state: &'a P::State,
    /// The cost of the path to it, in the searches that go by cost.
    pub cost: Option<P::Cost>,
    /// The heuristic's estimate, in the searches that have one.
    pub estimate: Option<P::Cost>,
    /// The number of actions that led to it, in the searches that count them.
    pub depth: Option<usize>,
    /// The nodes expanded before this one.
    pub expanded: u64,
}

impl<'a, P: Problem> Visit<'a, P> {
    pub(crate) fn new(state: &'a P::State, stats: &Stats) -> Self {
        Self { state, cost: None, estimate: None, depth: None, expanded: stats.expanded }
    }
}

impl<P: Problem> Observer<P> for () {}

impl<P: Problem, O: Observer<P> + ?Sized> Observer<P> for &mut O {
    #[inline]
    fn expanding(&mut self, visit: &Visit<'_, P>) {
        (**self).expanding(visit);
    }

    #[inline]
    fn generated(&mut self, action: &P::Action, state: &P::State) {
        (**self).generated(action, state);
    }

    #[inline]
    fn improved(&mut self, solution: &SolutionOf<P>, lower_bound: P::Cost) {
        (**self).improved(solution, lower_bound);
    }
}
