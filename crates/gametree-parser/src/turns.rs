//! Who moves at each node, and what a tree holds beyond names and values.

use text_support::named;

use crate::{BuildError, NodeId, Tree, Value};

/// A sum of values this large could overflow, so for an average they count as infinite.
const HUGE: f64 = 1e300;

/// Letters reach MAX and MIN only in a tree with far more nodes than this for each of them.
const NODES_FOR_EACH_WORD: usize = 1000;

/// A word that says who moves is one of these stems, with one of these endings.
const STEMS: [(&str, Level); 9] = [
    ("max", Level::Max),
    ("min", Level::Min),
    ("chance", Level::Chance),
    ("exp", Level::Chance),
    ("expect", Level::Chance),
    ("expectation", Level::Chance),
    ("avg", Level::Chance),
    ("average", Level::Chance),
    ("random", Level::Chance),
];
const ENDINGS: [&str; 9] =
    ["", "node", "player", "imize", "imise", "imizer", "imiser", "imizing", "imising"];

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

impl Level {
    /// What a name such as `max`, `MIN2`, `ChanceNode` or `B (min)` says of a node.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let of = |text: &str| {
            let word = text.split(|c: char| !c.is_alphabetic()).next()?;
            let is_said = |&(stem, _): &(&str, Self)| {
                let (start, ending) = word.split_at_checked(stem.len()).unwrap_or_default();
                start.eq_ignore_ascii_case(stem)
                    && ENDINGS.iter().any(|it| it.eq_ignore_ascii_case(ending))
            };
            STEMS.into_iter().find(is_said).map(|(_, level)| level)
        };
        of(name).or_else(|| of(name.split_once('(')?.1))
    }
}

named!(Level, "a level", {
    Max = "max",
    Min = "min",
    Chance = "chance",
});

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
    /// The player of the first node that is not one of chance.
    pub(crate) first_player: u8,
    /// What gave the turns, if levels did.
    pub(crate) levels: Option<Vec<Level>>,
    /// Who moves at the inner nodes for which the text said so apart from their names, in pre-order.
    pub(crate) roles: Vec<(NodeId, Level)>,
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
    /// chance node that uses up nobody's turn. A node named `max`, `min` or `chance` is then what
    /// its name says.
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

    pub(crate) fn inner_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes().filter(|&node| self.value(node).is_none())
    }

    /// The inner nodes whose roles are stated, or else those whose names say who moves.
    fn roles(&self) -> Vec<(NodeId, Level)> {
        if !self.annotations.roles.is_empty() {
            return self.annotations.roles.clone();
        }
        let role = |node| Some((node, Level::named(self.name(node))?));
        let mut roles = Vec::from_iter(self.inner_nodes().filter_map(role));
        roles.retain(|&(node, _)| !self.is_weighted(node));
        let are_letters = roles.len() * NODES_FOR_EACH_WORD < self.nodes().len()
            && roles.first().is_some_and(|&(node, _)| node != self.root());
        if are_letters { Vec::new() } else { roles }
    }

    pub(crate) fn assign_turns(&mut self, levels: Option<&[Level]>) -> Result<(), BuildError> {
        if levels.is_some_and(|levels| levels.is_empty() || self.players().is_some()) {
            return Err(BuildError::Levels);
        }
        let roles = if levels.is_none() { self.roles() } else { Vec::new() };
        let is_plain = self.players().is_none() && self.annotations.probabilities.is_empty();
        if levels.is_none() && roles.is_empty() && is_plain {
            return Ok(());
        }
        let mut turns = Vec::new();
        let players = self.players().unwrap_or(2);
        let mut roles = roles.into_iter().peekable();
        // The player whose turn it is at each depth of the path to a node.
        let mut next_players = vec![0];
        for (node, depth) in self.nodes().zip(self.depths()) {
            let role = roles.next_if(|&(own, _)| own == node).map(|(_, role)| role);
            let level = levels.map(|levels| levels[depth % levels.len()]).or(role);
            let (player, is_chance) = match level {
                Some(Level::Chance) => (next_players[depth], self.value(node).is_none()),
                Some(_) if self.is_weighted(node) => {
                    return Err(BuildError::ProbabilitiesOfAPlayer(depth));
                }
                Some(level) if self.players().is_none() => {
                    (usize::from(level == Level::Min), false)
                }
                _ => (next_players[depth], self.is_weighted(node)),
            };
            next_players.truncate(depth + 1);
            next_players.push((player + usize::from(!is_chance)) % players);
            turns.push(Turn { player: player as u8, is_chance });
        }
        let first = self.inner_nodes().map(|node| turns[node.index()]).find(|it| !it.is_chance);
        self.annotations.first_player = first.map_or(0, |turn| turn.player);
        self.annotations.levels = levels.map(Vec::from);
        self.annotations.turns = turns;
        self.check_averages()
    }

    /// Only the highest chance node on each path need be looked at, as it lies above all that the others do.
    fn check_averages(&self) -> Result<(), BuildError> {
        let mut end = 0;
        for node in self.nodes().filter(|&node| self.is_chance(node)) {
            if node.0 >= end {
                end = self.subtree(node).end;
                let below = || self.subtree(node).map(NodeId);
                let values = || below().flat_map(|it| self.payoffs(it).chain(self.value(it)));
                if values().any(|it| it.to_f64() > HUGE) && values().any(|it| it.to_f64() < -HUGE) {
                    return Err(BuildError::NoAverage);
                }
            }
        }
        Ok(())
    }
}
