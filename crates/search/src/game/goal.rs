//! Which results are wins, and so are worth a [race](super::race).

use super::{DecisionOf, Game, Player, Score};

/// An end of the game that the side to move wants as soon as it can be had.
#[derive(Clone, Copy)]
pub(super) struct Goal<S> {
    pub(super) racer: Player,
    /// The least that will do.
    pub(super) value: S,
    /// No longer win is looked for.
    pub(super) most_moves: usize,
}

/// What a game is worth if it does not end, as far as a search can tell.
#[derive(Clone, Copy)]
pub(super) enum PlayingOn<S> {
    Repetition(S),
    Estimate(S),
    Unknown,
}

impl<S: Score> Goal<S> {
    /// The goal of securing `value`, if that is a win for the side to move in an unfinished game.
    pub(super) fn of_value<G: Game<Score = S>>(
        (game, root): (&G, &G::State),
        value: S,
        playing_on: PlayingOn<S>,
    ) -> Option<Self> {
        let racer = game.to_move(root);
        let is_win = match playing_on {
            PlayingOn::Repetition(score) => racer.prefers(value, score),
            PlayingOn::Estimate(score) if racer.prefers(value, score) => true,
            _ => value.winner() == Some(racer),
        };
        let (lowest, highest) = game.score_bounds(root);
        let is_win = is_win || value == if racer == Player::Max { highest } else { lowest };
        (is_win && !game.is_chance(root)).then_some(Self { racer, value, most_moves: usize::MAX })
    }

    /// The same for a decision whose search may have looked `overshoot` moves past its horizon.
    pub(super) fn of_decision<G: Game<Score = S>>(
        (game, root): (&G, &G::State),
        decision: &DecisionOf<G>,
        overshoot: usize,
        playing_on: PlayingOn<S>,
    ) -> Option<Self> {
        let goal = Self::of_value((game, root), decision.value, playing_on)?;
        let Some(horizon) = decision.horizon else { return Some(goal) };
        let end = decision.line.iter().fold(root.clone(), |state, mv| game.play(&state, mv));
        // Most lines end in an estimate, and a whole race after each of them would be wasted.
        let may_be_won = game.outcome(&end).is_some() || game.is_chance(&end);
        let most_moves = if may_be_won { horizon.saturating_add(overshoot) } else { 1 };
        Some(Self { most_moves, ..goal })
    }

    pub(super) fn is_met_by(self, score: S) -> bool {
        !self.racer.prefers(self.value, score)
    }
}
