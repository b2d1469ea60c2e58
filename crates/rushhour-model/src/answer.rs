//! The solver's result for a puzzle, and its text forms.

use std::fmt;

use search::{Outcome, Report, Stats, Stopped};

use crate::solution::NO_SOLUTION;
use crate::{Metric, Move, Puzzle};

/// A puzzle with a solver's report on it. Its `Display` is the course format's output.
///
/// That is the count, or `-1`, then a line for each move. A search that was stopped shows its best
/// solution with a comment beside the count that marks it unproven, or nothing if it had none.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    puzzle: Puzzle,
    metric: Metric,
    report: Report<Vec<Move>, u32>,
}

impl Answer {
    /// `report` comes from solving `puzzle` under `metric`.
    pub(crate) fn new(puzzle: Puzzle, metric: Metric, report: Report<Vec<Move>, u32>) -> Self {
        Self { puzzle, metric, report }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// How the search ended.
    pub fn outcome(&self) -> &Outcome<Vec<Move>, u32> {
        &self.report.outcome
    }

    /// What the search took.
    pub fn stats(&self) -> Stats {
        self.report.stats
    }

    /// The best solution found, proven or not.
    pub fn moves(&self) -> Option<&[Move]> {
        match self.outcome() {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Unsolvable => None,
            Outcome::Stopped(stopped) => stopped.best.as_deref(),
        }
    }

    /// The length of [`moves`](Self::moves).
    pub fn cost(&self) -> Option<u32> {
        self.moves().map(|moves| self.metric.cost(moves))
    }

    /// The length that no solution can beat, unless there is proven to be no solution.
    pub fn lower_bound(&self) -> Option<u32> {
        match self.outcome() {
            Outcome::Stopped(stopped) => Some(stopped.lower_bound),
            Outcome::Solved(_) | Outcome::Unsolvable => self.cost(),
        }
    }

    /// If the search was stopped, this says why, and how much it had proven.
    pub fn shortfall(&self) -> Option<String> {
        let Outcome::Stopped(Stopped { reason, lower_bound, .. }) = self.outcome() else {
            return None;
        };
        let best = match self.cost() {
            Some(cost) => format!("the best found takes {cost} and is unproven"),
            None => "none was found".into(),
        };
        Some(format!(
            "the search {reason}: a solution takes at least {lower_bound} {}; {best}",
            self.metric
        ))
    }

    /// Whether a legal solution of length `claimed` is a shortest one, or for `None`, whether there
    /// is no solution. It gives `None` if the search stopped too soon to tell.
    pub(crate) fn confirms(&self, claimed: Option<u32>) -> Option<bool> {
        let length = |cost: Option<u32>| cost.unwrap_or(u32::MAX);
        if length(self.cost()) < length(claimed) {
            return Some(false);
        }
        (length(self.lower_bound()) >= length(claimed)).then_some(true)
    }

    /// The effective branching factor: the b for which b + b² + … + bᵈ nodes were generated, where
    /// d is the length of the solution. There is none unless the search ended with a solution of
    /// some length.
    pub fn branching_factor(&self) -> Option<f64> {
        let is_solved = matches!(self.outcome(), Outcome::Solved(_));
        let depth = self.cost().filter(|&depth| is_solved && depth > 0)?;
        Some(branching_factor(self.stats().generated as f64, depth))
    }

    /// The answer in the CSV form: `car,move` rows, with right and down positive. If there is no
    /// solution, a comment under the header says so. Unproven moves have no such mark, so that any
    /// program can read them: see the [`outcome`](Self::outcome).
    pub fn csv(&self) -> String {
        let rows = self.puzzle.spell_csv(self.moves().unwrap_or_default());
        match self.outcome() {
            Outcome::Solved(_) | Outcome::Stopped(_) => rows,
            Outcome::Unsolvable => format!("{rows}{NO_SOLUTION}\n"),
        }
    }

    /// The answer without a line break, as a batch prints it.
    pub(crate) fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome(), self.cost()) {
            (Outcome::Stopped(stopped), cost) => {
                write!(f, "limit {}; at least {}", stopped.reason, stopped.lower_bound)?;
                cost.map_or(Ok(()), |cost| write!(f, "; unproven {cost}"))?;
            }
            (_, Some(cost)) => write!(f, "{cost}")?,
            (_, None) => f.write_str("-1")?,
        }
        for (index, &mv) in self.moves().unwrap_or_default().iter().enumerate() {
            write!(f, "{} {}", if index == 0 { "" } else { "," }, self.puzzle.spell(mv))?;
        }
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome(), self.cost()) {
            (Outcome::Stopped(_), None) => {}
            (Outcome::Stopped(stopped), Some(cost)) => {
                writeln!(f, "{cost} # unproven: the optimum is at least {}", stopped.lower_bound)?;
            }
            (_, Some(cost)) => writeln!(f, "{cost}")?,
            (_, None) => writeln!(f, "-1")?,
        }
        let mut moves = self.moves().unwrap_or_default().iter();
        moves.try_for_each(|&mv| writeln!(f, "{}", self.puzzle.spell(mv)))
    }
}

fn branching_factor(nodes: f64, depth: u32) -> f64 {
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        let tree = (0..depth).fold(0.0, |below, _| middle * (1.0 + below));
        *(if tree < nodes { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    use search::StopReason;

    use super::*;

    fn moves(text: &str) -> Vec<Move> {
        answer(Outcome::Unsolvable).puzzle.replay(text, Metric::Slides).unwrap().moves
    }

    fn answer(outcome: Outcome<Vec<Move>, u32>) -> Answer {
        let report = Report::new(outcome, Stats::default());
        Answer::new("AAoBoooBoooooooo".parse().unwrap(), Metric::Slides, report)
    }

    fn stopped(best: Option<&str>) -> Answer {
        answer(Outcome::Stopped(Stopped::new(StopReason::Time, 1, best.map(moves))))
    }

    #[test]
    fn an_unproven_solution_is_marked_and_can_still_be_verified() {
        let unproven = stopped(Some("B+2 A+2"));
        assert_eq!(unproven.to_string(), "2 # unproven: the optimum is at least 1\nB D 2\nA R 2\n");
        assert_eq!(unproven.csv(), "car,move\nB,2\nA,2\n");
        assert_eq!(moves(&unproven.to_string()), moves("B+2 A+2"));
        assert_eq!(stopped(None).to_string(), "");
    }

    #[test]
    fn a_claim_is_settled_only_by_what_was_proven() {
        let verdicts =
            |it: Answer| [Some(1), Some(2), Some(3), None].map(|claim| it.confirms(claim));
        let solved = answer(Outcome::Solved(moves("B+2 A+2")));
        assert_eq!(verdicts(solved)[1..], [Some(true), Some(false), Some(false)]);
        let unproven = stopped(Some("B+2 A+2"));
        assert_eq!(verdicts(unproven), [Some(true), None, Some(false), Some(false)]);
        assert_eq!(verdicts(stopped(None)), [Some(true), None, None, None]);
        assert_eq!(answer(Outcome::Unsolvable).confirms(None), Some(true));
    }

    #[test]
    fn a_uniform_tree_gives_its_own_branching() {
        for (nodes, depth, expected) in [(3 + 9 + 27, 3, 3.0), (5, 5, 1.0), (7, 1, 7.0)] {
            assert!((branching_factor(nodes.into(), depth) - expected).abs() < 1e-9);
        }
    }
}
