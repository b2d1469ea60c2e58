//! The average at a chance node, with Star1 pruning (Ballard, 1983).
//!
//! The moves not yet searched are worth no less than the game's lower bound and no more than its
//! upper one. So the average is always known to lie in a range, and once that range is outside the
//! window the rest are skipped. With no finite bounds nothing is skipped, which is expectiminimax.
//! Unlike the paper, it checks each cut-off against the window again, as rounding could mislead it.

use super::frame::Frame;
use super::window::Window;
use super::{Cutoff, Game, Score};
use crate::Error;

pub(super) struct Average {
    /// The values of the moves searched so far, each times its weight.
    sum: f64,
    total_weight: f64,
    /// Of the move being searched.
    weight: f64,
    /// Of the moves after that one.
    weight_left: f64,
    lower: f64,
    upper: f64,
}

/// What the value of one move means for its chance node.
pub(super) enum Progress<S> {
    /// The average of the moves so far, with the rest counted as 0.
    Partial(S),
    /// A bound on the average that is outside the window.
    CutOff(S),
    /// The value was only a bound, and does not settle the node after all.
    SearchAgain,
}

impl Average {
    pub(super) fn new<S: Score>(total_weight: f64, (lower, upper): (S, S)) -> Result<Self, Error> {
        let (lower, upper) = (float(lower)?, float(upper)?);
        Ok(Self { sum: 0.0, total_weight, weight: 0.0, weight_left: total_weight, lower, upper })
    }

    /// Turns to the node's next move, and gives the window in which to search it.
    pub(super) fn next_window<G: Game, M>(
        &mut self,
        (game, state): (&G, &G::State),
        node: &mut Frame<G, M>,
        moves: &[G::Move],
        cutoff: Cutoff,
    ) -> Window<G::Score> {
        if !node.is_retry {
            self.weight = game.probability(state, &moves[node.next]);
            let is_last = node.next + 1 == moves.len();
            self.weight_left =
                if is_last { 0.0 } else { (self.weight_left - self.weight).max(0.0) };
        }
        let narrow =
            self.child_window(node.window).filter(|_| !node.is_retry && cutoff != Cutoff::Never);
        node.is_retry = narrow.is_none();
        narrow.unwrap_or(Window::full(cutoff))
    }

    /// The window outside which the move's value takes the average outside `window`.
    fn child_window<S: Score>(&self, window: Window<S>) -> Option<Window<S>> {
        if self.lower.is_infinite() && self.upper.is_infinite() {
            return None;
        }
        let needed = |average: S, bound: f64| {
            let sum = average.as_float()? * self.total_weight;
            let value = (sum - self.sum - self.rest(bound)) / self.weight;
            S::from_float(if bound.is_finite() { value } else { -bound })
        };
        window.moved_to(needed(window.alpha, self.upper)?, needed(window.beta, self.lower)?)
    }

    /// Takes in the move's value. `searched_in` is its window, unless the value must be exact.
    pub(super) fn add<S: Score>(
        &mut self,
        value: S,
        searched_in: Option<Window<S>>,
        window: Window<S>,
    ) -> Result<Progress<S>, Error> {
        let sum = self.sum + self.weight * float(value)?;
        let mean = |sum: f64| S::from_float(sum / self.total_weight).ok_or(Error::Chance);
        let Some(child) = searched_in.filter(|child| !child.contains(value)) else {
            self.sum = sum;
            return Ok(Progress::Partial(mean(sum)?));
        };
        let is_low = child.fails_low(value);
        // Infinities that cancel give no bound.
        let bound = mean(sum + self.rest(if is_low { self.upper } else { self.lower })).ok();
        let settles =
            |&bound: &S| if is_low { window.fails_low(bound) } else { window.fails_high(bound) };
        Ok(bound.filter(settles).map_or(Progress::SearchAgain, Progress::CutOff))
    }

    /// What the moves that are left add to the sum if each is worth `value`.
    fn rest(&self, value: f64) -> f64 {
        // Zero times infinity would be NaN.
        if self.weight_left == 0.0 { 0.0 } else { self.weight_left * value }
    }
}

fn float<S: Score>(score: S) -> Result<f64, Error> {
    score.as_float().ok_or(Error::Chance)
}
