//! A* with the advanced heuristic, arranged for large boards.
//!
//! Plain A* stores many nodes that it never expands. So after a first try, rounds take turns:
//!
//! - A [scout](super::scout) looks for a shorter solution.
//! - While there is none, [`culprits`] tries to show that there cannot be one.
//! - A* under a rising cut-off proves that there is none below it. It stores only what it expands,
//!   and skips most moves near the cut-off.

use search::AStar;

use super::board::Board;
use super::campaign::{Campaign, Ending, Kind, Round};
use super::culprits;
use super::heuristics::Advanced;
use super::scout::Scout;
use super::traffic::Traffic;

/// The allowance of the first try, which is enough for most puzzles.
pub(super) const FIRST_TRY: u64 = 250_000;

/// The scouts' weights, in turn. A high one finds a solution sooner, and a low one a shorter.
const WEIGHTS: [f64; 4] = [3.0, 2.0, 1.5, 1.0];

pub(super) fn solve<const W: usize>(
    board: &Board,
    first_try: u64,
    campaign: &mut Campaign<'_>,
) -> Ending {
    let (traffic, start) = (&Traffic::<W> { board }, board.start());
    let exact = || AStar::new(Advanced::new(board));

    let mut ending = campaign.best_first(
        Round { kind: Kind::Exact, allowance: first_try },
        exact(),
        traffic,
        start,
    );
    let (mut stride, mut spent) = (1_u32, 0);
    for weight in WEIGHTS.into_iter().cycle() {
        let allowance = (6 * first_try).max(spent / 3);
        if ending.leaves_hope() {
            let best = campaign.upper_bound().unwrap_or(u32::MAX);
            let scout = AStar::new(Scout::new(board)).weight(weight).anytime().cutoff(best);
            ending = campaign.best_first(
                Round { kind: Kind::Incomplete, allowance },
                scout,
                traffic,
                start,
            );
        }
        if ending.leaves_hope() && campaign.upper_bound().is_none() {
            ending = culprits::look::<W>(board, allowance, campaign);
        }
        if !ending.leaves_hope() {
            break;
        }

        let best = campaign.upper_bound().unwrap_or(u32::MAX);
        let cutoff = campaign.lower_bound.saturating_add(stride).min(best);
        let (before, spent_last) = (campaign.stats.generated, spent);
        ending = campaign.best_first(Round::TO_THE_END, exact().cutoff(cutoff), traffic, start);
        // A proof is the leanest round, so running out of memory here is the end.
        if ending != Ending::Unsettled {
            break;
        }
        // Each proof repeats the one before, which is cheap only while they grow quickly.
        spent = campaign.stats.generated - before;
        stride = if spent < 2 * spent_last { stride.saturating_mul(2) } else { stride.div_ceil(2) };
    }
    ending
}
