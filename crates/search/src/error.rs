//! What is wrong with a problem, as opposed to hard about it.

use crate::StopReason;

/// A problem, heuristic or option broke its contract. Reaching a limit is not an error: see
/// [`Outcome::Stopped`](crate::Outcome::Stopped).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A step's cost is negative or NaN.
    #[error("a step's cost is negative or NaN")]
    InvalidStep,
    /// An estimate is negative or NaN.
    #[error("a heuristic's estimate is negative or NaN")]
    InvalidEstimate,
    /// A step is infinite, or a path's cost, alone or with an estimate, is too large for the cost type.
    #[error("a path's cost is too large for its type")]
    Overflow,
    /// A cut-off is negative or NaN.
    #[error("a cut-off is negative or NaN")]
    InvalidCutoff,
    /// A weight is less than 1, infinite or NaN.
    #[error("a weight must be a finite number of at least 1")]
    InvalidWeight,
    /// [`Indexed::index`](crate::Indexed::index) is not below the number of states.
    #[error("a state's index is not below the problem's number of states")]
    IndexOutOfRange,
    /// A state's successors, listed a second time, lack one that was there the first time; or one
    /// of a state's [predecessors](crate::Reversible::predecessors) does not lead to it.
    #[error("a state's successors changed during the search, or do not match its predecessors")]
    SuccessorsChanged,
    /// A game's position has neither an outcome nor a move.
    #[error("a position has neither an outcome nor a move")]
    NoMoves,
    /// A score or a rank is NaN, or a reward is NaN or infinite.
    #[error("a score is NaN, or a reward is not finite")]
    InvalidScore,
    /// The exploration constant of a Monte Carlo search is negative, infinite or NaN.
    #[error("an exploration constant must be a finite number of at least 0")]
    InvalidExploration,
    /// A search was resumed or stepped without a start.
    #[error("the search has not been given a start")]
    NotStarted,
}

/// Either reason to leave a search loop early, so that `?` serves for both.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Stop(StopReason),
    Fail(Error),
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stop(reason)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fail(error)
    }
}

/// Notes a halt from inside `emit`, which cannot return one. Being out of line keeps `result` from
/// taking up registers in the hottest loops.
#[cold]
#[inline(never)]
pub(crate) fn fail(result: &mut Result<(), Halt>, halt: impl Into<Halt>) {
    *result = Err(halt.into());
}
