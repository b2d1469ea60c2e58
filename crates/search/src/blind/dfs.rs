//! Depth-first graph search.
//!
//! It visits states in the order of the textbook's recursion, and expands none twice. The stack is
//! its own, so a deep search can stop and resume, and cannot overflow the thread's.

use super::tree::{Link, Tree};
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run, builders, controls};
use crate::solution::ReportOf;
use crate::store::{Entry, NodeId};
use crate::{Cost, Hashed, Observer, Problem, SearchResult, Storage, Visit, cost, problem};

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
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

builders!(DepthFirst, Problem);

controls!(
    [P: Problem, S: Storage<P>, O: Observer<P>]
    DepthFirst<P, S, O>, P -> ReportOf<P, usize>, Some => Vec<P::State>
);

impl<P: Problem, S: Storage<P>, O: Observer<P>> DepthFirst<P, S, O> {
    /// Sets up a search from each of `starts` in turn, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.starts.extend(starts);
        self.engine.starts.reverse();
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P, usize> {
        let Self { run, observer, engine } = self;
        let advance = |run: &mut Run| engine.advance(problem, run, observer);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        run.hold(engine.visited.store.len());
        Ok(run.report(stopped, engine.goal.map(|id| engine.visited.path(problem, id)), || 0))
    }
}

struct Engine<P: Problem, S: Storage<P>> {
    /// Last first.
    starts: Vec<P::State>,
    visited: Tree<P, S>,
    /// The successors that have yet to be visited, next last.
    stack: Vec<Branch<P>>,
    goal: Option<NodeId>,
}

struct Branch<P: Problem> {
    state: P::State,
    parent: NodeId,
    action: Option<P::Action>,
    step: P::Cost,
    depth: u32,
}

impl<P: Problem> Branch<P> {
    /// Stops counting what its state owns. A start was never counted.
    #[inline]
    fn forget(self, meter: &mut Meter) {
        if self.depth > 0 {
            meter.forget(&self.state);
        }
    }
}

impl<P: Problem, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        Self { starts: Vec::new(), visited: Tree::default(), stack: Vec::new(), goal: None }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.visited.clear(meter);
        self.starts.clear();
        self.stack.drain(..).for_each(|branch| branch.forget(meter));
        self.goal = None;
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    fn advance(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        self.visited.store.prepare(problem, run)?;
        run.meter.reserve(&mut self.stack, 1)?;
        while self.goal.is_none() {
            self.visited.store.make_room(run)?;
            let Some(branch) = self.stack.pop().or_else(|| self.next_start()) else { break };
            let height = self.stack.len();
            if let Err(halt) = self.visit(problem, &branch, run, observer) {
                self.stack.drain(height..).for_each(|branch| branch.forget(&mut run.meter));
                self.stack.push(branch);
                return Err(halt);
            }
            branch.forget(&mut run.meter);
        }
        Ok(())
    }

    fn next_start(&mut self) -> Option<Branch<P>> {
        let state = self.starts.pop()?;
        let parent = self.visited.store.next_id();
        Some(Branch { state, parent, action: None, step: P::Cost::ZERO, depth: 0 })
    }

    /// If it stops, it has only added to the stack.
    #[inline]
    fn visit(
        &mut self,
        problem: &P,
        branch: &Branch<P>,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let Branch { state, parent, action, step, .. } = branch;
        let Entry::Vacant(slot) = self.visited.store.entry(problem, state)? else {
            return Ok(run.idle()?);
        };
        let key = self.visited.admit(problem, state.clone(), slot, *step, &mut run.meter)?;
        if problem.is_goal(state) {
            self.goal = Some(self.visited.store.next_id());
        } else {
            self.expand(problem, branch, run, observer)?;
        }
        let link = Link { parent: *parent, action: action.clone() };
        self.visited.store.push(key, link, Some(slot));
        Ok(())
    }

    #[inline]
    fn expand(
        &mut self,
        problem: &P,
        Branch { state, action: last, depth, .. }: &Branch<P>,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let Self { visited: Tree { store, .. }, stack, .. } = self;
        run.check(problem.has_failed())?;
        let visit = Visit::new(state, &run.stats);
        observer.expanding(&Visit { depth: Some(*depth as usize), ..visit });
        run.stats.expanded += 1;
        let parent = store.next_id();
        let first = stack.len();
        let mut result = Ok(());
        problem::expand(problem, state, last.as_ref(), |action, next, step| {
            observer.generated(&action, &next);
            run.stats.generated += 1;
            if let Err(error) = cost::check_step(step) {
                result = Err(error.into());
            } else if result.is_ok() && store.find(problem, &next).is_none() {
                let action = Some(action);
                let depth = depth + 1;
                let kept = run.meter.reserve(stack, 1).and_then(|()| run.meter.keep(next));
                let push = |state| stack.push(Branch { state, parent, action, step, depth });
                result = kept.map(push).map_err(Halt::Stop);
            }
        });
        stack[first..].reverse();
        result
    }
}
