//! A behaviour tree for one agent. [`decisions::behavior_tree`] explains it, has more kinds of node,
//! and can be shared.

use decisions::behavior_tree::{self as shared, BehaviorTree as Tree};

use super::sync;
use crate::{Action, Condition, Mind};

/// A behaviour tree that looks at a world `W` and runs actions `A`.
///
/// A [`Condition`] converts to a leaf that succeeds or fails, and an [`Action`] to one that is
/// always running.
#[derive(Debug)]
pub struct BehaviorTree<W, A>(Mind<Tree<W, A>>);

decider!(BehaviorTree<W, [A]>);

/// How an action stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It takes this turn.
    Running,
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
}

impl<W, A> BehaviorTree<W, A> {
    /// A leaf that runs its action for as long as `status` says so.
    pub fn action(action: Action<A>, status: impl Fn(&W) -> Status + Send + 'static) -> Self {
        let status = sync(move |world| match status(world) {
            Status::Running => shared::Status::Running,
            Status::Success => shared::Status::Success,
            Status::Failure => shared::Status::Failure,
        });
        Self(Mind::new(Tree::action(action.0, status)))
    }

    /// Tries its children in order until one does not fail.
    pub fn selector(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let children = children.into_iter().map(|child| child.0.definition);
        Self(Mind::new(Tree::selector(id, description, children)))
    }

    /// Goes through its children in order until one does not succeed.
    pub fn sequence(
        id: impl Into<String>,
        description: impl Into<String>,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        let children = children.into_iter().map(|child| child.0.definition);
        Self(Mind::new(Tree::sequence(id, description, children)))
    }

    /// Turns its child's success into failure, and failure into success.
    pub fn invert(id: impl Into<String>, child: impl Into<Self>) -> Self {
        Self(Mind::new(Tree::invert(id, child.into().0.definition)))
    }

    /// Lets its child take this many turns in all, and fails where it would take more.
    pub fn limit(id: impl Into<String>, turns: u32, child: impl Into<Self>) -> Self {
        Self(Mind::new(Tree::limit(id, turns, child.into().0.definition)))
    }
}

impl<W, A> From<Condition<W>> for BehaviorTree<W, A> {
    fn from(condition: Condition<W>) -> Self {
        Self(Mind::new(condition.0.into()))
    }
}

impl<W, A> From<Action<A>> for BehaviorTree<W, A> {
    fn from(action: Action<A>) -> Self {
        Self(Mind::new(action.0.into()))
    }
}
