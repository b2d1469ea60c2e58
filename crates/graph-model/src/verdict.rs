//! Whether a graph's estimates are admissible and consistent.

use search::{AStar, Zero};

use crate::{Graph, Number};

/// What is right and wrong with a heuristic. Its `Display` says so, with the true costs.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether no estimate is above the true cost.
    pub is_admissible: bool,
    /// Whether no edge lowers the estimate by more than it costs, and every goal's estimate is 0.
    pub is_consistent: bool,
    /// Every node's estimate and true cost.
    pub nodes: Vec<TrueCost>,
    /// Each edge that lowers the estimate by more than it costs.
    pub inconsistencies: Vec<Inconsistency>,
}

/// A node's estimate, beside what it should estimate.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TrueCost {
    /// Its name.
    pub node: String,
    /// Its estimate.
    pub h: Number,
    /// The cost of a cheapest path from it to a goal, or infinity.
    pub true_cost: Number,
}

/// An edge along which the estimate falls too far.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Inconsistency {
    /// The node that it leaves.
    pub from: String,
    /// The node that it leads to.
    pub to: String,
    /// Its cost.
    pub cost: Number,
    /// The estimates at those two nodes.
    pub estimates: [Number; 2],
}

impl Verdict {
    /// The nodes whose estimate is above the true cost.
    pub fn overestimates(&self) -> impl Iterator<Item = &TrueCost> {
        self.nodes.iter().filter(|node| node.h > node.true_cost)
    }
}

impl Graph {
    /// The verdict on its estimates, if it has any. Every node counts, even one that the start cannot reach.
    pub fn verdict(&self) -> Option<Verdict> {
        if !self.has_estimates {
            return None;
        }
        let h = |node: usize| self.nodes[node].estimate;
        let costs = self.true_costs().into_iter().enumerate();
        let nodes = Vec::from_iter(costs.map(|(at, true_cost)| TrueCost {
            node: self.name(at).into(),
            h: h(at),
            true_cost,
        }));
        let inconsistencies = Vec::from_iter(self.arcs().filter_map(|(from, to, edge)| {
            let cost = self.edges[edge].cost;
            let flaw = || Inconsistency {
                from: self.name(from).into(),
                to: self.name(to).into(),
                cost,
                estimates: [h(from), h(to)],
            };
            (h(from) > cost.plus(h(to))).then(flaw)
        }));
        let is_admissible = nodes.iter().all(|node| node.h <= node.true_cost);
        Some(Verdict {
            is_admissible,
            is_consistent: is_admissible && inconsistencies.is_empty(),
            nodes,
            inconsistencies,
        })
    }

    pub(crate) fn true_costs(&self) -> Vec<Number> {
        let mut entries = vec![Vec::new(); self.nodes.len()];
        self.arcs().for_each(|(from, to, edge)| entries[to].push((from, self.edges[edge].cost)));
        let backwards =
            search::from_pairs(|&node: &usize| entries[node].iter().copied(), |_| false);
        let mut search = AStar::new(Zero);
        // No cost is negative, and no sum is too large, so it cannot fail.
        let _ = search.explore(&backwards, self.goals());
        (0..self.nodes.len())
            .map(|node| search.cost_to(&backwards, &node).unwrap_or(Number::INFINITY))
            .collect()
    }
}
