//! The limit on how deeply a tree may nest.

/// The levels of a tree, with its root and its leaves.
///
/// A tree that is too deep keeps only its root, so that building on it costs next to nothing. Every
/// tree that holds it is then too deep as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(u16);

impl Depth {
    pub(crate) const LEAF: Self = Self(1);

    /// A tick of a behaviour tree recurses, and with no optimisation it takes up to 800 bytes of
    /// stack a level. This leaves most of a new thread's 2 MB to the game. Building a tree takes
    /// the square of its depth, so the limit serves decision trees too.
    pub(crate) const MAX: u16 = 1024;

    /// The depth of a node over a child of this depth.
    pub(crate) fn of_parent(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    #[inline]
    pub(crate) fn is_too_deep(self) -> bool {
        self.0 > Self::MAX
    }
}
