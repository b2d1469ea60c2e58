//! Retrograde analysis: one breadth-first search finds every reachable state, and a second runs
//! outward from the goals among them.
//!
//! Invariant: every move can be undone, so a state's distance from the goals is its distance to
//! them, and either all the states can be solved or none can.

use std::fmt;

use search::{BreadthFirst, Error, Exploration, Problem, Stats, StopReason, Stopped};

use super::Study;
use crate::diagram::Diagram;
use crate::solver::lanes::{InOrder, LaneProblem};
use crate::solver::resources::Clock;
use crate::{Metric, Puzzle};

/// The characters in the longest bar of the histogram.
const BAR: u64 = 40;

/// The positions that can be reached from a puzzle. See [`Study::analyse`].
///
/// Its `Display` is a report with a histogram and the hardest position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// How moves are counted.
    pub metric: Metric,
    /// The number of positions, with the start and the solved ones. Play goes on past a goal.
    pub states: u64,
    /// The length of the puzzle's shortest solution, if it has one.
    pub cost: Option<u32>,
    /// How many positions lie 0, 1, 2 and so on moves from a goal. Empty if there is no solution.
    pub distances: Vec<u64>,
    /// A position that is furthest from a goal, if there is a solution.
    pub hardest: Option<Hardest>,
}

/// The position of an [`Analysis`] that takes the most moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardest {
    /// The puzzle itself if none is harder. Otherwise, of the hardest, the one whose first car is
    /// furthest left or up, then its second, and so on.
    pub position: Puzzle,
    /// The length of its shortest solution.
    pub cost: u32,
}

pub(super) fn run<const W: usize>(study: &Study<'_>) -> Result<Analysis, Stopped<(), u64>> {
    let Study { board, limits, .. } = study;
    let problem = &InOrder(LaneProblem::<W> { board });
    let start = board.start();
    let clock = Clock::start(limits);
    let mut search = BreadthFirst::new().limits(limits.clone());
    let states = finished(search.explore(problem, [start]), 0)?;

    let reached = search.reached(problem).map(|(key, _)| key);
    let goals: Vec<_> = reached.filter(|key| problem.is_goal(key)).collect();
    *search.limits_mut() = clock.left(Stats::default());
    finished(search.explore(problem, goals), states)?;

    let mut distances = Vec::new();
    let mut cost = None;
    for (key, distance) in search.reached(problem) {
        distances.resize(distance + 1, 0);
        distances[distance] += 1;
        if key == start {
            cost = Some(distance as u32);
        }
    }
    let furthest = search.reached(problem).filter(|&(_, distance)| distance + 1 == distances.len());
    let positions = |key| board.pieces.iter().map(|piece| piece.position(&key)).collect::<Vec<_>>();
    let hardest = furthest.min_by_key(|&(key, _)| (key != start, positions(key)));
    let hardest = hardest
        .map(|(key, distance)| Hardest { position: study.position(&key), cost: distance as u32 });
    Ok(Analysis { metric: board.metric, states, cost, distances, hardest })
}

/// The number of states, of which `known` were found before, if the search ran to its end.
fn finished(exploration: Result<Exploration, Error>, known: u64) -> Result<u64, Stopped<(), u64>> {
    // Every move costs one, so `search` can fail only by having too many nodes to number.
    let Exploration { stopped, stats, .. } =
        exploration.map_err(|_| Stopped::new(StopReason::Memory, known, None))?;
    let states = known.max(stats.stored);
    stopped.map_or(Ok(states), |reason| Err(Stopped::new(reason, states, None)))
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { metric, states, distances, .. } = self;
        writeln!(f, "reachable states: {states}")?;
        let (Some(cost), Some(hardest)) = (self.cost, &self.hardest) else {
            return writeln!(f, "no solution");
        };
        writeln!(f, "shortest solution, in {metric}: {cost}\n\ndistance     states")?;
        let most = distances.iter().copied().max().unwrap_or(0).max(1);
        for (distance, count) in distances.iter().enumerate() {
            let bar = "*".repeat((count * BAR).div_ceil(most) as usize);
            writeln!(f, "{distance:8} {count:10}  {bar}")?;
        }
        let which = if hardest.cost == cost { ", the puzzle itself" } else { "" };
        writeln!(f, "\nhardest position, in {metric}: {}{which}", hardest.cost)?;
        Diagram::plain(&hardest.position).fmt(f)
    }
}
