//! A tree as a game for `search`.

use search::game::{AlphaBeta, Cutoff, Decision, Game, Keyed, Observer, Player, Report};

use crate::turns::Turn;
use crate::{NodeId, Tree, Value};

/// The conventions on which courses differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    /// Without one, the tree says who moves first.
    pub(crate) root: Option<Player>,
    pub(crate) cutoff: Cutoff,
}

impl Rules {
    /// MAX moves first unless the tree says otherwise, and alpha-beta cuts when `alpha >= beta`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Who moves first. If the tree has the other player there, MAX and MIN swap throughout.
    pub fn root(self, root: Player) -> Self {
        Self { root: Some(root), ..self }
    }

    /// When alpha-beta cuts.
    pub fn cutoff(self, cutoff: Cutoff) -> Self {
        Self { cutoff, ..self }
    }

    /// Whether anything is pruned.
    pub(crate) fn prunes(self, tree: &Tree) -> bool {
        self.cutoff != Cutoff::Never && tree.players().is_none()
    }

    /// The name of the search, in lower case.
    pub(crate) fn algorithm(self, tree: &Tree) -> &'static str {
        let is_min = |turn: Turn| !turn.is_chance && tree.side(self, turn.player) == Player::Min;
        let has_min = || tree.inner_nodes().filter_map(|node| tree.turn(node)).any(is_min);
        match tree.has_chance() {
            _ if tree.players().is_some() => "max-n",
            _ if self.prunes(tree) => "alpha-beta",
            false => "minimax",
            true if has_min() => "expectiminimax",
            true => "expectimax",
        }
    }

    /// How alpha compares with beta at a cut-off.
    pub(crate) fn cut_sign(self) -> &'static str {
        if self.cutoff == Cutoff::Strict { ">" } else { ">=" }
    }
}

/// The state of a [`Tree`] as a [`Game`], so that any search of `search::game` can run on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Where play has got to.
    pub node: NodeId,
    /// Who chooses among its children.
    pub player: Player,
}

impl Game for Tree {
    type State = Position;
    type Move = NodeId;
    type Score = Value;

    #[inline]
    fn to_move(&self, position: &Position) -> Player {
        position.player
    }

    fn moves(&self, position: &Position, emit: impl FnMut(NodeId)) {
        self.children(position.node).for_each(emit);
    }

    #[inline]
    fn play(&self, position: &Position, &node: &NodeId) -> Position {
        let turns = self.turn(position.node).zip(self.turn(node));
        let moves_again = turns.is_some_and(|(before, after)| before.player == after.player);
        let player = if moves_again { position.player } else { position.player.opponent() };
        Position { node, player }
    }

    #[inline]
    fn is_chance(&self, position: &Position) -> bool {
        self.is_chance(position.node)
    }

    fn probability(&self, _: &Position, &node: &NodeId) -> f64 {
        self.probability(node).unwrap_or(1.0)
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Value> {
        self.value(position.node)
    }
}

impl Keyed for Tree {
    type Key = Position;

    fn key(&self, position: &Position) -> Position {
        *position
    }
}

impl Tree {
    /// The position from which a search under these rules begins.
    pub fn start(&self, rules: Rules) -> Position {
        let player = self.turn(self.root()).map_or(0, |turn| turn.player);
        Position { node: self.root(), player: self.side(rules, player) }
    }

    /// Which side the tree's player 0 or 1 is under these rules.
    pub(crate) fn side(&self, rules: Rules, player: u8) -> Player {
        match rules.root {
            Some(first) if player == self.annotations.first_player => first,
            Some(first) => first.opponent(),
            None if player == 0 => Player::Max,
            None => Player::Min,
        }
    }

    pub(crate) fn search(
        &self,
        rules: Rules,
        observer: impl Observer<Self>,
    ) -> Decision<NodeId, Value> {
        let start = self.start(rules);
        let report = AlphaBeta::new().cutoff(rules.cutoff).observer(observer).solve(self, start);
        let decision = report.ok().and_then(Report::solution);
        decision.expect("a tree has no NaN and no childless inner node, so memory ran out")
    }
}
