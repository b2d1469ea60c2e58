//! Monte Carlo tree search.

mod random;
mod tree;

use std::fmt;

use super::controls::{Controls, controls};
use super::{Game, GameResult, Observer, Report};
use crate::budget::Budget;
use crate::error::Halt;
use crate::{Error, Limits};
use tree::Tree;

/// Chooses a move by playing `playouts` games, at random but more and more along the better lines.
///
/// `reward` turns a final score into a float, from -1 if Min has won to 1 if Max has. Random play
/// must come to an end, or the search must have limits.
///
/// ```
#[doc = include_str!("../coins.doctest")]
/// let report = search::game::monte_carlo(&Coins, (10, Player::Max), 2000, f64::from)?;
/// assert_eq!(report.solution().unwrap().best_move(), Some(&2));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a reward is not finite, or a position has neither an outcome nor a move.
pub fn monte_carlo<G: Game>(
    game: &G,
    start: G::State,
    playouts: u64,
    reward: impl FnMut(G::Score) -> f64,
) -> GameResult<Poll<G::Move>> {
    MonteCarlo::new(reward).playouts(playouts).solve(game, start)
}

/// How each first move fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Poll<M> {
    /// The moves that were tried, the most played first. It is empty if the game is over.
    pub tallies: Vec<Tally<M>>,
}

/// How one first move fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally<M> {
    /// The move.
    pub mv: M,
    /// The games that began with it.
    pub playouts: u64,
    /// Their mean reward, from Max's side.
    pub mean: f64,
}

impl<M> Poll<M> {
    /// The move that was played most.
    pub fn best_move(&self) -> Option<&M> {
        self.tallies.first().map(|tally| &tally.mv)
    }
}

/// Monte Carlo tree search (UCT), with its tree, limits and observer.
///
/// It is solved once it has played its [`playouts`](Self::playouts), which proves nothing about the
/// game. When it is stopped, `best` is the poll so far. Each move of each playout counts as a node.
/// The same seed and number of playouts give the same poll, however often it was stopped.
///
/// ```
#[doc = include_str!("../coins.doctest")]
/// use search::Limits;
/// use search::game::MonteCarlo;
///
/// let mut search = MonteCarlo::new(f64::from).seed(7).limits(Limits::none().nodes(10_000));
/// let poll = search.solve(&Coins, (9, Player::Min))?.best().unwrap();
/// assert_eq!(poll.best_move(), Some(&1));
/// assert!(poll.tallies[0].mean < -0.5);
/// # Ok::<(), search::Error>(())
/// ```
#[must_use]
pub struct MonteCarlo<G: Game, R, O = ()> {
    tree: Tree<G>,
    reward: R,
    playouts: u64,
    controls: Controls<G, O>,
}

impl<G: Game, R: FnMut(G::Score) -> f64> MonteCarlo<G, R> {
    /// A search that plays on until a limit stops it. `reward` turns a final score into a float,
    /// from -1 if Min has won to 1 if Max has.
    pub fn new(reward: R) -> Self {
        Self { tree: Tree::new(), reward, playouts: u64::MAX, controls: Controls::new() }
    }
}

impl<G: Game, R: FnMut(G::Score) -> f64, O: Observer<G>> MonteCarlo<G, R, O> {
    /// Ends the search after this many games.
    pub fn playouts(self, playouts: u64) -> Self {
        Self { playouts, ..self }
    }

    /// Sets the seed with which each search begins, in place of 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.tree.seed = seed;
        self
    }

    /// Sets how much little-tried moves are favoured, in place of √2. Scale it with the rewards.
    ///
    /// If it is negative or not finite, the search fails with [`Error::InvalidExploration`].
    pub fn exploration(mut self, exploration: f64) -> Self {
        self.tree.exploration = exploration;
        self
    }

    /// Sets the observer, which sees the end of every playout.
    pub fn observer<T: Observer<G>>(self, observer: T) -> MonteCarlo<G, R, T> {
        let Self { tree, reward, playouts, controls } = self;
        MonteCarlo { tree, reward, playouts, controls: controls.observer(observer) }
    }

    controls!(Poll<G::Move>);

    fn reset(&mut self) {
        self.tree.reset(&self.controls.limits);
    }

    fn run(&mut self, game: &G, root: &G::State, limits: &Limits) -> GameResult<Poll<G::Move>> {
        if !(0.0..f64::INFINITY).contains(&self.tree.exploration) {
            return Err(Error::InvalidExploration);
        }
        let mut budget = self.tree.budget(limits);
        let end = self.play(game, root, &mut budget);
        let poll = || self.tree.poll(game.to_move(root));
        let so_far = || Some(poll()).filter(|poll| !poll.tallies.is_empty());
        Report::new(end.map(|()| poll()), so_far, self.tree.stats())
    }

    fn play(&mut self, game: &G, root: &G::State, budget: &mut Budget) -> Result<(), Halt> {
        while self.tree.playouts() < self.playouts && game.outcome(root).is_none() {
            let (end, score) = self.tree.play_out(game, root, budget)?;
            let reward = Some((self.reward)(score)).filter(|reward| reward.is_finite());
            self.tree.credit(reward.ok_or(Error::InvalidScore)?);
            self.controls.observer.played_out(&end, score);
        }
        Ok(())
    }
}

impl<G: Game, R, O> fmt::Debug for MonteCarlo<G, R, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.controls.debug("MonteCarlo", f)
    }
}
