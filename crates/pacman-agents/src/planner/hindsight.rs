//! Improves a finished route by large-neighbourhood search: each short stretch is planned again,
//! while the rest stays as it is.
//!
//! Beam search ranks a route before it knows how the route goes on. So it spends turns on squares
//! that are crossed later anyway, and passes by others that it never comes back for. With the whole
//! route known, a stretch need only visit what no other stretch does.
//!
//! Invariant: a new stretch joins the same two positions as the old one. The ghost is deterministic,
//! so the rest of the route stays valid.

use pacman_engine::{Position, Square, SquareSet, State};
use search::Beam;

use super::NARROW_DIVISOR;
use super::forecast::{FOR_EVER, Forecast};
use super::route::{Objective, RouteProblem};
use super::searches::{RUN_UP, quick_route};
use super::weights::Weights;

/// The moves in a stretch. Longer ones take more time to search, and gain no more.
const STRETCH: usize = 16;
/// The moves from the start of one stretch to the next, and the most that a stretch may grow by.
const STRIDE: usize = 4;

/// A route that scores more than this one, if revising it and planning its end again gives one.
pub(super) fn improve(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
    width: usize,
) -> Option<Vec<Square>> {
    let score = forecast.play(state, route).score();
    if !forecast.has_outlook() || score == forecast.game.upper_bound(forecast.kind()) {
        return None;
    }
    let mut revised = revise(forecast, state, route, width);
    let end = revised.len().min(forecast.turns_left(state).into());
    revised.truncate(end.saturating_sub(RUN_UP.into()));
    revised.extend(quick_route(forecast, &forecast.play(state, &revised), width));
    (forecast.play(state, &revised).score() > score).then_some(revised)
}

/// The route after one pass over the stretches in which Pac-Man is safe. It may trade squares for
/// turns either way, so it may score less, or run past the turn limit.
pub(super) fn revise(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
    width: usize,
) -> Vec<Square> {
    let mut reviser = Reviser::new(forecast, state, route, width);
    let mut revised = Vec::new();
    let mut stretch = Vec::new();
    let mut from = state.position();
    for &to in route {
        stretch.push(to);
        if stretch.len() >= STRETCH {
            reviser.replan(from, &mut stretch);
            for to in stretch.drain(..STRIDE.min(stretch.len())) {
                from = forecast.turn(from, to).0;
                revised.push(to);
            }
        }
    }
    [revised, stretch].concat()
}

struct Reviser<'a> {
    forecast: Forecast<'a>,
    /// One problem serves every stretch, so that each position's turns are predicted once.
    problem: RouteProblem<'a>,
    width: usize,
    /// The squares that the game so far and the route visit, and how often they visit each.
    visited: SquareSet,
    visits: Vec<u32>,
}

impl<'a> Reviser<'a> {
    fn new(forecast: &Forecast<'a>, state: &State, route: &[Square], width: usize) -> Self {
        let objective = Objective::Points { exact_keys: false };
        let mut reviser = Self {
            forecast: *forecast,
            problem: RouteProblem::new(*forecast, state, Weights::STRETCH, objective),
            width: (width / NARROW_DIVISOR).max(1),
            visited: SquareSet::new(),
            visits: vec![0; forecast.game.map().square_count()],
        };
        reviser.add(state.visited().iter().chain(route.iter().copied()));
        reviser
    }

    fn add(&mut self, squares: impl Iterator<Item = Square>) {
        for square in squares {
            self.visited.insert(square);
            self.visits[square.index()] += 1;
        }
    }

    /// Takes a stretch's visits away, and counts the squares that only it visited.
    fn remove(&mut self, stretch: &[Square]) -> u16 {
        stretch.iter().for_each(|square| self.visits[square.index()] -= 1);
        let own: SquareSet =
            stretch.iter().copied().filter(|square| self.visits[square.index()] == 0).collect();
        self.visited = self.visited.without(&own);
        own.len() as u16
    }

    /// Replaces a stretch by one that is no worse. An equal one is taken too, since the change may
    /// let a later stretch or pass gain.
    fn replan(&mut self, from: Position, stretch: &mut Vec<Square>) {
        let (end, meal) = stretch.iter().fold((from, false), |(position, meal), &to| {
            let (next, eats) = self.forecast.turn(position, to);
            (next, meal || eats)
        });
        if self.forecast.estimate(end).moves_left != FOR_EVER {
            return;
        }
        let to_beat = RouteProblem::profit(self.remove(stretch), stretch.len() as u16);
        let moves = self.problem.rejoin(end, meal, (STRETCH + STRIDE) as u16);
        let start = self.problem.start_at(from, self.visited.clone());
        let found = Beam::new(self.width).depth(moves.into()).solve(&self.problem, start);
        if let Some(plan) = found.ok().and_then(|it| it.best).filter(|it| it.score >= to_beat) {
            *stretch = plan.actions;
        }
        self.add(stretch.iter().copied());
    }
}

#[cfg(test)]
mod tests {
    use pacman_engine::{Game, GhostKind, Map, Rules};

    use super::super::belief::Model;
    use super::super::forecast::guarded;
    use super::*;

    #[test]
    fn a_revised_route_is_legal_ends_in_the_same_position_and_has_more_profit() {
        let game = Game::new(Map::builtin("classic").unwrap(), Rules::default().turns(2000));
        let start = game.start();
        let floor = game.map().squares().collect();
        let guarded = guarded(&game);
        for ghost in [GhostKind::Greedy, GhostKind::Chaser] {
            let forecast = Forecast::new(&game, Model::Exact(ghost), &floor, &guarded);
            let route = quick_route(&forecast.until(600), &start, 2);
            let revised = revise(&forecast, &start, &route, 120);
            let [before, after] = [&route, &revised].map(|it| forecast.play(&start, it));
            let profit = |end: &State| RouteProblem::profit(end.visited().len() as u16, end.turn());
            assert_eq!(usize::from(after.turn()), revised.len());
            assert_eq!(after.position(), before.position());
            assert!(profit(&after) > profit(&before), "{ghost}");
        }
    }
}
