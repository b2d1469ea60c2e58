//! A problem whose steps have actions, made of two closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, Problem};

/// Makes a [`Problem`] of two closures. The first lists `(action, state, cost)`.
///
/// The closures cannot change what they capture, so threads can share the problem. For steps with
/// no action, see [`from_pairs`](crate::from_pairs) and [`from_states`](crate::from_states).
///
/// ```
/// let problem = search::from_fn(|&n: &u32| [('+', n + 1, 1), ('*', n * 2, 1)], |&n| n == 6);
/// assert_eq!(search::bfs(&problem, 1)?.solution().unwrap().states, [1, 2, 3, 6]);
/// # Ok::<(), search::Error>(())
/// ```
pub fn from_fn<S, I, F, G>(successors: F, is_goal: G) -> FromFn<S, F, G>
where
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    FromFn { successors, is_goal, state: PhantomData }
}

/// The [`Problem`] that [`from_fn`] makes.
#[derive(Clone)]
pub struct FromFn<S, F, G> {
    successors: F,
    is_goal: G,
    state: PhantomData<fn(&S)>,
}

impl<S, F, G> fmt::Debug for FromFn<S, F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}

impl<S, A, C, I, F, G> Problem for FromFn<S, F, G>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    I: IntoIterator<Item = (A, S, C)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = A;
    type Cost = C;

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(A, S, C)) {
        let steps = (self.successors)(state).into_iter();
        steps.for_each(|(action, next, cost)| emit(action, next, cost));
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}
