//! Random games with transpositions, extra turns and ties, and the oracle for them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::game::{Game, Keyed, Player};

/// Positions are numbers, and each move leads to a higher one. Play starts at 0.
#[derive(Clone)]
pub(crate) struct RandomGame {
    players: Vec<Player>,
    moves: Vec<Vec<usize>>,
    /// The outcome where there is no move, and an estimate elsewhere.
    pub(crate) scores: Vec<i8>,
    bounds: Vec<(i8, i8)>,
}

impl RandomGame {
    pub(crate) fn new(seed: u64, size: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let spread: i8 = [1, 4, 100][rng.random_range(0..3)];
        let mut game = Self { players: vec![], moves: vec![], scores: vec![], bounds: vec![] };
        for at in 0..size {
            let is_over = at + 1 == size || (at > size / 3 && rng.random_ratio(1, 3));
            let count = if is_over { 0 } else { rng.random_range(1..=4) };
            game.moves
                .push((0..count).map(|_| rng.random_range(at + 1..size.min(at + 8))).collect());
            game.players.push(if rng.random() { Player::Max } else { Player::Min });
            game.scores.push(match rng.random_range(0..30) {
                0 => i8::MIN,
                1 => i8::MAX,
                _ => rng.random_range(-spread..=spread),
            });
            game.bounds.push((i8::MIN, i8::MAX));
        }
        game
    }

    /// The same game with true score bounds, some tight and some loose.
    pub(crate) fn bounded(mut self, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for at in 0..self.scores.len() {
            let value = self.value(at);
            let below = rng.random_range(0..3);
            let above = rng.random_range(0..3);
            self.bounds[at] = (value.saturating_sub(below), value.saturating_add(above));
        }
        self
    }

    /// The value to a depth, and the first line that achieves it.
    pub(crate) fn minimax(&self, at: usize, depth: usize) -> (i8, Vec<usize>) {
        let lines = self.moves[at].iter().filter(|_| depth > 0).map(|&next| {
            let (value, line) = self.minimax(next, depth - 1);
            (value, [vec![next], line].concat())
        });
        let better = |best: (i8, _), next: (i8, _)| match self.players[at] {
            Player::Max if next.0 > best.0 => next,
            Player::Min if next.0 < best.0 => next,
            _ => best,
        };
        lines.reduce(better).unwrap_or((self.scores[at], Vec::new()))
    }

    pub(crate) fn value(&self, at: usize) -> i8 {
        self.minimax(at, usize::MAX).0
    }
}

impl Game for RandomGame {
    type State = usize;
    type Move = usize;
    type Score = i8;

    fn to_move(&self, &at: &usize) -> Player {
        self.players[at]
    }

    fn moves(&self, &at: &usize, emit: impl FnMut(usize)) {
        assert!(!self.moves[at].is_empty(), "asked for the moves of a finished game");
        self.moves[at].iter().copied().for_each(emit);
    }

    fn play(&self, &at: &usize, next: &usize) -> usize {
        assert!(self.moves[at].contains(next), "played an illegal move");
        *next
    }

    fn outcome(&self, &at: &usize) -> Option<i8> {
        self.moves[at].is_empty().then_some(self.scores[at])
    }

    fn score_bounds(&self, &at: &usize) -> (i8, i8) {
        self.bounds[at]
    }
}

impl Keyed for RandomGame {
    type Key = usize;

    fn key(&self, &at: &usize) -> usize {
        at
    }
}

pub(crate) fn games() -> impl Iterator<Item = RandomGame> {
    (0..400).map(|seed| RandomGame::new(seed, 1 + seed as usize % 32))
}

pub(crate) fn reward(score: i8) -> f64 {
    f64::from(score.signum())
}

/// A game of `length` turns with `width` moves at each, in which no two lines meet.
pub(crate) struct Uniform {
    pub(crate) length: u32,
    pub(crate) width: u64,
    pub(crate) score: fn(u64) -> Option<f64>,
}

impl Uniform {
    /// No search finishes this.
    pub(crate) const HUGE: Self = Self { length: 60, width: 9, score: |n| Some((n >> 57) as f64) };
}

impl Game for Uniform {
    /// The turns taken, and a hash of them.
    type State = (u32, u64);
    type Move = u64;
    type Score = f64;

    fn to_move(&self, &(turns, _): &(u32, u64)) -> Player {
        if turns % 2 == 0 { Player::Max } else { Player::Min }
    }

    fn moves(&self, &(turns, _): &(u32, u64), emit: impl FnMut(u64)) {
        (1..=self.width).filter(|_| turns < self.length).for_each(emit);
    }

    fn play(&self, &(turns, hash): &(u32, u64), mv: &u64) -> (u32, u64) {
        (turns + 1, (hash.rotate_left(23) ^ mv).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn outcome(&self, &(turns, hash): &(u32, u64)) -> Option<f64> {
        (self.score)(hash).filter(|_| turns == self.length)
    }
}

impl Keyed for Uniform {
    type Key = (u32, u64);

    fn key(&self, &state: &(u32, u64)) -> (u32, u64) {
        state
    }
}
