//! Bidirectional heuristic search by MM (Holte, Felner, Sharon and Sturtevant, 2016). With no
//! heuristics it is bidirectional Dijkstra.
//!
//! Each side orders its open list by the larger of g + h and 2 g, and the side with the lesser goes
//! next. Until a cheapest path is found, some open node has a priority of no more than its cost, so
//! the search ends when the best meeting costs no more than both sides' least. Heuristics need only
//! be admissible. Of the paper's rules for stopping it uses just that one, which needs no more queues.

use std::fmt;

use crate::best_first::{Backward, BestFirst, Call, Direction, Options, Order, Unpruned};
use crate::cost::Arithmetic;
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run, controls};
use crate::solution::ReportOf;
use crate::solution::{Prefer, retrace};
use crate::store::NodeId;
use crate::{
    Cost, Error, Hashed, Heuristic, Limits, Observer, Reversible, SearchResult, SolutionOf,
    Storage, cost,
};

/// Finds a cheapest solution by searching from the start and back from the goals. Neither side goes
/// more than half of the way.
///
/// `to_goal` estimates the cost from a state to a goal, and `from_start` the cost from the start to a
/// state. Neither may estimate too much; `|_| 0` will do. It gains most where the heuristics are
/// weak, and [`astar`](crate::astar) is usually faster where they are strong.
///
/// ```
/// let problem = search::from_pairs(|&n: &i32| [(n + 1, 2), (n + 10, 15)], |&n| n == 42);
/// let problem = search::with_predecessors(problem, [42], |&n| [n - 1, n - 10]);
/// let report = search::bidirectional_astar(&problem, 0, |&n| (42 - n).max(0), |&n| n.max(0))?;
/// assert_eq!(report.into_solution()?.cost, 64);
/// # Ok::<(), search::NoPath>(())
/// ```
///
/// # Errors
/// If the problem or a heuristic breaks its contract: see [`Error`].
pub fn bidirectional_astar<P: Reversible>(
    problem: &P,
    start: P::State,
    to_goal: impl FnMut(&P::State) -> P::Cost,
    from_start: impl FnMut(&P::State) -> P::Cost,
) -> SearchResult<P> {
    BidirectionalAStar::new(to_goal, from_start).solve(problem, start)
}

/// [`bidirectional_astar`] that owns its buffers, heuristics, limits and observer.
///
/// When it is stopped, `best` is the cheapest meeting so far. The observer sees both sides'
/// expansions, each with the cost from its own end, and only the forward side's successors. The
/// backward heuristic is given no [parent](crate::Context::parent).
#[must_use]
pub struct BidirectionalAStar<P: Reversible, H, B, S: Storage<P> = Hashed, O = ()> {
    heuristics: (H, B),
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

impl<P: Reversible, H: Heuristic<P>, B: Heuristic<P>> BidirectionalAStar<P, H, B> {
    /// A search with no limits.
    pub fn new(to_goal: H, from_start: B) -> Self {
        let heuristics = (to_goal, from_start);
        let run = Run::new(Limits::none());
        Self { heuristics, run, observer: (), engine: Engine::default() }
    }
}

controls!(
    [P: Reversible, H: Heuristic<P>, B: Heuristic<P>, S: Storage<P>, O: Observer<P>]
    BidirectionalAStar<P, H, B, S, O>, P -> ReportOf<P>, Some => Vec<P::State>
);

impl<P, H, B, S, O> BidirectionalAStar<P, H, B, S, O>
where
    P: Reversible,
    H: Heuristic<P>,
    B: Heuristic<P>,
    S: Storage<P>,
    O: Observer<P>,
{
    /// Sets how states are remembered. It discards any search under way.
    pub fn storage<T: Storage<P>>(self, _: T) -> BidirectionalAStar<P, H, B, T, O> {
        let Self { heuristics, run, observer, .. } = self;
        let engine = Engine::default();
        BidirectionalAStar { heuristics, run: Run::new(run.limits), observer, engine }
    }

    /// Sets the observer.
    pub fn observer<T: Observer<P>>(self, observer: T) -> BidirectionalAStar<P, H, B, S, T> {
        let Self { heuristics, run, engine, .. } = self;
        BidirectionalAStar { heuristics, run, observer, engine }
    }

    /// Sets up a search from the best of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        let options = Options { order: Order::MeetInTheMiddle, ..Options::default() };
        self.run.restart(&mut self.engine);
        self.engine.forward.start(starts, options);
        self.engine.backward.start(None, options);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P> {
        let Self { heuristics, run, observer, engine } = self;
        let advance = |run: &mut Run| engine.advance(problem, heuristics, observer, run);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        run.hold(engine.forward.store.len() + engine.backward.store.len());
        Ok(run.report(stopped, engine.solution(problem)?, || engine.lower_bound))
    }
}

impl<P: Reversible, H, B, S: Storage<P>, O> fmt::Debug for BidirectionalAStar<P, H, B, S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("BidirectionalAStar", f).finish_non_exhaustive()
    }
}

struct Engine<P: Reversible, S: Storage<P>> {
    forward: BestFirst<P, S>,
    backward: BestFirst<P, S>,
    meetings: Meetings<P::Cost>,
    lower_bound: P::Cost,
}

struct Meetings<C> {
    /// The cost of the cheapest, and its node on the forward and on the backward side.
    best: Option<(C, [NodeId; 2])>,
    /// Whether one cost too much for the type.
    has_overflowed: bool,
}

impl<C: Cost> Meetings<C> {
    /// Looks for the state of node `id` on the other side. `D` is the direction of its own side.
    #[inline]
    fn look<P: Reversible<Cost = C>, S: Storage<P>, D: Direction<P>>(
        &mut self,
        problem: &P,
        (side, id): (&BestFirst<P, S>, NodeId),
        other_side: &BestFirst<P, S>,
    ) {
        let Some(other) = other_side.store.find_key(problem, side.store.key(id)) else { return };
        match cost::total(side.store[id].cost, other_side.cost(other)) {
            Some(cost) if self.best.is_none_or(|(best, _)| cost.beats(best)) => {
                self.best = Some((cost, if D::IS_FORWARD { [id, other] } else { [other, id] }));
            }
            Some(_) => {}
            None => self.has_overflowed = true,
        }
    }
}

impl<P: Reversible, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        let meetings = Meetings { best: None, has_overflowed: false };
        let (forward, backward) = Default::default();
        Self { forward, backward, meetings, lower_bound: P::Cost::ZERO }
    }
}

impl<P: Reversible, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.forward.clear(meter);
        self.backward.clear(meter);
        self.meetings = Meetings { best: None, has_overflowed: false };
        self.lower_bound = P::Cost::ZERO;
    }
}

impl<P: Reversible, S: Storage<P>> Engine<P, S> {
    fn advance<O: Observer<P>>(
        &mut self,
        problem: &P,
        (to_goal, from_start): &mut (impl Heuristic<P>, impl Heuristic<P>),
        observer: &mut O,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Self { forward, backward, meetings, lower_bound } = self;
        let call = &mut Call { problem, heuristic: from_start, observer, direction: Backward };
        backward.prepare(call, run, |_, _, _| Ok(()))?;
        // The goals go first, so they are all stored if any start is.
        if forward.store.len() == 0 {
            let mut stored = Ok(None);
            let free = P::Cost::ZERO.widen();
            problem.goals(|goal| {
                stored =
                    stored.and_then(|_| backward.reach(call, goal, free, None, &mut run.meter));
            });
            stored?;
        }
        let call = &mut Call { problem, heuristic: to_goal, observer, direction: Unpruned };
        forward.prepare(call, run, |side, id, _| {
            meetings.look::<P, S, Unpruned>(problem, (side, id), backward);
            Ok(())
        })?;
        loop {
            let best = meetings.best.map(|(cost, _)| cost);
            forward.options.cutoff = best;
            backward.options.cutoff = best;
            let Some(ahead) = forward.select(problem, run)? else { break };
            let Some(behind) = backward.select(problem, run)? else { break };
            let [first, second] = [(&*forward, ahead), (&*backward, behind)]
                .map(|(side, id)| Order::meeting_priority(side.cost(id), side.store[id].total()));
            let least = cost::min(first, second);
            if best.is_some_and(|best| !least.beats(best)) {
                return Ok(());
            }
            *lower_bound = cost::max(*lower_bound, least);
            if first <= second {
                let call = Call { problem, heuristic: to_goal, observer, direction: Unpruned };
                expand((forward, ahead), backward, call, meetings, run)?;
            } else {
                let call = Call { problem, heuristic: from_start, observer, direction: Backward };
                expand((backward, behind), forward, call, meetings, run)?;
            }
        }
        // One side has run out of nodes, so it has tried every path that fits the cost type.
        let exhausted = if forward.current.is_none() { forward } else { backward };
        match meetings.best {
            None if meetings.has_overflowed || exhausted.has_overflowed(problem) => {
                Err(Error::Overflow.into())
            }
            _ => Ok(()),
        }
    }

    /// The path through the best meeting.
    fn solution(&self, problem: &P) -> Result<Option<SolutionOf<P>>, Error> {
        let Self { forward, backward, meetings, .. } = self;
        let Some((_, [ahead, behind])) = meetings.best else { return Ok(None) };
        let mut path = forward.path(problem, ahead)?;
        let ids = backward.ancestry(behind);
        let onward = ids.iter().rev().skip(1).map(|&id| backward.store.state(problem, id));
        if !backward.has_exact_costs() {
            return retrace(problem, path, onward, Prefer::Cheapest).map(Some);
        }
        path.states.extend(onward);
        path.actions.extend(ids.iter().rev().filter_map(|&id| backward.store[id].action.clone()));
        path.cost = path.cost.saturating_plus(backward.cost(behind));
        Ok(Some(path))
    }
}

#[inline]
fn expand<P: Reversible, S: Storage<P>, H: Heuristic<P>, O: Observer<P>, D: Direction<P>>(
    (side, id): (&mut BestFirst<P, S>, NodeId),
    other_side: &BestFirst<P, S>,
    mut call: Call<'_, P, H, O, D>,
    meetings: &mut Meetings<P::Cost>,
    run: &mut Run,
) -> Result<(), Halt> {
    let problem = call.problem;
    let state = side.store.state(call.problem, id);
    side.expand(&mut call, (id, &state), run, |side, edge, _| {
        // Only a node that has just been given its path can make a better meeting.
        if side.store[edge.to].parent == id {
            meetings.look::<P, S, D>(problem, (side, edge.to), other_side);
        }
        Ok(())
    })
}
