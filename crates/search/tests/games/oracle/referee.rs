//! What plain recursion says of one turn, and whether a search's answer agrees.

use search::game::{Game, Score};

use crate::graph::{Graph, Move, Path, Quiescence, assert_close, then};

pub(super) const TO_THE_END: usize = 1000;

pub(super) struct Referee<'a> {
    game: &'a Graph,
    start: Path,
    depth: usize,
    quiescence: Quiescence,
    value: f64,
    /// What the search takes the start to be worth before it looks ahead.
    estimate: Option<f64>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(game: &'a Graph, start: usize, depth: usize, quiescence: Quiescence) -> Self {
        let start = vec![start];
        let value = game.quiescent_minimax(&start, depth, quiescence);
        let estimate = Some(game.estimate(&start));
        Self { game, start, depth, quiescence, value, estimate }
    }

    /// For a search that has no estimates.
    pub(super) fn unestimated(self) -> Self {
        Self { estimate: None, ..self }
    }

    fn has_move(&self) -> bool {
        self.depth > 0
            && self.game.outcome(&self.start).is_none()
            && !self.game.is_chance(&self.start)
    }

    fn value_after(&self, mv: &Move) -> f64 {
        self.game.quiescent_minimax(&then(&self.start, mv), self.depth - 1, self.quiescence)
    }

    /// The value is right, and the move keeps it.
    #[track_caller]
    pub(super) fn check_move(&self, value: f64, mv: Option<&Move>) {
        assert_close(value, self.value, self.game);
        assert_eq!(mv.is_some(), self.has_move(), "game {}", self.game.seed);
        if let Some(mv) = mv {
            assert_close(self.value_after(mv), self.value, self.game);
        }
    }

    /// So does every move of the line, as far as the depth.
    #[track_caller]
    pub(super) fn check_line(&self, value: f64, line: &[Move]) {
        self.check_move(value, line.first());
        let mut path = self.start.clone();
        for (mv, depth) in line.iter().zip((0..self.depth).rev()) {
            path = self.game.play(&path, mv);
            let value = self.game.quiescent_minimax(&path, depth, self.quiescence);
            assert_close(value, self.value, self.game);
        }
    }

    /// No earlier move is as good, except by rounding.
    #[track_caller]
    pub(super) fn check_is_leftmost(&self, mv: Option<&Move>) {
        let Some(mv) = mv else { return };
        let earlier = self.game.moves_at(self.start[0]).iter().take_while(|it| *it != mv);
        let is_round = (2.0 * self.value).fract() == 0.0 && self.value_after(mv) == self.value;
        for other in earlier.filter(|_| is_round) {
            assert_ne!(self.value_after(other), self.value, "game {}", self.game.seed);
        }
    }

    /// The move keeps the value, and if that is a win that can be forced, it is the quickest.
    #[track_caller]
    pub(super) fn check_play(&self, mv: Option<Move>) {
        let Self { game, start, value, .. } = self;
        assert_eq!(mv.is_some(), self.has_move(), "game {}", game.seed);
        let Some(mv) = mv else { return };
        let mover = game.to_move(start);
        let lengths = game.win_lengths(mover, *value);
        if lengths[mv.0].is_none() {
            assert_close(self.value_after(&mv), *value, game);
        }
        let is_win = match game.repetition {
            Some(repetition) => mover.prefers(*value, repetition),
            None => {
                let beats_estimate = self.estimate.is_some_and(|it| mover.prefers(*value, it));
                beats_estimate || value.winner() == Some(mover)
            }
        };
        // An estimate that is as good as the win can hide all but a win in one.
        let ties =
            |at: usize| game.outcome(&vec![at]).is_none() && game.estimate(&vec![at]) == *value;
        let is_hidden = self.depth < TO_THE_END && (0..game.size()).any(ties);
        let in_sight = if is_hidden { 1 } else { self.depth };
        if let Some(length) = lengths[start[0]].filter(|&length| is_win && length <= in_sight) {
            assert_eq!(lengths[mv.0], Some(length - 1), "game {}", game.seed);
        }
    }
}
