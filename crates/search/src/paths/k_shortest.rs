//! The loopless paths in order of cost. `lawler.rs` has the algorithm and its invariant.

use super::lawler::Engine;
use crate::best_first::{Call, Options, Unpruned};
use crate::run::{Pace, Run, builders, controls};
use crate::solution::ReportOf;
use crate::{Error, Hashed, Heuristic, Observer, Problem, SearchResult, SolutionOf, Storage};

/// The paths from the start to a goal, cheapest first. Each is found only when it is asked for, so
/// take as many as you need.
///
/// A path has no state twice, and ends at the first goal that it meets. Paths differ in their
/// states: where several actions join two states, they take a cheapest. The heuristic must never
/// estimate too much; `|_| 0` will do. [`KShortest`] adds limits, reuse and stepping.
///
/// ```
/// let problem = search::from_pairs(|&n: &u32| [(n + 1, 2), (n + 2, 3)], |&n| n >= 3);
/// let paths: Vec<_> = search::k_shortest(&problem, 0, |_| 0).take(3).collect::<Result<_, _>>()?;
/// assert_eq!(Vec::from_iter(paths.iter().map(|path| path.cost)), [5, 5, 6]);
/// # Ok::<(), search::Error>(())
/// ```
///
/// With no path, there is no item. An item is an error, and the last, if the problem or the heuristic
/// breaks its contract or the system runs out of memory. Among endless states, asking for a path that
/// does not exist never ends.
pub fn k_shortest<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> impl Iterator<Item = Result<SolutionOf<P>, Error>> {
    let mut search = KShortest::new(heuristic);
    search.start([start]);
    let mut search = Some(search);
    std::iter::from_fn(move || {
        let path = search.as_mut()?.next_path(problem).and_then(|report| report.without_limits());
        search.take_if(|_| path.is_err());
        path.transpose()
    })
}

/// [`k_shortest`] that owns its buffers, heuristic, limits and observer.
///
/// [`solve`](Self::solve) gives the cheapest path, and [`next_path`](Self::next_path) each one after.
/// The observer sees each state's expansion by the problem. The limits and statistics also count the
/// nodes that are expanded again from memory, in the search for another way round.
///
/// ```
/// use search::{KShortest, Outcome, Zero};
///
/// let problem = search::from_pairs(|&n: &u32| [(n + 1, 2), (2, 5)], |&n| n == 2);
/// let mut routes = KShortest::new(Zero);
/// assert_eq!(routes.solve(&problem, 0)?.into_solution()?.states, [0, 1, 2]);
/// assert_eq!(routes.next_path(&problem)?.into_solution()?.states, [0, 2]);
/// assert_eq!(routes.next_path(&problem)?.outcome, Outcome::Unsolvable);
/// # Ok::<(), search::NoPath>(())
/// ```
#[must_use]
pub struct KShortest<P: Problem, H, S: Storage<P> = Hashed, O = ()> {
    heuristic: H,
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

builders!(KShortest, Problem, heuristic: H);

controls!(
    [P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>]
    KShortest<P, H, S, O>, P -> ReportOf<P>, Some => Vec<P::State>
);

impl<P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>> KShortest<P, H, S, O> {
    /// Sets up a search from any of `starts`, for [`next_path`](Self::next_path),
    /// [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.explorer.tree.start(starts, Options::default());
    }

    /// Like [`resume`](Self::resume), but after a path it looks for the next. The outcome is
    /// [`Unsolvable`](crate::Outcome::Unsolvable) when there are no more.
    ///
    /// # Errors
    /// As for `resume`.
    pub fn next_path(&mut self, problem: &P) -> SearchResult<P> {
        self.run.ask_for_more();
        self.resume(problem)
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P> {
        let Self { heuristic, run, observer, engine } = self;
        let mut call = Call { problem, heuristic, observer, direction: Unpruned };
        let stopped =
            run.drive(pace, || problem.has_failed(), |run| engine.advance(&mut call, run))?;
        run.hold(engine.explorer.tree.store.len());
        Ok(run.report(stopped, engine.path.clone(), || engine.lower_bound))
    }
}
