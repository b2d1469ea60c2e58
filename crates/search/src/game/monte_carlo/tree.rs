//! Monte Carlo tree search with the UCT rule (Kocsis and Szepesvári, 2006), and the proofs of
//! MCTS-Solver (Winands, Björnsson and Saito, 2008).
//!
//! Each playout goes down the tree by upper confidence bounds, or at a chance node by a draw, plays on
//! at random, and adds its reward to the nodes that it passed. So a node's total is the sum over the
//! playouts through it. Unlike the textbook's, a playout can stop after any move and resume, and a node
//! is given all of its children at once, on its second visit.

use std::ops::Range;

use super::sure_win::{SureWin, sign};
use super::{Options, Tally};
use crate::error::Halt;
use crate::game::checked::{draw, keep_possible, push_moves};
use crate::game::{Game, Observer, Player};
use crate::random::Random;
use crate::run::{Meter, Reusable, Run};
use crate::{Error, StopReason};

#[derive(Clone)]
pub(super) struct TreeNode<S> {
    pub(super) playouts: u64,
    /// The sum of their rewards, from Max's side. Of a proven node, it is the reward that is proven.
    total: f64,
    /// Empty until a second playout comes this way.
    pub(super) children: Range<u32>,
    /// It is not known until a playout has come this way, or the parent has looked ahead.
    turn: Option<Turn<S>>,
    is_proven: bool,
    sure_win: SureWin,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn<S> {
    Player(Player),
    Chance,
    Over(S),
}

impl<S> Turn<S> {
    #[inline]
    fn of<G: Game<Score = S>>(game: &G, state: &G::State) -> Self {
        match game.outcome(state) {
            Some(score) => Self::Over(score),
            None if game.is_chance(state) => Self::Chance,
            None => Self::Player(game.to_move(state)),
        }
    }
}

impl<S> TreeNode<S> {
    const NEW: Self = Self {
        playouts: 0,
        total: 0.0,
        children: 0..0,
        turn: None,
        is_proven: false,
        sure_win: SureWin::NONE,
    };

    fn mean(&self) -> f64 {
        if self.is_proven { self.total } else { self.total / self.playouts as f64 }
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    fn is_won_by(&self, player: Player) -> bool {
        self.is_proven && sign(player) * self.total >= 1.0
    }
}

pub(super) struct Tree<G: Game> {
    /// The root comes first, and siblings lie together.
    pub(super) nodes: Vec<TreeNode<G::Score>>,
    /// `moves[i - 1]` leads to `nodes[i]`. Random play borrows the room after them.
    pub(super) moves: Vec<G::Move>,
    /// The nodes that the playout under way has passed through.
    path: Vec<usize>,
    /// The moves that it has made beyond them.
    rollout_length: u64,
    /// The position at which it was stopped.
    interrupted: Option<G::State>,
    /// The playouts of this search. A kept tree has older ones too.
    pub(super) playouts: u64,
    pub(super) random: Random,
}

impl<G: Game> Default for Tree<G> {
    fn default() -> Self {
        let (nodes, moves, path) = Default::default();
        let interrupted = None;
        let random = Random(0);
        Self { nodes, moves, path, rollout_length: 0, interrupted, playouts: 0, random }
    }
}

/// It keeps the nodes, for `reuse.rs` to keep or drop.
impl<G: Game> Reusable for Tree<G> {
    fn clear(&mut self, _: &mut Meter) {
        self.path.clear();
        self.rollout_length = 0;
        self.interrupted = None;
        self.playouts = 0;
    }
}

impl<G: Game> Tree<G> {
    pub(super) fn is_proven(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.is_proven)
    }

    /// One for each of the root's moves, in the game's order, once the root has been expanded.
    pub(super) fn tallies(&self) -> impl Iterator<Item = Tally<G::Move>> {
        self.nodes.first().map_or(0..0, TreeNode::children).map(|child| {
            let mv = self.moves[child - 1].clone();
            let node = &self.nodes[child];
            let mean = if node.playouts > 0 { node.mean() } else { 0.0 };
            Tally { mv, playouts: node.playouts, mean, is_proven: node.is_proven }
        })
    }

    /// One for each of a node's moves, in the game's order.
    pub(super) fn sure_wins(&self, node: usize) -> impl Iterator<Item = SureWin> {
        let children = self.nodes.get(node).map_or(0..0, TreeNode::children);
        children.map(|child| self.nodes[child].sure_win)
    }

    /// Plays until this search has made `playouts`, or has proved the root's value.
    pub(super) fn advance(
        &mut self,
        (game, root, options): (&G, &G::State, &Options<G>),
        (playouts, reward): (u64, &mut impl FnMut(G::Score) -> f64),
        observer: &mut impl Observer<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        while self.playouts < playouts && !self.is_proven() {
            let mut state = self.interrupted.take().unwrap_or_else(|| root.clone());
            let score = match self.play_out((game, options), &mut state, run) {
                Ok(score) => score,
                Err(halt) => {
                    self.interrupted = Some(state);
                    return Err(halt);
                }
            };
            let leaf = &mut self.nodes[self.path[self.path.len() - 1]];
            let gain = if leaf.is_proven { leaf.total } else { score.map_or(0.0, &mut *reward) };
            if !gain.is_finite() {
                return Err(Error::InvalidScore.into());
            }
            let is_over = matches!(leaf.turn, Some(Turn::Over(_)));
            if is_over && options.proves {
                leaf.is_proven = true;
                leaf.total = gain;
            }
            if is_over && leaf.playouts == 0 {
                leaf.sure_win = SureWin { reward: gain, moves: 0 };
                self.back_up_sure_win(if gain > 0.0 { Player::Max } else { Player::Min });
            }
            self.back_up(gain, (game, root));
            score.into_iter().for_each(|score| observer.played_out(&state, score));
        }
        Ok(())
    }

    /// Plays one game, or finishes the one that was stopped. There is no score if it reaches a
    /// proven node, or the greatest length with nothing to estimate it by.
    fn play_out(
        &mut self,
        (game, options): (&G, &Options<G>),
        state: &mut G::State,
        run: &mut Run,
    ) -> Result<Option<G::Score>, Halt> {
        if self.nodes.is_empty() {
            run.meter.push(&mut self.nodes, TreeNode::NEW)?;
        }
        if self.path.is_empty() {
            run.meter.push(&mut self.path, 0)?;
        }
        loop {
            let here = self.path[self.path.len() - 1];
            let kept = self.nodes.len() - 1;
            let node = &mut self.nodes[here];
            let turn = Turn::of(game, state);
            if self.rollout_length == 0 && node.turn.replace(turn).is_some_and(|seen| seen != turn)
            {
                let is_nan =
                    matches!(turn, Turn::Over(score) if score.partial_cmp(&score).is_none());
                return Err(if is_nan { Error::InvalidScore } else { Error::PlayVaries }.into());
            }
            let is_beyond = here != 0 && node.playouts == 0;
            match turn {
                _ if node.is_proven => return Ok(None),
                Turn::Over(score) => return Ok(Some(score)),
                _ if is_beyond && self.rollout_length >= options.rollout_length => {
                    return Ok(options.estimate.map(|estimate| estimate(game, state)));
                }
                _ => run.check(game.has_failed())?,
            }
            self.moves.truncate(kept);
            let index = if is_beyond {
                let count = push_moves(game, state, &mut self.moves, &mut run.meter)?;
                run.stats.generated += count as u64;
                self.rollout_length += 1;
                let weight =
                    if turn == Turn::Chance { Some(G::probability as _) } else { options.policy };
                kept + match weight {
                    Some(weight) => {
                        draw(&self.moves[kept..], |mv| weight(game, state, mv), &mut self.random)?
                    }
                    None => self.random.below(count),
                }
            } else {
                self.descend((game, options), state, (here, turn), run)? - 1
            };
            if !game.make(state, &self.moves[index]) {
                *state = game.play(state, &self.moves[index]);
            }
            run.stats.expanded += 1;
        }
    }

    /// Adds a child of the node `here` to the path, after giving the node children if it has none.
    fn descend(
        &mut self,
        (game, options): (&G, &Options<G>),
        state: &G::State,
        (here, turn): (usize, Turn<G::Score>),
        run: &mut Run,
    ) -> Result<usize, Halt> {
        run.meter.reserve(&mut self.path, 1)?;
        if self.nodes[here].children.is_empty() {
            let first = self.moves.len();
            let count = push_moves(game, state, &mut self.moves, &mut run.meter)?;
            if turn == Turn::Chance {
                keep_possible(game, state, &mut self.moves, first)?;
            }
            let end = u32::try_from(self.moves.len() + 1).map_err(|_| StopReason::Memory)?;
            run.meter.reserve(&mut self.nodes, count)?;
            // Moves that end the game are tried first, so a win in one is seen before any long rollout.
            let looks_ahead = here == 0 || options.proves;
            self.nodes.extend(self.moves[first..].iter().map(|mv| {
                let turn = looks_ahead.then(|| Turn::of(game, &game.play(state, mv)));
                TreeNode { turn, ..TreeNode::NEW }
            }));
            self.nodes[here].children = first as u32 + 1..end;
            run.stats.generated += count as u64;
        }
        let children = self.nodes[here].children();
        let child = children.start
            + match turn {
                Turn::Player(mover) => {
                    self.select_child(&self.nodes[here], mover, options.exploration)
                }
                _ => {
                    let moves = &self.moves[children.start - 1..children.end - 1];
                    draw(moves, |mv| game.probability(state, mv), &mut self.random)?
                }
            };
        self.path.push(child);
        Ok(child)
    }

    /// A child not yet tried, or else the one with the highest upper confidence bound.
    fn select_child(&self, parent: &TreeNode<G::Score>, mover: Player, exploration: f64) -> usize {
        let bonus = exploration * (parent.playouts as f64).ln().sqrt();
        let children = &self.nodes[parent.children()];
        let mut best = (f64::NEG_INFINITY, 0);
        for (index, child) in children.iter().enumerate() {
            if child.playouts == 0 {
                let ends =
                    |it: &TreeNode<_>| it.playouts == 0 && matches!(it.turn, Some(Turn::Over(_)));
                return index + children[index..].iter().position(ends).unwrap_or(0);
            }
            let bound = sign(mover) * child.mean() + bonus / (child.playouts as f64).sqrt();
            if bound > best.0 && !child.is_won_by(mover.opponent()) {
                best = (bound, index);
            }
        }
        best.1
    }

    /// Ends a playout by adding its reward to every node that it passed through.
    fn back_up(&mut self, reward: f64, (game, root): (&G, &G::State)) {
        let mut is_proven = false;
        while let Some(index) = self.path.pop() {
            if let Some(value) = is_proven.then(|| self.proof(index, (game, root))).flatten() {
                self.nodes[index].is_proven = true;
                self.nodes[index].total = value;
            }
            let node = &mut self.nodes[index];
            node.playouts += 1;
            is_proven = node.is_proven;
            if !is_proven {
                node.total += reward;
            }
        }
        self.playouts += 1;
        self.rollout_length = 0;
    }

    /// Passes up the path what a newly found end of the game makes sure for `winner`.
    fn back_up_sure_win(&mut self, winner: Player) {
        for &index in self.path.iter().rev().skip(1) {
            let mover = match self.nodes[index].turn {
                Some(Turn::Player(mover)) => Some(mover),
                _ => None,
            };
            match SureWin::before(self.sure_wins(index), mover, winner) {
                Some(win) if win != self.nodes[index].sure_win => self.nodes[index].sure_win = win,
                _ => return,
            }
        }
    }

    /// The reward that a node is sure of, given its proven children. The path leads to its parent.
    fn proof(&self, index: usize, (game, root): (&G, &G::State)) -> Option<f64> {
        let node = &self.nodes[index];
        let children = &self.nodes[self.nodes[index].children()];
        let is_whole = children.iter().all(|child| child.is_proven);
        if let Some(Turn::Player(mover)) = node.turn {
            let proven = children.iter().filter(|child| child.is_proven);
            let best = proven
                .max_by(|a, b| (sign(mover) * a.total).total_cmp(&(sign(mover) * b.total)))?;
            return (is_whole || best.is_won_by(mover)).then_some(best.total);
        }
        if !is_whole {
            return None;
        }
        // The tree holds no positions, and the probabilities need this one.
        let way = self.path.iter().chain([&index]).skip(1);
        let state = way.fold(root.clone(), |state, &step| game.play(&state, &self.moves[step - 1]));
        let weight = |child: usize| game.probability(&state, &self.moves[child - 1]);
        let sum: f64 = node.children().map(|child| weight(child) * self.nodes[child].total).sum();
        Some(sum / node.children().map(weight).sum::<f64>())
    }
}
