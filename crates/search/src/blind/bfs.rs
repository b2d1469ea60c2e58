//! Breadth-first search.

use super::builders;
use super::layers::Layers;
use crate::budget::Budget;
use crate::controls::controls;
use crate::error::Halt;
use crate::progress::{Progress, Resumable};
use crate::solution::{Prefer, retrace};
use crate::{
    Error, Exploration, Hashed, Limits, Observer, Problem, SearchResult, SolutionOf, Storage,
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
    engine: Engine<P, S>,
}

builders!(BreadthFirst, Problem);

impl<P: Problem, S: Storage<P>, O: Observer<P>> BreadthFirst<P, S, O> {
    controls!(usize);

    /// Reaches every state that can be reached from any of `starts`, ignoring goals. Then read
    /// [`reached`](Self::reached).
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn explore(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Exploration, Error> {
        self.engine.restart(starts, false, &self.limits);
        self.resume(problem).map(Exploration::new)
    }

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.engine.restart(starts, true, &self.limits);
    }

    fn run(&mut self, problem: &P, limits: &Limits) -> SearchResult<P, usize> {
        let observer = &mut self.observer;
        self.engine.drive(limits, |engine, budget| engine.search(problem, budget, observer))
    }

    /// Every state reached so far with its number of actions from a start, nearest first.
    pub fn reached<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, usize)> {
        self.engine.layers.iter(problem)
    }

    /// A path with the fewest actions to `state`, if it has been reached.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn path_to(&self, problem: &P, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        let states = self.engine.layers.path_to(problem, state);
        states.map(|states| retrace(problem, states, Prefer::First)).transpose()
    }
}

struct Engine<P: Problem, S: Storage<P>> {
    progress: Progress<P>,
    layers: Layers<P, S>,
    seeks_goal: bool,
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    fn new() -> Self {
        Self { progress: Progress::new(), layers: Layers::new(), seeks_goal: true }
    }

    fn restart(
        &mut self,
        starts: impl IntoIterator<Item = P::State>,
        seeks_goal: bool,
        limits: &Limits,
    ) {
        if self.progress.meter.is_cramped(limits) {
            *self = Self::new();
        }
        self.layers.clear(&mut self.progress.meter);
        self.progress.restart(starts);
        self.seeks_goal = seeks_goal;
    }

    fn search(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let Self { progress, layers, seeks_goal } = self;
        let is_goal = |state: &_| *seeks_goal && problem.is_goal(state);
        layers.plant(problem, &mut progress.starts, &mut progress.meter, is_goal)?;
        loop {
            if let Some(states) = layers.found(problem) {
                progress.best = Some(retrace(problem, states, Prefer::First)?);
                return Ok(());
            }
            if layers.open() == 0 {
                return Ok(());
            }
            budget.check(progress.stats.expanded)?;
            layers.expand(problem, progress, observer, is_goal)?;
        }
    }
}

impl<P: Problem, S: Storage<P>> Resumable<P> for Engine<P, S> {
    type Bound = usize;

    fn progress(&mut self) -> &mut Progress<P> {
        &mut self.progress
    }

    /// Goals are recognised as they are stored, so the layer being expanded holds none.
    fn lower_bound(&mut self) -> usize {
        if self.seeks_goal && self.progress.starts.is_empty() { self.layers.depth() + 1 } else { 0 }
    }

    fn stored(&self) -> usize {
        self.layers.len()
    }
}
