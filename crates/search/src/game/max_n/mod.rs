//! Search in games for many players. `engine.rs` has the algorithm and its invariant.

mod engine;

use std::fmt;

use self::engine::{Engine, valid};
use super::checked::list_moves;
use super::{Decision, GameResult, Multiplayer, Paranoid, Report, table};
use crate::error::Halt;
use crate::run::{Pace, Run, controls};
use crate::{Error, Limits, StopReason};

type MaxNDecision<G> = Decision<<G as Multiplayer>::Move, <G as Multiplayer>::Payoffs>;

/// Finds the payoffs if each player, at each turn, takes the first move that is best for them.
///
/// Every line of play must end. The decision's line holds only the first move.
///
/// ```
/// use search::game::{Multiplayer, max_n};
///
/// /// Three players take one to three coins from a pile. Whoever takes the last coin wins.
/// struct Coins;
///
/// impl Multiplayer for Coins {
///     type State = (u8, usize);
///     type Move = u8;
///     type Payoffs = [f64; 3];
///     type Key = (u8, usize);
///
///     fn to_move(&self, &(_, player): &Self::State) -> usize {
///         player
///     }
///     fn moves(&self, &(pile, _): &Self::State, emit: impl FnMut(u8)) {
///         (1..=pile.min(3)).for_each(emit);
///     }
///     fn play(&self, &(pile, player): &Self::State, taken: &u8) -> Self::State {
///         (pile - taken, (player + 1) % 3)
///     }
///     fn outcome(&self, &(pile, next): &Self::State) -> Option<[f64; 3]> {
///         (pile == 0).then(|| [0, 1, 2].map(|player| f64::from((player + 1) % 3 == next)))
///     }
///     fn key(&self, &state: &Self::State) -> Self::Key {
///         state
///     }
/// }
///
/// let decision = max_n(&Coins, (3, 0))?.solution().unwrap();
/// assert_eq!((decision.value, decision.best_move()), ([1.0, 0.0, 0.0], Some(&3)));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a payoff is NaN or missing, or a position has neither an outcome nor a move.
pub fn max_n<G: Multiplayer>(
    game: &G,
    start: G::State,
) -> GameResult<Decision<G::Move, G::Payoffs>> {
    MaxN::new().solve(game, start)
}

/// Sees each node of a [`MaxN`] search. Pass `&mut observer` to keep your own.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait MaxNObserver<G: Multiplayer> {
    /// The search enters a node, leaves included.
    fn enter(&mut self, state: &G::State) {}

    /// The node returns its payoffs. `best` is the move that a player chose there, if it was searched.
    fn leave(&mut self, state: &G::State, payoffs: &G::Payoffs, best: Option<&G::Move>) {}
}

impl<G: Multiplayer> MaxNObserver<G> for () {}

impl<G: Multiplayer, O: MaxNObserver<G> + ?Sized> MaxNObserver<G> for &mut O {
    fn enter(&mut self, state: &G::State) {
        (**self).enter(state);
    }

    fn leave(&mut self, state: &G::State, payoffs: &G::Payoffs, best: Option<&G::Move>) {
        (**self).leave(state, payoffs, best);
    }
}

/// Max-n, with its transposition table, limits and observer.
///
/// With a [`depth`](Self::depth) it searches to depth 1, 2, 3 and so on, and when it is stopped,
/// `best` is the decision of the last depth that it finished. If time runs out before the first, it
/// is the game's first move, with a horizon of 0.
///
/// ```
#[doc = include_str!("../coins-for-three.doctest")]
/// use std::time::Duration;
///
/// use search::Limits;
/// use search::game::MaxN;
///
/// let clock = Limits::none().time(Duration::from_millis(20));
/// let mut search = MaxN::new().depth(usize::MAX, |_| [1.0 / 3.0; 3]).limits(clock);
/// assert!(search.solve(&Coins, (200, 0))?.best().unwrap().best_move().is_some());
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct MaxN<
    G: Multiplayer,
    E = fn(&<G as Multiplayer>::State) -> <G as Multiplayer>::Payoffs,
    O = (),
> {
    engine: Engine<G>,
    max_depth: usize,
    evaluate: Option<E>,
    root: Option<G::State>,
    /// From the last pass that finished.
    decision: Option<MaxNDecision<G>>,
    run: Run,
    observer: O,
}

impl<G: Multiplayer> MaxN<G> {
    /// A search to the end of the game, with no limits.
    pub fn new() -> Self {
        let engine = Engine::default();
        let run = Run::new(Limits::none());
        Self {
            engine,
            max_depth: usize::MAX,
            evaluate: None,
            root: None,
            decision: None,
            run,
            observer: (),
        }
    }
}

impl<G: Multiplayer> Default for MaxN<G> {
    fn default() -> Self {
        Self::new()
    }
}

controls!(
    [G: Multiplayer, E: FnMut(&G::State) -> G::Payoffs, O: MaxNObserver<G>]
    MaxN<G, E, O>, G -> Report<Decision<G::Move, G::Payoffs>>, std::convert::identity => G::State
);

impl<G: Multiplayer, E: FnMut(&G::State) -> G::Payoffs, O: MaxNObserver<G>> MaxN<G, E, O> {
    /// Looks up to `depth` moves ahead, and scores unfinished games with `evaluate`. To let the
    /// limits alone decide, give `usize::MAX`. It discards any search under way.
    pub fn depth<F>(self, depth: usize, evaluate: F) -> MaxN<G, F, O>
    where
        F: FnMut(&G::State) -> G::Payoffs,
    {
        let Self { engine, run, observer, .. } = self;
        MaxN {
            engine,
            max_depth: depth,
            evaluate: Some(evaluate),
            root: None,
            decision: None,
            run,
            observer,
        }
    }

    /// Lets the table grow to this many bytes, in place of 64 MiB. A full table, or one that the
    /// memory limit holds back, forgets and does not stop the search.
    pub fn table_size(mut self, bytes: usize) -> Self {
        self.engine.table.options.max_bytes = bytes;
        self
    }

    /// Sets the observer.
    pub fn observer<T: MaxNObserver<G>>(self, observer: T) -> MaxN<G, E, T> {
        let Self { engine, max_depth, evaluate, root, decision, run, .. } = self;
        MaxN { engine, max_depth, evaluate, root, decision, run, observer }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: G::State) {
        table::restart(&mut self.run, &mut self.engine, |engine| &mut engine.table.options);
        self.root = Some(start);
        self.decision = None;
    }

    fn advance(&mut self, game: &G, pace: Pace) -> GameResult<MaxNDecision<G>> {
        let Self { engine, max_depth, evaluate, root, decision, run, observer } = self;
        let root = root.as_ref().ok_or(Error::NotStarted)?;
        let advance = |run: &mut Run| -> Result<(), Halt> {
            loop {
                let depth = match decision.as_ref().map(|last| last.horizon) {
                    None if evaluate.is_some() => (*max_depth).min(1),
                    None => *max_depth,
                    Some(Some(depth)) if depth < *max_depth => depth + 1,
                    Some(_) => return Ok(()),
                };
                *decision = Some(engine.pass((game, root), (depth, evaluate), observer, run)?);
            }
        };
        let stopped = run.drive(pace, || game.has_failed(), advance)?;
        let mut best = decision.clone();
        if let (None, Some(StopReason::Time), Some(evaluate)) = (&best, stopped, evaluate) {
            let line = list_moves(&Paranoid::new(game, 0), root)?.into_iter().take(1).collect();
            best =
                Some(Decision { value: valid(&evaluate(root))?.clone(), line, horizon: Some(0) });
        }
        Report::new(stopped, best, run)
    }
}

impl<G: Multiplayer, E, O> fmt::Debug for MaxN<G, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("MaxN", f).finish_non_exhaustive()
    }
}
