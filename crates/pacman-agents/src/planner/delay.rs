//! Lengthens a route that ends in a capture, by repeating its loops until the turn limit comes
//! first. Choosing the loops is the unbounded subset-sum problem, solved by dynamic programming
//! over the total delay.
//!
//! Invariant: a loop returns to the same position and the ghost is deterministic, so the rest of
//! the route stays valid and scores the same.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use pacman_engine::{Square, State};

use super::forecast::Forecast;

/// How many loop lengths are tried, shortest first. They make up almost any delay that all of them
/// can, and without a limit the time could grow with the square of the turns.
const MAX_LOOPS: usize = 32;

/// The route with enough loops repeated to avoid the capture, if it has one and that is possible.
pub(super) fn delay_capture(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
) -> Option<Vec<Square>> {
    let mut position = state.position();
    let mut seen = HashMap::<_, _>::from_iter([(position, 0)]);
    let mut start_by_length = BTreeMap::new();
    for (steps, &to) in (1..).zip(route) {
        position = forecast.turn(position, to).0;
        if let Some(start) = seen.insert(position, steps) {
            start_by_length.insert(steps - start, start);
        }
    }
    let spare = usize::from(forecast.turns_left(state)) - route.len();
    let least_delay = (spare + 1).checked_sub(forecast.estimate(position).moves_left.into())?;

    // For each delay, the length and start of the last loop in some combination that adds up to it.
    let mut last_loop: Vec<Option<(usize, usize)>> = vec![Some((0, 0))];
    for delay in 1..=spare {
        let mut loops = start_by_length.range(..=delay).take(MAX_LOOPS);
        let found = loops.find(|&(length, _)| last_loop[delay - length].is_some());
        last_loop.push(found.map(|(&length, &start)| (length, start)));
    }
    let mut delay = (least_delay..=spare).find(|&delay| last_loop[delay].is_some())?;
    let mut repeats = vec![Vec::new(); route.len()];
    while delay > 0 {
        let (length, start) = last_loop[delay]?;
        repeats[start].extend_from_slice(&route[start..start + length]);
        delay -= length;
    }
    let steps = repeats.into_iter().zip(route);
    Some(steps.flat_map(|(loops, &to)| loops.into_iter().chain([to])).collect())
}
