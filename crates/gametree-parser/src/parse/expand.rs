//! From a draft to a tree. A node that several parents share is copied under each.

use std::collections::BTreeMap;

use super::Setting;
use super::draft::{Draft, UNDEFINED};
use super::error::Fault;
use super::limits::{afford, too_large};
use crate::memory::EXPANDING;
use crate::{BuildError, NodeId, Tree};

/// Probabilities may miss a sum of 1 by this much, which allows for rounding and nothing more.
const TOLERANCE: f64 = 1e-9;

const OUT_OF_RANGE: &str = "expected a probability above 0 and at most 1";
const NO_PROBABILITY: &str = "expected a probability, as in (0.25, child), since a sibling has one";

/// The depth at which static values stand in for the nodes below.
#[derive(Clone, Copy)]
pub(super) enum Horizon {
    None,
    /// Every inner node there must have one.
    Strict(usize),
    /// From there on, a node that has one is a leaf.
    Lenient(usize),
}

impl Draft {
    pub(super) fn expand(
        &mut self,
        root: usize,
        horizon: Horizon,
        players: Option<usize>,
    ) -> Result<Tree, Fault> {
        let nodes = self.reachable(root);
        self.letter(&nodes);
        nodes.into_iter().try_for_each(|node| self.check(node))?;
        self.check_size(root, horizon, players.unwrap_or(0))?;
        let mut tree = Tree::empty();
        tree.annotations.players = players;
        let mut path: Vec<(NodeId, std::slice::Iter<'_, _>)> = Vec::new();
        let mut next = Some((root, None));
        loop {
            if let Some((index, probability)) = next {
                let node = &self.nodes[index];
                let id = tree.open(node.name.as_deref().unwrap_or_default());
                let id = id.map_err(|error| too_large(error, node.spot))?;
                tree.annotations.set_probability(id, probability);
                if self.is_leaf(index, path.len(), horizon)? {
                    tree.close_leaf(id, &node.value);
                } else {
                    tree.annotations.roles.extend(node.role.map(|role| (id, role)));
                    path.push((id, node.children.iter()));
                }
            }
            let Some((id, children)) = path.last_mut() else { return Ok(tree) };
            next = children.next().map(|edge| (edge.to, edge.probability));
            if next.is_none() {
                tree.close(*id, None);
                path.pop();
            }
        }
    }

    pub(super) fn has_static_values(&self) -> bool {
        self.nodes.iter().any(|node| !node.value.is_empty() && !node.children.is_empty())
    }

    fn check(&self, index: usize) -> Result<(), Fault> {
        let node = &self.nodes[index];
        if node.children.is_empty() && node.value.is_empty() {
            return Err(self.fault(index, node.spot, UNDEFINED));
        }
        if node.children.iter().all(|edge| edge.probability.is_none()) {
            return Ok(());
        }
        let mut sum = 0.0;
        for edge in &node.children {
            sum += match edge.probability {
                Some(probability) if probability > 0.0 && probability <= 1.0 => probability,
                Some(_) => return Err(edge.spot.fault(OUT_OF_RANGE)),
                None => return Err(edge.spot.fault(NO_PROBABILITY)),
            };
        }
        if (sum - 1.0_f64).abs() > TOLERANCE {
            let sum = crate::Value::rounded(sum);
            let rest =
                format!("has probabilities that add up to {sum}, not 1; write a third as 1/3");
            return Err(self.fault(index, node.spot, &rest));
        }
        Ok(())
    }

    fn is_leaf(&self, index: usize, depth: usize, horizon: Horizon) -> Result<bool, Fault> {
        let node = &self.nodes[index];
        let has_value = !node.value.is_empty();
        match horizon {
            Horizon::Strict(most) if depth >= most && !has_value => {
                let rest = format!(
                    "is at depth {most} and has no static value, such as the 4 in ('B', 4, child, child)"
                );
                Err(self.fault(index, node.spot, &rest).about(Setting::Depth))
            }
            Horizon::Strict(most) | Horizon::Lenient(most) if depth >= most && has_value => {
                Ok(true)
            }
            _ => Ok(node.children.is_empty()),
        }
    }

    /// Counts the copies of each node, level by level, so that a huge tree is refused unbuilt.
    fn check_size(&self, root: usize, horizon: Horizon, players: usize) -> Result<(), Fault> {
        let mut level = BTreeMap::from([(root, 1_usize)]);
        let spot = self.nodes[root].spot;
        let mut nodes = 0_usize;
        let mut bytes = 0_usize;
        let mut depth = 0;
        while !level.is_empty() {
            for (index, copies) in std::mem::take(&mut level) {
                let node = &self.nodes[index];
                nodes = nodes.saturating_add(copies);
                let name_bytes = node.name.as_ref().map_or(0, String::len);
                bytes = bytes.saturating_add(copies.saturating_mul(name_bytes));
                if nodes > Tree::MAX_NODES || u32::try_from(bytes).is_err() {
                    return Err(too_large(BuildError::TooLarge, spot));
                }
                let is_inner = !self.is_leaf(index, depth, horizon)?;
                for edge in node.children.iter().filter(|_| is_inner) {
                    let count = level.entry(edge.to).or_default();
                    *count = copies.saturating_add(*count);
                }
            }
            depth += 1;
        }
        afford(&EXPANDING, (nodes.saturating_mul(1 + players / 2), depth), spot)
    }
}
