//! The beam searches that plan to the last turn against a deterministic ghost.
//!
//! Beam search is not optimal, so several are run with different weights and the best route is kept.
//! They stop early if a route reaches the engine's upper bound, which proves that route the best.

use std::cmp::Reverse;

use pacman_engine::{Square, State};
use search::Beam;

use super::forecast::Forecast;
use super::route::{Objective, RouteProblem};
use super::weights::Weights;

/// The depth, in turns, below which there is time for one more search. It is wider, uses exact keys
/// and lets routes revisit a position. Without it, a route that has to wait would be missed.
const SHORT_GAME: usize = 300;

/// The search depth, in turns for each floor square. Without this cap, a small map with a high turn
/// limit could be searched long after the last point was scored.
const TURNS_PER_SQUARE: usize = 8;

/// The last turns of a route that are planned afresh when its end moves. They must hold the longest
/// run before a capture.
pub(super) const RUN_UP: u16 = 48;

/// The sets of weights to try, in order, each with its share of the planner's width in per cent.
/// The narrow ones come first, since on an easy map they reach the upper bound.
const SEARCHES: [(Weights, usize); 5] = [
    (Weights::COMPACT, 25),
    (Weights::CAUTIOUS, 25),
    (Weights::MEAL_FIRST, 100),
    (Weights::NEAREST_FIRST, 100),
    (Weights::CAUTIOUS, 100),
];

/// The route that each search finds, the best first.
pub(super) fn routes(forecast: &Forecast<'_>, state: &State, width: usize) -> Vec<Vec<Square>> {
    let target = target(forecast, state);
    let depth = depth(forecast, state);
    let usual =
        SEARCHES.map(|(weights, share)| (weights, width.saturating_mul(share) / 100, false));
    let extra = (depth < SHORT_GAME)
        .then(|| (Weights::COMPACT, width.saturating_mul(SHORT_GAME) / depth.max(1), true));
    let mut found: Vec<(i64, _)> = Vec::new();
    for (weights, width, exact_keys) in usual.into_iter().chain(extra) {
        if found.last().is_none_or(|(value, _)| *value < target) {
            found.extend(search(forecast, state, weights, width, exact_keys));
        }
    }
    found.sort_by_key(|(value, _)| Reverse(*value));
    found.into_iter().map(|(_, route)| route).collect()
}

/// The route of a single search, for the last turns of a game.
pub(super) fn quick_route(forecast: &Forecast<'_>, state: &State, width: usize) -> Vec<Square> {
    let found = search(forecast, state, Weights::HASTY, width, false);
    found.map_or(Vec::new(), |(_, route)| route)
}

/// The move that keeps him alive longest.
pub(super) fn hold_out(forecast: &Forecast<'_>, state: &State) -> Square {
    let position = state.position();
    let life = |&to: &Square| forecast.estimate(forecast.turn(position, to).0).moves_left;
    let exits = forecast.game.exits(position.pacman).iter().map(|exit| exit.1);
    exits.max_by_key(life).unwrap_or(position.pacman)
}

/// The best route of one search, after its [value](RouteProblem::value).
fn search(
    forecast: &Forecast<'_>,
    state: &State,
    weights: Weights,
    width: usize,
    exact_keys: bool,
) -> Option<(i64, Vec<Square>)> {
    let problem = RouteProblem::new(*forecast, state, weights, Objective::Points { exact_keys });
    let beam = Beam::new(width.max(1)).depth(depth(forecast, state)).revisit(exact_keys);
    let plan =
        beam.target(target(forecast, state)).solve(&problem, problem.start(state)).ok()?.best?;
    Some((plan.score, plan.actions))
}

fn depth(forecast: &Forecast<'_>, state: &State) -> usize {
    usize::from(forecast.turns_left(state)).min(TURNS_PER_SQUARE * forecast.floor.len())
}

/// A value that no route can beat.
fn target(forecast: &Forecast<'_>, state: &State) -> i64 {
    let most_points = forecast.game.upper_bound(forecast.kind()).saturating_sub(state.score());
    let longest_life = forecast.estimate(state.position()).moves_left.saturating_sub(1);
    RouteProblem::value(most_points, longest_life.min(forecast.turns_left(state)))
}
