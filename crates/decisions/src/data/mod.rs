//! Behaviour trees and state machines that a designer writes in a file.
//!
//! The game registers its conditions and actions, and the file names them. Each line is a node, and
//! the lines that are indented under it are its children. A `#` begins a comment.
//!
//! ```
//! use decisions::data::Registry;
//! use decisions::{Action, Condition, Decide, Memory};
//!
//! let registry = Registry::new()
//!     .condition(Condition::new("wolf near", "", |&distance: &u32| distance < 5))
//!     .action(Action::new("graze", "", 'g'))
//!     .action(Action::new("bolt", "", 'b'));
//! let sheep = registry.behavior_tree("
//!     selector sheep
//!       sequence escape
//!         if wolf near
//!         do bolt
//!       do graze
//! ")?;
//! assert_eq!(sheep.decide(&mut Memory::new(), &3).to_string(), "sheep > escape > bolt");
//!
//! let error = registry.state_machine("state graze\n  if wolf naer -> bolt").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 6: \"wolf naer\" is not a registered condition; did you mean \"wolf near\"?");
//! # Ok::<(), decisions::data::ReadError>(())
//! ```
//!
//! [`RegistryFor::behavior_tree`] and [`RegistryFor::state_machine`] list the kinds of line.

mod error;
mod lines;
mod machine;
mod tree;

use indexmap::IndexMap;

pub use self::error::{Fault, ReadError};
use self::lines::Words;
use crate::behavior_tree::Status;
use crate::parts::Query;
use crate::{Action, ConditionFor, DesignError, Owned, World};

type Named<T> = IndexMap<String, T, hashbrown::DefaultHashBuilder>;

/// The conditions on a world `W` and the actions `A` that files may name.
///
/// To reload, read the file again and put the new definition in the old one's place. Each agent's
/// [`Memory`](crate::Memory) finds its place on its next tick.
pub type Registry<W, A> = RegistryFor<Owned<W>, A>;

/// A [`Registry`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct RegistryFor<W: World, A> {
    conditions: Named<ConditionFor<W>>,
    actions: Named<(Action<A>, Query<W, Status>)>,
    /// The first name that was registered twice.
    repeated: Option<String>,
}

impl<W: World, A: Clone> Default for RegistryFor<W, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: World, A: Clone> RegistryFor<W, A> {
    /// No conditions or actions yet.
    pub fn new() -> Self {
        Self { conditions: Named::default(), actions: Named::default(), repeated: None }
    }

    /// Registers a condition under its id.
    pub fn condition(mut self, condition: ConditionFor<W>) -> Self {
        let old = self.conditions.insert(condition.id.clone(), condition);
        Self { repeated: self.repeated.or(old.map(|it| it.id)), ..self }
    }

    /// Registers an action under its id. In a behaviour tree it is always running.
    pub fn action(self, action: Action<A>) -> Self {
        self.action_with_status(action, |_| Status::Running)
    }

    /// Registers an action that runs in a behaviour tree for as long as `status` says so.
    pub fn action_with_status(
        mut self,
        action: Action<A>,
        status: impl Fn(&W::View<'_>) -> Status + Send + Sync + 'static,
    ) -> Self {
        let old = self.actions.insert(action.id.clone(), (action, Query::new(status)));
        Self { repeated: self.repeated.or(old.map(|it| it.0.id)), ..self }
    }

    fn check(&self, file: Words<'_>) -> Result<(), ReadError> {
        let fault = self.repeated.clone().map(|id| Fault::Design(DesignError::Repeated(id)));
        fault.map_or(Ok(()), |fault| Err(file.start().error(fault)))
    }

    fn find_action(&self, name: Words<'_>) -> Result<&(Action<A>, Query<W, Status>), ReadError> {
        let names = self.actions.keys().map(String::as_str);
        name.look_up(&self.actions).ok_or_else(|| name.unknown("a registered action", names))
    }

    /// The condition, and whether `not` comes before its name.
    fn find_condition(&self, words: Words<'_>) -> Result<(&ConditionFor<W>, bool), ReadError> {
        let negated = words.negated().filter(|_| words.look_up(&self.conditions).is_none());
        let (name, is_negated) = (negated.unwrap_or(words), negated.is_some());
        let names = self.conditions.keys().map(String::as_str);
        let found = name.look_up(&self.conditions);
        Ok((found.ok_or_else(|| name.unknown("a registered condition", names))?, is_negated))
    }

    fn spares(&self) -> impl Iterator<Item = Action<A>> {
        self.actions.values().map(|(action, _)| action.clone())
    }
}
