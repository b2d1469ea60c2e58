//! Problems made of closures that may change what they capture, and may fail.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, Problem};

/// Makes a [`Problem`] of two closures. The first lists the next states, and each step costs 1.
///
/// ```
/// let problem = search::from_states(|&n: &u32| [n + 1, n * 2], |&n| n == 6);
/// assert_eq!(search::bfs(&problem, 1)?.into_solution()?.states, [1, 2, 3, 6]);
/// # Ok::<(), search::NoPath>(())
/// ```
pub fn from_states<S, I>(
    mut successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> impl Problem<State = S, Action = (), Cost = u32>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    from_pairs(move |state| successors(state).into_iter().map(|next| (next, 1)), is_goal)
}

/// Makes a [`Problem`] of two closures. The first lists `(state, cost)`.
///
/// ```
/// let mut calls = 0;
/// let successors = |&n: &u32| {
///     calls += 1;
///     [(n + 1, 1), (n * 2, 4)]
/// };
/// let report = search::uniform_cost(&search::from_pairs(successors, |&n| n == 100), 1)?;
/// assert_eq!(calls, report.stats.expanded);
/// assert_eq!(report.into_solution()?.cost, 22);
/// # Ok::<(), search::NoPath>(())
/// ```
pub fn from_pairs<S, C, I>(
    mut successors: impl FnMut(&S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> impl Problem<State = S, Action = (), Cost = C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
{
    try_from_pairs(
        move |state| Ok::<_, Infallible>(successors(state)),
        move |state| Ok(is_goal(state)),
    )
}

/// Like [`from_pairs`], for closures that can fail.
///
/// After the first error, none of the closures is called again, and the search ends with
/// [`Error::Callback`](crate::Error::Callback). The problem keeps the error for you.
///
/// ```
/// let rows = ["1", "2", "three"];
/// let onward = |&row: &usize| rows[row].parse().map(|next| [(next, 1_u32)]);
/// let problem = search::try_from_pairs(onward, |&row| Ok(row == 3));
/// let heuristic = problem.heuristic(|&row| Ok(u32::from(row != 3)));
/// assert_eq!(search::astar(&problem, 0, heuristic), Err(search::Error::Callback));
/// assert_eq!(problem.take_error(), "three".parse::<usize>().err());
/// ```
pub fn try_from_pairs<S, I, F, G, E>(successors: F, is_goal: G) -> Fallible<S, F, G, E>
where
    F: FnMut(&S) -> Result<I, E>,
    G: FnMut(&S) -> Result<bool, E>,
{
    let successors = RefCell::new(successors);
    let is_goal = RefCell::new(is_goal);
    Fallible { successors, is_goal, error: Cell::new(None), state: PhantomData }
}

/// The [`Problem`] that [`try_from_pairs`] makes. `E` is the closures' error.
pub struct Fallible<S, F, G, E> {
    successors: RefCell<F>,
    is_goal: RefCell<G>,
    error: Cell<Option<E>>,
    state: PhantomData<fn(&S)>,
}

impl<S, F, G, E> Fallible<S, F, G, E> {
    /// Makes a heuristic for this problem of a closure that can fail.
    pub fn heuristic<C: Cost>(
        &self,
        mut estimate: impl FnMut(&S) -> Result<C, E>,
    ) -> impl FnMut(&S) -> C {
        move |state| self.attempt(|| estimate(state)).unwrap_or(C::ZERO)
    }

    /// The error that ended a search, if one did. Taking it makes the problem usable again.
    pub fn take_error(&self) -> Option<E> {
        self.error.take()
    }

    #[inline]
    fn holds_error(&self) -> bool {
        let error = self.error.take();
        let is_some = error.is_some();
        self.error.set(error);
        is_some
    }

    /// Makes a call unless one has failed, and keeps its error.
    #[inline]
    fn attempt<T>(&self, call: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.holds_error() {
            return None;
        }
        call().map_err(|error| self.error.set(Some(error))).ok()
    }
}

impl<S, F, G, E> fmt::Debug for Fallible<S, F, G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fallible").field("has_failed", &self.holds_error()).finish_non_exhaustive()
    }
}

impl<S, C, I, F, G, E> Problem for Fallible<S, F, G, E>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
    F: FnMut(&S) -> Result<I, E>,
    G: FnMut(&S) -> Result<bool, E>,
{
    type State = S;
    type Action = ();
    type Cost = C;

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut((), S, C)) {
        if let Some(steps) = self.attempt(|| self.successors.borrow_mut()(state)) {
            for (next, cost) in steps {
                emit((), next, cost);
            }
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.attempt(|| self.is_goal.borrow_mut()(state)).unwrap_or(false)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.holds_error()
    }
}
