//! Planning to the last turn, against a ghost that can be predicted.

use std::collections::VecDeque;
use std::ops::Range;

use pacman_engine::{GhostKind, Position, Square, State};
use search::Beam;

use super::belief::Model;
use super::design::Reason;
use super::forecast::Forecast;
use super::route::{Aim, Route, Style};
use super::stall::stall;

/// The styles to try, each with the number by which it divides the width.
const STYLES: [(Style, usize); 4] = [
    (Style { promise: 50, side: 3, corner: 1, distance: 3, lure: 0 }, 4),
    (Style { promise: 50, side: 0, corner: 1, distance: 6, lure: 0 }, 1),
    (Style { promise: 85, side: 1, corner: 1, distance: 2, lure: 0 }, 4),
    (Style { promise: 60, side: 2, corner: 0, distance: 2, lure: 40 }, 4),
];

/// Below this depth there is time for one more search, which is wider, merges no routes, and
/// lets them wait.
const SHORT_GAME: usize = 300;

/// No route needs more turns than this for each square of the map.
const TURNS_PER_SQUARE: usize = 8;

/// The moves left to play, for as long as the ghost does as expected.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    steps: VecDeque<(Square, Reason)>,
    /// The model that the steps assume, and the position that they go on from.
    expected: Option<(Model, Position)>,
    /// The points to be won, once he has chosen to be caught for them.
    sacrifice: Option<u32>,
}

impl Script {
    pub(super) fn next(
        &mut self,
        forecast: &Forecast<'_>,
        kind: GhostKind,
        state: &State,
        width: usize,
    ) -> (Square, Reason) {
        if self.expected != Some((forecast.model, state.position())) {
            let route = best_route(forecast, kind, state, width);
            self.steps = explain(forecast, state, &stall(forecast, state, &route).unwrap_or(route));
        }
        let (to, reason) = self.steps.pop_front().unwrap_or_else(|| hold_out(forecast, state));
        self.expected = Some((forecast.model, forecast.turn(state.position(), to).0));
        self.sacrifice = match reason {
            Reason::Sacrifice(points) => Some(points),
            Reason::LastStand => self.sacrifice,
            _ => None,
        };
        (to, self.sacrifice.map_or(reason, Reason::Sacrifice))
    }
}

/// The squares of the best route that any style finds.
fn best_route(
    forecast: &Forecast<'_>,
    kind: GhostKind,
    state: &State,
    width: usize,
) -> Vec<Square> {
    let turns = forecast.turns_left(state);
    let depth = usize::from(turns).min(TURNS_PER_SQUARE * forecast.floor.len());
    let most_points = forecast.game.upper_bound(Some(kind)).saturating_sub(state.score());
    let longest_life = forecast.hope(state.position()).moves_left.saturating_sub(1).min(turns);
    let target = Route::value(most_points, longest_life);
    let (mut best, mut squares) = (i64::MIN, Vec::new());
    let usual = STYLES.map(|(style, divisor)| (style, width / divisor, false));
    let thorough = (depth < SHORT_GAME)
        .then(|| (STYLES[0].0, width.saturating_mul(SHORT_GAME) / depth.max(1), true));
    for (style, width, thorough) in usual.into_iter().chain(thorough) {
        let route = Route::new(*forecast, state, style, Aim::Points { thorough });
        let mut beam = Beam::new(width.max(1)).depth(depth).target(target).revisit(thorough);
        let found = beam.solve(&route, route.start(state)).ok().and_then(|report| report.best);
        if let Some(plan) = found.filter(|plan| plan.score > best) {
            (best, squares) = (plan.score, plan.actions);
        }
        if best >= target {
            break;
        }
    }
    squares
}

/// The move that keeps him alive longest.
fn hold_out(forecast: &Forecast<'_>, state: &State) -> (Square, Reason) {
    let position = state.position();
    let life = |&to: &Square| forecast.hope(forecast.turn(position, to).0).moves_left;
    let exits = forecast.game.exits(position.pacman).iter().map(|exit| exit.1);
    let doomed = forecast.is_doomed(position, forecast.turns_left(state));
    let reason = if doomed { Reason::LastStand } else { Reason::HoldOut };
    (exits.max_by_key(life).unwrap_or(position.pacman), reason)
}

/// Gives each step of a route its reason.
fn explain(forecast: &Forecast<'_>, state: &State, route: &[Square]) -> VecDeque<(Square, Reason)> {
    let (mut position, mut visited) = (state.position(), state.visited().clone());
    let mut turns = forecast.turns_left(state);
    let mut steps: Vec<(Square, Reason)> = Vec::new();
    let (mut points, mut pill_step, mut meal_step) = (0, None, None);
    // The steps made and the points won when he was last safe.
    let mut last_safe = (!forecast.is_doomed(position, turns)).then_some((0, 0));
    for (at, &to) in route.iter().enumerate() {
        let (next, meal) = forecast.turn(position, to);
        let new = visited.insert(to);
        steps.push((to, if new { Reason::Explore } else { Reason::Travel }));
        points += forecast.game.rules().points(new.into(), meal);
        pill_step = pill_step.or((position.pill && !next.pill).then_some(at));
        meal_step = meal_step.or(meal.then_some(at));
        (position, turns) = (next, turns - 1);
        if !forecast.is_doomed(position, turns) {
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
        label(safe_steps..route.len(), Reason::Sacrifice(points - safe_points));
    }
    steps.into()
}
