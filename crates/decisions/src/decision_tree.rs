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
use std::sync::Arc;
use std::time::Duration;

use crate::decision::Detail;
use crate::depth::Depth;
use crate::outline::Outline;
use crate::parts::{Parts, Query};
use crate::{
    Action, ConditionFor, Decide, Decision, Design, Memory, NodeKind, Owned, Technique, World,
};

/// A tree of questions about a world `W`, with an action `A` at each leaf.
///
/// A decision's path is the questions asked, and then the leaf. A tree of more than 1,024 levels is
/// [refused](crate::DesignError::TooDeep).
pub type DecisionTree<W, A> = DecisionTreeFor<Owned<W>, A>;

/// A [`DecisionTree`] for any kind of [`World`].
#[derive(Debug)]
#[must_use]
pub struct DecisionTreeFor<W: World, A> {
    /// In preorder, so a question's `yes` branch comes right after it.
    parts: Parts<A>,
    /// For each part that is a question, its test and how far after it the `no` branch begins.
    questions: Vec<Option<(Query<W, bool>, usize)>>,
    depth: Depth,
}

impl<W: World, A> DecisionTreeFor<W, A> {
    /// A question, and the tree or [`Action`] for each answer.
    pub fn ask(question: ConditionFor<W>, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        let (part, holds) = question.split();
        let yes = yes.into();
        let no = no.into();
        let depth = yes.depth.max(no.depth).of_parent();
        let mut parts = Parts::of(part);
        if depth.is_too_deep() {
            parts.cut_down();
            return Self { parts, questions: vec![None], depth };
        }
        let question = Some((holds, 1 + yes.parts.len()));
        parts.append(yes.parts);
        parts.append(no.parts);
        let questions = iter::once(question).chain(yes.questions).chain(no.questions).collect();
        Self { parts, questions, depth }
    }

    fn outline(&self) -> &Arc<Outline> {
        self.parts.outline(|| self.parts.flat_outline(Technique::DecisionTree))
    }
}

impl<W: World, A> From<Action<A>> for DecisionTreeFor<W, A> {
    fn from(action: Action<A>) -> Self {
        let parts = Parts::of(action.into_part(NodeKind::Action));
        Self { parts, questions: vec![None], depth: Depth::LEAF }
    }
}

impl<'w, W: World, A> Decide<W::View<'w>> for DecisionTreeFor<W, A> {
    type Action = A;

    fn tick<'a>(
        &'a self,
        memory: &'a mut Memory,
        world: &W::View<'w>,
        elapsed: Option<Duration>,
    ) -> Decision<'a, A> {
        Decision::make(&self.parts, self.outline(), memory, elapsed, |memory| {
            memory.follow(iter::successors(Some(0), |&at| {
                let (holds, to_no) = self.questions[at].as_ref()?;
                Some(if holds.ask(world) { at + 1 } else { at + to_no })
            }));
            (Detail::None, None)
        })
    }

    fn explain(&self, memory: &Memory) -> Design {
        let edges = self.questions.iter().enumerate().filter_map(|(at, question)| {
            let (_, to_no) = question.as_ref()?;
            Some([(at, at + 1, "yes".into()), (at, at + to_no, "no".into())])
        });
        let memory = memory.seen_in(self.outline());
        Design::of_parts(self.outline(), &self.parts, edges.flatten(), &memory)
    }
}
