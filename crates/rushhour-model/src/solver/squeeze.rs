//! A* with the advanced heuristic, arranged for large boards.
//!
//! Plain A* stores many nodes that it never expands. So after a first try, two kinds of search
//! take turns. Weighted A* looks for a shorter solution. A* under a rising cut-off proves that
//! there is none below it: it stores only what it expands, and skips most moves near the cut-off.

use search::{AStar, StopReason};

use super::campaign::{Campaign, Ending};
use super::heuristics::Advanced;
use super::traffic::Traffic;

/// The nodes of plain A* that come first. Most puzzles need no more.
pub(super) const FIRST_TRY: u64 = 20_000;

/// Weights to take in turn. Each is best on some boards, and a repeat would cover old ground.
const WEIGHTS: [f64; 3] = [2.0, 1.5, 4.0];

pub(super) fn solve<const W: usize>(
    traffic: &Traffic<'_, W>,
    first_try: u64,
    campaign: &mut Campaign<'_>,
) -> Ending {
    // One search serves every round, so that one memory limit covers them all.
    let run = |mut search: AStar<_, _>, allowance, campaign: &mut Campaign<'_>| {
        let before = campaign.stats.expanded;
        search.start([traffic.board.start()]);
        let ending = campaign.run::<Traffic<'_, W>, _>(allowance, |limits| {
            *search.limits_mut() = limits;
            search.resume(traffic)
        });
        (search, ending, campaign.stats.expanded - before)
    };
    let (mut search, mut ending, mut spent) =
        run(AStar::new(Advanced::new(traffic.board)), first_try, campaign);
    search = search.anytime();
    let mut stride = 1_u32;
    for weight in WEIGHTS.into_iter().cycle() {
        // The first try and the weighted rounds store more than a proof does, so running out of
        // memory in one of them is not yet the end.
        let may_go_on =
            |ending| matches!(ending, Ending::Unsettled | Ending::Stopped(StopReason::Memory));
        if !may_go_on(ending) {
            break;
        }
        let best = campaign.upper_bound().unwrap_or(u32::MAX);
        (search, ending, _) =
            run(search.weight(weight).cutoff(best), first_try.max(spent / 4), campaign);
        if !may_go_on(ending) {
            break;
        }
        let best = campaign.upper_bound().unwrap_or(u32::MAX);
        let cutoff = campaign.lower_bound.saturating_add(stride).min(best);
        let spent_before = spent;
        (search, ending, spent) = run(search.weight(1.0).cutoff(cutoff), u64::MAX, campaign);
        if ending != Ending::Unsettled {
            break;
        }
        // Each round repeats the one before, which is cheap only while they grow quickly.
        stride =
            if spent < 2 * spent_before { stride.saturating_mul(2) } else { stride.div_ceil(2) };
    }
    ending
}
