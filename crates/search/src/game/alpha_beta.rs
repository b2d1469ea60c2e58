//! Minimax and alpha-beta, to the end of the game or to a fixed depth. `walk.rs` has the loop and
//! its invariant.

use std::fmt;

use super::frame::{Basis, Frame, NodeValue};
use super::goal::{Goal, PlayingOn};
use super::policy::{Entry, Policy, Visit};
use super::race::Race;
use super::walk::Walk;
use super::window::Window;
use super::{DecisionOf, Game, GameResult, Observer, Report, Strategy};
use crate::run::{Pace, Run, controls};
use crate::{Error, Limits};

/// Searches every line of play to its end.
///
/// [`alpha_beta`] gives the same answer with less work, so this is for teaching and for checking.
/// In a game with [chance](Game::is_chance) it is expectiminimax, or expectimax if Min never moves.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// let report = search::game::minimax(&Coins, (7, Player::Max))?;
/// let decision = report.solution().unwrap();
/// assert_eq!((decision.value, decision.best_move()), (1, Some(&3)));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If the game gives a NaN score, or a position with neither an outcome nor a move.
pub fn minimax<G: Game>(game: &G, start: G::State) -> GameResult<DecisionOf<G>> {
    AlphaBeta::new().cutoff(Cutoff::Never).solve(game, start)
}

/// Finds the value and line that [`minimax`] finds, skipping moves that cannot change them.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::game::{alpha_beta, minimax};
///
/// let (pruned, full) = (alpha_beta(&Coins, (9, Player::Max))?, minimax(&Coins, (9, Player::Max))?);
/// assert_eq!(pruned.outcome, full.outcome);
/// assert!(pruned.stats.expanded < full.stats.expanded);
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// As [`minimax`].
pub fn alpha_beta<G: Game>(game: &G, start: G::State) -> GameResult<DecisionOf<G>> {
    AlphaBeta::new().solve(game, start)
}

/// When a node's remaining moves are skipped. The value and line are the same under every rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Cutoff {
    /// When `alpha >= beta`.
    #[default]
    OnTie,
    /// Only when `alpha > beta`.
    Strict,
    /// Never, which is plain minimax.
    Never,
}

/// Fail-soft alpha-beta, with its buffers, limits and observer.
///
/// Moves are tried in the order in which the game emits them, and of equally good moves the first
/// is chosen, though [`choose`](Strategy::choose) takes the quickest win. When it is stopped, `best`
/// is the best of the first moves that it had fully searched.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::Limits;
/// use search::game::AlphaBeta;
///
/// // Look four moves ahead, and call whatever is still open a draw.
/// let mut search = AlphaBeta::new().depth(4, |_| 0).limits(Limits::none().nodes(5));
/// let mut report = search.solve(&Coins, (30, Player::Max))?;
/// let decision = loop {
///     match report.solution() {
///         Some(decision) => break decision,
///         None => report = search.resume(&Coins)?,
///     }
/// };
/// assert_eq!((decision.value, decision.horizon), (0, Some(4)));
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct AlphaBeta<G: Game, E = fn(&<G as Game>::State) -> <G as Game>::Score, O = ()> {
    walk: Walk<G, ()>,
    root: Option<G::State>,
    policy: FixedDepth<E>,
    run: Run,
    observer: O,
}

impl<G: Game> AlphaBeta<G> {
    /// A search to the end of the game, with no limits.
    pub fn new() -> Self {
        let policy = FixedDepth { cutoff: Cutoff::default(), depth: usize::MAX, evaluate: None };
        let walk = Walk::default();
        let run = Run::new(Limits::none());
        Self { walk, root: None, policy, run, observer: () }
    }
}

impl<G: Game> Default for AlphaBeta<G> {
    fn default() -> Self {
        Self::new()
    }
}

controls!(
    [G: Game, E: FnMut(&G::State) -> G::Score, O: Observer<G>]
    AlphaBeta<G, E, O>, G -> Report<DecisionOf<G>>, std::convert::identity => G::State
);

impl<G: Game, E: FnMut(&G::State) -> G::Score, O: Observer<G>> AlphaBeta<G, E, O> {
    /// Looks only `depth` moves ahead, and scores unfinished games there with `evaluate`. It
    /// discards any search under way.
    pub fn depth<F>(mut self, depth: usize, evaluate: F) -> AlphaBeta<G, F, O>
    where
        F: FnMut(&G::State) -> G::Score,
    {
        let policy = FixedDepth { cutoff: self.policy.cutoff, depth, evaluate: Some(evaluate) };
        self.run.discard();
        AlphaBeta { walk: self.walk, root: None, policy, run: self.run, observer: self.observer }
    }

    /// Sets the cut-off rule.
    pub fn cutoff(mut self, cutoff: Cutoff) -> Self {
        self.policy.cutoff = cutoff;
        self
    }

    /// Sets the observer, which sees every entry, update, cut-off and return.
    pub fn observer<T: Observer<G>>(self, observer: T) -> AlphaBeta<G, E, T> {
        AlphaBeta { walk: self.walk, root: self.root, policy: self.policy, run: self.run, observer }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: G::State) {
        self.run.restart(&mut self.walk);
        self.root = Some(start);
    }

    fn advance(&mut self, game: &G, pace: Pace) -> GameResult<DecisionOf<G>> {
        let Self { walk, root, policy, run, observer } = self;
        let root = root.as_ref().ok_or(Error::NotStarted)?;
        let window = Window::full(policy.cutoff);
        let advance = |run: &mut Run| walk.advance((game, root, window), policy, observer, run);
        let stopped = run.drive(pace, || game.has_failed(), advance)?;
        Report::new(stopped, walk.best_so_far(policy.depth), run)
    }
}

impl<G: Game, E: FnMut(&G::State) -> G::Score, O: Observer<G>> Strategy<G> for AlphaBeta<G, E, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        let report = self.solve(game, state.clone())?;
        let Some(decision) = report.best().filter(|it| !it.line.is_empty()) else {
            return Ok(None);
        };
        let estimate = self.policy.evaluate.as_mut().map(|evaluate| evaluate(state));
        let playing_on = estimate.map_or(PlayingOn::Unknown, PlayingOn::Estimate);
        let quickest = match Goal::of_decision((game, state), &decision, 0, playing_on) {
            Some(goal) => {
                let goal = Goal { most_moves: goal.most_moves.min(self.policy.depth), ..goal };
                Race::<G, ()>::default().finish((game, state), goal, |_| None, &mut self.run)?
            }
            None => None,
        };
        Ok(quickest.or(decision.line.into_iter().next()))
    }
}

impl<G: Game, E, O> fmt::Debug for AlphaBeta<G, E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("AlphaBeta", f).finish_non_exhaustive()
    }
}

/// Alpha-beta with no table, and moves in the game's own order.
struct FixedDepth<E> {
    cutoff: Cutoff,
    depth: usize,
    evaluate: Option<E>,
}

impl<G: Game, E: FnMut(&G::State) -> G::Score> Policy<G> for FixedDepth<E> {
    type Memo = ();

    fn cutoff(&self) -> Cutoff {
        self.cutoff
    }

    #[inline]
    fn enter(
        &mut self,
        _: &G,
        visit: &Visit<'_, G>,
        _: &[Frame<G, ()>],
    ) -> Result<Entry<G::Score, ()>, Error> {
        Ok(match self.evaluate.as_mut().filter(|_| visit.depth == self.depth) {
            Some(evaluate) => {
                Entry::Value(NodeValue { value: evaluate(visit.state), basis: Basis::Estimate })
            }
            None => Entry::Search((), None),
        })
    }
}
