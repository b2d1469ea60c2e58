//! The ways in which a search can remember the states that it has seen.

use std::borrow::Cow;
use std::hash::Hash;

use crate::{Indexed, Packed, Problem};

/// How a search remembers states: [`Hashed`], [`Compact`] or [`Dense`]. The choice changes speed
/// and memory, never the result. The trait is sealed.
pub trait Storage<P: Problem>: sealed::Layout<P> {}

impl<P: Problem, S: sealed::Layout<P>> Storage<P> for S {}

/// Whole states, in a hash table. This is the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hashed;

/// The keys of a [`Packed`] problem, in a hash table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compact;

/// The states of an [`Indexed`] problem, found by index. It takes four bytes for every index,
/// reached or not, so reuse the search from one query to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dense;

pub(crate) mod sealed {
    use super::{Cow, Hash, Problem};

    pub trait Layout<P: Problem> {
        type Key: Clone + Eq + Hash;

        fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, Self::Key>;
        fn into_key(problem: &P, state: P::State) -> Self::Key;
        fn state(problem: &P, key: &Self::Key) -> P::State;

        /// The number of indices, if keys have them.
        fn index_count(_: &P) -> Option<usize> {
            None
        }

        fn index(_: &P, _: &Self::Key) -> Option<usize> {
            None
        }
    }
}

impl<P: Problem> sealed::Layout<P> for Hashed {
    type Key = P::State;

    fn key<'a>(_: &P, state: &'a P::State) -> Cow<'a, P::State> {
        Cow::Borrowed(state)
    }

    fn into_key(_: &P, state: P::State) -> P::State {
        state
    }

    fn state(_: &P, key: &P::State) -> P::State {
        key.clone()
    }
}

impl<P: Packed> sealed::Layout<P> for Compact {
    type Key = P::Key;

    fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, P::Key> {
        Cow::Owned(problem.pack(state))
    }

    fn into_key(problem: &P, state: P::State) -> P::Key {
        problem.pack(&state)
    }

    fn state(problem: &P, key: &P::Key) -> P::State {
        problem.unpack(key)
    }
}

impl<P: Indexed> sealed::Layout<P> for Dense {
    type Key = P::State;

    fn key<'a>(problem: &P, state: &'a P::State) -> Cow<'a, P::State> {
        Hashed::key(problem, state)
    }

    fn into_key(problem: &P, state: P::State) -> P::State {
        Hashed::into_key(problem, state)
    }

    fn state(problem: &P, key: &P::State) -> P::State {
        Hashed::state(problem, key)
    }

    fn index_count(problem: &P) -> Option<usize> {
        Some(problem.state_count())
    }

    fn index(problem: &P, key: &P::State) -> Option<usize> {
        Some(problem.index(key))
    }
}
