//! A game tree, stored as one array of nodes in pre-order.

use std::fmt;
use std::ops::Range;

use crate::name::{Quoted, letters, tuple};
use crate::turns::Annotations;
use crate::{BuildError, Value};

/// A node of one [`Tree`]. Names may repeat, so nodes are told apart by these.
///
/// Using it with another tree is a bug: a method may then panic, as a slice does for a bad index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// Its place in pre-order. The root is 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A game tree in which every node has a name and every leaf a value.
///
/// Make one with [`str::parse`], a [`TreeBuilder`](crate::TreeBuilder) or an [`Exam`](crate::Exam).
/// `Display` writes it on one line, in the form that it is read from. A comment at the end gives
/// any levels or payoffs, so that it reads back as the same tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// In pre-order, so a subtree is a range and nothing has to recurse, not even `drop`.
    nodes: Vec<Node>,
    /// All names, end to end.
    names: String,
    pub(crate) annotations: Annotations,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    name_end: u32,
    subtree_end: u32,
    value: Option<Value>,
}

impl Tree {
    /// The most nodes that a tree may have.
    pub const MAX_NODES: usize = 100_000_000;

    /// The top of the tree.
    pub fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// Every node, in pre-order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// A node's name.
    #[inline]
    pub fn name(&self, node: NodeId) -> &str {
        let start = node.index().checked_sub(1).map_or(0, |before| self.nodes[before].name_end);
        &self.names[start as usize..self.nodes[node.index()].name_end as usize]
    }

    /// The value of a leaf, or `None` for an inner node. Of [payoffs](Self::payoffs) it is the first.
    #[inline]
    pub fn value(&self, node: NodeId) -> Option<Value> {
        self.nodes[node.index()].value
    }

    pub(crate) fn value_mut(&mut self, node: NodeId) -> &mut Option<Value> {
        &mut self.nodes[node.index()].value
    }

    /// A node's children, from left to right.
    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let end = self.subtree(node).end;
        let within = move |index| (index < end).then_some(NodeId(index));
        std::iter::successors(within(node.0 + 1), move |&child| within(self.subtree(child).end))
    }

    /// The indices of a node and all below it.
    #[inline]
    pub(crate) fn subtree(&self, node: NodeId) -> Range<u32> {
        node.0..self.nodes[node.index()].subtree_end
    }

    /// The depth of every node, in pre-order.
    pub(crate) fn depths(&self) -> impl Iterator<Item = usize> {
        let mut open = Vec::new();
        self.nodes.iter().zip(0..).map(move |(node, index)| {
            while open.last() == Some(&index) {
                open.pop();
            }
            open.push(node.subtree_end);
            open.len() - 1
        })
    }

    /// A tree under construction. It must have a closed root before anyone else sees it.
    pub(crate) fn empty() -> Self {
        Self { nodes: Vec::new(), names: String::new(), annotations: Annotations::default() }
    }

    /// Adds a node. Those added from now until it is closed lie below it.
    #[inline(always)]
    pub(crate) fn open(&mut self, name: &str) -> Result<NodeId, BuildError> {
        let name_end = u32::try_from(self.names.len() + name.len()).ok();
        let name_end = name_end.filter(|_| self.nodes.len() < Self::MAX_NODES);
        let name_end = name_end.ok_or(BuildError::TooLarge)?;
        // `String::try_reserve` is never inlined, so it is called only when it has work to do.
        if name_end as usize > self.names.capacity() {
            self.names.try_reserve(name.len()).map_err(|_| BuildError::OutOfMemory)?;
        }
        self.nodes.try_reserve(1).map_err(|_| BuildError::OutOfMemory)?;
        self.names.push_str(name);
        self.nodes.push(Node { name_end, subtree_end: 0, value: None });
        Ok(NodeId(self.nodes.len() as u32 - 1))
    }

    /// Ends a node: a leaf with its value, or an inner node with `None`.
    #[inline]
    pub(crate) fn close(&mut self, node: NodeId, value: Option<Value>) {
        self.nodes[node.index()].subtree_end = self.nodes.len() as u32;
        self.nodes[node.index()].value = value;
    }

    /// Names the nodes as textbooks do, level by level: A, B, ..., Z, AA, AB and so on.
    pub(crate) fn letter(&mut self) {
        let depths: Vec<u32> = self.depths().map(|depth| depth as u32).collect();
        let mut next = vec![0_u32; depths.iter().max().map_or(0, |&deepest| deepest as usize + 1)];
        depths.iter().for_each(|&depth| next[depth as usize] += 1);
        let mut above = 0;
        next.iter_mut().for_each(|width| above += std::mem::replace(width, above));

        self.names.clear();
        for (node, depth) in self.nodes.iter_mut().zip(depths) {
            next[depth as usize] += 1;
            self.names.extend(letters(next[depth as usize]));
            node.name_end = self.names.len() as u32;
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut open = Vec::new();
        for node in self.nodes() {
            let name = Quoted(self.name(node));
            let probability = self.probability(node);
            probability.map_or(Ok(()), |it| write!(f, "({it:?}, "))?;
            match self.value(node) {
                Some(_) if self.players().is_some() => {
                    write!(f, "({name}, {})", tuple(self.payoffs(node)))
                }
                Some(value) => write!(f, "({name}, {value})"),
                None => write!(f, "[{name}"),
            }?;
            open.push(node);
            let ends_here = |&it: &NodeId| self.subtree(it).end == node.0 + 1;
            while let Some(last) = open.last().copied().filter(ends_here) {
                open.pop();
                f.write_str(if self.value(last).is_none() { "]" } else { "" })?;
                f.write_str(if self.probability(last).is_some() { ")" } else { "" })?;
            }
            if !open.is_empty() {
                f.write_str(", ")?;
            }
        }
        self.write_statements(f)
    }
}

#[test]
fn a_node_takes_24_bytes() {
    assert_eq!(size_of::<Node>(), 24);
}
