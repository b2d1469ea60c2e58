//! A decision tree for one agent. [`decisions::decision_tree`] explains it, and can be shared.

use decisions::decision_tree as shared;

use crate::{Action, Condition, Mind};

/// A tree of questions about a world `W`, with an action `A` at each leaf.
#[derive(Debug)]
pub struct DecisionTree<W, A>(Mind<shared::DecisionTree<W, A>>);

decider!(DecisionTree<W, [A]>);

impl<W, A> DecisionTree<W, A> {
    /// A question, and the tree or [`Action`] for each answer.
    pub fn ask(question: Condition<W>, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        let (yes, no) = (yes.into().0.definition, no.into().0.definition);
        Self(Mind::new(shared::DecisionTree::ask(question.0, yes, no)))
    }
}

impl<W, A> From<Action<A>> for DecisionTree<W, A> {
    fn from(action: Action<A>) -> Self {
        Self(Mind::new(action.0.into()))
    }
}
