//! Estimates of the cost that remains.

mod combine;
mod indirect;

use std::fmt;

pub use self::combine::{Max, Sum};
pub use self::indirect::{ByRef, DynHeuristic};
use crate::cost::Arithmetic;
use crate::{Cost, Error, Problem};

/// Estimates the cost from a state to the nearest goal.
///
/// A heuristic is *admissible* if it never estimates too much. That is all that the optimal
/// searches ask of it: it need not be consistent.
///
/// Every `FnMut(&State) -> Cost` is a heuristic. Implement the trait to report dead ends, or to
/// save work with the [`Context`]. [`Max`] and [`Sum`] combine heuristics,
/// [`ByRef`] lends one, and [`DynHeuristic`] lets you choose
/// one at run time.
#[diagnostic::on_unimplemented(
    note = "a closure needs the type of its argument written out, as in `|&n: &u32| 9 - n`",
    note = "to lend a heuristic, write `search::ByRef(&mut heuristic)`"
)]
pub trait Heuristic<P: Problem> {
    /// What is known about the cost from `state` to a goal.
    fn estimate(
        &mut self,
        problem: &P,
        state: &P::State,
        context: &Context<'_, P>,
    ) -> Estimate<P::Cost>;

    /// Lists the successors that a best-first search should consider. By default it lists none, and
    /// [defers](Listed::Deferred) to the problem.
    ///
    /// A heuristic often knows which actions matter. It may leave out the others, provided that
    /// the first action of one cheapest solution from `state` remains, whenever that solution costs
    /// less than [`Expansion::cutoff`]. Where steps can be free, the actions that remain must not
    /// lead round in a circle. The same arguments must give the same list.
    #[inline]
    #[expect(unused_variables, reason = "the names are documentation")]
    fn successors(
        &mut self,
        problem: &P,
        state: &P::State,
        expansion: &Expansion<'_, P>,
        emit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> Listed {
        Listed::Deferred
    }
}

/// What a heuristic promises of the [successors](Heuristic::successors) that it listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listed {
    /// Nothing. The search takes all of the problem's successors in their place.
    Deferred,
    /// If there is a solution, one of them begins a cheapest.
    Enough,
    /// That holds only for solutions below the cut-off, so running out of nodes does not prove that
    /// there is none at all.
    BelowCutoff,
}

/// What the search knows about a state whose successors it wants.
#[derive(Debug)]
#[non_exhaustive]
pub struct Expansion<'a, P: Problem> {
    /// The action that led here, unless this is a start.
    pub last: Option<&'a P::Action>,
    /// What this heuristic estimated for the state.
    pub estimate: P::Cost,
    /// Only solutions that cost less than this from here are of interest.
    pub cutoff: Option<P::Cost>,
}

/// A heuristic's verdict on a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Estimate<C> {
    /// No goal is nearer than this. An infinite float means a dead end.
    AtLeast(C),
    /// No goal can be reached.
    DeadEnd,
}

/// What the search already knows when it asks for an estimate.
pub struct Context<'a, P: Problem> {
    pub(crate) parent: Option<Parent<'a, P>>,
    pub(crate) cutoff: Option<P::Cost>,
}

/// The step that led to the state being estimated.
#[non_exhaustive]
pub struct Parent<'a, P: Problem> {
    /// The state before.
    pub state: &'a P::State,
    /// The action taken there.
    pub action: &'a P::Action,
    /// What this heuristic estimated for the state before.
    pub estimate: P::Cost,
}

impl<'a, P: Problem> Context<'a, P> {
    /// A context that knows nothing, for calling a heuristic outside a search.
    pub fn none() -> Self {
        Self { parent: None, cutoff: None }
    }

    /// The step that led here, from which an estimate can often be updated cheaply. A start has
    /// none, nor has a part of a combined heuristic, so every state must have an estimate without.
    #[inline]
    pub fn parent(&self) -> Option<&Parent<'a, P>> {
        self.parent.as_ref()
    }

    /// The estimate at which the state will be dropped. A heuristic that has proved this much may
    /// stop and return it.
    #[inline]
    pub fn cutoff(&self) -> Option<P::Cost> {
        self.cutoff
    }
}

impl<P: Problem> fmt::Debug for Context<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("parent", &self.parent)
            .field("cutoff", &self.cutoff)
            .finish()
    }
}

impl<P: Problem> fmt::Debug for Parent<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parent").field("estimate", &self.estimate).finish_non_exhaustive()
    }
}

impl<P: Problem, F: FnMut(&P::State) -> P::Cost> Heuristic<P> for F {
    #[inline]
    fn estimate(&mut self, _: &P, state: &P::State, _: &Context<'_, P>) -> Estimate<P::Cost> {
        Estimate::AtLeast(self(state))
    }
}

/// The heuristic that knows nothing. With it, A* is uniform-cost search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<P: Problem> Heuristic<P> for Zero {
    #[inline]
    fn estimate(&mut self, _: &P, _: &P::State, _: &Context<'_, P>) -> Estimate<P::Cost> {
        Estimate::AtLeast(P::Cost::ZERO)
    }
}

/// A valid estimate, or `None` for a dead end.
#[inline]
pub(crate) fn evaluate<P: Problem>(
    heuristic: &mut impl Heuristic<P>,
    problem: &P,
    state: &P::State,
    context: &Context<'_, P>,
) -> Result<Option<P::Cost>, Error> {
    match heuristic.estimate(problem, state, context) {
        Estimate::AtLeast(estimate) if !estimate.is_valid() => Err(Error::InvalidEstimate),
        Estimate::AtLeast(estimate) if !estimate.is_unbounded() => Ok(Some(estimate)),
        _ => Ok(None),
    }
}
