//! What a search adds to the alpha-beta of `walk.rs`: a horizon, an order of moves, and a table.

use super::frame::{Frame, NodeValue};
use super::window::Window;
use super::{Cutoff, Game, Node, Observer, Player};
use crate::Error;
use crate::error::Halt;
use crate::run::Run;

/// A node as it is entered.
pub(super) struct Visit<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) player: Player,
    pub(super) depth: usize,
    pub(super) window: Window<G::Score>,
    /// By how much less than the full depth it is to be searched.
    pub(super) reduction: u8,
}

impl<S: Copy> Window<S> {
    /// A node with this window, as an observer sees it.
    #[inline]
    pub(super) fn node<G: Game<Score = S>>(
        self,
        state: &G::State,
        player: Player,
        depth: usize,
    ) -> Node<'_, G> {
        Node { state, player, depth, alpha: self.alpha, beta: self.beta }
    }
}

/// What to do with a node.
pub(super) enum Entry<S, M> {
    Value(NodeValue<S>),
    /// Try its moves. If there is a score, the side to move may take that in place of any move.
    Search(M, Option<S>),
}

/// The defaults give the textbook's alpha-beta.
pub(super) trait Policy<G: Game> {
    /// What the policy keeps about a node while it is searched.
    type Memo;

    fn cutoff(&self) -> Cutoff;

    /// Looks at an unfinished game, whose ancestors are `path`.
    fn enter(
        &mut self,
        game: &G,
        visit: &Visit<'_, G>,
        path: &[Frame<G, Self::Memo>],
    ) -> Result<Entry<G::Score, Self::Memo>, Error>;

    /// Searches a node whose line is not wanted, if that is quicker without a frame.
    fn search_at_once(
        &mut self,
        _game: &G,
        _state: &mut G::State,
        _node: (Player, usize, Window<G::Score>, &Self::Memo),
        _observer: &mut impl Observer<G>,
        _run: &mut Run,
    ) -> Result<Option<NodeValue<G::Score>>, Halt> {
        Ok(None)
    }

    /// Whether a node tests its later moves with a null window.
    fn scouts(&self, _memo: &Self::Memo) -> bool {
        false
    }

    /// By how much less than the full depth a node first tries a move, after `tried` others.
    fn reduction(&self, _memo: &Self::Memo, _tried: usize) -> u8 {
        0
    }

    /// Whether another thread is searching this child of a node.
    fn is_taken(&self, _game: &G, _memo: &Self::Memo, _child: &G::State) -> bool {
        false
    }

    /// Puts the most promising of a player's moves first, and may drop some. They are on a stack,
    /// from the given index on. If this fails, the node is expanded again.
    fn order(
        &mut self,
        _game: &G,
        _state: &mut G::State,
        _node: (&Frame<G, Self::Memo>, usize),
        _moves: (&mut Vec<G::Move>, usize),
        _run: &mut Run,
    ) -> Result<(), Halt> {
        Ok(())
    }

    /// Orders the other moves, once the first has failed to cut the node off.
    fn order_rest(
        &mut self,
        _game: &G,
        _state: &mut G::State,
        _node: (&Frame<G, Self::Memo>, usize),
        _moves: &mut [G::Move],
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Takes in the result of a search that generated `work` nodes. The moves end with the best.
    fn record(
        &mut self,
        _game: &G,
        _node: (&Frame<G, Self::Memo>, usize),
        _tried: &[G::Move],
        _work: u64,
        _run: &mut Run,
    ) {
    }
}
