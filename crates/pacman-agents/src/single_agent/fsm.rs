//! A finite state machine for one agent. [`decisions::fsm`] explains it, and can be shared.

use decisions::fsm as shared;

use super::sync;
use crate::{Action, Mind};

/// States that each do an action `A`, and transitions that look at a world `W`.
#[derive(Debug)]
#[must_use]
pub struct StateMachine<W, A>(Mind<shared::StateMachine<W, A>>);

decider!(StateMachine<W, [A]>);

impl<W, A> Default for StateMachine<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, A> StateMachine<W, A> {
    /// A machine with no states yet.
    pub fn new() -> Self {
        Self(Mind::new(shared::StateMachine::new()))
    }

    /// Adds a state, named after its action. The machine starts in the first.
    pub fn state(self, action: Action<A>) -> Self {
        Self(self.0.map(|machine| machine.state(action.0)))
    }

    /// Adds a transition that fires when `fires` says so.
    pub fn transition(
        self,
        from: &str,
        to: &str,
        label: impl Into<String>,
        fires: impl Fn(&W) -> bool + Send + 'static,
    ) -> Self {
        Self(self.0.map(|machine| machine.transition(from, to, label, sync(fires))))
    }

    /// Adds a transition that fires after this many turns on end in `from`.
    pub fn timeout(self, from: &str, to: &str, turns: u32) -> Self {
        Self(self.0.map(|machine| machine.timeout(from, to, turns)))
    }
}
