//! What is wrong with a problem, as opposed to hard about it.

use std::convert::Infallible;

use crate::StopReason;

/// A problem, heuristic or option broke its contract. Reaching a limit is not an error: see
/// [`Outcome::Stopped`](crate::Outcome::Stopped).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search met a step whose cost is negative or NaN.
    #[error("a step's cost is negative or NaN")]
    InvalidStep,
    /// An estimate is negative or NaN.
    #[error("a heuristic's estimate is negative or NaN")]
    InvalidEstimate,
    /// No solution was found, but a path that might have led to one was dropped because its cost,
    /// alone or with an estimate, is infinite or too large for the cost type.
    #[error("a path's cost is too large for its type")]
    Overflow,
    /// A cut-off is negative or NaN.
    #[error("a cut-off is negative or NaN")]
    InvalidCutoff,
    /// A weight is less than 1, infinite or NaN, or the costs are not numbers that it can multiply.
    #[error("a weight must be a finite number of at least 1, and needs costs that are numbers")]
    InvalidWeight,
    /// [`Indexed::index`](crate::Indexed::index) is not below the number of states, or
    /// [`Abstraction::index`](crate::Abstraction::index) is not below the number of patterns.
    #[error(
        "an index is not below the problem's `state_count` or the abstraction's `pattern_count`"
    )]
    IndexOutOfRange,
    /// A state's successors, listed a second time, lack one that was there the first time; or one
    /// of a state's [predecessors](crate::Reversible::predecessors) does not lead to it.
    #[error("a state's successors changed during the search, or do not match its predecessors")]
    SuccessorsChanged,
    /// A game's position has neither an outcome nor a move.
    #[error("a position has neither an outcome nor a move")]
    NoMoves,
    /// The same move from the same position led to different positions.
    #[error(
        "the same move gave different positions: `play` may not roll dice (see `is_chance`), and \
         `unmake` must undo `make`"
    )]
    PlayVaries,
    /// A score or a rank is NaN, or a reward is NaN or infinite.
    #[error("a score is NaN, or a reward is not finite")]
    InvalidScore,
    /// The exploration constant of a Monte Carlo search is negative, infinite or NaN.
    #[error("an exploration constant must be a finite number of at least 0")]
    InvalidExploration,
    /// A probability or a rollout weight is negative, infinite or NaN, or all of a position's are 0.
    #[error("probabilities and weights must be finite and at least 0, and not all 0")]
    InvalidProbability,
    /// A game has a [chance node](crate::game::Game::is_chance) that the search cannot average.
    #[error("chance nodes need scores that are floats, and a search other than `Solver`")]
    Chance,
    /// The solver met a cycle in a game with no
    /// [`repetition_score`](crate::game::Keyed::repetition_score).
    #[error("a position repeats, and the game has no `repetition_score`")]
    Repetition,
    /// The player to move has no payoff, or two positions have different numbers of payoffs.
    #[error("every position's payoffs must have a number for every player")]
    MissingPayoff,
    /// A strategy in an arena chose a move that the game does not allow, or chose none.
    #[error("a strategy chose no move, or an illegal one")]
    IllegalMove,
    /// A search was resumed or stepped without a start.
    #[error("the search has not been given a start")]
    NotStarted,
    /// The problem or game said that it [has failed](crate::Problem::has_failed). It holds the
    /// cause itself: see [`Fallible::take_error`](crate::Fallible::take_error).
    #[error("one of the problem's own functions failed")]
    Callback,
    /// The system had too little memory for a call that takes no limits, and so has no way to say
    /// that it stopped.
    #[error("the system ran out of memory")]
    OutOfMemory,
}

/// Why there is no path to give, from the calls that give nothing but a path. `E` is the error of
/// your own closures, if they can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath<E = Infallible> {
    /// The search proved that no goal can be reached.
    #[error("no goal can be reached")]
    Unsolvable,
    /// The search gave up. Without limits, that means that the system ran out of memory.
    #[error("the search {0}")]
    Stopped(StopReason),
    /// The problem broke its contract, as with a negative step.
    #[error(transparent)]
    Invalid(#[from] Error),
    /// One of your closures returned this error.
    #[error(transparent)]
    Failed(E),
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
