//! Planning a short way ahead, against a ghost that cannot be predicted.

use std::collections::VecDeque;

use pacman_engine::{Game, Position, Square, SquareSet, State};
use search::{AStar, Beam, Zero};

use super::belief::Model;
use super::design::Reason;
use super::forecast::{FOR_EVER, Forecast};
use super::route::{Aim, Route, Style};

/// A plan looks this many turns ahead, and the first half of it is played.
const HORIZON: u16 = 48;
const SWEEP: Style = Style { promise: 50, side: 4, corner: 2, distance: 4, lure: 0 };
const TO_PILL: Style = Style { lure: 100, ..SWEEP };

/// A wanderer must make this many perfect moves in a row to catch him. Perfect safety from it
/// costs more points than it saves.
const WANDERER_MARGIN: u16 = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct Improviser {
    steps: VecDeque<Square>,
    /// The model that the steps assume, and whether they go for the pill.
    assumed: Option<(Model, bool)>,
    /// The squares that he can reach without taking the pill.
    this_side: Option<SquareSet>,
}

impl Improviser {
    pub(super) fn next(
        &mut self,
        forecast: &Forecast<'_>,
        state: &State,
        width: usize,
    ) -> (Square, Reason) {
        let (game, position, turns) = (forecast.game, state.position(), forecast.turns_left(state));
        let exits = game.exits(position.pacman).iter().map(|exit| exit.1);
        let widest = exits.clone().map(|to| forecast.margin(position, to)).max().unwrap_or(0);
        let enough = if forecast.model == Model::Hunter { FOR_EVER } else { WANDERER_MARGIN };
        let margin = widest.min(enough).min(turns);
        let is_safe = |&to: &Square| forecast.margin(position, to) >= margin;
        if let Some(to) = pounce(game, state, exits.clone().filter(is_safe)) {
            self.steps.clear();
            return (to, Reason::Hunt);
        }

        let (mut forecast, mut ambush) = (*forecast, false);
        let pill = useful_pill(&forecast, state);
        if let Some(pill) = pill {
            let this_side = self.this_side.get_or_insert_with(|| this_side(game, position, pill));
            let on_his_way = self.assumed.is_some_and(|(_, ambush)| ambush);
            ambush = is_time_for_pill(&forecast, state, pill, this_side, on_his_way);
            if !ambush {
                forecast = forecast.within(this_side);
            }
        }
        let assumed = Some((forecast.model, ambush));
        if self.assumed != assumed || !self.steps.front().is_some_and(is_safe) {
            self.assumed = assumed;
            self.steps = plan(forecast, state, if ambush { TO_PILL } else { SWEEP }, margin, width);
        }
        let Some(to) = self.steps.pop_front() else {
            // Beside the pill is the best place to wait.
            let gap = |to| pill.and_then(|pill| game.distances().between(pill, to));
            let safe = exits.filter(is_safe).rev();
            let to = safe.min_by_key(|&to| (Some(to) == pill, gap(to)));
            return (to.unwrap_or(position.pacman), Reason::HoldOut);
        };
        let reason = if ambush {
            Reason::Ambush
        } else if forecast.is_doomed(position, turns) {
            Reason::LastStand
        } else if state.visited().contains(to) {
            Reason::Travel
        } else {
            Reason::Explore
        };
        (to, reason)
    }
}

fn plan(
    forecast: Forecast<'_>,
    state: &State,
    style: Style,
    margin: u16,
    width: usize,
) -> VecDeque<Square> {
    if forecast.floor.count_outside(state.visited()) == 0 {
        return VecDeque::new();
    }
    let route = Route::new(forecast, state, style, Aim::Progress { margin });
    let depth = forecast.turns_left(state).min(HORIZON);
    let mut beam = Beam::new((width / 4).max(1)).depth(depth.into()).revisit(false);
    let best = beam.solve(&route, route.start(state)).ok().and_then(|report| report.best);
    best.into_iter().flat_map(|plan| plan.actions).take((HORIZON / 2).into()).collect()
}

/// While he has power and a chance, the move that leaves the ghost least room to get away.
fn pounce(game: &Game, state: &State, moves: impl Iterator<Item = Square>) -> Option<Square> {
    let Position { pacman, ghost, power, .. } = state.position();
    if game.rules().ghost_points == 0 || game.distances().between(ghost, pacman)? / 2 >= power {
        return None;
    }
    moves.min_by_key(|&to| {
        let gap = |from| game.distances().between(to, from).map_or(0, u32::from);
        let after_reply: u32 = game.exits(ghost).iter().map(|exit| gap(exit.1)).sum();
        (gap(ghost), after_reply, state.visited().contains(to))
    })
}

/// The pill, if it may yet win a meal.
fn useful_pill(forecast: &Forecast<'_>, state: &State) -> Option<Square> {
    let Forecast { game, floor, .. } = forecast;
    let edible = state.has_pill() && floor.contains(state.ghost()) && game.rules().ghost_points > 0;
    game.map().pill().filter(|&pill| edible && floor.contains(pill))
}

fn this_side(game: &Game, position: Position, pill: Square) -> SquareSet {
    let steps = |&from: &Square| {
        game.exits(from).iter().filter(|exit| exit.1 != pill).map(|exit| ((), exit.1, 1_u32))
    };
    let (walk, mut search) = (search::from_fn(steps, |_| false), AStar::new(Zero));
    // Unit costs on a finite map cannot break the search's contract.
    let _ = search.explore(&walk, [position.pacman]);
    search.reached(&walk).map(|(square, _)| square).collect()
}

/// Whether the ghost is near enough to the pill, or there is no time left to wait for that.
fn is_time_for_pill(
    forecast: &Forecast<'_>,
    state: &State,
    pill: Square,
    this_side: &SquareSet,
    on_his_way: bool,
) -> bool {
    /// With more turns than this to spare, he waits for an almost certain meal.
    const PLENTY: i64 = 400;
    let game = forecast.game;
    let moves = |square| game.distances().between(pill, square).map_or(0, i64::from);
    let power = i64::from(game.rules().power_turns);
    let beyond = forecast.floor.count_outside(this_side) as i64;
    let spare = i64::from(forecast.turns_left(state)) - moves(state.pacman()) - power - 2 * beyond;
    // From 55% of the length of power up to 90%, with slack so that he does not dither.
    let reach = power * (90 - 35 * spare.min(PLENTY) / PLENTY) / 100;
    let slack = if on_his_way && moves(state.pacman()) > 1 { 2 } else { 0 };
    spare <= 0 || moves(state.ghost()) <= reach + slack
}
