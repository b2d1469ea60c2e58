//! All shortest paths, as the subgraph of A*'s tight edges.
//!
//! A* goes on until every open node is dearer than the first goal. An edge is tight if the least
//! cost of its tail plus its own is the least cost of its head. The cheapest paths are exactly those
//! that reach a cheapest goal by tight edges.

use super::explorer::{Edges, Explorer, SINK, SOURCE, Vertex, node};
use super::shortest_paths::ShortestPaths;
use crate::best_first::{Call, Options, Unpruned};
use crate::cost::Arithmetic;
use crate::digraph::Digraph;
use crate::error::Halt;
use crate::run::{Pace, Run, builders, controls};
use crate::{Cost, Error, Hashed, Heuristic, Observer, Problem, Report, Storage, cost};

type Paths<P> = ShortestPaths<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// Finds every cheapest solution, as a graph that can be counted, listed and asked for its states.
///
/// The heuristic must never estimate too much; `|_| 0` will do. [`AllShortest`] adds limits, reuse
/// and stepping.
///
/// ```
/// let streets = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)];
/// let problem = search::from_states(streets, |&corner| corner == (20, 20));
/// let paths = search::all_shortest(&problem, (0, 0), |_| 0)?.into_solution()?;
/// assert_eq!((paths.cost(), paths.count()), (40, Ok(137_846_528_820)));
/// assert_eq!(paths.states().len(), 21 * 21);
/// assert_eq!(paths.iter().next().unwrap().states[..3], [(0, 0), (1, 0), (2, 0)]);
/// # Ok::<(), search::NoPath>(())
/// ```
///
/// # Errors
/// If the problem or the heuristic breaks its contract: see [`Error`].
pub fn all_shortest<P: Problem>(
    problem: &P,
    start: P::State,
    heuristic: impl FnMut(&P::State) -> P::Cost,
) -> Result<Report<Paths<P>, P::Cost>, Error> {
    AllShortest::new(heuristic).solve(problem, start)
}

/// [`all_shortest`] that owns its buffers, heuristic, limits and observer.
///
/// It lists every successor, since [`Problem::successors_after`] and [`Heuristic::successors`] may
/// leave out paths that are just as cheap. A search that is stopped offers no paths.
#[must_use]
pub struct AllShortest<P: Problem, H, S: Storage<P> = Hashed, O = ()> {
    heuristic: H,
    run: Run,
    observer: O,
    engine: (Explorer<P, S>, Edges<P>),
}

builders!(AllShortest, Problem, heuristic: H);

controls!(
    [P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>]
    AllShortest<P, H, S, O>, P -> Report<Paths<P>, P::Cost>, Some => Vec<P::State>
);

impl<P: Problem, H: Heuristic<P>, S: Storage<P>, O: Observer<P>> AllShortest<P, H, S, O> {
    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.0.tree.start(starts, Options::default());
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> Result<Report<Paths<P>, P::Cost>, Error> {
        let Self { heuristic, run, observer, engine: (explorer, edges) } = self;
        let mut call = Call { problem, heuristic, observer, direction: Unpruned };
        let advance = |run: &mut Run| -> Result<(), Halt> {
            explorer.advance(edges, &mut call, run, |explorer, _| {
                let costs = explorer.least_cost.zip(explorer.bound);
                costs.is_some_and(|(least, bound)| least.beats(bound))
            })?;
            let has_overflowed =
                explorer.least_cost.is_none() && explorer.tree.has_overflowed(problem);
            if has_overflowed { Err(Error::Overflow.into()) } else { Ok(()) }
        };
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        run.hold(explorer.tree.store.len());
        let least = explorer.least_cost.filter(|_| stopped.is_none());
        let paths = least.map(|least| tight_subgraph(problem, explorer, edges, least));
        Ok(run.report(stopped, paths, || {
            explorer.least_cost.or(explorer.bound).unwrap_or(P::Cost::ZERO)
        }))
    }
}

/// Walks back from the sink along tight edges.
fn tight_subgraph<P: Problem, S: Storage<P>>(
    problem: &P,
    explorer: &Explorer<P, S>,
    edges: &Edges<P>,
    least: P::Cost,
) -> Paths<P> {
    let store = &explorer.tree.store;
    let mut is_on_a_path = vec![false; store.len() + 2];
    let mut unvisited = vec![SINK];
    let mut tight = Vec::new();
    while let Some(to) = unvisited.pop() {
        let most = if to == SINK { least } else { explorer.cost(to) };
        for (position, edge) in edges.to(to as usize).filter(|(_, edge)| edge.from != to) {
            let before = node(edge.from).map_or(P::Cost::ZERO.widen(), |id| store[id].cost);
            if cost::total(before, edge.step).is_some_and(|cost| !most.beats(cost)) {
                tight.push((edge.from, to, position));
                if !std::mem::replace(&mut is_on_a_path[edge.from as usize], true) {
                    unvisited.push(edge.from);
                }
            }
        }
    }
    // Of parallel edges the first is kept, and then each vertex's edges go in the order emitted.
    tight.sort_unstable();
    tight.dedup_by_key(|&mut (from, to, _)| (from, to));
    tight.sort_unstable_by_key(|&(from, _, position)| (from, position));

    let mut vertices =
        Vec::from_iter(tight.iter().map(|&(from, ..)| from).filter(|&it| it != SOURCE));
    vertices.dedup();
    let number = |vertex: Vertex| vertices.partition_point(|&other| other < vertex) as u32;
    let mut starts = Vec::new();
    let mut steps = Digraph::default();
    let mut actions = Vec::new();
    for from_one in tight.chunk_by(|a, b| a.0 == b.0) {
        if from_one[0].0 == SOURCE {
            starts.extend(from_one.iter().map(|&(_, to, _)| number(to)));
            continue;
        }
        for &(_, to, position) in from_one {
            if let Some(action) = &edges.get(position).action {
                steps.targets.push(number(to));
                actions.push(action.clone());
            }
        }
        steps.ends.push(steps.targets.len());
    }
    let states = vertices.iter().filter_map(|&it| node(it)).map(|id| store.state(problem, id));
    ShortestPaths::new(states.collect(), starts, (steps, actions), least)
}
