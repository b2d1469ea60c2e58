//! A* and the other best-first searches.

mod easy;
mod engine;
mod expand;
mod node;
mod options;
mod queue;
mod radix;
mod run;

use std::fmt;

pub use self::easy::{astar, greedy, uniform_cost, weighted_astar};
use self::engine::{Call, Engine};
pub use self::options::Duplicates;
use self::options::{Options, Order};
use crate::controls::controls;
use crate::progress::Resumable;
use crate::{
    Error, Exploration, Hashed, Heuristic, Limits, Observer, Problem, SearchResult, SolutionOf,
    Storage,
};

/// Best-first search that owns its buffers, heuristic, limits and observer.
///
/// It is A* unless it is given a [`weight`](Self::weight) or made [`greedy`](Self::greedy), and
/// uniform-cost search with the heuristic [`Zero`](crate::Zero). It holds no borrow of the
/// problem, so a half-finished search can be stored, sent to another thread, and resumed. Setting
/// any option but the limits or the observer discards it.
///
/// ```
/// use search::{AStar, Limits, Outcome};
///
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 7, 8)], |&n| n == 500);
/// let mut search = AStar::new(|&n: &u32| n.abs_diff(500)).limits(Limits::none().nodes(100));
/// search.start([0]);
/// let mut frames = 1;
/// let solution = loop {
///     match search.resume(&problem)?.outcome {
///         Outcome::Solved(solution) => break solution,
///         Outcome::Stopped(_) => frames += 1,
///         Outcome::Unsolvable => unreachable!(),
///     }
/// };
/// assert_eq!((solution.cost, frames), (500, 5));
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct AStar<P: Problem, H, S: Storage<P> = Hashed, O = ()> {
    heuristic: H,
    options: Options<P::Cost>,
    limits: Limits,
    observer: O,
    engine: Engine<P, S>,
}

impl<P: Problem, H: Heuristic<P>> AStar<P, H> {
    /// A* with no limits.
    pub fn new(heuristic: H) -> Self {
        let options = Options::default();
        Self { heuristic, options, limits: Limits::none(), observer: (), engine: Engine::new() }
    }
}

impl<P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>> AStar<P, H, S, O> {
    fn with(mut self, change: impl FnOnce(&mut Options<P::Cost>)) -> Self {
        change(&mut self.options);
        Self { engine: Engine::new(), ..self }
    }

    /// Multiplies estimates by `weight`, at least 1. A solution then comes sooner, and costs at
    /// most `weight` times the least.
    pub fn weight(self, weight: f64) -> Self {
        let order = if weight == 1.0 { Order::Cheapest } else { Order::Weighted(weight) };
        self.with(|options| options.order = order)
    }

    /// Goes by the estimate alone. A solution may then cost any amount. Unless the search is
    /// anytime or has a cut-off, it expands no state twice.
    pub fn greedy(self) -> Self {
        self.with(|options| options.order = Order::Greedy)
    }

    /// Carries on after the first solution of a weighted or greedy search, until the best is
    /// proven. [`Observer::improved`] sees each better one with its bound, and a search that is
    /// stopped reports the best so far.
    ///
    /// ```
    /// use search::{AStar, Limits, Outcome};
    ///
    /// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 4, 5)], |&n| n == 12);
    /// let search = AStar::new(|&n: &u32| n.abs_diff(12)).weight(3.0).anytime();
    /// let mut search = search.limits(Limits::none().nodes(3));
    /// let Outcome::Stopped(early) = search.solve(&problem, 0)?.outcome else { panic!() };
    /// assert_eq!((early.lower_bound, early.best.unwrap().cost), (12, 15));
    ///
    /// *search.limits_mut() = Limits::none();
    /// assert_eq!(search.resume(&problem)?.solution().unwrap().cost, 12);
    /// # Ok::<(), search::Error>(())
    /// ```
    pub fn anytime(self) -> Self {
        self.with(|options| options.anytime = true)
    }

    /// Looks only for solutions that cost less than `cost`, and stores no node that cannot lead to
    /// one. If that leaves none, the search stops with [`StopReason::Cutoff`](crate::StopReason).
    pub fn cutoff(self, cost: P::Cost) -> Self {
        self.with(|options| options.cutoff = Some(cost))
    }

    /// Sets when duplicate states are detected.
    pub fn duplicates(self, duplicates: Duplicates) -> Self {
        self.with(|options| options.duplicates = duplicates)
    }

    /// Sets how states are remembered.
    pub fn storage<T: Storage<P>>(self, _: T) -> AStar<P, H, T, O> {
        let Self { heuristic, options, limits, observer, .. } = self;
        AStar { heuristic, options, limits, observer, engine: Engine::new() }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> AStar<P, H, S, T> {
        let Self { heuristic, options, limits, engine, .. } = self;
        AStar { heuristic, options, limits, observer, engine }
    }

    /// The heuristic, to change between searches.
    pub fn heuristic_mut(&mut self) -> &mut H {
        &mut self.heuristic
    }

    controls!(P::Cost);

    /// Finds the least cost to every state that can be reached from any of `starts`, ignoring
    /// goals and any weight. Then read [`reached`](Self::reached). It leaves out the heuristic's
    /// dead ends, so that is usually [`Zero`](crate::Zero).
    ///
    /// ```
    /// let clock = search::from_fn(|&n: &u8| [((), (n + 1) % 4, 5), ((), (n + 3) % 4, 7)], |_| false);
    /// let mut search = search::AStar::new(search::Zero);
    /// search.explore(&clock, [0])?;
    /// let mut costs: Vec<(u8, u32)> = search.reached(&clock).collect();
    /// costs.sort();
    /// assert_eq!(costs, [(0, 0), (1, 5), (2, 10), (3, 7)]);
    /// # Ok::<(), search::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn explore(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Exploration, Error> {
        let options = Options { order: Order::Cheapest, ..self.options };
        self.engine.restart(starts, false, options, &self.limits);
        self.resume(problem).map(Exploration::new)
    }

    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.engine.restart(starts, true, self.options, &self.limits);
    }

    fn run(&mut self, problem: &P, limits: &Limits) -> SearchResult<P> {
        let Self { heuristic, observer, engine, .. } = self;
        let mut call = Call { problem, heuristic, observer };
        engine.drive(limits, |engine, budget| engine.search(&mut call, budget))
    }

    /// Every state that has had its turn, with the cost of the best path found to it.
    pub fn reached<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, P::Cost)> {
        let store = &self.engine.store;
        let closed = store.iter().filter(|(_, node)| node.has_had_its_turn());
        closed.map(|(id, node)| (store.state(problem, id), node.cost))
    }

    /// The best path found so far to `state`, if there is one.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn path_to(&self, problem: &P, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        self.engine.store.find(problem, state).map(|id| self.engine.path(problem, id)).transpose()
    }

    /// The best solution or, without one, the path to the expanded state with the least estimate: a
    /// way to set off when the search was stopped, or the goal cannot be reached.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn closest(&self, problem: &P) -> Result<Option<SolutionOf<P>>, Error> {
        self.engine.closest().map(|id| self.engine.path(problem, id)).transpose()
    }
}

impl<P: Problem, H, S: Storage<P>, O> fmt::Debug for AStar<P, H, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("AStar");
        fields.field("options", &self.options).field("limits", &self.limits).finish_non_exhaustive()
    }
}
