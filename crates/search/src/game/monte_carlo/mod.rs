//! Monte Carlo tree search. `tree.rs` has the algorithm and its invariant.

mod forest;
mod poll;
mod reuse;
mod sure_win;
mod tree;

use std::fmt;

use self::forest::{Forest, Team, run_helpers};
pub use self::poll::{Poll, Tally};
use self::reuse::IsSame;
use super::checked::list_moves;
use super::{Game, GameResult, Keyed, Observer, Report, Strategy};
use crate::error::Halt;
use crate::run::{MAX_THREADS, Pace, Run, controls};
use crate::{Error, Limits, StopReason};

/// Random play that is this long is taken to go on for ever.
const ENDLESS: u64 = 1 << 20;

/// Chooses a move by playing `playouts` games, at random but more and more along the better lines.
///
/// `reward` turns a final score into a float, from -1 if Min has won to 1 if Max has. Random play
/// that has not ended after 1,048,576 moves has a reward of 0.
///
/// ```
#[doc = include_str!("../coins.doctest")]
/// let report = search::game::monte_carlo(&Coins, (10, Player::Max), 2000, f64::from)?;
/// assert_eq!(report.solution().unwrap().best_move(), Some(&2));
/// # Ok::<(), search::Error>(())
/// ```
///
/// # Errors
/// If a reward is not finite, a position has neither an outcome nor a move, or `play` is seen to
/// roll dice.
pub fn monte_carlo<G: Game>(
    game: &G,
    start: G::State,
    playouts: u64,
    reward: impl FnMut(G::Score) -> f64,
) -> GameResult<Poll<G::Move>> {
    MonteCarlo::new(reward).playouts(playouts).solve(game, start)
}

/// Monte Carlo tree search (UCT), with its tree, limits and observer.
///
/// It is solved once it has played its [`playouts`](Self::playouts), which proves nothing about the
/// game. When it is stopped, `best` is the poll so far. If time runs out before any playout has
/// ended, that holds the game's first move. Each move of each playout counts as a node. The same
/// seed and options give the same poll, however often it was stopped.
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
    forest: Forest<G>,
    reward: R,
    team: Option<Team<G, R>>,
    options: Options<G>,
    root: Option<G::State>,
    run: Run,
    observer: O,
}

struct Options<G: Game> {
    playouts: u64,
    seed: u64,
    exploration: f64,
    policy: Option<Weight<G>>,
    rollout_length: u64,
    estimate: Option<Estimate<G>>,
    proves: bool,
    keeps: Option<IsSame<G>>,
}

type Weight<G> = fn(&G, &<G as Game>::State, &<G as Game>::Move) -> f64;
type Estimate<G> = fn(&G, &<G as Game>::State) -> <G as Game>::Score;

impl<G: Game, R: FnMut(G::Score) -> f64> MonteCarlo<G, R> {
    /// A search that plays on until a limit stops it. `reward` turns a final score into a float,
    /// from -1 if Min has won to 1 if Max has.
    pub fn new(reward: R) -> Self {
        let options = Options {
            playouts: u64::MAX,
            seed: 0,
            exploration: std::f64::consts::SQRT_2,
            policy: None,
            rollout_length: ENDLESS,
            estimate: None,
            proves: false,
            keeps: None,
        };
        let forest = Forest::default();
        let run = Run::new(Limits::none());
        Self { forest, reward, team: None, options, root: None, run, observer: () }
    }
}

controls!(
    [G: Game, R: FnMut(G::Score) -> f64, O: Observer<G>]
    MonteCarlo<G, R, O>, G -> Report<Poll<G::Move>>, std::convert::identity => G::State
);

impl<G: Game, R: FnMut(G::Score) -> f64, O: Observer<G>> MonteCarlo<G, R, O> {
    /// Ends the search after this many games.
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.run.ask_for_more();
        self.options.playouts = playouts;
        self
    }

    /// Sets the seed with which each search begins, in place of 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Sets how much little-tried moves are favoured, in place of √2. Scale it with the rewards.
    ///
    /// If it is negative or not finite, the search fails with [`Error::InvalidExploration`].
    pub fn exploration(mut self, exploration: f64) -> Self {
        self.options.exploration = exploration;
        self
    }

    /// Draws the players' moves in random play by `weight`, in place of all alike. A move of twice
    /// the weight is twice as likely, and one of weight 0 is never drawn.
    pub fn rollout_policy(mut self, weight: fn(&G, &G::State, &G::Move) -> f64) -> Self {
        self.options.policy = Some(weight);
        self
    }

    /// Ends random play after this many moves, and scores the unfinished game with `estimate`.
    ///
    /// Set it for any game in which random play can go on for a long time.
    pub fn rollout_length(mut self, moves: u64, estimate: fn(&G, &G::State) -> G::Score) -> Self {
        self.options.rollout_length = moves;
        self.options.estimate = Some(estimate);
        self
    }

    /// With `true`, works out wins, losses and draws that are certain. It then plays a forced win,
    /// avoids a forced loss, and is solved as soon as the start's value is proven.
    ///
    /// A reward of 1 or more must mean that Max has won, and one of -1 or less that Min has.
    pub fn prove(mut self, prove: bool) -> Self {
        self.options.proves = prove;
        self
    }

    /// Keeps what the last search learnt about the new start, as between the turns of one game.
    /// That is sound only while the rules stay the same. The poll then counts old playouts too.
    pub fn keep_tree(mut self, keep: bool) -> Self
    where
        G: Keyed,
    {
        self.options.keeps = keep.then_some(|game, a, b| game.key(a) == game.key(b));
        self
    }

    /// Searches on this many threads: at least 1 and at most 1024. It discards any search under way.
    ///
    /// Each has its own tree, a clone of `reward` and a share of the playouts, and their polls are
    /// added up. The limits hold for all together. The observer sees only the calling thread.
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Game<State: Send + Sync, Move: Send, Score: Send> + Sync,
        R: Clone + Send,
    {
        let rewards = vec![self.reward.clone(); threads.clamp(1, MAX_THREADS) - 1];
        let forest = Forest::default();
        let run = Run::new(self.run.limits);
        self.team = (threads > 1).then_some(Team { rewards, run: run_helpers });
        Self { forest, run, ..self }
    }

    /// Sets the observer, which sees the end of every playout that has a score.
    pub fn observer<T: Observer<G>>(self, observer: T) -> MonteCarlo<G, R, T> {
        let Self { forest, reward, team, options, root, run, .. } = self;
        MonteCarlo { forest, reward, team, options, root, run, observer }
    }

    /// Sets up a search for [`resume`](Self::resume) or [`step`](Self::step) to run.
    pub fn start(&mut self, start: G::State) {
        self.run.restart(&mut self.forest);
        self.root = Some(start);
    }

    fn advance(&mut self, game: &G, pace: Pace) -> GameResult<Poll<G::Move>> {
        let Self { forest, reward, team, options, root, run, observer } = self;
        let root = root.as_ref().ok_or(Error::NotStarted)?;
        let advance = |run: &mut Run| -> Result<(), Halt> {
            if !(0.0..f64::INFINITY).contains(&options.exploration) {
                return Err(Error::InvalidExploration.into());
            }
            forest.advance((game, root, options), (reward, team.as_mut()), observer, run)
        };
        let stopped = run.drive(pace, || game.has_failed(), advance)?;
        run.hold(forest.len());
        let mut poll = forest.poll(game, root);
        if poll.tallies.is_empty() && stopped == Some(StopReason::Time) {
            let untried = |mv| Tally { mv, playouts: 0, mean: 0.0, is_proven: false };
            poll.tallies.extend(list_moves(game, root)?.into_iter().take(1).map(untried));
        }
        let has_answer = stopped.is_none() || !poll.tallies.is_empty();
        Report::new(stopped, has_answer.then_some(poll), run)
    }
}

impl<G: Game, R: FnMut(G::Score) -> f64, O: Observer<G>> Strategy<G> for MonteCarlo<G, R, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(self.solve(game, state.clone())?.best().and_then(|poll| poll.best_move().cloned()))
    }
}

impl<G: Game, R, O> fmt::Debug for MonteCarlo<G, R, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.run.debug("MonteCarlo", f).finish_non_exhaustive()
    }
}
