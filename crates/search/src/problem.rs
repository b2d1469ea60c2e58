//! What a single-agent search needs to know.

use std::hash::Hash;

use crate::Cost;

/// States, the actions that lead from one to another, and a goal.
///
/// ```
/// use search::Problem;
///
/// /// Reach a number by adding one or doubling.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn successors(&self, &n: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
///         emit("add one", n + 1, 1);
///         emit("double", n * 2, 1);
///     }
///
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == self.0
///     }
/// }
///
/// let solution = search::bfs(&Reach(6), 1)?.solution().unwrap();
/// assert_eq!(solution.actions, ["add one", "add one", "double"]);
/// # Ok::<(), search::Error>(())
/// ```
pub trait Problem {
    /// A situation. Searches store many of them, so small is fast; see also [`Packed`].
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next. Use `()` if the states say it all.
    type Action: Clone;
    /// What a step costs.
    type Cost: Cost;

    /// Calls `emit` with each action, the state that it leads to, and its cost.
    ///
    /// It must give the same successors every time. They are pushed rather than returned because
    /// plain loops then do the job, with no allocation and no iterator type to name.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Like [`successors`](Self::successors), for a state that was reached by the action `last`.
    ///
    /// It may leave out the state before `last`, and any state which that one reaches in a single
    /// action at no greater cost than by way of `state`. A search need not ask, and a
    /// [weighted](crate::AStar::weight) one seldom does.
    #[inline]
    fn successors_after(
        &self,
        state: &Self::State,
        last: &Self::Action,
        emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        let _ = last;
        self.successors(state, emit);
    }

    /// Whether the search may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether one of the problem's own functions has failed, as a read from a file might.
    ///
    /// A function that fails keeps its error in the problem, and returns any value. The search
    /// then expands no more nodes, and ends with [`Error::Callback`](crate::Error::Callback)
    /// whatever it had found. [`try_from_pairs`](crate::try_from_pairs) does this for closures.
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// The successors of a start, which has no `last` action, or of any other state.
#[inline]
pub(crate) fn expand<P: Problem>(
    problem: &P,
    state: &P::State,
    last: Option<&P::Action>,
    emit: impl FnMut(P::Action, P::State, P::Cost),
) {
    match last {
        Some(last) => problem.successors_after(state, last, emit),
        None => problem.successors(state, emit),
    }
}

/// A problem whose states have a smaller form for storing. It allows [`Compact`](crate::Compact).
pub trait Packed: Problem {
    /// The stored form.
    type Key: Clone + Eq + Hash;

    /// The key of a state. Different states have different keys.
    fn pack(&self, state: &Self::State) -> Self::Key;

    /// The state that has this key.
    fn unpack(&self, key: &Self::Key) -> Self::State;
}

/// A problem whose states are numbered, such as the squares of a map. It allows
/// [`Dense`](crate::Dense), which does no hashing.
pub trait Indexed: Problem {
    /// How many indices there are.
    fn state_count(&self) -> usize;

    /// A number below [`state_count`](Self::state_count) that no other state has.
    fn index(&self, state: &Self::State) -> usize;
}

/// A problem that can be searched back from its goals. It allows
/// [`bidirectional_bfs`](crate::bidirectional_bfs) and
/// [`bidirectional_astar`](crate::bidirectional_astar).
pub trait Reversible: Problem {
    /// Calls `emit` with every state for which [`is_goal`](Problem::is_goal) holds.
    fn goals(&self, emit: impl FnMut(Self::State));

    /// Calls `emit` with every state that has `state` among its successors. Where every action can
    /// be undone, those are its own successors.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State));

    /// Calls `emit` with each action that leads to `state`, the state in which it is taken, and its
    /// cost. Only a search by cost asks.
    ///
    /// By default it lists the successors of every predecessor, so write it to be faster.
    #[inline]
    fn steps_into(
        &self,
        state: &Self::State,
        mut emit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        self.predecessors(state, |before| {
            self.successors(&before, |action, next, step| {
                if next == *state {
                    emit(action, before.clone(), step);
                }
            });
        });
    }
}
