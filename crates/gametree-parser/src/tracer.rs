//! Records the steps of fail-soft alpha-beta, by observing the search in `search::game`.
//!
//! Invariant: each node on the current path has an interval that bounds the best minimax value
//! among its finished children. Pruned children count as any value.
//!
//! Textbooks call a result a bound whenever it falls outside the window. Here the interval decides,
//! so a result is exact whenever the leaves visited prove it.

use search::game::{Node, Observer, Player, Score};

use crate::{Bound, NodeId, Step, Tree, Value};

/// Turns what the search sees into steps.
pub(crate) struct Tracer<'a, F> {
    tree: &'a Tree,
    path: Vec<OpenNode>,
    /// The values so far of the children of every open chance node.
    outcomes: Vec<Value>,
    visit: F,
}

impl<'a, F> Tracer<'a, F> {
    pub(crate) fn new(tree: &'a Tree, visit: F) -> Self {
        Self { tree, path: Vec::new(), outcomes: Vec::new(), visit }
    }
}

/// A node that has been entered and has not yet returned.
struct OpenNode {
    player: Player,
    is_chance: bool,
    alpha: Value,
    beta: Value,
    /// The range that its children so far leave for its true value.
    lowest: Value,
    highest: Value,
}

impl OpenNode {
    fn include(&mut self, lowest: Value, highest: Value) {
        let choose = if self.player == Player::Max { Value::max } else { Value::min };
        self.lowest = choose(self.lowest, lowest);
        self.highest = choose(self.highest, highest);
    }
}

impl<F: FnMut(NodeId, usize, Step)> Observer<Tree> for Tracer<'_, F> {
    fn enter(&mut self, node: &Node<'_, Tree>) {
        let &Node { player, alpha, beta, .. } = node;
        let worst = if player == Player::Max { Value::MIN } else { Value::MAX };
        let known = self.tree.value(node.state.node).unwrap_or(worst);
        let is_chance = self.tree.is_chance(node.state.node);
        self.path.push(OpenNode { player, is_chance, alpha, beta, lowest: known, highest: known });
        let step = if is_chance { Step::EnterChance } else { Step::Enter { player, alpha, beta } };
        (self.visit)(node.state.node, node.depth, step);
    }

    fn update(&mut self, node: &Node<'_, Tree>, &from: &NodeId, value: Value) {
        let open = &mut self.path[node.depth];
        let changed = |old: &mut Value, new| (std::mem::replace(old, new) != new).then_some(new);
        let alpha = changed(&mut open.alpha, node.alpha);
        let beta = changed(&mut open.beta, node.beta);
        (self.visit)(node.state.node, node.depth, Step::Update { from, value, alpha, beta });
    }

    fn cut(&mut self, node: &Node<'_, Tree>, skipped: &[NodeId]) {
        if !skipped.is_empty() {
            self.path[node.depth].include(Value::MIN, Value::MAX);
        }
        let pruned = skipped.iter().flat_map(|&child| self.tree.subtree(child)).map(NodeId);
        let step = Step::Cut { alpha: node.alpha, beta: node.beta, pruned: pruned.collect() };
        (self.visit)(node.state.node, node.depth, step);
    }

    fn leave(&mut self, node: &Node<'_, Tree>, value: Value) {
        let OpenNode { mut lowest, mut highest, is_chance, .. } = self.path.remove(node.depth);
        if is_chance {
            // Its children were searched in a full window, so their values are exact.
            let chances = self.tree.chances(node.state.node);
            let chances = Vec::from_iter(chances.map(|(_, it)| Value::whole_or_float(it)));
            let values = self.outcomes.split_off(self.outcomes.len() - chances.len());
            let terms = chances.into_iter().zip(values).collect();
            (self.visit)(node.state.node, node.depth, Step::Average { terms });
            lowest = value;
            highest = value;
        }
        if let Some(parent) = self.path.last_mut() {
            parent.include(lowest, highest);
            self.outcomes.extend(parent.is_chance.then_some(value));
        }
        let bound = match (value == lowest, value == highest) {
            (true, true) => Bound::Exact,
            (true, false) => Bound::AtLeast,
            (false, _) => Bound::AtMost,
        };
        (self.visit)(node.state.node, node.depth, Step::Return { value, bound });
    }
}
