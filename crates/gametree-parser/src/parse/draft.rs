//! The nodes of a text, in any spelling, before they are known to form a tree.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::Setting;
use super::error::{Fault, Spot};
use super::limits::afford;
use crate::memory::DRAFTING;
use crate::name::{Word, letters};
use crate::{Level, Value};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) nodes: Vec<DraftNode>,
    /// The nodes that can be referred to by name.
    keys: HashMap<String, usize>,
    /// Whether the text lists each node's `children`, which leaves no doubt of its shape.
    pub(super) has_objects: bool,
}

pub(super) struct DraftNode {
    pub(super) name: Option<String>,
    pub(super) spot: Spot,
    /// One number, or one for each player. An inner node's is its static value, and may be empty.
    pub(super) value: Vec<Value>,
    pub(super) children: Vec<Edge>,
    /// Who moves there, if the text says so apart from the name.
    pub(super) role: Option<Level>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: usize,
    pub(super) probability: Option<f64>,
    pub(super) spot: Spot,
}

impl Draft {
    /// An empty draft, if there is memory for this many nodes.
    pub(super) fn new(nodes: usize, spot: Spot) -> Result<Self, Fault> {
        afford(&DRAFTING, (nodes, 0), spot)?;
        Ok(Self::default())
    }

    pub(super) fn add(&mut self, name: Option<&str>, spot: Spot) -> usize {
        let name = name.map(str::to_owned);
        let node = DraftNode { name, spot, value: Vec::new(), children: Vec::new(), role: None };
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn name(&mut self, node: usize, name: &str) {
        self.nodes[node].name = Some(name.into());
    }

    /// The node that this name will refer to, which is new if the name is.
    pub(super) fn define(&mut self, name: &str, spot: Spot) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.keys.insert(name.into(), self.nodes.len());
            self.add(Some(name), spot)
        })
    }

    pub(super) fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.keys.get(name).copied()
    }

    pub(super) fn refer(&self, name: &str, spot: Spot) -> Result<usize, Fault> {
        self.find(name).ok_or_else(|| spot.fault(format!("{} {UNDEFINED}", Word(name))))
    }

    pub(super) fn set_value(
        &mut self,
        node: usize,
        value: Vec<Value>,
        spot: Spot,
    ) -> Result<(), Fault> {
        if !self.nodes[node].value.is_empty() {
            return Err(self.fault(node, spot, "is given a value twice"));
        }
        self.nodes[node].value = value;
        Ok(())
    }

    pub(super) fn word(&self, node: usize) -> Word<'_> {
        Word(self.nodes[node].name.as_deref().unwrap_or_default())
    }

    /// A fault whose message begins with a node's name.
    pub(super) fn fault(&self, node: usize, spot: Spot, rest: &str) -> Fault {
        spot.fault(format!("{} {rest}", self.word(node)))
    }

    /// The one node that is nobody's child, after checking that no node lies below itself.
    pub(super) fn root(&self) -> Result<usize, Fault> {
        let mut is_child = vec![false; self.nodes.len()];
        self.nodes.iter().flat_map(|node| &node.children).for_each(|edge| is_child[edge.to] = true);
        self.refuse_cycles(0..self.nodes.len())?;
        let mut roots = (0..self.nodes.len()).filter(|&node| !is_child[node]);
        match (roots.next(), roots.next()) {
            (Some(first), Some(second)) => {
                let first = self.word(first);
                let rest = format!("is nobody's child, and nor is {first}; a tree has one root");
                Err(self.fault(second, self.nodes[second].spot, &rest))
            }
            (first, _) => Ok(first.unwrap_or_default()),
        }
    }

    pub(super) fn refuse_cycles(&self, starts: Range<usize>) -> Result<(), Fault> {
        // How many of each node's children the depth-first search has gone to, once it has come there.
        let mut tried = vec![None; self.nodes.len()];
        let mut is_open = vec![false; self.nodes.len()];
        for start in starts {
            let mut path = Vec::from_iter(tried[start].is_none().then_some(start));
            while let Some(&node) = path.last() {
                let next: &mut usize = tried[node].get_or_insert(0);
                let edge = self.nodes[node].children.get(*next);
                *next += 1;
                is_open[node] = edge.is_some();
                match edge {
                    None => drop(path.pop()),
                    Some(edge) if is_open[edge.to] => {
                        let rest = format!(
                            "lies below itself, as a child of {}; a tree has no cycle",
                            self.word(node)
                        );
                        return Err(self.fault(edge.to, edge.spot, &rest));
                    }
                    Some(edge) => path.extend(tried[edge.to].is_none().then_some(edge.to)),
                }
            }
        }
        Ok(())
    }

    /// Puts levels between the root and its leaves, so that every node has `branching` children.
    pub(super) fn branch(&mut self, root: usize, branching: usize) -> Result<(), Fault> {
        let spot = self.nodes[root].spot;
        let leaves = self.nodes[root].children.len();
        let fault = |message: String| spot.fault(message).about(Setting::Branching(leaves));
        let is_leaf =
            |edge: &Edge| self.nodes[edge.to].children.is_empty() && edge.probability.is_none();
        if !self.nodes[root].children.iter().all(is_leaf) {
            return Err(fault("expected a bare list of leaves, as a branching is given".into()));
        }
        if branching < 2 || !is_power(leaves, branching) {
            return Err(fault(format!(
                "expected a number of leaves that is a power of {branching}, not {leaves}"
            )));
        }
        while self.nodes[root].children.len() > branching {
            for children in std::mem::take(&mut self.nodes[root].children).chunks(branching) {
                let to = self.add(None, children[0].spot);
                self.nodes[to].children = children.to_vec();
                self.nodes[root].children.push(Edge { to, ..children[0] });
            }
        }
        Ok(())
    }

    /// The root and all below it, level by level, each once.
    pub(super) fn reachable(&self, root: usize) -> Vec<usize> {
        let mut order = vec![root];
        let mut is_seen = vec![false; self.nodes.len()];
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            let children = self.nodes[node].children.iter().map(|edge| edge.to);
            order.extend(children.filter(|&child| !std::mem::replace(&mut is_seen[child], true)));
            next += 1;
        }
        order
    }

    /// Gives letters to those of `nodes` that have no name, leaving out names in use.
    pub(super) fn letter(&mut self, nodes: &[usize]) {
        let taken: HashSet<_> = self.nodes.iter().flat_map(|node| node.name.clone()).collect();
        let mut unused =
            (1..).map(|rank| String::from_iter(letters(rank))).filter(|name| !taken.contains(name));
        for &node in nodes {
            let name = &mut self.nodes[node].name;
            *name = name.take().or_else(|| unused.next());
        }
    }
}

pub(super) const UNDEFINED: &str = "is not defined: it has neither children nor a value";

/// Whether `count` is `base`, or its square, or its cube, and so on.
pub(super) fn is_power(count: usize, base: usize) -> bool {
    count >= base && base.pow(count.ilog(base)) == count
}
