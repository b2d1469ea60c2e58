//! Solving a game exactly.

mod probe;

use std::fmt;

use super::checked::valid;
use super::controls::{Controls, controls};
use super::{GameResult, Keyed, Observer, Player, Report, Score};
use crate::budget::Budget;
use crate::error::Halt;
use crate::{Error, Limits};
use probe::{Prober, Question};

/// Finds the value of a position under perfect play, and a move that achieves it.
///
/// Every line of play must end: a game in which positions repeat needs a move counter.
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
/// If a score is NaN, or a position has neither an outcome nor a move.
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

    /// The sides take turns to hope. Questions near a bound are the cheap ones, so the first stay
    /// there and find quick wins, and later ones reach further in.
    fn next_question(&self, asked: usize) -> Question<S> {
        let (hopeful, best, worst) = match asked % 2 {
            0 => (Player::Max, self.upper, self.lower),
            _ => (Player::Min, self.lower, self.upper),
        };
        let halvings = 4_usize.saturating_sub(asked / 2).max(2);
        let target = (0..halvings).fold(worst, |far, _| best.halfway(far));
        let is_inside = self.lower < target && target < self.upper;
        Question { hopeful, target: if is_inside { target } else { best } }
    }
}

/// An exact solver, with its transposition table, limits and observer.
///
/// It asks yes-or-no questions, which prune far more than a search for the value does: can Max get
/// a score near the upper bound, and can Min hold Max to one near the lower? Each answer moves a
/// bound in. It is at its best with good moves first, and with
/// [`score_bounds`](super::Game::score_bounds).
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
    prober: Prober<G>,
    proof: Option<Proof<G::Move, G::Score>>,
    /// The questions answered so far.
    asked: usize,
    controls: Controls<G, O>,
}

impl<G: Keyed> Solver<G> {
    /// A solver with no limits.
    pub fn new() -> Self {
        Self { prober: Prober::new(), proof: None, asked: 0, controls: Controls::new() }
    }
}

impl<G: Keyed> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Keyed, O: Observer<G>> Solver<G, O> {
    /// Lets the table grow to this many bytes, in place of 64 MiB. A full table, or one that the
    /// memory limit holds back, forgets and does not stop the search.
    pub fn table_size(mut self, bytes: usize) -> Self {
        self.prober.table.max_bytes = bytes;
        self
    }

    /// Keeps the table from one search to the next, as between the turns of one game. That is
    /// sound only while the rules stay the same.
    pub fn keep_table(mut self, keep: bool) -> Self {
        self.prober.table.keep = keep;
        self
    }

    /// Sets the observer, which sees the bounds each time that they narrow.
    pub fn observer<T: Observer<G>>(self, observer: T) -> Solver<G, T> {
        let Self { prober, proof, asked, controls } = self;
        Solver { prober, proof, asked, controls: controls.observer(observer) }
    }

    controls!(Proof<G::Move, G::Score>);

    fn reset(&mut self) {
        self.prober.reset(&self.controls.limits);
        (self.proof, self.asked) = (None, 0);
    }

    fn run(
        &mut self,
        game: &G,
        root: &G::State,
        limits: &Limits,
    ) -> GameResult<Proof<G::Move, G::Score>> {
        let mut budget = self.prober.budget(limits);
        let end = self.narrow(game, root, &mut budget);
        Report::new(end, || self.proof.clone(), self.prober.stats())
    }

    fn narrow(
        &mut self,
        game: &G,
        root: &G::State,
        budget: &mut Budget,
    ) -> Result<Proof<G::Move, G::Score>, Halt> {
        if let Some(score) = game.outcome(root) {
            return Ok(Proof { lower: valid(score)?, upper: score, best_move: None });
        }
        let (lower, upper) = game.score_bounds(root);
        let (lower, upper) = (valid(lower)?, valid(upper)?);
        let proof = self.proof.get_or_insert(Proof { lower, upper, best_move: None });
        let mover = game.to_move(root);
        while proof.value().is_none() || proof.best_move.is_none() {
            // If the bounds have met with no move named, the mover's own question names one.
            let has_met = proof.value().is_some();
            let question = match has_met {
                true => Question { hopeful: mover, target: proof.lower },
                false => proof.next_question(self.asked),
            };
            let (bound, rank) = self.prober.ask(game, root, question, budget)?;
            let winner = question.winner(bound);
            match winner {
                Player::Max => proof.lower = bound,
                Player::Min => proof.upper = bound,
            }
            if winner == mover || has_met {
                proof.best_move = Some(nth_move(game, root, rank)?);
            }
            self.asked += 1;
            self.controls.observer.narrowed(proof);
        }
        Ok(proof.clone())
    }
}

fn nth_move<G: Keyed>(game: &G, state: &G::State, n: usize) -> Result<G::Move, Error> {
    let mut moves = Vec::new();
    game.moves(state, |mv| moves.push(mv));
    moves.into_iter().nth(n).ok_or(Error::SuccessorsChanged)
}

impl<G: Keyed, O> fmt::Debug for Solver<G, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.controls.debug("Solver", f)
    }
}
