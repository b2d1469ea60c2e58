//! The race for the quickest win, run between the passes of a search that is asked to play.
//!
//! It cannot wait for the last pass, as a search on a clock has no time left by then.

use super::Options;
use crate::Error;
use crate::error::Halt;
use crate::game::goal::{Goal, PlayingOn};
use crate::game::race::Race;
use crate::game::{DecisionOf, Keyed};
use crate::run::{Meter, Reusable, Run};

pub(super) struct Finisher<G: Keyed> {
    pub(super) race: Race<G, G::Key>,
    /// What the race is for.
    goal: Option<Goal<G::Score>>,
}

impl<G: Keyed> Default for Finisher<G> {
    fn default() -> Self {
        Self { race: Race::default(), goal: None }
    }
}

impl<G: Keyed> Reusable for Finisher<G> {
    fn clear(&mut self, meter: &mut Meter) {
        self.race.clear(meter);
        self.goal = None;
    }
}

impl<G: Keyed> Finisher<G> {
    /// Races for the value of a pass, if that is a win and no race has secured as much.
    pub(super) fn review(
        &mut self,
        (game, root, options): (&G, &G::State, &Options<G>),
        decision: &DecisionOf<G>,
        evaluate: &mut impl FnMut(&G::State) -> G::Score,
        run: &mut Run,
    ) -> Result<(), Halt> {
        if decision.line.is_empty() || self.secures(decision.value) {
            return Ok(());
        }
        let playing_on = match game.repetition_score() {
            Some(score) => PlayingOn::Repetition(score),
            None => PlayingOn::Estimate(evaluate(root)),
        };
        let overshoot = options.quiescence.map_or(0, |(moves, _)| moves);
        let goal = Goal::of_decision((game, root), decision, overshoot, playing_on);
        let Some(goal) = goal else { return Ok(()) };
        if self.goal.replace(goal).is_some_and(|old| old.value != goal.value) {
            self.race.clear(&mut run.meter);
        }
        let key = |state: &G::State| Some(game.key(state));
        self.race.advance((game, root), goal, |score| goal.is_met_by(score), key, run)
    }

    /// The quickest win if it is worth as much as the decision, and otherwise the decision's move.
    pub(super) fn choose(
        &self,
        (game, root): (&G, &G::State),
        decision: DecisionOf<G>,
    ) -> Result<Option<G::Move>, Error> {
        match self.secures(decision.value) {
            true => self.race.winning_move(game, root),
            false => Ok(decision.line.into_iter().next()),
        }
    }

    fn secures(&self, value: G::Score) -> bool {
        let won = self.goal.filter(|_| self.race.winner.is_some());
        won.is_some_and(|goal| !goal.racer.prefers(value, goal.value))
    }
}
