//! Anything that picks moves.

use super::Game;
use crate::Error;

/// A way to pick moves: one of the searches, or a closure from a position to a move.
///
/// ```
#[doc = include_str!("coins.doctest")]
/// use search::game::{Deepening, Strategy};
///
/// let mut player = Deepening::new(|_| 0).depth(8);
/// assert_eq!(player.choose(&Coins, &(6, Player::Max))?, Some(2));
/// # Ok::<(), search::Error>(())
/// ```
pub trait Strategy<G: Game> {
    /// The move to play. A search gives the best that it finds within its limits, and `None` if it
    /// finds none or the game is over. Of moves that win alike, it takes the one that wins soonest
    /// against the best defence, unless that is far harder to prove than the win itself. A win is
    /// what [`Score::winner`](super::Score::winner) calls one, or the best of the game's
    /// [`score_bounds`](Game::score_bounds).
    ///
    /// # Errors
    /// If the game breaks its contract.
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error>;
}

impl<G: Game, F: FnMut(&G::State) -> G::Move> Strategy<G> for F {
    fn choose(&mut self, _: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(Some(self(state)))
    }
}
