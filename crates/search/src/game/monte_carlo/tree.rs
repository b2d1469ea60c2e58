//! The tree that playouts grow, and the playouts themselves.

use std::ops::Range;

use super::random::Random;
use super::{Poll, Tally};
use crate::budget::{Budget, Meter};
use crate::error::Halt;
use crate::game::checked::push_moves;
use crate::game::{Game, Player};
use crate::{Limits, Stats, StopReason};

#[derive(Clone, Default)]
struct Branch {
    playouts: u64,
    /// The sum of their rewards, from Max's side.
    total: f64,
    /// Empty until a second playout comes this way.
    children: Range<u32>,
}

impl Branch {
    fn mean(&self) -> f64 {
        self.total / self.playouts as f64
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

pub(super) struct Tree<G: Game> {
    /// The root comes first, and siblings lie together.
    branches: Vec<Branch>,
    /// `moves[i - 1]` leads to `branches[i]`. Random play borrows the room after them.
    moves: Vec<G::Move>,
    /// The branches that the playout under way has passed through.
    path: Vec<usize>,
    /// The position at which that playout was stopped.
    waiting: Option<G::State>,
    random: Random,
    pub(super) seed: u64,
    pub(super) exploration: f64,
    meter: Meter,
    stats: Stats,
}

impl<G: Game> Tree<G> {
    pub(super) fn new() -> Self {
        Self {
            branches: Vec::new(),
            moves: Vec::new(),
            path: Vec::new(),
            waiting: None,
            random: Random(0),
            seed: 0,
            exploration: std::f64::consts::SQRT_2,
            meter: Meter::new(&Limits::none()),
            stats: Stats::default(),
        }
    }

    pub(super) fn reset(&mut self, limits: &Limits) {
        if self.meter.exceeds(limits) {
            *self = Self { seed: self.seed, exploration: self.exploration, ..Self::new() };
        }
        self.branches.clear();
        self.moves.clear();
        self.path.clear();
        self.meter.reset_peak();
        (self.waiting, self.random, self.stats) = (None, Random(self.seed), Stats::default());
    }

    pub(super) fn stats(&self) -> Stats {
        Stats { stored: self.branches.len() as u64, memory: self.meter.peak(), ..self.stats }
    }

    /// Starts the clock for one call.
    pub(super) fn budget(&mut self, limits: &Limits) -> Budget {
        self.meter.set_limit(limits);
        Budget::start(limits, self.stats.expanded)
    }

    pub(super) fn playouts(&self) -> u64 {
        self.branches.first().map_or(0, |root| root.playouts)
    }

    pub(super) fn poll(&self, mover: Player) -> Poll<G::Move> {
        let children = self.branches.first().map_or(0..0, Branch::children);
        let tally = |child: usize| {
            let (mv, branch) = (self.moves[child - 1].clone(), &self.branches[child]);
            Tally { mv, playouts: branch.playouts, mean: branch.mean() }
        };
        let mut tallies: Vec<_> = children.map(tally).filter(|tally| tally.playouts > 0).collect();
        let gain = |tally: &Tally<_>| sign(mover) * tally.mean;
        tallies.sort_by(|a, b| b.playouts.cmp(&a.playouts).then(gain(b).total_cmp(&gain(a))));
        Poll { tallies }
    }

    /// Plays one game to its end, or finishes the one that was stopped.
    pub(super) fn play_out(
        &mut self,
        game: &G,
        root: &G::State,
        budget: &mut Budget,
    ) -> Result<(G::State, G::Score), Halt> {
        if self.branches.is_empty() {
            self.meter.push(&mut self.branches, Branch::default())?;
        }
        if self.path.is_empty() {
            self.meter.push(&mut self.path, 0)?;
        }
        let mut state = self.waiting.take().unwrap_or_else(|| root.clone());
        loop {
            if let Some(score) = game.outcome(&state) {
                return Ok((state, score));
            }
            state = match self.advance(game, &state, budget) {
                Ok(next) => next,
                Err(halt) => {
                    self.waiting = Some(state);
                    return Err(halt);
                }
            };
            self.stats.expanded += 1;
        }
    }

    /// Ends a playout by adding its reward to every branch that it passed through.
    pub(super) fn credit(&mut self, reward: f64) {
        for index in self.path.drain(..) {
            self.branches[index].playouts += 1;
            self.branches[index].total += reward;
        }
    }

    /// Makes one move: by the tree while it has a say, and at random from a branch that is new.
    #[inline]
    fn advance(
        &mut self,
        game: &G,
        state: &G::State,
        budget: &mut Budget,
    ) -> Result<G::State, Halt> {
        budget.check(self.stats.expanded)?;
        let (here, kept) = (self.path[self.path.len() - 1], self.branches.len() - 1);
        self.moves.truncate(kept);
        if here != 0 && self.branches[here].playouts == 0 {
            let count = push_moves(game, state, &mut self.moves, &mut self.meter)?;
            self.stats.generated += count as u64;
            return Ok(game.play(state, &self.moves[kept + self.random.below(count)]));
        }
        self.meter.reserve(&mut self.path, 1)?;
        if self.branches[here].children.is_empty() {
            let count = push_moves(game, state, &mut self.moves, &mut self.meter)?;
            let end = u32::try_from(kept + 1 + count).map_err(|_| StopReason::Memory)?;
            self.meter.reserve(&mut self.branches, count)?;
            self.branches.resize(end as usize, Branch::default());
            self.branches[here].children = end - count as u32..end;
            self.stats.generated += count as u64;
        }
        let child = self.most_promising(&self.branches[here], game.to_move(state));
        self.path.push(child);
        Ok(game.play(state, &self.moves[child - 1]))
    }

    /// The first child not yet tried, or else the one with the highest upper confidence bound.
    fn most_promising(&self, parent: &Branch, mover: Player) -> usize {
        let doubt = self.exploration * (parent.playouts as f64).ln().sqrt();
        let mut best = (f64::NEG_INFINITY, parent.children().start);
        for (index, child) in parent.children().zip(&self.branches[parent.children()]) {
            if child.playouts == 0 {
                return index;
            }
            let promise = sign(mover) * child.mean() + doubt / (child.playouts as f64).sqrt();
            if promise > best.0 {
                best = (promise, index);
            }
        }
        best.1
    }
}

fn sign(player: Player) -> f64 {
    if player == Player::Max { 1.0 } else { -1.0 }
}
