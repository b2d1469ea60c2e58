//! The engines that use a SAT solver. A* must try every combination of choices that have nothing to
//! do with each other, whereas a SAT solver learns about each apart.
//!
//! [`optimal`] raises the lower bound until it has a shortest solution, [`parallel`] finds a
//! solution at once and shortens it, and [`pdr`] proves that there is none. In steps, [`landmark`]
//! helps with the bound and [`neighbourhoods`] with the solution. The other files are their encodings.

mod crossings;
mod first_visits;
mod formula;
mod invariant;
mod landmark;
mod neighbourhoods;
mod optimal;
mod parallel;
mod partial_order;
mod pdr;
mod position;
mod precedence;
mod round;
mod slide;
mod totaliser;
mod trim;

pub(super) use self::neighbourhoods::Neighbourhoods;
pub(super) use self::optimal::Optimal;
pub(super) use self::parallel::Parallel;
pub(super) use self::pdr::Pdr;

/// The conflicts after which a call to the solver pauses, so that another engine can have a turn.
const CONFLICTS_PER_STEP: u64 = 500;
