//! Records the steps of max-n, by observing the search in `search::game`.

use search::game::{MaxN, MaxNObserver, Multiplayer};

use crate::{NodeId, Step, Tree, Value};

/// A tree with payoffs, as a game.
struct ManyPlayers<'a>(&'a Tree);

impl Multiplayer for ManyPlayers<'_> {
    type State = NodeId;
    type Move = NodeId;
    type Payoffs = Vec<f64>;
    type Key = NodeId;

    fn to_move(&self, &node: &NodeId) -> usize {
        self.0.turn(node).map_or(0, |turn| turn.player.into())
    }

    fn moves(&self, &node: &NodeId, emit: impl FnMut(NodeId)) {
        self.0.children(node).for_each(emit);
    }

    fn play(&self, _: &NodeId, &child: &NodeId) -> NodeId {
        child
    }

    fn outcome(&self, &node: &NodeId) -> Option<Vec<f64>> {
        self.0.value(node).map(|_| self.0.payoffs(node).map(Value::to_f64).collect())
    }

    fn key(&self, &node: &NodeId) -> NodeId {
        node
    }

    fn is_chance(&self, &node: &NodeId) -> bool {
        self.0.is_chance(node)
    }

    fn probability(&self, _: &NodeId, &child: &NodeId) -> f64 {
        self.0.probability(child).unwrap_or(1.0)
    }
}

struct Tracer<'a, F> {
    game: &'a ManyPlayers<'a>,
    depth: usize,
    /// How a float is shown.
    value: fn(f64) -> Value,
    visit: F,
}

impl<'a, F: FnMut(NodeId, usize, Step)> MaxNObserver<ManyPlayers<'a>> for Tracer<'_, F> {
    fn enter(&mut self, &node: &NodeId) {
        if self.game.is_chance(&node) {
            (self.visit)(node, self.depth, Step::EnterChance);
        } else if self.game.0.value(node).is_none() {
            let player = self.game.to_move(&node) + 1;
            (self.visit)(node, self.depth, Step::EnterTurn { player });
        }
        self.depth += 1;
    }

    fn leave(&mut self, &node: &NodeId, payoffs: &Vec<f64>, best: Option<&NodeId>) {
        self.depth -= 1;
        let payoffs = payoffs.iter().copied().map(self.value).collect();
        (self.visit)(node, self.depth, Step::Payoffs { payoffs, from: best.copied() });
    }
}

impl Tree {
    pub(crate) fn trace_max_n(&self, visit: impl FnMut(NodeId, usize, Step)) {
        let value = if self.has_chance() { Value::rounded } else { Value::whole_or_float };
        let game = ManyPlayers(self);
        let mut search =
            MaxN::new().table_size(0).observer(Tracer { game: &game, depth: 0, value, visit });
        let decision = search.solve(&game, self.root()).ok().and_then(|report| report.solution());
        decision.expect("a tree has every payoff and every average, so memory ran out");
    }
}
