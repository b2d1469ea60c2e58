//! Beam search: the best score, where there is no goal and too much to search.

mod layers;

use std::fmt;
use std::hash::Hash;

use self::layers::Layers;
use crate::run::{Pace, Run, controls};
use crate::{Error, Limits, Stats, StopReason};

/// A problem whose answer is the state with the highest score, for [`beam`] search.
pub trait Maximize {
    /// A situation. The search clones only those that it keeps.
    type State: Clone;
    /// A step from one state to another.
    type Action: Clone;
    /// What makes two states duplicates.
    type Key: Eq + Hash;
    /// A number, or a tuple of them. NaN is an error.
    type Score: Copy + PartialOrd;

    /// Passes each action, and the state that it leads to, to `emit`. Their order breaks ties.
    fn successors(&self, state: &Self::State, emit: impl FnMut(Self::Action, Self::State));

    /// What the state is worth as an answer, or `None` if a plan cannot end there.
    fn score(&self, state: &Self::State) -> Option<Self::Score>;

    /// How promising the state is, beside others of its depth: usually the score so far, plus an
    /// estimate of what is to come.
    fn rank(&self, state: &Self::State) -> Self::Score;

    /// Of the states at one depth that share a key, only the highest ranked is kept. A coarse key
    /// keeps the beam varied.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// As [`Problem::has_failed`](crate::Problem::has_failed).
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// Sees a [`Beam`] search at work. `()` sees nothing; pass `&mut observer` to keep your own.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait BeamObserver<P: Maximize> {
    /// The successors of a state, `depth` actions from the start, are about to be listed. At each
    /// depth the highest ranked goes first.
    #[inline]
    fn expanding(&mut self, state: &P::State, depth: usize) {}

    /// A state has a higher score than any before it.
    #[inline]
    fn improved(&mut self, state: &P::State, score: P::Score) {}
}

impl<P: Maximize> BeamObserver<P> for () {}

impl<P: Maximize, O: BeamObserver<P> + ?Sized> BeamObserver<P> for &mut O {
    #[inline]
    fn expanding(&mut self, state: &P::State, depth: usize) {
        (**self).expanding(state, depth);
    }

    #[inline]
    fn improved(&mut self, state: &P::State, score: P::Score) {
        (**self).improved(state, score);
    }
}

/// A way from the start to a state with a score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan<S, A, V> {
    /// The actions, in order.
    pub actions: Vec<A>,
    /// The state that they lead to.
    pub state: S,
    /// Its score.
    pub score: V,
}

/// What a beam search found, and what that took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct BeamReport<S, A, V> {
    /// The first of the highest-scoring states seen, whether or not the beam had room for it.
    pub best: Option<Plan<S, A, V>>,
    /// Why the search gave up before its end, if it did. It can be [resumed](Beam::resume).
    pub stopped: Option<StopReason>,
    /// Whether the width has forced any state out. If not, a wider beam would find the same.
    pub narrowed: bool,
    /// The work since the start.
    pub stats: Stats,
}

/// A report, unless the problem broke its contract.
pub type BeamResult<P> = Result<
    BeamReport<<P as Maximize>::State, <P as Maximize>::Action, <P as Maximize>::Score>,
    Error,
>;

/// Looks for a high score by keeping only the `width` highest-ranked states at each depth, until
/// none has a successor.
///
/// Time and memory grow as width times depth, and the answer need not be the best. [`Beam`] adds
/// a depth limit, which a problem that never ends needs, and limits, reuse and stepping.
///
/// ```
/// use search::Maximize;
///
/// /// Items as (weight, value), and room for a weight of 10.
/// struct Knapsack(Vec<(u32, u32)>);
///
/// impl Maximize for Knapsack {
///     type State = (usize, u32, u32); // items considered, weight, value
///     type Action = bool;
///     type Key = u32;
///     type Score = u32;
///
///     fn successors(&self, state: &Self::State, mut emit: impl FnMut(bool, Self::State)) {
///         let &(seen, weight, value) = state;
///         let Some(item) = self.0.get(seen) else { return };
///         emit(false, (seen + 1, weight, value));
///         if weight + item.0 <= 10 {
///             emit(true, (seen + 1, weight + item.0, value + item.1));
///         }
///     }
///     fn score(&self, state: &Self::State) -> Option<u32> { Some(state.2) }
///     fn rank(&self, state: &Self::State) -> u32 { state.2 }
///     fn key(&self, state: &Self::State) -> u32 { state.1 }
/// }
///
/// let knapsack = Knapsack(vec![(6, 7), (5, 5), (5, 5)]);
/// assert_eq!(search::beam(&knapsack, (0, 0, 0), 1)?.best.unwrap().score, 7);
/// let best = search::beam(&knapsack, (0, 0, 0), 2)?.best.unwrap();
/// assert_eq!((best.score, best.actions), (10, vec![false, true, true]));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a score or a rank is NaN.
pub fn beam<P: Maximize>(problem: &P, start: P::State, width: usize) -> BeamResult<P> {
    Beam::new(width).solve(problem, start)
}

/// [`beam`] search that owns its buffers, limits and observer.
///
/// ```
/// use search::{Beam, Limits, Maximize, StopReason};
///
/// /// Add 3 or double, as often as you like, to come close to 100.
/// struct Near100;
///
/// impl Maximize for Near100 {
///     type State = i32;
///     type Action = char;
///     type Key = i32;
///     type Score = i32;
///
///     fn successors(&self, &n: &i32, mut emit: impl FnMut(char, i32)) {
///         emit('+', n + 3);
///         emit('*', n * 2);
///     }
///     fn score(&self, n: &i32) -> Option<i32> { Some(self.rank(n)) }
///     fn rank(&self, n: &i32) -> i32 { -(n - 100).abs() }
///     fn key(&self, &n: &i32) -> i32 { n }
/// }
///
/// let mut search = Beam::new(50).depth(12).target(0).limits(Limits::none().nodes(5));
/// assert_eq!(search.solve(&Near100, 1)?.stopped, Some(StopReason::Nodes));
/// *search.limits_mut() = Limits::none();
/// assert_eq!(search.resume(&Near100)?.best.unwrap().state, 100);
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct Beam<P: Maximize, O = ()> {
    options: Options<P::Score>,
    run: Run,
    observer: O,
    layers: Layers<P>,
}

#[derive(Clone, Copy)]
struct Options<V> {
    width: usize,
    depth: usize,
    target: Option<V>,
    revisit: bool,
}

impl<P: Maximize> Beam<P> {
    /// A search that keeps `width` states at each depth, with no limits.
    pub fn new(width: usize) -> Self {
        let options = Options { width, depth: usize::MAX, target: None, revisit: true };
        Self { options, run: Run::new(Limits::none()), observer: (), layers: Layers::default() }
    }
}

controls!(
    [P: Maximize, O: BeamObserver<P>]
    Beam<P, O>, P -> BeamReport<P::State, P::Action, P::Score>, std::convert::identity => P::State
);

impl<P: Maximize, O: BeamObserver<P>> Beam<P, O> {
    /// Looks no further than this many actions from the start.
    pub fn depth(mut self, depth: usize) -> Self {
        self.run.ask_for_more();
        Self { options: Options { depth, ..self.options }, ..self }
    }

    /// Ends the search once a state scores this much: an upper bound, or good enough.
    pub fn target(mut self, score: P::Score) -> Self {
        self.run.ask_for_more();
        Self { options: Options { target: Some(score), ..self.options }, ..self }
    }

    /// With `false`, drops a state whose key was kept at any earlier depth, so that the beam
    /// cannot circle on a local peak. Every key kept is then remembered.
    pub fn revisit(self, revisit: bool) -> Self {
        Self { options: Options { revisit, ..self.options }, ..self }
    }

    /// Sets the observer.
    pub fn observer<T: BeamObserver<P>>(self, observer: T) -> Beam<P, T> {
        let Self { options, run, layers, .. } = self;
        Beam { options, run, observer, layers }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: P::State) {
        self.run.restart(&mut self.layers);
        self.layers.start = Some(start);
    }

    fn advance(&mut self, problem: &P, pace: Pace) -> BeamResult<P> {
        let Self { options, run, observer, layers } = self;
        let advance = |run: &mut Run| layers.advance(problem, options, run, observer);
        let stopped = run.drive(pace, || problem.has_failed(), advance)?;
        Ok(BeamReport {
            best: layers.plan(),
            stopped,
            narrowed: layers.narrowed,
            stats: run.stats(),
        })
    }
}

impl<P: Maximize, O> fmt::Debug for Beam<P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("Beam", f).field("width", &self.options.width).finish_non_exhaustive()
    }
}
