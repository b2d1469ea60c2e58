//! Breadth-first search.

use std::fmt;

use crate::budget::{Budget, Meter};
use crate::cost::sealed::Arithmetic;
use crate::error::Halt;
use crate::solution::{Prefer, retrace};
use crate::store::{Entry, NodeId, Record, Store};
use crate::{
    Error, Hashed, Limits, Observer, Outcome, Problem, Report, SearchResult, SolutionOf, Stats,
    StopReason, Stopped, Storage, Visit, problem,
};

/// Finds a solution with the fewest actions, whatever they cost.
///
/// Of those, it gives the first in the order in which the problem emits successors.
/// [`BreadthFirst`] adds limits, reuse and stepping.
///
/// ```
/// let knight = |&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
///         .map(|(dx, dy)| ((), (x + dx, y + dy), 1))
/// };
/// let problem = search::from_fn(knight, |&square| square == (7, 7));
/// assert_eq!(search::bfs(&problem, (0, 0))?.solution().unwrap().actions.len(), 6);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`].
pub fn bfs<P: Problem>(problem: &P, start: P::State) -> SearchResult<P, usize> {
    BreadthFirst::new().solve(problem, start)
}

/// Breadth-first search that owns its buffers, limits and observer. Its lower bound counts actions.
///
/// Each state keeps the first parent that reaches it, so the path to it is the first of the
/// shortest in the order of `emit`. A problem that is only ever searched this way may therefore
/// leave out of [`Problem::successors_after`] whatever cannot lie on such a path.
///
/// ```
/// use search::{BreadthFirst, Limits, Outcome};
///
/// let problem = search::from_fn(|&n: &u32| [((), n + 1, 1)], |&n| n == 25);
/// let mut search = BreadthFirst::new().limits(Limits::none().nodes(20));
/// let Outcome::Stopped(stopped) = search.solve(&problem, 0)?.outcome else { panic!() };
/// assert_eq!(stopped.lower_bound, 21);
/// assert_eq!(search.resume(&problem)?.solution().unwrap().actions.len(), 25);
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct BreadthFirst<P: Problem, S: Storage<P> = Hashed, O = ()> {
    limits: Limits,
    observer: O,
    layers: Layers<P, S>,
}

/// The nodes are their own queue: they are expanded in the order in which they were stored.
struct Layers<P: Problem, S: Storage<P>> {
    store: Store<P, S, Link<P::Action>>,
    meter: Meter,
    /// Starts not yet stored, last first. `None` until the search is started.
    starts: Option<Vec<P::State>>,
    /// The position of the next node to expand, its depth, and where that depth ends.
    next: usize,
    depth: usize,
    depth_end: usize,
    seeks_goal: bool,
    /// A goal or an error, either of which is final.
    end: Option<Result<NodeId, Error>>,
    stats: Stats,
}

struct Link<A> {
    parent: NodeId,
    action: Option<A>,
}

impl<A> Record for Link<A> {
    fn parent(&self) -> NodeId {
        self.parent
    }
}

impl<P: Problem> BreadthFirst<P> {
    /// A search with no limits.
    pub fn new() -> Self {
        Self { limits: Limits::none(), observer: (), layers: Layers::new() }
    }
}

impl<P: Problem> Default for BreadthFirst<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem, S: Storage<P>, O: Observer<P>> BreadthFirst<P, S, O> {
    /// Sets the limits of each call.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The limits, to change between calls.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// Sets how states are remembered. It discards any search under way.
    pub fn storage<T: Storage<P>>(self, _: T) -> BreadthFirst<P, T, O> {
        BreadthFirst { limits: self.limits, observer: self.observer, layers: Layers::new() }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> BreadthFirst<P, S, T> {
        BreadthFirst { limits: self.limits, observer, layers: self.layers }
    }

    /// The observer, to read or change between calls.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// Searches from `start`, reusing the buffers of any earlier search.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn solve(&mut self, problem: &P, start: P::State) -> SearchResult<P, usize> {
        self.start([start]);
        self.resume(problem)
    }

    /// Reaches every state that can be reached from any of `starts`, ignoring goals. The outcome
    /// is [`Outcome::Unsolvable`] once it has; then read [`reached`](Self::reached).
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn explore(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> SearchResult<P, usize> {
        self.layers.restart(starts, false);
        self.resume(problem)
    }

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.layers.restart(starts, true);
    }

    /// Carries on, with the same problem, until there is an answer or a limit is reached.
    ///
    /// # Errors
    /// If the search was never started, or the problem breaks its contract: see [`Error`].
    pub fn resume(&mut self, problem: &P) -> SearchResult<P, usize> {
        self.layers.run(problem, &self.limits, &mut self.observer)
    }

    /// Like [`resume`](Self::resume), but stops after one node, with [`StopReason::Nodes`].
    ///
    /// # Errors
    /// As for `resume`.
    pub fn step(&mut self, problem: &P) -> SearchResult<P, usize> {
        self.layers.run(problem, &self.limits.clone().nodes(1), &mut self.observer)
    }

    /// Every state reached so far with its number of actions from a start, nearest first.
    pub fn reached<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, usize)> {
        let store = &self.layers.store;
        let (mut depth, mut layer_start) = (0, None);
        store.iter().map(move |(id, link)| {
            if link.action.is_some() && layer_start.is_none_or(|start| link.parent >= start) {
                (depth, layer_start) = (depth + 1, Some(id));
            }
            (store.state(problem, id), depth)
        })
    }

    /// A path with the fewest actions to `state`, if it has been reached.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn path_to(&self, problem: &P, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        self.layers.store.find(problem, state).map(|id| self.layers.path(problem, id)).transpose()
    }
}

impl<P: Problem, S: Storage<P>, O> fmt::Debug for BreadthFirst<P, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BreadthFirst").field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl<P: Problem, S: Storage<P>> Layers<P, S> {
    fn new() -> Self {
        Self {
            store: Store::new(),
            meter: Meter::new(&Limits::none()),
            starts: None,
            next: 0,
            depth: 0,
            depth_end: 0,
            seeks_goal: true,
            end: None,
            stats: Stats::default(),
        }
    }

    fn restart(&mut self, starts: impl IntoIterator<Item = P::State>, seeks_goal: bool) {
        self.store.clear(&mut self.meter);
        self.meter.reset_peak();
        self.starts.insert(starts.into_iter().collect()).reverse();
        (self.next, self.depth, self.depth_end) = (0, 0, 0);
        (self.seeks_goal, self.end, self.stats) = (seeks_goal, None, Stats::default());
    }

    fn run(
        &mut self,
        problem: &P,
        limits: &Limits,
        observer: &mut impl Observer<P>,
    ) -> SearchResult<P, usize> {
        self.meter.set_limit(limits);
        let mut budget = Budget::start(limits, self.stats.expanded);
        let searched = self.search(problem, &mut budget, observer);
        if let Err(Halt::Fail(error)) = searched {
            self.end = Some(Err(error));
        }
        let outcome = match (self.end.transpose()?, searched) {
            (Some(goal), _) => Outcome::Solved(self.path(problem, goal)?),
            (None, Err(Halt::Stop(reason))) => Outcome::Stopped(self.stopped(reason)),
            (None, _) => Outcome::Unsolvable,
        };
        let (stored, memory) = (self.store.len() as u64, self.meter.peak());
        Ok(Report { outcome, stats: Stats { stored, memory, ..self.stats } })
    }

    fn stopped(&self, reason: StopReason) -> Stopped<SolutionOf<P>, usize> {
        // Goals are recognised as they are stored, so the layer being expanded holds none.
        let starts_tested = self.starts.as_ref().is_some_and(Vec::is_empty);
        let proven = if starts_tested && self.seeks_goal { self.depth + 1 } else { 0 };
        Stopped::new(reason, proven, None)
    }

    fn path(&self, problem: &P, id: NodeId) -> Result<SolutionOf<P>, Error> {
        retrace(problem, self.store.path_to(problem, id), Prefer::First)
    }

    fn search(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        while let Some(start) = self.starts.as_ref().ok_or(Error::NotStarted)?.last() {
            self.reach(problem, start.clone(), self.store.next_id(), None)?;
            self.starts.as_mut().map(Vec::pop);
            self.depth_end = self.store.len();
        }
        while let (None, Some(id)) = (self.end, self.store.id_at(self.next)) {
            if self.next == self.depth_end {
                (self.depth, self.depth_end) = (self.depth + 1, self.store.len());
            }
            budget.check(self.stats.expanded)?;
            self.expand(problem, id, observer)?;
            self.next += 1;
        }
        Ok(())
    }

    #[inline]
    fn expand(
        &mut self,
        problem: &P,
        id: NodeId,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let (state, last) = (self.store.state(problem, id), self.store[id].action.clone());
        observer.expanding(&Visit { depth: Some(self.depth), ..Visit::new(&state, &self.stats) });
        self.stats.expanded += 1;
        let mut result = Ok(());
        problem::expand(problem, &state, last.as_ref(), |action, next, step| {
            observer.generated(&action, &next);
            self.stats.generated += 1;
            if !step.is_valid() {
                result = Err(Error::InvalidStep.into());
            } else if result.is_ok() {
                result = self.reach(problem, next, id, Some(action));
            }
        });
        result
    }

    #[inline(always)]
    fn reach(
        &mut self,
        problem: &P,
        state: P::State,
        parent: NodeId,
        action: Option<P::Action>,
    ) -> Result<(), Halt> {
        self.store.reserve(problem, 1, &mut self.meter)?;
        if let Entry::Vacant(slot) = self.store.entry(problem, &state)? {
            if self.seeks_goal && problem.is_goal(&state) {
                self.end.get_or_insert(Ok(self.store.next_id()));
            }
            let id = self.store.push(problem, state, Link { parent, action });
            self.store.insert(slot, id);
        }
        Ok(())
    }
}
