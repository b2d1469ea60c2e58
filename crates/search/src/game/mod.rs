//! Search in games with nothing hidden.
//!
//! Describe the rules with [`Game`], and pick a search:
//!
//! | You want | Use | It also needs |
//! |---|---|---|
//! | A strong move within a time limit | [`deepen`], [`Deepening`] | [`Keyed`], and a way to estimate a position |
//! | A good move when positions are hard to estimate | [`monte_carlo()`], [`MonteCarlo`] | A reward for each score |
//! | The exact value under perfect play | [`solve`], [`Solver`] | [`Keyed`] |
//! | The value and best line of a small game, or of a fixed number of moves ahead | [`alpha_beta()`], [`AlphaBeta`] | |
//! | Every node visited, to teach or to check | [`minimax`] | |
//! | A move among three or more players | [`max_n()`], [`MaxN`], or [`Paranoid`] | [`Multiplayer`] in place of `Game` |
//! | To know which of two [strategies](Strategy) is stronger | [`Arena`] | |
//!
//! All but the solver take games with [chance](Game::is_chance), such as dice.
//! Scores are always from [`Player::Max`]'s side, and no search recurses. The examples of this
//! module all play this game:
//!
//! ```
//! use search::game::{Game, Player, alpha_beta};
//!
//! /// Take one to three coins from a pile. Whoever takes the last coin wins.
//! struct Coins;
//!
//! impl Game for Coins {
//!     type State = (u8, Player);
//!     type Move = u8;
//!     type Score = i8;
//!
//!     fn to_move(&self, &(_, player): &Self::State) -> Player {
//!         player
//!     }
//!     fn moves(&self, &(pile, _): &Self::State, emit: impl FnMut(u8)) {
//!         (1..=pile.min(3)).for_each(emit);
//!     }
//!     fn play(&self, &(pile, player): &Self::State, taken: &u8) -> Self::State {
//!         (pile - taken, player.opponent())
//!     }
//!     fn outcome(&self, &(pile, player): &Self::State) -> Option<i8> {
//!         (pile == 0).then_some(if player == Player::Max { -1 } else { 1 })
//!     }
//! }
//!
//! let decision = alpha_beta(&Coins, (10, Player::Max))?.solution().unwrap();
//! assert_eq!((decision.value, decision.best_move()), (1, Some(&2)));
//! # Ok::<(), search::Error>(())
//! ```

mod alpha_beta;
mod arena;
mod chance;
mod checked;
mod deepening;
mod frame;
mod goal;
mod history;
mod max_n;
mod monte_carlo;
mod multiplayer;
mod observer;
mod policy;
mod race;
mod report;
mod rules;
mod solver;
mod strategy;
mod table;
mod walk;
mod window;

pub use alpha_beta::{AlphaBeta, Cutoff, alpha_beta, minimax};
pub use arena::{Arena, MatchResult};
pub use deepening::{Deepening, deepen};
pub use max_n::{MaxN, MaxNObserver, max_n};
pub use monte_carlo::{MonteCarlo, Poll, Tally, monte_carlo};
pub use multiplayer::{Multiplayer, Paranoid};
pub use observer::{Node, Observer};
pub use report::{Decision, DecisionOf, GameResult, Outcome, Report, Stopped};
pub use rules::{Game, Keyed, Player, Score};
pub use solver::{Proof, Solver, solve};
pub use strategy::Strategy;
