//! A tree as a game for `search`.

use search::game::{AlphaBeta, Cutoff, Decision, Game, Keyed, Observer, Player, Report};

use crate::{NodeId, Tree, Value};

/// The conventions on which courses differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) root: Player,
    pub(crate) cutoff: Cutoff,
}

impl Rules {
    /// The root is MAX, and alpha-beta cuts when `alpha >= beta`.
    pub fn new() -> Self {
        Self { root: Player::Max, cutoff: Cutoff::OnTie }
    }

    /// Who moves at the root. Levels alternate from there.
    pub fn root(self, root: Player) -> Self {
        Self { root, ..self }
    }

    /// When alpha-beta cuts.
    pub fn cutoff(self, cutoff: Cutoff) -> Self {
        Self { cutoff, ..self }
    }

    /// How alpha compares with beta at a cut-off.
    pub(crate) fn cut_sign(self) -> &'static str {
        if self.cutoff == Cutoff::Strict { ">" } else { ">=" }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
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
        Position { node, player: position.player.opponent() }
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
    pub(crate) fn search(
        &self,
        rules: Rules,
        observer: impl Observer<Self>,
    ) -> Decision<NodeId, Value> {
        let start = Position { node: self.root(), player: rules.root };
        let report = AlphaBeta::new().cutoff(rules.cutoff).observer(observer).solve(self, start);
        let decision = report.ok().and_then(Report::solution);
        decision.expect("a tree has no NaN and no childless inner node, so memory ran out")
    }
}
