//! What the six techniques have in common.

use std::fmt;

use pacman_engine::{Design, NodeKind};

/// Something that looks at a world `W` and chooses an action. Each technique is one.
pub trait Decider<W> {
    /// What it chooses between.
    type Action;

    /// Chooses what to do now, or `None` if nothing applies.
    fn choose(&mut self, world: &W) -> Option<Choice<Self::Action>>;

    /// The structure that [`choose`](Self::choose) runs. Parts with the same id are one node.
    fn design(&self) -> Design;

    /// Forgets all earlier choices.
    fn reset(&mut self) {}
}

/// An action, and the part of the design that chose it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<A> {
    /// What to do.
    pub action: A,
    /// The nodes that chose it, spelled as [`Design::nodes_for`] reads them.
    pub why: String,
}

impl<A> Choice<A> {
    /// An action, and why it was chosen.
    pub fn new(action: A, why: impl Into<String>) -> Self {
        Self { action, why: why.into() }
    }

    /// The same choice, made inside the node `id`.
    pub(crate) fn within(self, id: &str) -> Self {
        Self { why: format!("{id} > {}", self.why), ..self }
    }

    /// Adds a remark after the nodes.
    pub(crate) fn detail(self, detail: impl fmt::Display) -> Self {
        let joint = if self.why.contains(": ") { "," } else { ":" };
        Self { why: format!("{}{joint} {detail}", self.why), ..self }
    }

    /// Adds the rest of a plan as remarks, with a run of one action counted.
    pub(crate) fn then(self, rest: &[&Action<A>]) -> Self {
        rest.chunk_by(|a, b| a.label == b.label).fold(self, |choice, run| match run.len() {
            1 => choice.detail(format_args!("then {}", run[0].label.id)),
            times => choice.detail(format_args!("then {} x{times}", run[0].label.id)),
        })
    }
}

/// A value of your own, with the name and the sentence that a design shows for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action<A> {
    pub(crate) label: Label,
    pub(crate) value: A,
}

impl<A> Action<A> {
    /// Names and describes `value`.
    pub fn new(id: impl Into<String>, description: impl Into<String>, value: A) -> Self {
        Self { label: Label::new(id, description), value }
    }

    pub(crate) fn chosen(&self) -> Choice<A>
    where
        A: Clone,
    {
        Choice::new(self.value.clone(), &self.label.id)
    }
}

/// A question about a world `W`, with the name and the sentence that a design shows for it.
#[derive(Debug)]
pub struct Condition<W> {
    pub(crate) label: Label,
    pub(crate) holds: Query<W, bool>,
}

impl<W> Condition<W> {
    /// Names and describes the question that `holds` answers.
    pub fn new(
        id: impl Into<String>,
        description: impl Into<String>,
        holds: impl Fn(&W) -> bool + Send + 'static,
    ) -> Self {
        Self { label: Label::new(id, description), holds: Query::new(holds) }
    }
}

/// A node's id and description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) id: String,
    description: String,
}

impl Label {
    pub(crate) fn new(id: impl Into<String>, description: impl Into<String>) -> Self {
        Self { id: id.into(), description: description.into() }
    }

    /// Adds the node, unless the design has it already.
    pub(crate) fn add_to(&self, design: Design, kind: NodeKind) -> Design {
        match design.get(&self.id) {
            Some(_) => design,
            None => design.node(&self.id, kind, &self.description),
        }
    }
}

/// A function of the world. It is a type of its own so that its owners can derive `Debug`.
pub(crate) struct Query<W, T>(Box<dyn Fn(&W) -> T + Send>);

impl<W, T> Query<W, T> {
    pub(crate) fn new(function: impl Fn(&W) -> T + Send + 'static) -> Self {
        Self(Box::new(function))
    }

    pub(crate) fn ask(&self, world: &W) -> T {
        self.0(world)
    }
}

impl<W, T> fmt::Debug for Query<W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<function>")
    }
}
