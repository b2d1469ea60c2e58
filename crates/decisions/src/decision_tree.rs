//! Decision trees: yes-or-no questions, asked from the root every time, down to an action. See
//! Millington and Funge, *Artificial Intelligence for Games*.
//!
//! Every path ends in an action, so the tree always chooses one. It is written by hand, not learned
//! from examples.
//!
//! ```
//! use decisions::decision_tree::DecisionTree;
//! use decisions::{Action, Condition, Decide, Memory};
//!
//! let thermostat = DecisionTree::ask(
//!     Condition::new("cold?", "Is it under 18 degrees?", |&degrees: &i32| degrees < 18),
//!     Action::new("heat", "Turn the heater on.", true),
//!     Action::new("rest", "Turn it off.", false),
//! );
//! let mut memory = Memory::new();
//! let decision = thermostat.decide(&mut memory, &12);
//! assert_eq!(decision.action(), Some(&true));
//! assert_eq!(decision.to_string(), "cold? > heat");
//! ```

use std::iter;

use crate::depth::Depth;
use crate::parts::{Part, Query};
use crate::{Action, Condition, Decide, Decision, Design, Memory, NodeKind, Technique};

/// A tree of questions about a world `W`, with an action `A` at each leaf.
///
/// A decision's path is the questions asked, and then the leaf. A tree of more than 1,024 levels is
/// [refused](crate::DesignError::TooDeep).
#[derive(Debug)]
#[must_use]
pub struct DecisionTree<W, A> {
    /// In preorder, so a question's `yes` branch comes right after it.
    parts: Vec<Part<A>>,
    /// For each part that is a question, its test and how far after it the `no` branch begins.
    questions: Vec<Option<(Query<W, bool>, usize)>>,
    depth: Depth,
}

impl<W, A> DecisionTree<W, A> {
    /// A question, and the tree or [`Action`] for each answer.
    pub fn ask(question: Condition<W>, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        let (part, holds) = question.split();
        let yes = yes.into();
        let no = no.into();
        let depth = yes.depth.max(no.depth).of_parent();
        if depth.is_too_deep() {
            return Self { parts: vec![part], questions: vec![None], depth };
        }
        let question = Some((holds, 1 + yes.parts.len()));
        Self {
            parts: iter::once(part).chain(yes.parts).chain(no.parts).collect(),
            questions: iter::once(question).chain(yes.questions).chain(no.questions).collect(),
            depth,
        }
    }
}

impl<W, A> From<Action<A>> for DecisionTree<W, A> {
    fn from(action: Action<A>) -> Self {
        let parts = vec![action.into_part(NodeKind::Action)];
        Self { parts, questions: vec![None], depth: Depth::LEAF }
    }
}

impl<W, A> Decide<W> for DecisionTree<W, A> {
    type Action = A;

    fn decide<'a>(&'a self, memory: &'a mut Memory, world: &W) -> Decision<'a, A> {
        if self.depth.is_too_deep() {
            return Decision::too_deep(&self.parts, memory);
        }
        memory.follow(iter::successors(Some(0), |&at| {
            let (holds, to_no) = self.questions[at].as_ref()?;
            Some(if holds.ask(world) { at + 1 } else { at + to_no })
        }));
        Decision::new(&self.parts, memory)
    }

    fn explain(&self, memory: &Memory) -> Design {
        let edges = self.questions.iter().enumerate().filter_map(|(at, question)| {
            let (_, to_no) = question.as_ref()?;
            Some([(at, at + 1, "yes".into()), (at, at + to_no, "no".into())])
        });
        let design =
            Design::of_parts(Technique::DecisionTree, &self.parts, edges.flatten(), memory);
        Design { is_too_deep: self.depth.is_too_deep(), ..design }
    }
}
