//! Solving a game exactly by a series of null-window searches, as in MTD (Plaat, Schaeffer, Pijls and
//! de Bruin, 1996).
//!
//! The value always lies between a proven lower and upper bound, and each search moves one of them
//! in. Where MTD(f) tests next to its last result, this tests part of the way in from each bound, if
//! the bounds are finite numbers.

mod bounds;
mod cycles;
mod null_window;
mod ordering;

use std::fmt;

use self::bounds::{Bounds, NullWindow};
use self::null_window::NullWindowSearch;
use super::checked::{list_moves, replay};
use super::goal::{Goal, PlayingOn};
use super::race::Race;
use super::{GameResult, Keyed, Observer, Player, Report, Score, Strategy, table};
use crate::error::Halt;
use crate::run::{Pace, Run, controls};
use crate::{Error, Limits};

/// Finds the value of a position under perfect play, and a move that achieves it.
///
/// A game in which positions can repeat needs a [`repetition_score`](Keyed::repetition_score).
///
/// ```
#[doc = include_str!("../coins.doctest")]
/// // Plain alpha-beta would not finish this in a lifetime.
/// let proof = search::game::solve(&Coins, (250, Player::Max))?.solution().unwrap();
/// assert_eq!((proof.value(), proof.best_move), (Some(1), Some(2)));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a score is NaN, a position has neither an outcome nor a move, a position repeats with no score
/// for that, or the game has chance.
pub fn solve<G: Keyed>(game: &G, start: G::State) -> GameResult<Proof<G::Move, G::Score>> {
    Solver::new().solve(game, start)
}

/// What has been proved about a position. Once it is solved, the two bounds are equal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proof<M, S> {
    /// Max can get at least this.
    pub lower: S,
    /// Min can hold Max to this.
    pub upper: S,
    /// A move by which the side to move makes sure of its bound. Of a solved position it is `None`
    /// only if the game is over.
    pub best_move: Option<M>,
}

impl<M, S: Score> Proof<M, S> {
    /// The exact value, if the bounds have met.
    pub fn value(&self) -> Option<S> {
        (self.lower >= self.upper).then_some(self.lower)
    }

    /// Null-window tests alternate between the upper and the lower bound. Tests near a bound are
    /// the cheap ones, so the first stay there and find quick wins, and later ones reach further in,
    /// as far as the middle.
    fn next_window(&self, tests: usize) -> NullWindow<S> {
        let (player, best, worst) = match tests % 2 {
            0 => (Player::Max, self.upper, self.lower),
            _ => (Player::Min, self.lower, self.upper),
        };
        let halvings = 5_usize.saturating_sub(tests / 2).max(1);
        let target = (0..halvings).fold(worst, |far, _| best.halfway(far));
        let is_inside = self.lower < target && target < self.upper;
        NullWindow { player, target: if is_inside { target } else { best } }
    }
}

/// An exact solver, with its transposition table, limits and observer.
///
/// It asks yes-or-no questions, which prune far more than a search for the value does: can Max get
/// a score near the upper bound, and can Min hold Max to one near the lower? Each answer moves a
/// bound in. It is at its best with good moves first, and with
/// [`score_bounds`](super::Game::score_bounds) and [`move_index`](Keyed::move_index).
///
/// When it is stopped, `best` holds the bounds that it has proved.
///
/// ```
#[doc = include_str!("../coins.doctest")]
/// use search::Limits;
/// use search::game::Solver;
///
/// let mut solver = Solver::new().limits(Limits::none().nodes(10));
/// let partial = solver.solve(&Coins, (100, Player::Max))?.best().unwrap();
/// assert!(partial.lower <= -1 && -1 <= partial.upper && partial.value().is_none());
///
/// *solver.limits_mut() = Limits::none();
/// assert_eq!(solver.resume(&Coins)?.solution().unwrap().value(), Some(-1));
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct Solver<G: Keyed, O = ()> {
    search: NullWindowSearch<G>,
    root: Option<G::State>,
    proof: Option<Proof<G::Move, G::Score>>,
    /// The null-window searches that have finished.
    tests: usize,
    run: Run,
    observer: O,
}

impl<G: Keyed> Solver<G> {
    /// A solver with no limits.
    pub fn new() -> Self {
        let search = NullWindowSearch::default();
        let run = Run::new(Limits::none());
        Self { search, root: None, proof: None, tests: 0, run, observer: () }
    }
}

impl<G: Keyed> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

controls!(
    [G: Keyed, O: Observer<G>]
    Solver<G, O>, G -> Report<Proof<G::Move, G::Score>>, std::convert::identity => G::State
);

impl<G: Keyed, O: Observer<G>> Solver<G, O> {
    /// Lets the table grow to this many bytes, in place of 64 MiB. A full table, or one that the
    /// memory limit holds back, forgets and does not stop the search.
    pub fn table_size(mut self, bytes: usize) -> Self {
        self.search.table.options.max_bytes = bytes;
        self
    }

    /// Keeps the table from one search to the next, as between the turns of one game. That is
    /// sound only while the rules stay the same.
    pub fn keep_table(mut self, keep: bool) -> Self {
        self.search.table.options.keep = keep;
        self
    }

    /// Sets the observer, which sees the bounds each time that they narrow.
    pub fn observer<T: Observer<G>>(self, observer: T) -> Solver<G, T> {
        let Self { search, root, proof, tests, run, .. } = self;
        Solver { search, root, proof, tests, run, observer }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: G::State) {
        table::restart(&mut self.run, &mut self.search, |search| &mut search.table.options);
        self.root = Some(start);
        self.proof = None;
        self.tests = 0;
    }

    fn advance(&mut self, game: &G, pace: Pace) -> GameResult<Proof<G::Move, G::Score>> {
        let Self { search, root, proof, tests, run, observer } = self;
        let advance = |run: &mut Run| -> Result<(), Halt> {
            let root = root.as_ref().ok_or(Error::NotStarted)?;
            let outcome = game.outcome(root);
            let Bounds { lower, upper } = Bounds::of(game, root)?;
            let proof = proof.get_or_insert(Proof { lower, upper, best_move: None });
            while outcome.is_none() && (proof.value().is_none() || proof.best_move.is_none()) {
                narrow(proof, *tests, search, (game, root), run)?;
                *tests += 1;
                observer.narrowed(proof);
            }
            Ok(())
        };
        let stopped = run.drive(pace, || game.has_failed(), advance)?;
        Report::new(stopped, proof.clone(), run)
    }
}

/// Moves one bound in, by one null-window search.
fn narrow<G: Keyed>(
    proof: &mut Proof<G::Move, G::Score>,
    tests: usize,
    search: &mut NullWindowSearch<G>,
    (game, root): (&G, &G::State),
    run: &mut Run,
) -> Result<(), Halt> {
    // If the bounds have met with no move named, a test for the side to move names one.
    let mover = game.to_move(root);
    let has_met = proof.value().is_some();
    let window = match has_met {
        true => NullWindow { player: mover, target: proof.lower },
        false => proof.next_window(tests),
    };
    let (bound, index) = search.test(game, root, window, run)?;
    if game.has_failed() {
        return Err(Error::Callback.into());
    }
    let winner = window.winner(bound);
    match winner {
        Player::Max => proof.lower = bound,
        Player::Min => proof.upper = bound,
    }
    if winner == mover || has_met {
        let moves = list_moves(game, root)?;
        replay(game, root, &moves)?;
        // Only wrong bounds or a lossy key can make the side to move lose that last test. It then
        // names no move, so the first stands in.
        let index = if winner == mover { index } else { 0 };
        proof.best_move = Some(moves.into_iter().nth(index).ok_or(Error::SuccessorsChanged)?);
    }
    Ok(())
}

impl<G: Keyed, O: Observer<G>> Strategy<G> for Solver<G, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        let report = self.solve(game, state.clone())?;
        let Some(proof) = report.best().filter(|it| it.best_move.is_some()) else {
            return Ok(None);
        };
        let playing_on = game.repetition_score().map_or(PlayingOn::Unknown, PlayingOn::Repetition);
        let goal = proof.value().and_then(|value| Goal::of_value((game, state), value, playing_on));
        let Some(goal) = goal else { return Ok(proof.best_move) };
        let mut race = Race::default();
        race.table.options.max_bytes = self.search.table.options.max_bytes;
        let quickest = race.finish((game, state), goal, |at| Some(game.key(at)), &mut self.run)?;
        Ok(quickest.or(proof.best_move))
    }
}

impl<G: Keyed, O> fmt::Debug for Solver<G, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("Solver", f).finish_non_exhaustive()
    }
}
