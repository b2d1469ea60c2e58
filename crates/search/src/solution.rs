//! A path from a start to a goal.

use crate::{Cost, Error, Problem, Report, cost};

/// A path: `actions[i]` leads from `states[i]` to `states[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<S, A, C> {
    /// Every state on the way, the first and the last included.
    pub states: Vec<S>,
    /// The actions, one fewer than the states.
    pub actions: Vec<A>,
    /// The sum of the actions' costs.
    pub cost: C,
}

/// The [`Solution`] of a problem.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What a search of `P` returns. `B` is the type of its lower bound: the problem's cost, or
/// `usize` for the searches that count actions.
pub type SearchResult<P, B = <P as Problem>::Cost> = Result<Report<SolutionOf<P>, B>, Error>;

/// Which action to take where several join the same two states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefer {
    First,
    Cheapest,
}

/// Finds the steps along `states` again, which spares every stored node from holding its own.
pub(crate) fn retrace<P: Problem>(
    problem: &P,
    states: Vec<P::State>,
    prefer: Prefer,
) -> Result<SolutionOf<P>, Error> {
    let mut actions = Vec::with_capacity(states.len().saturating_sub(1));
    let mut total = P::Cost::ZERO;
    for pair in states.windows(2) {
        let mut chosen = None;
        problem.successors(&pair[0], |action, next, step| {
            let better = |(_, old): &(_, P::Cost)| prefer == Prefer::Cheapest && step < *old;
            if next == pair[1] && chosen.as_ref().is_none_or(better) {
                chosen = Some((action, step));
            }
        });
        let (action, step) = chosen.ok_or(Error::SuccessorsChanged)?;
        actions.push(action);
        total = cost::extend(total, step)?;
    }
    Ok(Solution { states, actions, cost: total })
}
