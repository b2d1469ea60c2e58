//! Bidirectional breadth-first search (Pohl, 1971): one search from the starts, and one back from
//! the goals.
//!
//! Each side expands a whole layer at a time, which makes the first state that both have stored the
//! middle of a shortest path. The side with fewer open nodes goes next, so they need not alternate.

use super::layers::Layers;
use crate::error::Halt;
use crate::run::{Meter, Pace, Reusable, Run, builders, controls};
use crate::solution::ReportOf;
use crate::solution::{Prefer, retrace};
use crate::{Error, Hashed, Observer, Reversible, SearchResult, SolutionOf, Storage};

/// Finds a solution with the fewest actions, by searching from the start and back from the goals
/// until the two meet. Each side goes about half as deep as [`bfs`](crate::bfs) would.
///
/// [`Bidirectional`] adds limits, reuse and stepping.
///
/// ```
/// use search::{Problem, Reversible};
///
/// /// Reach a number by adding one or doubling.
/// struct Reach(u64);
///
/// impl Problem for Reach {
///     type State = u64;
///     type Action = char;
///     type Cost = u32;
///
///     fn successors(&self, &n: &u64, mut emit: impl FnMut(char, u64, u32)) {
///         emit('+', n + 1, 1);
///         emit('*', n * 2, 1);
///     }
///
///     fn is_goal(&self, &n: &u64) -> bool {
///         n == self.0
///     }
/// }
///
/// impl Reversible for Reach {
///     fn goals(&self, mut emit: impl FnMut(u64)) {
///         emit(self.0);
///     }
///
///     fn predecessors(&self, &n: &u64, emit: impl FnMut(u64)) {
///         n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)).for_each(emit);
///     }
/// }
///
/// let report = search::bidirectional_bfs(&Reach(1_000_000), 1)?;
/// assert!(report.stats.expanded < 2_000);
/// assert_eq!(report.solution().unwrap().actions.len(), 25);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the problem breaks its contract: see [`Error`].
pub fn bidirectional_bfs<P: Reversible>(problem: &P, start: P::State) -> SearchResult<P, usize> {
    Bidirectional::new().solve(problem, start)
}

/// [`bidirectional_bfs`] that owns its buffers, limits and observer. Its lower bound counts
/// actions.
///
/// The observer sees both sides' expansions, each with the depth from its own end, and only the
/// forward side's successors.
#[must_use]
pub struct Bidirectional<P: Reversible, S: Storage<P> = Hashed, O = ()> {
    run: Run,
    observer: O,
    engine: Engine<P, S>,
}

builders!(Bidirectional, Reversible);

controls!(
    [P: Reversible, S: Storage<P>, O: Observer<P>]
    Bidirectional<P, S, O>, P -> ReportOf<P, usize>, Some => Vec<P::State>
);

impl<P: Reversible, S: Storage<P>, O: Observer<P>> Bidirectional<P, S, O> {
    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        self.run.restart(&mut self.engine);
        self.engine.forward.start(starts);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> SearchResult<P, usize> {
        let Self { run, observer, engine } = self;
        let advance = |run: &mut Run| engine.advance(problem, run, observer);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        run.hold(engine.forward.len() + engine.backward.len());
        Ok(run.report(stopped, engine.solution.clone(), || engine.lower_bound()))
    }
}

struct Engine<P: Reversible, S: Storage<P>> {
    forward: Layers<P, S>,
    backward: Layers<P, S>,
    /// The side that is partway through a layer.
    side: Option<Side>,
    solution: Option<SolutionOf<P>>,
}

#[derive(Clone, Copy)]
enum Side {
    Forward,
    Backward,
}

impl<P: Reversible, S: Storage<P>> Default for Engine<P, S> {
    fn default() -> Self {
        Self { forward: Layers::default(), backward: Layers::default(), side: None, solution: None }
    }
}

impl<P: Reversible, S: Storage<P>> Reusable for Engine<P, S> {
    fn clear(&mut self, meter: &mut Meter) {
        self.forward.clear(meter);
        self.backward.clear(meter);
        self.side = None;
        self.solution = None;
    }
}

impl<P: Reversible, S: Storage<P>> Engine<P, S> {
    fn advance(
        &mut self,
        problem: &P,
        run: &mut Run,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let Self { forward, backward, side, solution } = self;
        backward.prepare(problem, run, |_| false)?;
        // The goals go first, so they are all stored if any start is.
        if forward.len() == 0 {
            let mut stored = Ok(());
            problem.goals(|goal| {
                stored = stored
                    .and_then(|()| backward.add_root(problem, goal, &mut run.meter, |_| false));
            });
            stored?;
        }
        forward.prepare(problem, run, |state| backward.contains(problem, state))?;
        loop {
            if forward.found.or(backward.found).is_some() {
                *solution = join(problem, forward, backward)?;
                return Ok(());
            } else if forward.open() == 0 || backward.open() == 0 {
                return Ok(());
            }
            let narrower =
                if forward.open() <= backward.open() { Side::Forward } else { Side::Backward };
            let ends_layer = match *side.get_or_insert(narrower) {
                Side::Forward => {
                    let meets = |state: &_| backward.contains(problem, state);
                    forward.expand(problem, run, observer, meets)?
                }
                Side::Backward => {
                    let meets = |state: &_| forward.contains(problem, state);
                    backward.expand_backward(problem, run, observer, meets)?
                }
            };
            if ends_layer {
                *side = None;
            }
        }
    }

    fn lower_bound(&self) -> usize {
        let depths = self.forward.depth() + self.backward.depth();
        // Once no start is a goal, any path still to be found has a step between the two sides.
        depths + usize::from(depths > 0 || self.side.is_some())
    }
}

/// The path through the state at which the sides met. Predecessors come without actions, so those of
/// the second half are found by listing successors.
fn join<P: Reversible, S: Storage<P>>(
    problem: &P,
    forward: &Layers<P, S>,
    backward: &Layers<P, S>,
) -> Result<Option<SolutionOf<P>>, Error> {
    let middle = [forward, backward].into_iter().find_map(|side| {
        let state = side.tree.store.state(problem, side.found?);
        forward.tree.store.find(problem, &state).zip(backward.tree.store.find(problem, &state))
    });
    let Some((from_start, from_goal)) = middle else { return Ok(None) };
    let onward = backward.tree.ancestry(from_goal).into_iter().rev().skip(1);
    let onward = onward.map(|id| backward.tree.store.state(problem, id));
    retrace(problem, forward.tree.path(problem, from_start), onward, Prefer::First).map(Some)
}
