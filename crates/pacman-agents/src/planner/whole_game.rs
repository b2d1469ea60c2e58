//! Follows a plan for the whole game against a deterministic ghost, and explains each move.
//!
//! Invariant: the stored moves are played only while the position is the one that the plan
//! predicted, and the model moves as the plan's did. Otherwise it plans again.

use std::collections::VecDeque;
use std::ops::Range;

use pacman_engine::GhostKind::{Chaser, Perfect, Wary};
use pacman_engine::{Position, Square, State};

use super::belief::Model;
use super::delay::delay_capture;
use super::design::Reason;
use super::forecast::Forecast;
use super::gamble::gamble;
use super::hindsight::improve;
use super::searches::{hold_out, routes};
use crate::suspects::Suspects;

/// The moves left to play, for as long as the ghost does as expected.
#[derive(Clone, Debug, Default)]
pub(super) struct GamePlan {
    steps: VecDeque<(Square, Reason)>,
    /// The model that the steps assume, and the position that they go on from.
    expected: Option<(Model, Position)>,
    /// The reason, once he has chosen to risk or accept a capture.
    last_risk: Option<Reason>,
}

impl GamePlan {
    pub(super) fn next(
        &mut self,
        forecast: &Forecast<'_>,
        suspects: &Suspects,
        state: &State,
        width: usize,
    ) -> (Square, Reason) {
        if !self.holds(forecast.model, state.position()) {
            self.steps = plan(forecast, suspects, state, width);
        }
        let (to, reason) = self.steps.pop_front().unwrap_or_else(|| {
            let is_lost = forecast.is_lost(state.position(), forecast.turns_left(state));
            (hold_out(forecast, state), if is_lost { Reason::LastStand } else { Reason::HoldOut })
        });
        self.expected = Some((forecast.model, forecast.turn(state.position(), to).0));
        self.last_risk = match reason {
            Reason::Sacrifice(_) | Reason::Gamble => Some(reason),
            Reason::LastStand => self.last_risk,
            _ => None,
        };
        (to, self.last_risk.unwrap_or(reason))
    }

    fn holds(&self, model: Model, position: Position) -> bool {
        // Once the pill and its power are gone, `wary` moves as `perfect` does.
        let is_like_wary = model == Model::Exact(Perfect) && !position.pill && position.power == 0;
        self.expected == Some((model, position))
            || is_like_wary && self.expected == Some((Model::Exact(Wary), position))
    }
}

fn plan(
    forecast: &Forecast<'_>,
    suspects: &Suspects,
    state: &State,
    width: usize,
) -> VecDeque<(Square, Reason)> {
    let routes = routes(forecast, state, width);
    let may_be_either = [Perfect, Chaser].iter().all(|kind| suspects.kinds().contains(kind));
    if let Some(route) = may_be_either.then(|| gamble(forecast, state, &routes, width)).flatten() {
        return explain(forecast, state, &route, |_| Reason::Gamble);
    }
    let route = routes.into_iter().next().unwrap_or_default();
    let route = improve(forecast, state, &route, width).unwrap_or(route);
    let route = delay_capture(forecast, state, &route).unwrap_or(route);
    explain(forecast, state, &route, Reason::Sacrifice)
}

/// Gives each step of a route its reason. `risk` gives the one for those after he was last safe,
/// from the points that they win.
fn explain(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
    risk: fn(u32) -> Reason,
) -> VecDeque<(Square, Reason)> {
    let mut position = state.position();
    let mut visited = state.visited().clone();
    let mut turns = forecast.turns_left(state);
    let mut steps: Vec<(Square, Reason)> = Vec::new();
    let mut points = 0;
    let mut pill_step = None;
    let mut meal_step = None;
    // The steps made and the points won when he was last safe.
    let mut last_safe = (!forecast.is_lost(position, turns)).then_some((0, 0));
    for (at, &to) in route.iter().enumerate() {
        let (next, meal) = forecast.turn(position, to);
        let new = visited.insert(to);
        steps.push((to, if new { Reason::Explore } else { Reason::Travel }));
        points += forecast.game.rules().points(new.into(), meal);
        pill_step = pill_step.or((position.pill && !next.pill).then_some(at));
        meal_step = meal_step.or(meal.then_some(at));
        position = next;
        turns -= 1;
        if !forecast.is_lost(position, turns) {
            last_safe = Some((at + 1, points));
        }
    }

    let mut label =
        |range: Range<usize>, reason| steps[range].iter_mut().for_each(|s| s.1 = reason);
    if last_safe.is_none() {
        label(0..route.len(), Reason::LastStand);
    }
    if let Some(meal) = meal_step {
        label(pill_step.unwrap_or(0)..meal + 1, Reason::Hunt);
        label(pill_step.map_or(0..0, |pill| pill..pill + 1), Reason::Ambush);
    }
    if let Some((safe_steps, safe_points)) = last_safe {
        label(safe_steps..route.len(), risk(points - safe_points));
    }
    steps.into()
}
