//! A node of alpha-beta between its entry and its return, and how it takes in a move's value.

use super::window::Window;
use super::{Cutoff, Game, Node, Player};

/// A value that a node returns.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeValue<S> {
    pub(super) value: S,
    pub(super) basis: Basis,
}

/// The least certain thing on which a value rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// Finished games alone.
    Outcome,
    /// A repeated position, so it may not hold after other moves to the same node.
    Repetition,
    /// An estimate made at the horizon, so it may not hold at another depth.
    Estimate,
}

pub(super) struct Frame<G: Game, M> {
    pub(super) player: Player,
    pub(super) inherited: Window<G::Score>,
    pub(super) window: Window<G::Score>,
    pub(super) best: NodeValue<G::Score>,
    pub(super) memo: M,
    /// Where its moves begin on the shared stack. While it is on top, they run to the end.
    pub(super) first: usize,
    pub(super) next: usize,
    /// Where the move that gave `best` is.
    pub(super) best_move: usize,
    /// The nodes generated before its moves were.
    pub(super) generated: u64,
    /// How many moves were put off to the end, because another thread had them.
    pub(super) deferred: u32,
    /// By how much less than the full depth the current move is searched.
    pub(super) reduction: u8,
    pub(super) is_expanded: bool,
    has_value: bool,
    /// Whether the current move's value must be found in full: no narrower window and no reduction.
    pub(super) is_retry: bool,
    /// Whether its state is a copy, and not its parent's with a move made on it.
    pub(super) is_copy: bool,
    /// Whether its best line may become part of the root's.
    pub(super) keeps_line: bool,
}

/// What the value of a player's move means for its node.
pub(super) enum Effect {
    /// It is no better, or it must be searched again to tell.
    None,
    Better,
    CutOff,
}

impl<G: Game, M> Frame<G, M> {
    /// With a `floor`, the player may take that score in place of any move.
    #[inline]
    pub(super) fn new(
        (player, inherited): (Player, Window<G::Score>),
        (memo, floor): (M, Option<G::Score>),
        first: usize,
        is_copy: bool,
        keeps_line: bool,
    ) -> Self {
        let mut window = inherited;
        floor.into_iter().for_each(|value| window.narrow(player, value));
        Self {
            player,
            inherited,
            window,
            best: match floor {
                Some(value) => NodeValue { value, basis: Basis::Estimate },
                // The first move replaces this value, whatever it returns.
                None => NodeValue { value: window.alpha, basis: Basis::Outcome },
            },
            memo,
            first,
            next: first,
            best_move: first,
            generated: 0,
            deferred: 0,
            reduction: 0,
            is_expanded: false,
            has_value: floor.is_some(),
            is_retry: false,
            is_copy,
            keeps_line,
        }
    }

    pub(super) fn node<'a>(&self, state: &'a G::State, depth: usize) -> Node<'a, G> {
        self.window.node(state, self.player, depth)
    }

    /// Goes back to the move that it has just tried.
    #[inline]
    pub(super) fn retry(&mut self) {
        self.next -= 1;
        self.is_retry = true;
    }

    /// Takes in the value of the player's move that it has just tried.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        child: NodeValue<G::Score>,
        searched_in: Window<G::Score>,
        cutoff: Cutoff,
    ) -> Effect {
        let was_reduced = std::mem::take(&mut self.reduction) > 0;
        let basis = self.best.basis.max(child.basis);
        let value = child.value;
        if self.has_value && !self.player.prefers(value, self.best.value) {
            self.best.basis = basis;
            return Effect::None;
        }
        let was_scout = !searched_in.is_open() && self.window.is_open();
        if (was_scout && self.window.contains(value))
            || (was_reduced && !self.window.is_cut_by(self.player.opponent(), value))
        {
            self.retry();
            return Effect::None;
        }
        let is_cut = cutoff != Cutoff::Never && self.window.is_cut_by(self.player, value);
        // A move that cuts the node off proves the bound alone, whatever was estimated under the others.
        self.best = if is_cut { child } else { NodeValue { value, basis } };
        self.has_value = true;
        self.best_move = self.next - 1;
        self.window.narrow(self.player, value);
        if is_cut { Effect::CutOff } else { Effect::Better }
    }
}
