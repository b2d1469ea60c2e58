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
    /// The lowest and the highest of the values in `sum`.
    range: (f64, f64),
}

/// What the value of one move means for its chance node.
pub(super) enum Progress<S> {
    /// The average, if that was the last move.
    Partial(S),
    /// A bound on the average that is outside the window.
    CutOff(S),
    /// The value was only a bound, and does not settle the node after all.
    SearchAgain,
}

impl Average {
    pub(super) fn new<S: Score>(total_weight: f64, (lower, upper): (S, S)) -> Result<Self, Error> {
        let (lower, upper) = (float(lower)?, float(upper)?);
        let range = (f64::INFINITY, f64::NEG_INFINITY);
        Ok(Self {
            sum: 0.0,
            total_weight,
            weight: 0.0,
            weight_left: total_weight,
            lower,
            upper,
            range,
        })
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
        let range = widen(self.range, float(value)?);
        let Some(child) = searched_in.filter(|child| !child.contains(value)) else {
            self.sum = sum;
            self.range = range;
            return Ok(Progress::Partial(self.mean(sum, range)?));
        };
        let is_low = child.fails_low(value);
        let extreme = if is_low { self.upper } else { self.lower };
        let range = if self.weight_left == 0.0 { range } else { widen(range, extreme) };
        // Infinities that cancel give no bound.
        let bound = self.mean(sum + self.rest(extreme), range).ok();
        let settles =
            |&bound: &S| if is_low { window.fails_low(bound) } else { window.fails_high(bound) };
        Ok(bound.filter(settles).map_or(Progress::SearchAgain, Progress::CutOff))
    }

    /// Rounding is kept within the range of the values, so that a roll after which every move wins
    /// ties with a win, and never beats it.
    fn mean<S: Score>(&self, sum: f64, (lowest, highest): (f64, f64)) -> Result<S, Error> {
        S::from_float((sum / self.total_weight).clamp(lowest, highest)).ok_or(Error::Chance)
    }

    /// What the moves that are left add to the sum if each is worth `value`.
    fn rest(&self, value: f64) -> f64 {
        // Zero times infinity would be NaN.
        if self.weight_left == 0.0 { 0.0 } else { self.weight_left * value }
    }
}

fn widen((lowest, highest): (f64, f64), value: f64) -> (f64, f64) {
    (lowest.min(value), highest.max(value))
}

fn float<S: Score>(score: S) -> Result<f64, Error> {
    let float = score.as_float().ok_or(Error::Chance)?;
    if float.is_nan() { Err(Error::InvalidScore) } else { Ok(float) }
}
