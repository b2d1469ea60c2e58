//! Improves a finished route by large-neighbourhood search.

use pacman_engine::{Square, SquareSet, State};
use search::Beam;

use super::forecast::{FOR_EVER, Forecast};
use super::route::{Objective, RouteProblem};
use super::searches::search;
use super::weights::{VISITED_SQUARE, Weights};

pub(super) fn p(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

pub(super) fn improve(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
    price: usize,
) -> Option<Vec<Square>> {
    let (span, stride, extra, price) = (p("SPAN", 24), p("STRIDE", 8), p("EXTRA", 4), price as i64);
    let w = p("W", 30);
    let late = route.len().saturating_sub(p("LATE", 100));
    let gained = forecast.play(state, route).visited().len() - forecast.play(state, &route[..late]).visited().len();
    let price = if p("PM", 100) == 0 { price } else { (gained * p("PM", 100) / (route.len() - late).max(1)).clamp(1, 90) as i64 };
    let weights = Weights { future_square: 0, guarded_square: 0, border_side: p("BS", 2) as i64, border_corner: p("BC", 0) as i64, travel_move: p("TM", 5) as i64, meal_move: 0 };
    let mut problem = RouteProblem::new(*forecast, state, weights, Objective::Points { exact_keys: false });
    let mut better = route.to_vec();
    for _ in 0..p("PASSES", 1) {
    let (mut at, mut from) = (0, state.position());
    while at + span <= better.len() {
        let stretch = &better[at..at + span];
        let (end, meal) = stretch.iter().fold((from, false), |(position, meal), &to| {
            let (next, eats) = forecast.turn(position, to);
            (next, meal || eats)
        });
        if forecast.estimate(end).moves_left != FOR_EVER { break; }
        let mut elsewhere: SquareSet = state.visited().clone();
        better[..at].iter().chain(&better[at + span..]).for_each(|&it| { elsewhere.insert(it); });
        elsewhere.insert(end.pacman);
        let own = stretch.iter().copied().collect::<SquareSet>().count_outside(&elsewhere);
        let worth = VISITED_SQUARE * own as i64 - price * span as i64;
        problem.objective = Objective::Rejoin { end, meal, within: (span + extra) as u16, price };
        let plan = Beam::new(w).depth(span + extra).solve(&problem, problem.start_at(from, elsewhere)).ok()?.best;
        if let Some(plan) = plan.filter(|plan| plan.score >= worth + p("STRICT", 0) as i64) {
            better.splice(at..at + span, plan.actions);
        }
        for &to in better[at..].iter().take(stride) {
            from = forecast.turn(from, to).0;
        }
        at += stride;
    }
    }
    Some(better)
}

pub(super) fn finish(forecast: &Forecast<'_>, state: &State, route: &[Square], width: usize) -> Option<Vec<Square>> {
    let mut better = improve(forecast, state, route, p("PRICE", 15))?;
    better.truncate(better.len().min(forecast.turns_left(state).into()).saturating_sub(p("TAIL", 48)));
    let from = forecast.play(state, &better);
    let tw = [Weights::HASTY, Weights::CAUTIOUS, Weights::NEAREST_FIRST, Weights::COMPACT][p("TW", 0)];
    better.extend(search(forecast, &from, tw, width, false)?.1);
    let score = |route| forecast.play(state, route).score();
    (score(&better) > score(route)).then_some(better)
}
