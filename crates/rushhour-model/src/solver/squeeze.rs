//! A* with the advanced heuristic, arranged for large boards.
//!
//! Plain A* stores many nodes that it never expands. So after a first try, two kinds of round take
//! turns. A [scout](super::scout) looks for a shorter solution. A* under a rising cut-off proves
//! that there is none below it: it stores only what it expands, and skips most moves near the
//! cut-off.

use search::{AStar, StopReason};

use super::campaign::{Campaign, Ending, Round};
use super::scout::Scout;
use super::traffic::Traffic;

/// The allowance of the first try, which is enough for most puzzles.
pub(super) const FIRST_TRY: u64 = 250_000;

/// The scouts' weights, in turn. A high one finds a solution sooner, and a low one a shorter.
const WEIGHTS: [f64; 4] = [3.0, 2.0, 1.5, 1.0];

pub(super) fn solve<const W: usize>(
    traffic: &Traffic<'_, W>,
    first_try: u64,
    campaign: &mut Campaign<'_>,
) -> Ending {
    // One search serves every round, so that one memory limit covers them all.
    let run = |mut search: AStar<_, Scout<W>>, round: Round, campaign: &mut Campaign<'_>| {
        let before = campaign.stats.generated;
        search.heuristic_mut().reset(!round.is_exact);
        search.start([traffic.board.start()]);
        let ending = campaign.run::<Traffic<'_, W>, _>(round, |limits| {
            *search.limits_mut() = limits;
            search.resume(traffic)
        });
        (search, ending, campaign.stats.generated - before)
    };
    // Only when a proof runs out of memory is there nothing leaner to try.
    let goes_on =
        |ending| matches!(ending, Ending::Unsettled | Ending::Stopped(StopReason::Memory));

    let search = AStar::new(Scout::new(traffic.board)).anytime();
    let (mut search, mut ending, _) =
        run(search, Round { allowance: first_try, is_exact: true }, campaign);
    let (mut stride, mut spent) = (1_u32, 0);
    for weight in WEIGHTS.into_iter().cycle() {
        if !goes_on(ending) {
            break;
        }
        let best = campaign.upper_bound().unwrap_or(u32::MAX);
        let scouting = Round { allowance: (6 * first_try).max(spent / 3), is_exact: false };
        (search, ending, _) = run(search.weight(weight).cutoff(best), scouting, campaign);
        if !goes_on(ending) {
            break;
        }
        let best = campaign.upper_bound().unwrap_or(u32::MAX);
        let (cutoff, spent_before) = (campaign.lower_bound.saturating_add(stride).min(best), spent);
        (search, ending, spent) =
            run(search.weight(1.0).cutoff(cutoff), Round::TO_THE_END, campaign);
        if ending != Ending::Unsettled {
            break;
        }
        // Each proof repeats the one before, which is cheap only while they grow quickly.
        let grew_slowly = spent < 2 * spent_before;
        stride = if grew_slowly { stride.saturating_mul(2) } else { stride.div_ceil(2) };
    }
    ending
}
