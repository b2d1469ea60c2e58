//! What a [`Pilot`](crate::Pilot) needs of a decision technique.

use pacman_engine::Design;

/// Something that looks at a world `W` and chooses an action. A [`Mind`](crate::Mind) makes one
/// of any technique in [`decisions`].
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
}
