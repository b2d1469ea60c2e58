//! What a game search gives back.

use super::Game;
use crate::{Stats, StopReason};

/// How a search ended, and what it spent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Report<T> {
    /// The answer, or why there is none.
    pub outcome: Outcome<T>,
    /// The work done since the search began, over all calls that resumed it.
    pub stats: Stats,
}

/// An answer, or the reason why there is none yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<T> {
    /// The search did all that it was asked to.
    Solved(T),
    /// A limit or a cancel stopped the search. It can be resumed.
    #[non_exhaustive]
    Stopped {
        /// Which limit it was.
        reason: StopReason,
        /// What had been found by then. Each algorithm says what this means.
        best: Option<T>,
    },
}

impl<T> Outcome<T> {
    /// The answer, if the search finished.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(answer) => Some(answer),
            Self::Stopped { .. } => None,
        }
    }

    /// The answer, or else the best found so far: what a player on a clock wants.
    pub fn best(self) -> Option<T> {
        match self {
            Self::Solved(answer) => Some(answer),
            Self::Stopped { best, .. } => best,
        }
    }
}

/// A line of play and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<M, S> {
    /// The score at the end of the line.
    pub value: S,
    /// The best moves of both sides. It is empty if the game is over or the depth is 0.
    pub line: Vec<M>,
    /// The depth at which positions were estimated, or `None` if the value rests on no estimate.
    pub horizon: Option<usize>,
}

impl<M, S> Decision<M, S> {
    /// The first move of the line.
    pub fn best_move(&self) -> Option<&M> {
        self.line.first()
    }
}

/// The [`Decision`] of a game.
pub(super) type DecisionOf<G> = Decision<<G as Game>::Move, <G as Game>::Score>;

/// A fault in the game, or in how a search was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A position has neither an outcome nor a move.
    #[error("a position has neither an outcome nor a move")]
    NoMoves,
    /// A score is NaN, or otherwise not between `Score::MIN` and `Score::MAX`.
    #[error("a score is NaN or out of range")]
    InvalidScore,
    /// `resume` was called with no search to resume.
    #[error("there is no search to resume")]
    NotStarted,
}

/// Why a search loop ended without an answer.
#[derive(Debug)]
pub(super) enum Halt {
    Stopped(StopReason),
    Failed(GameError),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<GameError> for Halt {
    fn from(error: GameError) -> Self {
        Self::Failed(error)
    }
}

impl<T> Report<T> {
    /// The report of a loop that ended with `end`, having found `best`.
    pub(super) fn new(
        end: Result<T, Halt>,
        best: impl FnOnce() -> Option<T>,
        stats: Stats,
    ) -> Result<Self, GameError> {
        let outcome = match end {
            Ok(answer) => Outcome::Solved(answer),
            Err(Halt::Stopped(reason)) => Outcome::Stopped { reason, best: best() },
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(Self { outcome, stats })
    }
}
