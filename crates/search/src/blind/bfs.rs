//! Breadth-first search from the starts, for a goal or for every state. `layers.rs` has the
//! expansion and its invariant.

use super::layers::Layers;
use crate::buffers::Contents;
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run, builders, controls};
use crate::solution::ReportOf;
use crate::{
    Buffers, Error, Exploration, Hashed, Observer, Problem, SearchResult, SolutionOf, Storage,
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
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

builders!(BreadthFirst, Problem);

controls!(
    [P: Problem, S: Storage<P>, O: Observer<P>]
    BreadthFirst<P, S, O>, P -> ReportOf<P, usize>, Some => Vec<P::State>
);

impl<P: Problem, S: Storage<P>, O: Observer<P>> BreadthFirst<P, S, O> {
    /// Takes over the [`Buffers`] of an earlier search. Set any [`storage`](Self::storage) first.
    pub fn buffers(mut self, buffers: Buffers<S::Key, P::Action, P::Cost>) -> Self {
        self.engine = Engine::default();
        self.run = Run::new(self.run.limits);
        if let Contents::BreadthFirst(nodes) = buffers.contents {
            self.engine.layers.tree.store.0 = nodes;
            self.run.meter.count(buffers.bytes);
        }
        self
    }

    /// Ends the search, and keeps its [`Buffers`] for another.
    pub fn into_buffers(mut self) -> Buffers<S::Key, P::Action, P::Cost> {
        self.engine.clear(&mut self.run.meter);
        let contents = Contents::BreadthFirst(self.engine.layers.tree.store.0);
        Buffers { contents, bytes: self.run.meter.held() }
    }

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
        self.explore_within(problem, starts, usize::MAX)
    }

    /// Like [`explore`](Self::explore), for only the states that are at most `actions` away.
    ///
    /// # Errors
    /// If the problem breaks its contract: see [`Error`].
    pub fn explore_within(
        &mut self,
        problem: &P,
        starts: impl IntoIterator<Item = P::State>,
        actions: usize,
    ) -> Result<Exploration, Error> {
        self.start(starts);
        self.engine.radius = Some(actions);
        self.resume(problem).map(Exploration::new)
    }

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.layers.start(starts);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P, usize> {
        let Self { run, observer, engine } = self;
        let advance = |run: &mut Run| engine.advance(problem, run, observer);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        run.hold(engine.layers.len());
        let found = engine.layers.found.map(|id| engine.layers.tree.path(problem, id));
        Ok(run.report(stopped, found, || engine.lower_bound()))
    }

    /// Every state reached so far with its number of actions from a start, nearest first.
    pub fn reached<'a>(&'a self, problem: &'a P) -> impl Iterator<Item = (P::State, usize)> {
        let layers = &self.engine.layers;
        let store = &layers.tree.store;
        store.iter().map(|(id, _)| (store.state(problem, id), layers.depth_of(id)))
    }

    /// The fewest actions from a start to `state`, if it has been reached.
    pub fn depth_of(&self, problem: &P, state: &P::State) -> Option<usize> {
        let layers = &self.engine.layers;
        layers.tree.store.find(problem, state).map(|id| layers.depth_of(id))
    }

    /// The state before `state` on its [path](Self::path_to). A start has none.
    pub fn parent_of(&self, problem: &P, state: &P::State) -> Option<P::State> {
        let store = &self.engine.layers.tree.store;
        let id = store.find(problem, state)?;
        (store[id].parent != id).then(|| store.state(problem, store[id].parent))
    }

    /// A path with the fewest actions to `state`, if it has been reached.
    ///
    /// # Errors
    /// Never. It returns a `Result` as [`AStar::path_to`](crate::AStar::path_to) does.
    pub fn path_to(&self, problem: &P, state: &P::State) -> Result<Option<SolutionOf<P>>, Error> {
        let tree = &self.engine.layers.tree;
        Ok(tree.store.find(problem, state).map(|id| tree.path(problem, id)))
    }
}

struct Engine<P: Problem, S: Storage<P>> {
    layers: Layers<P, S>,
    /// How deep to explore, or `None` to look for a goal.
    radius: Option<usize>,
}

impl<P: Problem, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        Self { layers: Layers::default(), radius: None }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.layers.clear(meter);
        self.radius = None;
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    fn advance(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let layers = &mut self.layers;
        let seeks_goal = self.radius.is_none();
        let radius = self.radius.unwrap_or(usize::MAX);
        let is_goal = |state: &_| seeks_goal && problem.is_goal(state);
        layers.prepare(problem, run, is_goal)?;
        while layers.found.is_none() && layers.open() > 0 && layers.depth() < radius {
            layers.expand(problem, run, observer, is_goal)?;
        }
        Ok(())
    }

    /// Goals are recognised as they are stored, so the layer being expanded holds none.
    fn lower_bound(&self) -> usize {
        let Self { layers, radius } = self;
        match layers.found {
            _ if radius.is_some() || !layers.roots.is_empty() => 0,
            Some(goal) => layers.depth_of(goal),
            None => layers.depth() + 1,
        }
    }
}
