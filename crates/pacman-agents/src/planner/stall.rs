//! Timing a sacrifice so that the game ends before the capture.

use std::collections::{BTreeMap, HashMap};

use pacman_engine::{Square, State};

use super::forecast::Forecast;

/// The shortest few loops make up almost any delay that all of them can.
const LOOPS: usize = 32;

/// A route that scores the same and is not caught, if repeating some of its loops makes one.
///
/// Wherever the route comes back to a position, the steps between can be played any number of
/// times, and the rest of it still works.
pub(super) fn stall(
    forecast: &Forecast<'_>,
    state: &State,
    route: &[Square],
) -> Option<Vec<Square>> {
    let mut position = state.position();
    let mut seen = HashMap::from([(position, 0)]);
    let mut start_by_length = BTreeMap::new();
    for (steps, &to) in (1..).zip(route) {
        position = forecast.turn(position, to).0;
        if let Some(start) = seen.insert(position, steps) {
            start_by_length.insert(steps - start, start);
        }
    }
    let spare = usize::from(forecast.turns_left(state)) - route.len();
    let least_delay = (spare + 1).checked_sub(forecast.hope(position).moves_left.into())?;

    // For each delay, a loop that ends some way to make it up.
    let mut last_loop: Vec<Option<(usize, usize)>> = vec![Some((0, 0))];
    for delay in 1..=spare {
        let mut loops = start_by_length.range(..=delay).take(LOOPS);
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
    Some(
        repeats
            .into_iter()
            .zip(route)
            .flat_map(|(loops, &to)| loops.into_iter().chain([to]))
            .collect(),
    )
}
