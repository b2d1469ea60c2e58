//! The techniques in the form that release 0.1.0 promised: a definition and one agent's memory in
//! one value, with closures that need not be `Sync`. Each only forwards to [`decisions`].

/// Implements [`Decider`](crate::Decider) for a wrapper round a [`Mind`](crate::Mind).
macro_rules! decider {
    ($name:ident<W, $($state:ident,)? [A]>) => {
        impl<W, $($state: Clone,)? A: Clone> crate::Decider<W> for $name<W, $($state,)? A> {
            type Action = A;

            fn choose(&mut self, world: &W) -> Option<crate::Choice<A>> {
                self.0.choose(world)
            }

            fn design(&self) -> pacman_engine::Design {
                self.0.design()
            }

            fn reset(&mut self) {
                self.0.reset();
            }
        }
    };
}

pub mod behavior_tree;
pub mod decision_tree;
pub mod fsm;
pub mod goap;
pub mod gob;
pub mod htn;

use std::sync::{Mutex, PoisonError};

/// A value of your own, with the name and the sentence that a design shows for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action<A>(decisions::Action<A>);

impl<A> Action<A> {
    /// Names and describes `value`.
    pub fn new(id: impl Into<String>, description: impl Into<String>, value: A) -> Self {
        Self(decisions::Action::new(id, description, value))
    }
}

/// A question about a world `W`, with the name and the sentence that a design shows for it.
#[derive(Debug)]
pub struct Condition<W>(decisions::Condition<W>);

impl<W> Condition<W> {
    /// Names and describes the question that `holds` answers.
    pub fn new(
        id: impl Into<String>,
        description: impl Into<String>,
        holds: impl Fn(&W) -> bool + Send + 'static,
    ) -> Self {
        Self(decisions::Condition::new(id, description, sync(holds)))
    }
}

/// Makes a closure `Sync` by putting it behind a lock.
fn sync<W, T>(
    function: impl Fn(&W) -> T + Send + 'static,
) -> impl Fn(&W) -> T + Send + Sync + 'static {
    let function = Mutex::new(function);
    move |world| function.lock().unwrap_or_else(PoisonError::into_inner)(world)
}
