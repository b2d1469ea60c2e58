//! Games for any number of players, and the paranoid view of them (Sturtevant and Korf, 2000), in
//! which all the others are one opponent.

use std::hash::Hash;

use super::{Game, Keyed, Player};

/// The rules of a game in which each player has a payoff of their own, and wants it high.
///
/// Search it with [`MaxN`](super::MaxN), or make it a game for two with [`Paranoid`]. Methods with
/// the names of [`Game`]'s and [`Keyed`]'s mean the same. [`max_n`](super::max_n()) has an example.
pub trait Multiplayer {
    /// A position, including whose turn it is.
    type State: Clone;
    /// A choice that a player can make.
    type Move: Clone;
    /// One number for each player, such as `[f64; 3]` or `Vec<f64>`.
    type Payoffs: Clone + AsRef<[f64]> + AsMut<[f64]>;
    /// A small stand-in for a position. It may be the position itself.
    type Key: Copy + Eq + Hash;

    /// The player to move, counted from 0.
    fn to_move(&self, state: &Self::State) -> usize;

    /// Calls `emit` with each move, at least once. It is not called once the game is over.
    fn moves(&self, state: &Self::State, emit: impl FnMut(Self::Move));

    /// The position after a move. It may not roll dice.
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Self::State;

    /// The payoffs if the game is over.
    fn outcome(&self, state: &Self::State) -> Option<Self::Payoffs>;

    /// Positions with equal keys are taken to be the same.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// As [`Game::is_chance`].
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn is_chance(&self, state: &Self::State) -> bool {
        false
    }

    /// As [`Game::probability`].
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn probability(&self, state: &Self::State, mv: &Self::Move) -> f64 {
        1.0
    }

    /// As [`Problem::has_failed`](crate::Problem::has_failed).
    fn has_failed(&self) -> bool {
        false
    }
}

/// A game for many as one player fears it: all the others play only to lower that player's payoff.
///
/// It is a [`Game`] in which that player is Max and the score is their payoff, so every search for
/// two players runs on it, with its pruning, tables and threads. Its value is what the player can
/// be sure of. A player who has no payoff ends a search with
/// [`Error::InvalidScore`](crate::Error::InvalidScore).
///
/// ```
#[doc = include_str!("coins-for-three.doctest")]
/// use search::game::{Paranoid, solve};
///
/// // With five coins left, the other two can always keep the last from player 0.
/// let proof = solve(&Paranoid::new(&Coins, 0), (5, 0))?.solution().unwrap();
/// assert_eq!(proof.value(), Some(0.0));
/// # Ok::<(), search::Error>(())
/// ```
#[derive(Debug)]
pub struct Paranoid<'a, G> {
    game: &'a G,
    player: usize,
}

impl<'a, G: Multiplayer> Paranoid<'a, G> {
    /// The game as `player` sees it.
    pub fn new(game: &'a G, player: usize) -> Self {
        Self { game, player }
    }
}

impl<G: Multiplayer> Game for Paranoid<'_, G> {
    type State = G::State;
    type Move = G::Move;
    type Score = f64;

    #[inline]
    fn to_move(&self, state: &G::State) -> Player {
        if self.game.to_move(state) == self.player { Player::Max } else { Player::Min }
    }

    #[inline]
    fn moves(&self, state: &G::State, emit: impl FnMut(G::Move)) {
        self.game.moves(state, emit);
    }

    #[inline]
    fn play(&self, state: &G::State, mv: &G::Move) -> G::State {
        self.game.play(state, mv)
    }

    #[inline]
    fn outcome(&self, state: &G::State) -> Option<f64> {
        Some(self.game.outcome(state)?.as_ref().get(self.player).copied().unwrap_or(f64::NAN))
    }

    #[inline]
    fn is_chance(&self, state: &G::State) -> bool {
        self.game.is_chance(state)
    }

    #[inline]
    fn probability(&self, state: &G::State, mv: &G::Move) -> f64 {
        self.game.probability(state, mv)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.game.has_failed()
    }
}

impl<G: Multiplayer> Keyed for Paranoid<'_, G> {
    type Key = G::Key;

    #[inline]
    fn key(&self, state: &G::State) -> G::Key {
        self.game.key(state)
    }
}
