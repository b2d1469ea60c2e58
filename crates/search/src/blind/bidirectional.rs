//! Breadth-first search from both ends.

use super::builders;
use super::layers::Layers;
use crate::budget::Budget;
use crate::controls::controls;
use crate::error::Halt;
use crate::progress::{Progress, Resumable};
use crate::solution::{Prefer, retrace};
use crate::{Hashed, Limits, Observer, Reversible, SearchResult, Storage};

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
/// If the problem breaks its contract: see [`Error`](crate::Error).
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
    limits: Limits,
    observer: O,
    engine: Engine<P, S>,
}

builders!(Bidirectional, Reversible);

impl<P: Reversible, S: Storage<P>, O: Observer<P>> Bidirectional<P, S, O> {
    controls!(usize);

    /// Sets up a search from the nearest of `starts`, for [`resume`](Self::resume) or
    /// [`step`](Self::step) to run.
    pub fn start(&mut self, starts: impl IntoIterator<Item = P::State>) {
        let engine = &mut self.engine;
        if engine.progress.meter.is_cramped(&self.limits) {
            *engine = Engine::new();
        }
        engine.forward.clear(&mut engine.progress.meter);
        engine.backward.clear(&mut engine.progress.meter);
        engine.progress.restart(starts);
        engine.turn = None;
    }

    fn run(&mut self, problem: &P, limits: &Limits) -> SearchResult<P, usize> {
        let observer = &mut self.observer;
        self.engine.drive(limits, |engine, budget| engine.search(problem, budget, observer))
    }
}

/// The sides take turns of a whole layer, which makes their first meeting a shortest path.
struct Engine<P: Reversible, S: Storage<P>> {
    progress: Progress<P>,
    forward: Layers<P, S>,
    backward: Layers<P, S>,
    /// `None` until the starts and the goals are stored.
    turn: Option<Side>,
}

#[derive(Clone, Copy)]
enum Side {
    Forward,
    Backward,
}

impl<P: Reversible, S: Storage<P>> Engine<P, S> {
    fn new() -> Self {
        let (forward, backward) = (Layers::new(), Layers::new());
        Self { progress: Progress::new(), forward, backward, turn: None }
    }

    fn search(
        &mut self,
        problem: &P,
        budget: &mut Budget,
        observer: &mut impl Observer<P>,
    ) -> Result<(), Halt> {
        let mut turn = self.turn.map_or_else(|| self.plant(problem), Ok)?;
        loop {
            self.turn = Some(turn);
            if let Some(states) = self.meeting(problem) {
                self.progress.best = Some(retrace(problem, states, Prefer::First)?);
                return Ok(());
            }
            let Self { progress, forward, backward, .. } = self;
            if forward.open() == 0 || backward.open() == 0 {
                return Ok(());
            }
            budget.check(progress.stats.expanded)?;
            let ends_layer = match turn {
                Side::Forward => {
                    let meets = |state: &_| backward.contains(problem, state);
                    forward.expand(problem, progress, observer, meets)?
                }
                Side::Backward => {
                    let meets = |state: &_| forward.contains(problem, state);
                    backward.expand_backward(problem, progress, observer, meets)?
                }
            };
            if ends_layer {
                turn = self.narrower_side();
            }
        }
    }

    /// Stores the goals and the starts, and says which side goes first.
    fn plant(&mut self, problem: &P) -> Result<Side, Halt> {
        let Self { progress: Progress { starts, meter, .. }, forward, backward, .. } = self;
        let (mut planted, mut one) = (Ok(()), Vec::new());
        problem.goals(|goal| {
            if planted.is_ok() {
                one.push(goal);
                planted = backward.plant(problem, &mut one, meter, |_| false);
            }
        });
        planted?;
        forward.plant(problem, starts, meter, |state| backward.contains(problem, state))?;
        Ok(self.narrower_side())
    }

    fn narrower_side(&self) -> Side {
        if self.forward.open() <= self.backward.open() { Side::Forward } else { Side::Backward }
    }

    /// The states from a start to a goal, once the sides have met.
    fn meeting(&self, problem: &P) -> Option<Vec<P::State>> {
        let half = self.forward.found(problem).or_else(|| self.backward.found(problem))?;
        let middle = half.last()?;
        let mut states = self.forward.path_to(problem, middle)?;
        states.extend(self.backward.path_to(problem, middle)?.into_iter().rev().skip(1));
        Some(states)
    }
}

impl<P: Reversible, S: Storage<P>> Resumable<P> for Engine<P, S> {
    type Bound = usize;

    fn progress(&mut self) -> &mut Progress<P> {
        &mut self.progress
    }

    fn lower_bound(&mut self) -> usize {
        self.turn.map_or(0, |_| self.forward.depth() + self.backward.depth() + 1)
    }

    fn stored(&self) -> usize {
        self.forward.len() + self.backward.len()
    }
}
