//! Who moves at each node, and what a tree holds beyond names and values.

use crate::{BuildError, NodeId, Tree, Value};

/// A sum of values this large could overflow, so for an average they count as infinite.
const HUGE: f64 = 1e300;

/// Who moves at one level of a tree for two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// The player who wants the highest value.
    Max,
    /// The player who wants the lowest.
    Min,
    /// Chance. Its children are equally likely, unless the tree gives probabilities.
    Chance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// Counted from 0. Of two players, 0 is MAX.
    pub(crate) player: u8,
    pub(crate) is_chance: bool,
}

/// All of it is empty for a tree in which MAX and MIN alternate, which so takes no more memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotations {
    /// One for each node.
    turns: Vec<Turn>,
    /// Of the children that have one, in pre-order.
    probabilities: Vec<(NodeId, Value)>,
    pub(crate) players: Option<usize>,
    /// Each leaf's payoffs, in pre-order.
    payoffs: Vec<(NodeId, Value)>,
}

impl Annotations {
    /// For the newest node.
    pub(crate) fn set_probability(&mut self, node: NodeId, probability: Option<f64>) {
        self.probabilities.extend(probability.and_then(Value::from_f64).map(|it| (node, it)));
    }
}

impl Tree {
    /// The most players that a tree may have.
    pub const MAX_PLAYERS: usize = 100;

    /// The same tree, in which `levels` say who moves at the root, below it, and so on. The list
    /// repeats down the tree.
    ///
    /// Without levels MAX and MIN alternate, and a node whose children have probabilities is a
    /// chance node that uses up nobody's turn.
    ///
    /// # Errors
    /// If there are no levels, the tree has payoffs, a player's node has probabilities, or a chance
    /// node lies above both infinities.
    pub fn with_levels(mut self, levels: &[Level]) -> Result<Self, BuildError> {
        self.assign_turns(Some(levels)).map(|()| self)
    }

    /// The number of players, if each leaf has a payoff for each of them.
    pub fn players(&self) -> Option<usize> {
        self.annotations.players
    }

    /// A leaf's payoffs, one for each player. There are none in a tree without [`players`](Self::players).
    pub fn payoffs(&self, node: NodeId) -> impl Iterator<Item = Value> {
        let all = &self.annotations.payoffs;
        let own = all[all.partition_point(|&(leaf, _)| leaf < node)..].iter();
        own.map_while(move |&(leaf, payoff)| (leaf == node).then_some(payoff))
    }

    /// Whether chance chooses among a node's children.
    #[inline]
    pub fn is_chance(&self, node: NodeId) -> bool {
        self.turn(node).is_some_and(|turn| turn.is_chance)
    }

    /// The probability that the tree gives for reaching a node from its parent.
    pub fn probability(&self, node: NodeId) -> Option<f64> {
        let all = &self.annotations.probabilities;
        all.binary_search_by_key(&node, |&(child, _)| child).ok().map(|index| all[index].1.to_f64())
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.annotations.turns.iter().any(|turn| turn.is_chance)
    }

    /// `None` in a tree in which MAX and MIN simply alternate.
    #[inline]
    pub(crate) fn turn(&self, node: NodeId) -> Option<Turn> {
        self.annotations.turns.get(node.index()).copied()
    }

    /// Ends the newest node, with its value or its payoffs.
    pub(crate) fn close_leaf(&mut self, node: NodeId, values: &[Value]) {
        self.close(node, values.first().copied());
        if self.players().is_some() {
            self.annotations.payoffs.extend(values.iter().map(|&payoff| (node, payoff)));
        }
    }

    /// Changes a leaf's value, which is also its first payoff, and gives the old one.
    pub(crate) fn replace_value(&mut self, leaf: NodeId, value: Value) -> Value {
        let payoffs = &mut self.annotations.payoffs;
        let first = payoffs.partition_point(|&(node, _)| node < leaf);
        payoffs.get_mut(first).into_iter().for_each(|payoff| payoff.1 = value);
        self.value_mut(leaf).replace(value).unwrap_or(value)
    }

    /// The probability of each child of a chance node.
    pub(crate) fn chances(&self, node: NodeId) -> impl Iterator<Item = (NodeId, f64)> {
        let uniform = 1.0 / self.children(node).count() as f64;
        self.children(node).map(move |child| (child, self.probability(child).unwrap_or(uniform)))
    }

    /// Whether the tree gives probabilities to a node's children.
    fn is_weighted(&self, node: NodeId) -> bool {
        self.children(node).next().is_some_and(|child| self.probability(child).is_some())
    }

    /// The depth of the first node that has probabilities, and that `levels` give to a player.
    pub(crate) fn depth_of_weighted_player(&self, levels: &[Level]) -> Option<usize> {
        let weighted = self.nodes().zip(self.depths()).filter(|&(node, _)| self.is_weighted(node));
        weighted.map(|(_, depth)| depth).find(|depth| levels[depth % levels.len()] != Level::Chance)
    }

    pub(crate) fn assign_turns(&mut self, levels: Option<&[Level]>) -> Result<(), BuildError> {
        if levels.is_some_and(|levels| levels.is_empty() || self.players().is_some()) {
            return Err(BuildError::Levels);
        }
        if levels.is_some_and(|levels| self.depth_of_weighted_player(levels).is_some()) {
            return Err(BuildError::ProbabilitiesOfAPlayer);
        }
        if levels.is_none() && self.players().is_none() && self.annotations.probabilities.is_empty()
        {
            return Ok(());
        }
        let (mut turns, players) = (Vec::new(), self.players().unwrap_or(2));
        // The player whose turn it is at each depth of the path to a node.
        let mut next_players = vec![0];
        for (node, depth) in self.nodes().zip(self.depths()) {
            let (player, is_chance) = match levels.map(|levels| levels[depth % levels.len()]) {
                None => (next_players[depth], self.is_weighted(node)),
                Some(Level::Chance) => (0, self.value(node).is_none()),
                Some(level) => (usize::from(level == Level::Min), false),
            };
            next_players.truncate(depth + 1);
            next_players.push((player + usize::from(!is_chance)) % players);
            turns.push(Turn { player: player as u8, is_chance });
        }
        self.annotations.turns = turns;
        self.check_averages()
    }

    /// Only the highest chance node on each path need be looked at, as it lies above all that the others do.
    fn check_averages(&self) -> Result<(), BuildError> {
        let mut end = 0;
        for node in self.nodes().filter(|&node| self.is_chance(node)) {
            if node.0 >= end {
                end = self.subtree(node).end;
                let values = || {
                    self.subtree(node)
                        .map(NodeId)
                        .flat_map(|it| self.payoffs(it).chain(self.value(it)))
                };
                if values().any(|it| it.to_f64() > HUGE) && values().any(|it| it.to_f64() < -HUGE) {
                    return Err(BuildError::NoAverage);
                }
            }
        }
        Ok(())
    }
}
