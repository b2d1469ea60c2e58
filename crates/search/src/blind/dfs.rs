//! Depth-first search.

use super::builders;
use crate::budget::Budget;
use crate::controls::controls;
use crate::error::Halt;
use crate::progress::{Progress, Resumable};
use crate::solution::{Prefer, retrace};
use crate::store::{Entry, NodeId, Store};
use crate::{Hashed, Limits, Observer, Problem, SearchResult, Storage, Visit, cost, problem};

/// Finds some solution, by following the first successor as far as it leads before the second.
///
/// It expands each state once, so it ends on any finite problem. On an infinite one it may walk
/// past every goal. [`DepthFirst`] adds limits, reuse and stepping.
///
/// ```
/// let clock = |&n: &u32| [('a', (n + 1) % 6, 1), ('b', (n + 4) % 6, 1)];
/// let problem = search::from_fn(clock, |&n| n == 4);
/// assert_eq!(search::dfs(&problem, 0)?.solution().unwrap().states, [0, 1, 2, 3, 4]);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`](crate::Error).
pub fn dfs<P: Problem>(problem: &P, start: P::State) -> SearchResult<P, usize> {
    DepthFirst::new().solve(problem, start)
}

/// [`dfs`] that owns its buffers, limits and observer. It proves no lower bound, and reports 0.
///
/// To limit the depth, or to remember only the current path, use
/// [`IterativeDeepening`](crate::IterativeDeepening).
#[must_use]
pub struct DepthFirst<P: Problem, S: Storage<P> = Hashed, O = ()> {
    limits: Limits,
    observer: O,
    engine: Engine<P, S>,
}

builders!(DepthFirst, Problem);

impl<P: Problem, S: Storage<P>, O: Observer<P>> DepthFirst<P, S, O> {
    controls!(usize);

    /// Sets up a search from each of `starts` in turn, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        let engine = &mut self.engine;
        if engine.progress.meter.is_cramped(&self.limits) {
            *engine = Engine::new();
        }
        engine.visited.clear(&mut engine.progress.meter);
        engine.progress.restart(starts);
        engine.waiting.clear();
    }

    fn run(&mut self, problem: &P, limits: &Limits) -> SearchResult<P, usize> {
        let observer = &mut self.observer;
        self.engine.drive(limits, |engine, budget| engine.search(problem, budget, observer))
    }
}

struct Engine<P: Problem, S: Storage<P>> {
    progress: Progress<P>,
    /// The expanded states, each with its parent.
    visited: Store<P, S, NodeId>,
    /// The successors that have yet to have their turn, next last.
    waiting: Vec<Branch<P>>,
}

struct Branch<P: Problem> {
    state: P::State,
    parent: NodeId,
    action: Option<P::Action>,
    depth: u32,
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    fn new() -> Self {
        Self { progress: Progress::new(), visited: Store::new(), waiting: Vec::new() }
    }

    fn search(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        self.visited.prepare(problem, &mut self.progress.meter)?;
        self.progress.meter.reserve(&mut self.waiting, 1)?;
        while self.progress.best.is_none() {
            let Some(branch) = self.waiting.pop().or_else(|| self.next_start()) else { break };
            let waiting = self.waiting.len();
            if let Err(halt) = self.visit(problem, &branch, budget, observer) {
                self.waiting.truncate(waiting);
                self.waiting.push(branch);
                return Err(halt);
            }
        }
        Ok(())
    }

    fn next_start(&mut self) -> Option<Branch<P>> {
        let state = self.progress.starts.pop()?;
        Some(Branch { state, parent: self.visited.next_id(), action: None, depth: 0 })
    }

    /// If it stops, it has only added to `waiting`.
    #[inline]
    fn visit(
        &mut self,
        problem: &P,
        branch: &Branch<P>,
        budget: &mut Budget,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let Self { progress: Progress { stats, meter, best, .. }, visited, waiting } = self;
        let Branch { state, parent, action: last, depth } = branch;
        let Entry::Vacant(slot) = visited.entry(problem, state)? else { return Ok(budget.idle()?) };
        visited.reserve(Some(slot), meter)?;
        let id = visited.next_id();
        if problem.is_goal(state) {
            visited.push(problem, state.clone(), *parent, Some(slot));
            *best = Some(retrace(problem, visited.path_to(problem, id), Prefer::First)?);
            return Ok(());
        }
        budget.check(stats.expanded)?;
        observer.expanding(&Visit { depth: Some(*depth as usize), ..Visit::new(state, stats) });
        stats.expanded += 1;
        let (first, mut result) = (waiting.len(), Ok(()));
        problem::expand(problem, state, last.as_ref(), |action, next, step| {
            observer.generated(&action, &next);
            stats.generated += 1;
            if let Err(error) = cost::check_step(step) {
                result = Err(error.into());
            } else if result.is_ok() && visited.find(problem, &next).is_none() {
                let (action, depth) = (Some(action), depth + 1);
                let branch = Branch { state: next, parent: id, action, depth };
                result = meter.push(waiting, branch).map_err(Halt::Stop);
            }
        });
        result?;
        waiting[first..].reverse();
        visited.push(problem, state.clone(), *parent, Some(slot));
        Ok(())
    }
}

impl<P: Problem, S: Storage<P>> Resumable<P> for Engine<P, S> {
    type Bound = usize;

    fn progress(&mut self) -> &mut Progress<P> {
        &mut self.progress
    }

    fn lower_bound(&mut self) -> usize {
        0
    }

    fn stored(&self) -> usize {
        self.visited.len()
    }
}
