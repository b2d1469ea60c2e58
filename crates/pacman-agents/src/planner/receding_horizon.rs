//! Receding-horizon planning against a ghost that cannot be predicted: beam search looks a fixed
//! number of turns ahead, part of the plan is played, and the search runs again.
//!
//! Invariant: every move played keeps the required safety [margin](Forecast::margin) against any
//! ghost or, if no move does, the largest margin there is.
//!
//! The usual method plans again after every move. This one does so only when the plan runs out, its
//! next move is unsafe, or its assumptions change. Fixed rules, not search, decide when to take the
//! pill and how to chase the ghost.

use std::collections::VecDeque;

use pacman_engine::{Game, Position, Square, SquareSet, State};
use search::{AStar, Beam, Zero};

use super::NARROW_DIVISOR;
use super::belief::Model;
use super::design::Reason;
use super::forecast::{FOR_EVER, Forecast};
use super::route::{Objective, RouteProblem};
use super::weights::Weights;

/// The turns that a plan looks ahead. Any further, and most of the work would go into turns that
/// the ghost's real moves make obsolete.
const HORIZON: u16 = 48;
/// The turns of a plan that are played. Its later moves were chosen with little lookahead, and may
/// leave Pac-Man badly placed.
const TURNS_PLAYED: u16 = HORIZON / 2;

/// Against a wanderer, the further moves that Pac-Man must be sure of after each move. With none he
/// would walk into the ghost, and complete safety costs more points than it saves.
const WANDERER_MARGIN: u16 = 5;

/// The moves by which the gap shrinks each turn if Pac-Man and the ghost approach each other. It
/// keeps him from chasing a ghost that he cannot meet before his power ends.
const CLOSING_SPEED: u16 = 2;

/// How near the pill the ghost must be for Pac-Man to take it, in per cent of the turns that power
/// lasts, when he has time to wait. From further off, the ghost more often outlasts his power.
const PATIENT_RANGE: i64 = 55;
/// The same when he has no time left. Without this wider range he could wait for the whole game.
const HURRIED_RANGE: i64 = 90;
/// The spare turns from which the patient range applies. Below it the range widens linearly, so
/// that he accepts a fair chance before he is forced to take any.
const AMPLE_TURNS: i64 = 400;
/// The moves added to the range once he has set out for the pill. Without this hysteresis, he would
/// turn back whenever the ghost took one step away.
const RANGE_HYSTERESIS: i64 = 2;
/// The turns set aside for each square that can be reached only through the pill. Without them he
/// could wait so long that there is no time to visit those squares.
const TURNS_PER_SQUARE_BEYOND_PILL: i64 = 2;

/// The moves left of the current plan.
#[derive(Clone, Debug, Default)]
pub(super) struct ShortPlan {
    steps: VecDeque<Square>,
    /// The model that the steps assume, and whether they go for the pill.
    assumed: Option<(Model, bool)>,
    /// The squares that he can reach without taking the pill.
    before_pill: Option<SquareSet>,
}

impl ShortPlan {
    pub(super) fn next(
        &mut self,
        forecast: &Forecast<'_>,
        state: &State,
        width: usize,
    ) -> (Square, Reason) {
        let game = forecast.game;
        let position = state.position();
        let turns = forecast.turns_left(state);
        let exits = game.exits(position.pacman).iter().map(|exit| exit.1);
        let widest = exits.clone().map(|to| forecast.margin(position, to)).max().unwrap_or(0);
        let enough = if forecast.model == Model::Hunter { FOR_EVER } else { WANDERER_MARGIN };
        let margin = widest.min(enough).min(turns);
        let is_safe = |&to: &Square| forecast.margin(position, to) >= margin;
        if let Some(to) = chase_move(game, state, exits.clone().filter(is_safe)) {
            self.steps.clear();
            return (to, Reason::Hunt);
        }

        let mut forecast = *forecast;
        let mut ambush = false;
        let pill = useful_pill(&forecast, state);
        if let Some(pill) = pill {
            let before_pill =
                self.before_pill.get_or_insert_with(|| before_pill(game, position, pill));
            let is_going_for_pill = self.assumed.is_some_and(|(_, ambush)| ambush);
            ambush = is_time_for_pill(&forecast, state, pill, before_pill, is_going_for_pill);
            if !ambush {
                forecast = forecast.within(before_pill);
            }
        }
        let assumed = Some((forecast.model, ambush));
        if self.assumed != assumed || !self.steps.front().is_some_and(is_safe) {
            self.assumed = assumed;
            let weights = if ambush { Weights::TO_PILL } else { Weights::SWEEP };
            self.steps = plan(forecast, state, weights, margin, width);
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
        } else if forecast.is_lost(position, turns) {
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
    weights: Weights,
    margin: u16,
    width: usize,
) -> VecDeque<Square> {
    if forecast.floor.count_outside(state.visited()) == 0 {
        return VecDeque::new();
    }
    let problem = RouteProblem::new(forecast, state, weights, Objective::Progress { margin });
    let depth = forecast.turns_left(state).min(HORIZON);
    let mut beam = Beam::new((width / NARROW_DIVISOR).max(1)).depth(depth.into()).revisit(false);
    let best = beam.solve(&problem, problem.start(state)).ok().and_then(|report| report.best);
    best.into_iter().flat_map(|plan| plan.actions).take(TURNS_PLAYED.into()).collect()
}

/// The move that leaves the ghost least room to escape, if Pac-Man could still meet it before his
/// power ends.
fn chase_move(game: &Game, state: &State, moves: impl Iterator<Item = Square>) -> Option<Square> {
    let Position { pacman, ghost, power, .. } = state.position();
    if game.rules().ghost_points == 0
        || game.distances().between(ghost, pacman)? / CLOSING_SPEED >= power
    {
        return None;
    }
    moves.min_by_key(|&to| {
        let gap = |from| game.distances().between(to, from).map_or(0, u32::from);
        let after_reply: u32 = game.exits(ghost).iter().map(|exit| gap(exit.1)).sum();
        (gap(ghost), after_reply, state.visited().contains(to))
    })
}

/// The pill's square, if taking it could still lead to eating the ghost for points.
fn useful_pill(forecast: &Forecast<'_>, state: &State) -> Option<Square> {
    let Forecast { game, floor, .. } = forecast;
    let edible = state.has_pill() && floor.contains(state.ghost()) && game.rules().ghost_points > 0;
    game.map().pill().filter(|&pill| edible && floor.contains(pill))
}

/// The squares that Pac-Man can reach without stepping on the pill.
fn before_pill(game: &Game, position: Position, pill: Square) -> SquareSet {
    let steps = |&from: &Square| {
        game.exits(from).iter().filter(|exit| exit.1 != pill).map(|exit| ((), exit.1, 1_u32))
    };
    let walk = search::from_fn(steps, |_| false);
    let mut search = AStar::new(Zero);
    // Unit costs on a finite map cannot break the search's contract.
    let _ = search.explore(&walk, [position.pacman]);
    search.reached(&walk).map(|(square, _)| square).collect()
}

/// Whether the ghost is near enough to the pill, or there is no time left to wait for that.
fn is_time_for_pill(
    forecast: &Forecast<'_>,
    state: &State,
    pill: Square,
    before_pill: &SquareSet,
    is_going_for_pill: bool,
) -> bool {
    let game = forecast.game;
    let moves = |square| game.distances().between(pill, square).map_or(0, i64::from);
    let power = i64::from(game.rules().power_turns);
    let beyond = forecast.floor.count_outside(before_pill) as i64;
    let spare = i64::from(forecast.turns_left(state))
        - moves(state.pacman())
        - power
        - TURNS_PER_SQUARE_BEYOND_PILL * beyond;
    let narrowing = (HURRIED_RANGE - PATIENT_RANGE) * spare.min(AMPLE_TURNS) / AMPLE_TURNS;
    let range = power * (HURRIED_RANGE - narrowing) / 100;
    let slack = if is_going_for_pill && moves(state.pacman()) > 1 { RANGE_HYSTERESIS } else { 0 };
    spare <= 0 || moves(state.ghost()) <= range + slack
}
