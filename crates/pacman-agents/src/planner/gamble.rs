//! Offers a capture late in the game, to a ghost that may be only `chaser`.
//!
//! Where a probe with the pill would cost too much, there is one other way to tell `chaser` from
//! `perfect`. The last turns of a careful route win few points, since the squares that are left are
//! those that `perfect` guards. So Pac-Man may stop being careful early. If the ghost is `perfect`,
//! he is caught and loses those few points. If it is `chaser`, it misses the capture, and he has the
//! rest of the game for the guarded squares.

use pacman_engine::GhostKind::{Chaser, Perfect};
use pacman_engine::{End, Square, State};

use super::NARROW_DIVISOR;
use super::forecast::Forecast;
use super::hindsight::revise;
use super::searches::{RUN_UP, hold_out, quick_route};
use crate::suspects::play_turn;

/// The new squares expected in 100 turns against `chaser`. They are scattered by then, and full plans
/// from such positions win about this many.
const SQUARES_IN_100_TURNS: usize = 60;
/// The turns between the moments that are tried for a capture.
const INTERVAL: usize = 16;
/// The same, round the best of those moments.
const FINE_INTERVAL: usize = 2;
/// How many moments are tried, from the end of a route back.
const MOMENTS: usize = 14;
/// How often the route to the best of them is revised. Later passes gain little.
const PASSES: usize = 4;
/// The per cent of both upper bounds from which a gamble is taken as first found. Looking further
/// would double the planner's time, for a point or two.
const GOOD_ENOUGH: u64 = 97;

/// A route that does better than the first of the `careful` ones against the ghost that it suits
/// least, by its share of the upper bound, if there is one.
pub(super) fn gamble(
    forecast: &Forecast<'_>,
    state: &State,
    careful: &[Vec<Square>],
    width: usize,
) -> Option<Vec<Square>> {
    let game = forecast.game;
    let best = careful.first()?;
    let bound = game.upper_bound(Some(Perfect));
    let chaser_bound = game.upper_bound(None);
    // Where `perfect` guards no square for good, knowing the ghost is worth too little.
    if !forecast.has_outlook() || bound >= chaser_bound {
        return None;
    }
    let gambler = Gambler { forecast, state, width, bounds: [bound, chaser_bound].map(u64::from) };
    let found = gambler.best(careful)?;
    (found.share > gambler.least_share(best)).then_some(found.route)
}

struct Gambler<'a> {
    forecast: &'a Forecast<'a>,
    state: &'a State,
    width: usize,
    /// The upper bounds against `perfect` and against `chaser`.
    bounds: [u64; 2],
}

/// A route that ends in a capture.
struct Attempt {
    route: Vec<Square>,
    /// How many of its moves are those of the route that it was made from.
    kept: usize,
    /// Its [least share](Gambler::least_share).
    share: u64,
}

impl Gambler<'_> {
    fn best(&self, careful: &[Vec<Square>]) -> Option<Attempt> {
        let enough = self.bounds[0] * self.bounds[1] / 100 * GOOD_ENOUGH;
        let mut attempts = Vec::new();
        for attempt in careful.iter().filter_map(|route| self.rough(route)) {
            if attempt.share >= enough {
                return Some(attempt);
            }
            attempts.push(attempt);
        }
        self.refine(attempts.into_iter().max_by_key(|it| it.share)?)
    }

    /// Finds about the right moment, by narrow searches.
    fn rough(&self, route: &[Square]) -> Option<Attempt> {
        let latest = route.len().saturating_sub(RUN_UP.into());
        let moments = (0..latest).rev().step_by(INTERVAL).take(MOMENTS);
        let width = self.width / NARROW_DIVISOR;
        moments.filter_map(|kept| self.attempt(route, kept, width)).max_by_key(|it| it.share)
    }

    /// Revises the route, which no longer comes back for what it left, and tries the moments round
    /// its own by wider searches.
    fn refine(&self, rough: Attempt) -> Option<Attempt> {
        let Self { forecast, state, width, .. } = *self;
        let route =
            (0..PASSES).fold(rough.route.clone(), |it, _| revise(forecast, state, &it, width));
        let kept = rough.kept.min(route.len().saturating_sub(INTERVAL));
        let nearby = (kept.saturating_sub(INTERVAL)..kept + INTERVAL).step_by(FINE_INTERVAL);
        let attempts = nearby.filter_map(|kept| self.attempt(&route, kept, width));
        attempts.chain([rough]).max_by_key(|it| it.share)
    }

    fn attempt(&self, route: &[Square], kept: usize, width: usize) -> Option<Attempt> {
        let route = until_caught(self.forecast, self.state, route.get(..kept)?, width)?;
        Some(Attempt { share: self.least_share(&route), route, kept })
    }

    /// The lower of a route's shares of the two bounds, times both bounds to make it a whole number.
    fn least_share(&self, route: &[Square]) -> u64 {
        let if_perfect = u64::from(self.forecast.play(self.state, route).score());
        let if_chaser = u64::from(against_chaser(self.forecast, self.state, route));
        let [perfect_bound, chaser_bound] = self.bounds;
        (if_perfect * chaser_bound).min(if_chaser * perfect_bound)
    }
}

/// The opening, and then the most points before a capture about [`RUN_UP`] turns later.
fn until_caught(
    forecast: &Forecast<'_>,
    state: &State,
    opening: &[Square],
    width: usize,
) -> Option<Vec<Square>> {
    let from = forecast.play(state, opening);
    let reckless = forecast.until(from.turn().saturating_add(RUN_UP));
    let mut route = [opening, &quick_route(&reckless, &from, width)].concat();
    let mut end = forecast.play(&from, &route[opening.len()..]);
    while end.end().is_none() && forecast.is_lost(end.position(), forecast.turns_left(&end)) {
        let to = hold_out(forecast, &end);
        route.push(to);
        end = forecast.play(&end, &[to]);
    }
    (end.end() == Some(End::Caught)).then_some(route)
}

/// The score to expect if the ghost is `chaser`, and he plans again when its moves show that.
fn against_chaser(expected: &Forecast<'_>, state: &State, route: &[Square]) -> u32 {
    let chaser = expected.against(Chaser);
    let mut position = state.position();
    let agrees = |&&to: &&Square| {
        let theirs = play_turn(chaser.game, position, to, Some(Chaser)).0;
        position = expected.turn(position, to).0;
        position == theirs
    };
    let alike = route.iter().take_while(agrees).count();
    let parted = chaser.play(state, &route[..route.len().min(alike + 1)]);
    let estimate = chaser.estimate(parted.position());
    let in_time = usize::from(chaser.turns_left(&parted)) * SQUARES_IN_100_TURNS / 100;
    let squares = estimate.haven.count_outside(parted.visited()).min(in_time);
    parted.score().saturating_add(chaser.game.rules().points(squares, estimate.meal))
}
