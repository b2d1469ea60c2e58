//! A* and the other best-first searches.
//!
//! [`astar`] makes an [`AStar`], whose `solve` comes to `advance` below. That runs the loop in
//! `engine.rs`: select a node, test it for a goal, and expand it.

mod engine;

use std::fmt;

pub(crate) use self::engine::Engine;
use crate::best_first::{Call, Forward, Options, Order};
use crate::buffers::Contents;
use crate::run::{Pace, Reusable, Run, controls};
use crate::solution::ReportOf;
use crate::{
    Buffers, Duplicates, Error, Exploration, Hashed, Heuristic, Limits, Observer, Problem,
    SearchResult, SolutionOf, Storage, Zero,
};

/// Finds a cheapest solution, guided by a heuristic that never estimates too much.
///
/// The heuristic need not be consistent. [`AStar`] adds limits, reuse and stepping.
///
/// ```
/// let wall = |(x, y): (i32, i32)| x == 2 && y < 3 && y > -5;
/// let walk = |&(x, y): &(i32, i32)| {
///     let steps = [('E', (x + 1, y)), ('W', (x - 1, y)), ('N', (x, y + 1)), ('S', (x, y - 1))];
///     steps.into_iter().filter(|&(_, to)| !wall(to)).map(|(way, to)| (way, to, 1))
/// };
/// let problem = search::from_fn(walk, |&square| square == (4, 0));
/// let report = search::astar(&problem, (0, 0), |&(x, y)| (x - 4).abs() + y.abs())?;
/// assert_eq!(report.solution().unwrap().cost, 10);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`].
pub fn astar<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    AStar::new(heuristic).solve(problem, start)
}

/// Finds a cheapest solution with no heuristic: Dijkstra's algorithm.
///
/// For the cost to every state, use [`AStar::explore`].
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [("walk", n + 1, 2.0), ("ride", n + 5, 7.5)], |&n| n == 6);
/// assert_eq!(search::uniform_cost(&problem, 0)?.solution().unwrap().cost, 9.5);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`].
pub fn uniform_cost<P: Problem>(problem: &P, start: P::State) -> SearchResult<P> {
    AStar::new(Zero).solve(problem, start)
}

/// Finds a solution that costs at most `weight` times the least, usually much sooner than A*.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 4, 5)], |&n| n == 12);
/// let report = search::weighted_astar(&problem, 0, |&n| n.abs_diff(12), 1.5)?;
/// assert!((12..=18).contains(&report.solution().unwrap().cost));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If `weight` is below 1, or the problem or the heuristic breaks its contract: see
/// [`Error`].
pub fn weighted_astar<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
    weight: f64,
) -> SearchResult<P> {
    AStar::new(heuristic).weight(weight).solve(problem, start)
}

/// Finds some solution by always going on from the state that seems nearest to a goal.
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1), ((), n + 4, 9)], |&n| n == 8);
/// let solution = search::greedy(&problem, 0, |&n| n.abs_diff(8))?.solution().unwrap();
/// assert_eq!((solution.states, solution.cost), (vec![0, 4, 8], 18));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`].
pub fn greedy<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    AStar::new(heuristic).greedy().solve(problem, start)
}

/// Best-first search that owns its buffers, heuristic, limits and observer.
///
/// It is A* unless it is given a [`weight`](Self::weight) or made [`greedy`](Self::greedy), and
/// uniform-cost search with the heuristic [`Zero`]. It holds no borrow of the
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
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

impl<P: Problem, H: Heuristic<P>> AStar<P, H> {
    /// A* with no limits.
    pub fn new(heuristic: H) -> Self {
        let options = Options::default();
        Self {
            heuristic,
            options,
            run: Run::new(Limits::none()),
            observer: (),
            engine: Engine::default(),
        }
    }
}

controls!(
    [P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>]
    AStar<P, H, S, O>, P -> ReportOf<P>, Some => Vec<P::State>
);

impl<P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>> AStar<P, H, S, O> {
    fn with(mut self, change: impl FnOnce(&mut Options<P::Cost>)) -> Self {
        change(&mut self.options);
        self.engine.clear(&mut self.run.meter);
        self.run.discard();
        self
    }

    /// Multiplies estimates by `weight`, at least 1. A solution then comes sooner, and costs at
    /// most `weight` times the least.
    ///
    /// With a consistent heuristic it expands no state twice, unless a cut-off or an overflow hides
    /// every solution that it can find that way. To see whether the heuristic is consistent, it
    /// does without [`Problem::successors_after`].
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

    /// Sets how states are remembered. It frees any buffers.
    pub fn storage<T: Storage<P>>(self, _: T) -> AStar<P, H, T, O> {
        let Self { heuristic, options, run, observer, .. } = self;
        AStar { heuristic, options, run: Run::new(run.limits), observer, engine: Engine::default() }
    }

    /// Takes over the [`Buffers`] of an earlier search. Set any [`storage`](Self::storage) first.
    pub fn buffers(mut self, buffers: Buffers<S::Key, P::Action, P::Cost>) -> Self {
        if let Contents::BestFirst(nodes, queue) = buffers.contents {
            self.engine = Engine::default();
            self.run = Run::new(self.run.limits);
            self.engine.tree.store.0 = nodes;
            self.engine.tree.queue = *queue;
            self.run.meter.count(buffers.bytes);
        }
        self.with(|_| {})
    }

    /// Ends the search, and keeps its [`Buffers`] for another.
    pub fn into_buffers(mut self) -> Buffers<S::Key, P::Action, P::Cost> {
        self.engine.clear(&mut self.run.meter);
        let tree = self.engine.tree;
        let contents = Contents::BestFirst(tree.store.0, Box::new(tree.queue));
        Buffers { contents, bytes: self.run.meter.held() }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> AStar<P, H, S, T> {
        let Self { heuristic, options, run, engine, .. } = self;
        AStar { heuristic, options, run, observer, engine }
    }

    /// The heuristic, to change between searches.
    pub fn heuristic_mut(&mut self) -> &mut H {
        &mut self.heuristic
    }

    /// Finds the least cost to every state that can be reached from any of `starts`, ignoring
    /// goals and any weight. Then read [`reached`](Self::reached), [`cost_to`](Self::cost_to) or
    /// [`path_to`](Self::path_to). It leaves out the heuristic's dead ends, so that is usually
    /// [`Zero`].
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
        self.restart(starts, false, Options { order: Order::Cheapest, ..self.options });
        self.resume(problem).map(Exploration::new)
    }

    /// Like [`explore`](Self::explore), for only the states that cost `radius` or less. Its time
    /// grows with those states alone, however large an earlier search was.
    ///
    /// ```
    /// let line = search::from_pairs(|&n: &i32| [(n - 1, 3), (n + 1, 2)], |_| false);
    /// let mut search = search::AStar::new(search::Zero);
    /// search.explore_within(&line, [0], 4)?;
    /// let mut range: Vec<_> = search.reached(&line).collect();
    /// range.sort();
    /// assert_eq!(range, [(-1, 3), (0, 0), (1, 2), (2, 4)]);
    /// assert_eq!((search.cost_to(&line, &2), search.parent_of(&line, &2)), (Some(4), Some(1)));
    /// # Ok::<(), search::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `radius` is negative or NaN, and as for [`solve`](Self::solve).
    pub fn explore_within(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
        radius: P::Cost,
    ) -> Result<Exploration, Error> {
        let options = Options { order: Order::Cheapest, radius: Some(radius), ..self.options };
        self.restart(starts, false, options);
        self.resume(problem).map(Exploration::new)
    }

    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.restart(starts, true, self.options);
    }

    fn restart(
        &mut self,
        starts: impl IntoIterator<Item = P::State>,
        seeks_goal: bool,
        options: Options<P::Cost>,
    ) {
        self.run.restart(&mut self.engine);
        self.engine.seeks_goal = seeks_goal;
        self.engine.tree.start(starts, options);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P> {
        let Self { heuristic, observer, engine, run, .. } = self;
        let mut call = Call { problem, heuristic, observer, direction: Forward };
        let stopped =
            run.drive(pace, || problem.has_failed(), |run| engine.advance(&mut call, run))?;
        run.hold(engine.tree.store.len());
        Ok(run.report(stopped, engine.best.clone(), || engine.lower_bound(run.stats.expanded)))
    }

    /// Every state that has been taken off the open list, with the cost of the best path found to
    /// it. After [`explore`](Self::explore) that is every state, with its least cost.
    pub fn reached<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, P::Cost)> {
        let tree = &self.engine.tree;
        let closed = tree.store.iter().filter(|(_, node)| node.is_closed());
        closed.map(|(id, _)| (tree.store.state(problem, id), tree.cost(id)))
    }

    /// The cost of the best path found so far to `state`, if there is one. After a weighted or
    /// greedy search, or an inconsistent heuristic, [`path_to`](Self::path_to) may give a cheaper.
    pub fn cost_to(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.engine.tree.store.find(problem, state).map(|id| self.engine.tree.cost(id))
    }

    /// The state before `state` on the best path found so far to it. A start has none.
    pub fn parent_of(&self, problem: &P, state: &P::State) -> Option<P::State> {
        let store = &self.engine.tree.store;
        let id = store.find(problem, state)?;
        (store[id].parent != id).then(|| store.state(problem, store[id].parent))
    }

    /// The best path found so far to `state`, if there is one.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn path_to(&self, problem: &P, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        let tree = &self.engine.tree;
        tree.store.find(problem, state).map(|id| tree.path(problem, id)).transpose()
    }

    /// The best solution or, without one, the path to the expanded state with the least estimate: a
    /// way to set off when the search was stopped, or the goal cannot be reached.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn closest(&self, problem: &P) -> Result<Option<SolutionOf<P>>, Error> {
        self.engine.closest.map(|(_, id)| self.engine.tree.path(problem, id)).transpose()
    }
}

impl<P: Problem, H, S: Storage<P>, O> fmt::Debug for AStar<P, H, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("AStar", f).field("options", &self.options).finish_non_exhaustive()
    }
}
