//! Checking a heuristic over a puzzle's whole state space, with `search::HeuristicCheck`.

use std::fmt;

use search::{HeuristicCheck, StopReason};

use super::estimate::{DEAD_END, Unpacking};
use super::{Estimator, Study};
use crate::diagram::Diagram;
use crate::solver::lanes::LaneProblem;
use crate::{Move, Puzzle};

/// What [`Study::check`] found. Its `Display` says so, and draws each flaw's position.
///
/// A flaw is real even if the check was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct HeuristicReport {
    /// The number of positions checked.
    pub states: u64,
    /// The overestimate nearest to a goal. One can make A* miss the shortest solution.
    pub overestimate: Option<Overestimate>,
    /// The inconsistency nearest to the start. One can make A* expand a position twice.
    pub inconsistency: Option<Inconsistency>,
    /// Why some positions went unchecked, if any did.
    pub stopped: Option<StopReason>,
}

/// A position that can be solved in fewer moves than a heuristic says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The position.
    pub position: Puzzle,
    /// What the heuristic says.
    pub estimate: u32,
    /// The moves that solve it.
    pub distance: u32,
}

/// A move that lowers a heuristic's estimate by more than one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The position before the move.
    pub position: Puzzle,
    /// The move.
    pub mv: Move,
    /// The estimates before and after it.
    pub estimates: [u32; 2],
}

impl HeuristicReport {
    /// Whether no estimate exceeds the moves that remain. `None` if the check stopped too soon.
    pub fn is_admissible(&self) -> Option<bool> {
        self.verdict(self.overestimate.is_some())
    }

    /// Whether no move lowers the estimate by more than one. `None` if the check stopped too soon.
    pub fn is_consistent(&self) -> Option<bool> {
        self.verdict(self.inconsistency.is_some())
    }

    pub(super) fn unchecked(reason: StopReason) -> Self {
        Self { states: 0, overestimate: None, inconsistency: None, stopped: Some(reason) }
    }

    fn verdict(&self, is_flawed: bool) -> Option<bool> {
        (is_flawed || self.stopped.is_none()).then_some(!is_flawed)
    }
}

impl fmt::Display for HeuristicReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states;
        let scope = match self.stopped {
            None => format!("in all {states} positions"),
            Some(reason) => format!("so far, but the check {reason} after {states} positions"),
        };
        match &self.overestimate {
            None => writeln!(f, "admissible {scope}")?,
            Some(Overestimate { position, estimate, distance }) => {
                let flaw = format!("the estimate here is {estimate}, but {distance} will do");
                writeln!(f, "not admissible: {flaw}")?;
                Diagram::plain(position).fmt(f)?;
            }
        }
        match &self.inconsistency {
            None => writeln!(f, "consistent {scope}"),
            Some(Inconsistency { position, mv, estimates: [before, after] }) => {
                let mv = position.spell(*mv);
                let flaw = format!("{mv} lowers the estimate here from {before} to {after}");
                writeln!(f, "not consistent: {flaw}")?;
                Diagram::plain(position).fmt(f)
            }
        }
    }
}

pub(super) fn run<const W: usize>(study: &Study<'_>, heuristic: Estimator<'_>) -> HeuristicReport {
    let problem = LaneProblem::<W> { board: &study.board };
    let heuristic = Unpacking::new(study, heuristic);
    let mut check = HeuristicCheck::new(heuristic).limits(study.limits.clone());
    // Every move costs one, so `search` can fail only by having too many nodes to number.
    let Ok(findings) = check.run(&problem, [study.board.start()]) else {
        return HeuristicReport::unchecked(StopReason::Memory);
    };
    let overestimate = findings.inadmissible.first().map(|flaw| Overestimate {
        position: study.position(&flaw.state),
        estimate: flaw.estimate.unwrap_or(DEAD_END),
        distance: flaw.cost,
    });
    let inconsistency = findings.inconsistent.first().and_then(|flaw| {
        let [position, after] = flaw.states.map(|key| study.position(&key));
        let mut cars = position.cars().iter().zip(after.cars()).enumerate();
        let (car, (from, to)) = cars.find(|(_, (from, to))| from != to)?;
        let mv = Move::between(car, from.axis(), from.position(), to.position());
        Some(Inconsistency { position, mv, estimates: flaw.estimates })
    });
    let states = findings.stats.stored;
    let stopped = findings.stopped;
    HeuristicReport { states, overestimate, inconsistency, stopped }
}
