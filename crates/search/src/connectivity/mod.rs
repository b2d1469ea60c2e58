//! The graph of every state that can be reached, recorded by breadth-first search.
//!
//! States are numbered in the order found and expanded in that order, so each one's edges lie
//! together. `graph.rs` then answers questions about components and order.

mod graph;

pub use self::graph::{Cycle, StateGraph};
use crate::digraph::Digraph;
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run, builders, controls};
use crate::store::{Entry, NodeId, Store};
use crate::{Error, Hashed, Observer, Problem, Report, Storage, Visit};

/// The graph of every state that can be reached from any of `starts`, for its components or a
/// topological order.
///
/// ```
/// let needs = |&task: &&str| match task {
///     "mix" => vec!["bake"],
///     "heat" => vec!["bake"],
///     "bake" => vec!["eat"],
///     _ => vec![],
/// };
/// let graph = search::state_graph(["eat", "mix", "heat"], needs)?;
/// assert_eq!(graph.topological_order().unwrap(), ["mix", "heat", "bake", "eat"]);
/// assert_eq!(graph.components().len(), 1);
/// # Ok::<(), search::Error>(())
/// ```
///
/// For a [`Problem`], or for limits, use [`Connectivity`].
///
/// # Errors
/// If the system runs out of memory.
pub fn state_graph<S: Clone + Eq + std::hash::Hash, I: IntoIterator<Item = S>>(
    starts: impl IntoIterator<Item = S>,
    successors: impl FnMut(&S) -> I,
) -> Result<StateGraph<S>, Error> {
    let mut search = Connectivity::new();
    search.start(starts);
    let report = search.resume(&crate::from_states(successors, |_| false))?;
    report.solution().ok_or(Error::OutOfMemory)
}

/// The search for a problem's [`StateGraph`], with its buffers, limits and observer.
///
/// It ignores goals and costs. It is solved when every state has been expanded, and offers nothing
/// before that. Its lower bound is the number of states found. The limits hold for the search, and
/// not for the graph that it gives.
#[must_use]
pub struct Connectivity<P: Problem, S: Storage<P> = Hashed, O = ()> {
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

builders!(Connectivity, Problem);

controls!(
    [P: Problem, S: Storage<P>, O: Observer<P>]
    Connectivity<P, S, O>, P -> Report<StateGraph<P::State>, usize>, Some => Vec<P::State>
);

impl<P: Problem, S: Storage<P>, O: Observer<P>> Connectivity<P, S, O> {
    /// Sets up a search from all of `starts`, for [`resume`](Self::resume) or [`step`](Self::step)
    /// to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.starts.extend(starts);
        self.engine.starts.reverse();
    }

    fn advance(
        &mut self,
        problem: &P,
        pace: Pace,
    ) -> Result<Report<StateGraph<P::State>, usize>, Error> {
        let Self { run, observer, engine } = self;
        let advance = |run: &mut Run| engine.advance(problem, run, observer);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        let Engine { store, edges, .. } = engine;
        run.hold(store.len());
        let states = || store.iter().map(|(id, ())| store.state(problem, id)).collect();
        let graph =
            stopped.is_none().then(|| StateGraph { states: states(), edges: edges.clone() });
        Ok(run.report(stopped, graph, || store.len()))
    }
}

struct Engine<P: Problem, S: Storage<P>> {
    /// Last first.
    starts: Vec<P::State>,
    store: Store<P, S, ()>,
    /// Of the states that have been expanded.
    edges: Digraph,
}

impl<P: Problem, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        Self { starts: Vec::new(), store: Store::default(), edges: Digraph::default() }
    }
}

impl<P: Problem, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.starts.clear();
        self.store.clear(meter);
        self.edges.ends.clear();
        self.edges.targets.clear();
    }
}

impl<P: Problem, S: Storage<P>> Engine<P, S> {
    fn advance(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        self.store.prepare(problem, run)?;
        while let Some(start) = self.starts.last() {
            self.number(problem, start.clone(), &mut run.meter)?;
            self.starts.pop();
            self.store.make_room(run)?;
            run.idle()?;
        }
        while self.edges.len() < self.store.len() {
            run.check(problem.has_failed())?;
            self.store.make_room(run)?;
            run.meter.reserve(&mut self.edges.ends, 1)?;
            let state = self.store.state(problem, NodeId(self.edges.len() as u32));
            observer.expanding(&Visit::new(&state, &run.stats));
            run.stats.expanded += 1;
            let first = self.edges.targets.len();
            let mut result = Ok(());
            problem.successors(&state, |action, next, _| {
                observer.generated(&action, &next);
                run.stats.generated += 1;
                result = result.and_then(|()| {
                    let NodeId(to) = self.number(problem, next, &mut run.meter)?;
                    Ok(run.meter.push(&mut self.edges.targets, to)?)
                });
            });
            result.inspect_err(|_: &Halt| self.edges.targets.truncate(first))?;
            self.edges.ends.push(self.edges.targets.len());
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, problem: &P, state: P::State, meter: &mut Meter) -> Result<NodeId, Halt> {
        match self.store.entry(problem, &state)? {
            Entry::Occupied(id) => Ok(id),
            Entry::Vacant(slot) => {
                let id = self.store.next_id();
                let key = self.store.admit(problem, state, Some(slot), meter)?;
                self.store.push(key, (), Some(slot));
                Ok(id)
            }
        }
    }
}
