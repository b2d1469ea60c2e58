//! Anything that picks moves.

use super::{AlphaBeta, Deepening, Game, Keyed, MonteCarlo, Observer, Solver};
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
    /// finds none or the game is over.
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

impl<G: Game, E: FnMut(&G::State) -> G::Score, O: Observer<G>> Strategy<G> for AlphaBeta<G, E, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(self.solve(game, state.clone())?.best().and_then(|it| it.line.into_iter().next()))
    }
}

impl<G, E, O> Strategy<G> for Deepening<G, E, O>
where
    G: Keyed<Move: PartialEq>,
    E: FnMut(&G::State) -> G::Score,
    O: Observer<G>,
{
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(self.solve(game, state.clone())?.best().and_then(|it| it.line.into_iter().next()))
    }
}

impl<G: Game, R: FnMut(G::Score) -> f64, O: Observer<G>> Strategy<G> for MonteCarlo<G, R, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(self.solve(game, state.clone())?.best().and_then(|poll| poll.best_move().cloned()))
    }
}

impl<G: Keyed, O: Observer<G>> Strategy<G> for Solver<G, O> {
    fn choose(&mut self, game: &G, state: &G::State) -> Result<Option<G::Move>, Error> {
        Ok(self.solve(game, state.clone())?.best().and_then(|proof| proof.best_move))
    }
}
