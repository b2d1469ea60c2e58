//! A path from a start to a goal.

use crate::cost::Arithmetic;
use crate::{Cost, Error, Problem, Report, cost};

/// A path: `actions[i]` leads from `states[i]` to `states[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<S, A, C> {
    /// Every state on the way, the first and the last included.
    pub states: Vec<S>,
    /// The actions, one fewer than the states.
    pub actions: Vec<A>,
    /// The sum of the actions' costs. A search that ignores costs may find a path whose sum does
    /// not fit, and then gives the largest value of a number type.
    pub cost: C,
}

/// The [`Solution`] of a problem.
pub type SolutionOf<P> =
    Solution<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What a search of `P` returns. `B` is the type of its lower bound: the problem's cost, or
/// `usize` for the searches that count actions.
pub type SearchResult<P, B = <P as Problem>::Cost> = Result<ReportOf<P, B>, Error>;

pub(crate) type ReportOf<P, B = <P as Problem>::Cost> = Report<SolutionOf<P>, B>;

impl<S, A, C: Cost> Solution<S, A, C> {
    /// The path that has not left `start`.
    pub(crate) fn at(start: S) -> Self {
        Self { states: vec![start], actions: Vec::new(), cost: C::ZERO }
    }

    /// The path through these states. Each but the first comes with the step that leads to it.
    pub(crate) fn through(steps: impl Iterator<Item = (S, Option<(A, C)>)>) -> Self {
        let mut path = Self { states: Vec::new(), actions: Vec::new(), cost: C::ZERO };
        for (state, step) in steps {
            path.states.push(state);
            if let Some((action, cost)) = step {
                path.actions.push(action);
                path.cost = path.cost.saturating_plus(cost);
            }
        }
        path
    }
}

/// Which action to take where several join the same two states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefer {
    First,
    Cheapest,
}

/// Extends a path through states whose steps are not known, by listing their successors.
pub(crate) fn retrace<P: Problem>(
    problem: &P,
    mut path: SolutionOf<P>,
    onward: impl IntoIterator<Item = P::State>,
    prefer: Prefer,
) -> Result<SolutionOf<P>, Error> {
    let check = || if problem.has_failed() { Err(Error::Callback) } else { Ok(()) };
    check()?;
    for state in onward {
        let mut chosen = None;
        problem.successors(&path.states[path.actions.len()], |action, next, step| {
            let better = |(_, old): &(_, P::Cost)| prefer == Prefer::Cheapest && step < *old;
            if next == state && chosen.as_ref().is_none_or(better) {
                chosen = Some((action, step));
            }
        });
        check()?;
        let (action, step) = chosen.ok_or(Error::SuccessorsChanged)?;
        cost::check_step(step)?;
        path.states.push(state);
        path.actions.push(action);
        path.cost = path.cost.saturating_plus(step);
    }
    Ok(path)
}
