//! Making a tree in code.

use crate::{NodeId, Tree, Value};

/// Why a tree could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An inner node has no children.
    #[error("an inner node needs at least one child")]
    NoChildren,
    /// The calls of `open` and `close` do not pair up.
    #[error("each `open` needs one `close`")]
    Unbalanced,
    /// There is no root, or more than one.
    #[error("a tree has exactly one root")]
    NotOneRoot,
    /// The tree is past a limit of size.
    #[error("a tree may have at most {} nodes and 4 GiB of names", Tree::MAX_NODES)]
    TooLarge,
    /// The system has too little memory to hold and search the tree.
    #[error("there is not enough memory for a tree of this size")]
    OutOfMemory,
    /// The list of levels is empty, or is given to a tree with payoffs.
    #[error("there must be at least one level, and a tree with payoffs takes none")]
    Levels,
    /// The number of players is out of range.
    #[error("a tree has from 2 to {} players", Tree::MAX_PLAYERS)]
    Players,
    /// MIN is to move first, where levels or players say who does.
    #[error("with levels or players, the first of them moves at the root")]
    Root,
    /// A node's children have probabilities, and it is a player's. It holds the node's depth.
    #[error(
        "at depth {0}, a node has probabilities, but it is not a chance node by its level or its type"
    )]
    ProbabilitiesOfAPlayer(usize),
    /// A chance node lies above both `inf` and `-inf`.
    #[error("a chance node lies above both inf and -inf, which have no average")]
    NoAverage,
    /// An [`Exam`](crate::Exam) could not find enough different trees with its number of cut-offs.
    #[error("too few different trees of this shape and number of cut-offs were found")]
    TooFewTrees,
    /// The trees of an [`Exam`](crate::Exam) are too many for their size.
    #[error("a set of trees may have at most 10000000 nodes in all")]
    SetTooLarge,
}

/// Builds a [`Tree`] in the order in which it is written. [`build`](Self::build) reports the first
/// mistake.
///
/// ```
/// use gametree_parser::TreeBuilder;
///
/// let tree = TreeBuilder::new().open("A").leaf("B", 5).leaf("C", 10).close().build()?;
/// assert_eq!(tree.to_string(), "['A', ('B', 5), ('C', 10)]");
/// # Ok::<(), gametree_parser::BuildError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TreeBuilder {
    tree: Tree,
    open: Vec<NodeId>,
    mistake: Option<BuildError>,
}

impl TreeBuilder {
    /// A builder with no nodes.
    pub fn new() -> Self {
        Self { tree: Tree::empty(), open: Vec::new(), mistake: None }
    }

    /// Begins an inner node. Nodes added until the matching [`close`](Self::close) lie below it.
    pub fn open(mut self, name: &str) -> Self {
        if self.open.is_empty() && self.tree.nodes().len() > 0 {
            return self.fail(BuildError::NotOneRoot);
        }
        match self.tree.open(name) {
            Ok(node) => self.open.push(node),
            Err(error) => return self.fail(error),
        }
        self
    }

    /// Adds a leaf.
    pub fn leaf(self, name: &str, value: impl Into<Value>) -> Self {
        self.open(name).end(Some(value.into()))
    }

    /// Ends the innermost open node.
    pub fn close(self) -> Self {
        if self.open.last().is_some_and(|&node| self.tree.nodes().next_back() == Some(node)) {
            return self.fail(BuildError::NoChildren);
        }
        self.end(None)
    }

    /// The finished tree. A node named `max`, `min` or `chance` is what its name says.
    ///
    /// # Errors
    /// If the calls did not describe exactly one whole tree, or it is too large.
    pub fn build(mut self) -> Result<Tree, BuildError> {
        match self.mistake {
            Some(mistake) => Err(mistake),
            None if !self.open.is_empty() => Err(BuildError::Unbalanced),
            None if self.tree.nodes().len() == 0 => Err(BuildError::NotOneRoot),
            None => self.tree.assign_turns(None).map(|()| self.tree),
        }
    }

    fn end(mut self, value: Option<Value>) -> Self {
        match self.open.pop() {
            Some(node) => self.tree.close(node, value),
            None => return self.fail(BuildError::Unbalanced),
        }
        self
    }

    fn fail(mut self, mistake: BuildError) -> Self {
        self.mistake.get_or_insert(mistake);
        self
    }
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::new()
    }
}
