//! Random games with chance, cycles and three players, and plain recursions that value them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::game::{Game, Keyed, Multiplayer, Player};

/// A position to move to, and its weight if chance picks it.
pub(crate) type Move = (usize, u8);
/// The positions so far. Only the last matters, and the others let a move be taken back.
pub(crate) type Path = Vec<usize>;

#[derive(Clone)]
pub(crate) struct Graph {
    /// `None` for chance. As a game for two, player 0 is Max and its payoff is the score.
    players: Vec<Option<usize>>,
    moves: Vec<Vec<Move>>,
    /// The outcome where there is no move, and an estimate elsewhere.
    payoffs: Vec<[f64; 3]>,
    /// For each position. There are none if it is empty.
    pub(crate) bounds: Vec<(f64, f64)>,
    pub(crate) repetition: Option<f64>,
    /// Its bits say whether the game plays in place, and numbers its moves.
    pub(crate) seed: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) chance: bool,
    pub(crate) cycles: bool,
}

/// How a search goes on past its depth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quiescence {
    pub(crate) moves: usize,
    pub(crate) evades: bool,
}

pub(crate) const SHAPES: [Shape; 4] = [
    Shape { chance: false, cycles: false },
    Shape { chance: true, cycles: false },
    Shape { chance: false, cycles: true },
    Shape { chance: true, cycles: true },
];

pub(crate) fn graphs(shape: Shape, count: u64) -> impl Iterator<Item = Graph> {
    (0..count).map(move |seed| Graph::new(shape, 2 + seed as usize % 23, seed))
}

impl Graph {
    pub(crate) fn new(shape: Shape, size: usize, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let spread: i8 = [1, 4, 100][rng.random_range(0..3)];
        let mut players = vec![];
        let mut moves = vec![];
        let mut payoffs = vec![];
        for at in 0..size {
            let is_over = at + 1 == size || (at > size / 3 && rng.random_ratio(1, 4));
            let count = if is_over { 0 } else { rng.random_range(1..=4) };
            let targets =
                if shape.cycles { at.saturating_sub(5) } else { at + 1 }..size.min(at + 6);
            let mv = |n| (rng.random_range(targets.clone()), rng.random_range(u8::from(n == 0)..4));
            moves.push((0..count).map(mv).collect());
            let player = [0, 0, 1, 2][rng.random_range(0..4)];
            players.push(Some(player).filter(|_| !(shape.chance && rng.random_ratio(1, 3))));
            payoffs.push([(); 3].map(|()| f64::from(rng.random_range(-spread..=spread))));
        }
        Self { players, moves, payoffs, bounds: Vec::new(), repetition: None, seed }
    }

    /// Leaves so few scores that most lines tie, and puts every estimate between a loss and a win.
    pub(crate) fn flatten(&mut self, rng: &mut ChaCha8Rng) {
        for (payoffs, moves) in self.payoffs.iter_mut().zip(&self.moves) {
            let scores = if moves.is_empty() { [-1.0, 0.0, 1.0] } else { [-0.5, 0.0, 0.5] };
            payoffs[0] = *scores.choose(rng).unwrap();
        }
    }

    /// Gives each unfinished position two moves, which chance picks equally often.
    pub(crate) fn make_binary(&mut self) {
        for moves in self.moves.iter_mut().filter(|moves| !moves.is_empty()) {
            *moves = vec![(moves[0].0, 1), (moves[moves.len() - 1].0, 1)];
        }
    }

    /// Bounds each position by the scores that can follow it, and `slack` more.
    pub(crate) fn bound(&mut self, slack: f64) {
        let range = |start: usize| {
            let mut seen = vec![start];
            let mut next = 0;
            while let Some(&at) = seen.get(next) {
                for &(to, _) in &self.moves[at] {
                    seen.extend((!seen.contains(&to)).then_some(to));
                }
                next += 1;
            }
            let scores = seen.iter().map(|&at| self.payoffs[at][0]).chain(self.repetition);
            let lowest = scores.clone().fold(f64::INFINITY, f64::min);
            (lowest - slack, scores.fold(lowest, f64::max) + slack)
        };
        self.bounds = (0..self.size()).map(range).collect();
    }

    pub(crate) fn moves_at(&self, at: usize) -> &[Move] {
        &self.moves[at]
    }

    pub(crate) fn size(&self) -> usize {
        self.moves.len()
    }

    pub(crate) fn estimates(&self, path: &Path) -> [f64; 3] {
        self.payoffs[last(path)]
    }

    pub(crate) fn estimate(&self, path: &Path) -> f64 {
        self.estimates(path)[0]
    }

    pub(crate) fn is_noisy(&self, _: &Path, mv: &Move) -> bool {
        mv.0 % 2 == 0
    }

    pub(crate) fn is_in_check(&self, path: &Path) -> bool {
        last(path) % 3 == 1
    }

    /// Expectiminimax to a depth.
    pub(crate) fn minimax(&self, path: &Path, depth: usize) -> f64 {
        self.quiescent_minimax(path, depth, Quiescence::default())
    }

    pub(crate) fn quiescent_minimax(&self, path: &Path, depth: usize, past: Quiescence) -> f64 {
        let at = last(path);
        let estimate = self.estimate(path);
        let repeats = self.repetition.filter(|_| path[..path.len() - 1].contains(&at));
        let moves = self.moves[at].iter();
        let player = self.players[at];
        let value = |mv: &Move| match depth {
            0 => self.quiescent_minimax(
                &then(path, mv),
                0,
                Quiescence { moves: past.moves - 1, ..past },
            ),
            _ => self.quiescent_minimax(&then(path, mv), depth - 1, past),
        };
        let best = if player == Some(0) { f64::max } else { f64::min };
        if let Some(score) = repeats {
            score
        } else if self.moves[at].is_empty() || (depth == 0 && (past.moves == 0 || player.is_none()))
        {
            estimate
        } else if depth == 0 && !(past.evades && self.is_in_check(path)) {
            moves.filter(|mv| self.is_noisy(path, mv)).map(value).fold(estimate, best)
        } else if player.is_some() {
            moves.map(value).reduce(best).unwrap()
        } else {
            moves.map(|mv| f64::from(mv.1) * value(mv)).sum::<f64>() / self.total_weight(at)
        }
    }

    /// Max-n to a depth, and the first best move.
    pub(crate) fn max_n(&self, path: &Path, depth: usize) -> ([f64; 3], Option<Move>) {
        let at = last(path);
        if self.moves[at].is_empty() || depth == 0 {
            return (self.payoffs[at], None);
        }
        let children =
            self.moves[at].iter().map(|mv| (self.max_n(&then(path, mv), depth - 1).0, *mv));
        let children = Vec::from_iter(children);
        let Some(player) = self.players[at] else {
            let sum =
                |player| children.iter().map(|(it, mv)| f64::from(mv.1) * it[player]).sum::<f64>();
            return ([0_usize, 1, 2].map(|player| sum(player) / self.total_weight(at)), None);
        };
        let best =
            children.into_iter().reduce(|a, b| if b.0[player] > a.0[player] { b } else { a });
        best.map(|(payoffs, mv)| (payoffs, Some(mv))).unwrap()
    }

    /// Each position's value if endless play scores as a repetition does, by repeated sweeps.
    pub(crate) fn values_with_cycles(&self) -> Vec<f64> {
        let is_over = |at: usize| self.moves[at].is_empty();
        let start = |at| if is_over(at) { self.payoffs[at][0] } else { self.repetition.unwrap() };
        let mut values = Vec::from_iter((0..self.size()).map(start));
        loop {
            let back_up = |at: usize| {
                let best = if self.players[at] == Some(0) { f64::max } else { f64::min };
                self.moves[at].iter().map(|mv| values[mv.0]).reduce(best).unwrap_or(values[at])
            };
            let next = Vec::from_iter((0..self.size()).map(back_up));
            if next == std::mem::replace(&mut values, next.clone()) {
                return values;
            }
        }
    }

    /// For each position, the fewest moves in which `racer` can force an end worth `value` or better.
    pub(crate) fn win_lengths(&self, racer: Player, value: f64) -> Vec<Option<usize>> {
        let is_won =
            |at: usize| self.moves[at].is_empty() && !racer.prefers(value, self.payoffs[at][0]);
        let mut lengths = Vec::from_iter((0..self.size()).map(|at| is_won(at).then_some(0)));
        for length in 1..self.size() {
            let shorter = lengths.clone();
            for at in (0..self.size()).filter(|&at| !self.moves[at].is_empty()) {
                let wins = |mv: &Move| shorter[mv.0].is_some();
                let mut moves = self.moves[at].iter();
                let is_forced = match self.players[at] {
                    None => moves.all(|mv| mv.1 == 0 || wins(mv)),
                    Some(_) if self.to_move(&vec![at]) == racer => moves.any(wins),
                    Some(_) => moves.all(wins),
                };
                lengths[at] = shorter[at].or(is_forced.then_some(length));
            }
        }
        lengths
    }

    fn total_weight(&self, at: usize) -> f64 {
        self.moves[at].iter().map(|mv| f64::from(mv.1)).sum()
    }
}

fn last(path: &Path) -> usize {
    path[path.len() - 1]
}

pub(crate) fn then(path: &Path, mv: &Move) -> Path {
    [path, &[mv.0][..]].concat()
}

#[track_caller]
pub(crate) fn assert_close(found: f64, expected: f64, game: &Graph) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected} in game {}", game.seed);
}

impl Game for Graph {
    type State = Path;
    type Move = Move;
    type Score = f64;

    fn to_move(&self, path: &Path) -> Player {
        if self.players[last(path)] == Some(0) { Player::Max } else { Player::Min }
    }

    fn moves(&self, path: &Path, emit: impl FnMut(Move)) {
        self.moves[last(path)].iter().copied().for_each(emit);
    }

    fn play(&self, path: &Path, mv: &Move) -> Path {
        assert!(self.moves[last(path)].contains(mv), "played an illegal move");
        then(path, mv)
    }

    fn outcome(&self, path: &Path) -> Option<f64> {
        self.moves[last(path)].is_empty().then(|| self.estimate(path))
    }

    fn is_chance(&self, path: &Path) -> bool {
        self.players[last(path)].is_none()
    }

    fn probability(&self, _: &Path, mv: &Move) -> f64 {
        mv.1.into()
    }

    fn score_bounds(&self, path: &Path) -> (f64, f64) {
        self.bounds.get(last(path)).copied().unwrap_or((f64::NEG_INFINITY, f64::INFINITY))
    }

    /// Some moves are left to `play`, as ones that are hard to undo might be.
    fn make(&self, path: &mut Path, mv: &Move) -> bool {
        assert!(self.moves[last(path)].contains(mv), "made an illegal move");
        let is_in_place = self.seed & 2 == 0 && mv.0 % 5 != 0;
        path.extend(is_in_place.then_some(mv.0));
        is_in_place
    }

    fn unmake(&self, path: &mut Path, mv: &Move) {
        assert_eq!(path.pop(), Some(mv.0));
    }
}

impl Keyed for Graph {
    type Key = usize;

    fn key(&self, path: &Path) -> usize {
        last(path)
    }

    fn repetition_score(&self) -> Option<f64> {
        self.repetition
    }

    fn move_index(&self, mv: &Move) -> Option<usize> {
        (self.seed & 4 == 0).then_some(mv.0)
    }
}

/// The same graph as a game for three.
pub(crate) struct ForThree(pub(crate) Graph);

impl Multiplayer for ForThree {
    type State = Path;
    type Move = Move;
    type Payoffs = [f64; 3];
    type Key = usize;

    fn to_move(&self, path: &Path) -> usize {
        self.0.players[last(path)].unwrap_or(0)
    }

    fn moves(&self, path: &Path, emit: impl FnMut(Move)) {
        self.0.moves(path, emit);
    }

    fn play(&self, path: &Path, mv: &Move) -> Path {
        self.0.play(path, mv)
    }

    fn outcome(&self, path: &Path) -> Option<[f64; 3]> {
        self.0.outcome(path).map(|_| self.0.estimates(path))
    }

    fn key(&self, path: &Path) -> usize {
        last(path)
    }

    fn is_chance(&self, path: &Path) -> bool {
        self.0.is_chance(path)
    }

    fn probability(&self, path: &Path, mv: &Move) -> f64 {
        self.0.probability(path, mv)
    }
}
