//! The judgement of someone's solution.

use std::fmt;

use crate::{Answer, Metric, Move};

/// Whether a solution is valid and optimal. What is not known is `None`.
///
/// Its `Display` is one line.
///
/// ```
/// use rushhour_model::{Answer, Metric, Puzzle, Solution, Solver, Verdict};
///
/// let (puzzle, metric) = ("AAoBoooBoooooooo".parse::<Puzzle>()?, Metric::Slides);
/// let verdict = match "B+2 A+1 A+1".parse::<Solution>()?.verify(&puzzle, metric) {
///     Ok(moves) => Verdict::legal(moves.as_deref(), metric),
///     Err(flaw) => Verdict::invalid(flaw, metric),
/// };
/// let report = Solver::new().solve(&puzzle);
/// let verdict = verdict.against(&Answer::new(puzzle, metric, report));
/// assert_eq!((verdict.valid, verdict.optimal), (Some(true), Some(false)));
/// # Ok::<(), rushhour_model::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[must_use]
pub struct Verdict {
    /// Whether the moves solve the puzzle, or the claim that there is no solution is true.
    pub valid: Option<bool>,
    /// How moves are counted.
    pub metric: Metric,
    /// The length of the moves, if they solve the puzzle.
    pub count: Option<u32>,
    /// Whether there is no better answer.
    pub optimal: Option<bool>,
    /// Why it is not valid or not optimal, or why a search left that open.
    pub reason: Option<String>,
}

impl Verdict {
    /// For what [`Solution::verify`](crate::Solution::verify) accepted: moves, or `None` for the
    /// claim that there is no solution.
    pub fn legal(moves: Option<&[Move]>, metric: Metric) -> Self {
        let count = moves.map(|moves| metric.cost(moves));
        Self { valid: count.map(|_| true), metric, count, optimal: None, reason: None }
    }

    /// For a solution that has a flaw, cannot be read, or never came.
    pub fn invalid(reason: impl fmt::Display, metric: Metric) -> Self {
        let reason = Some(reason.to_string());
        Self { valid: Some(false), metric, count: None, optimal: None, reason }
    }

    /// Settles what a solver's answer to the same puzzle, in the same metric, can settle.
    pub fn against(self, answer: &Answer) -> Self {
        if self.valid == Some(false) {
            return self;
        }
        let (optimal, metric) = (answer.confirms(self.count), self.metric);
        let (better, bound) = (answer.cost().unwrap_or(0), answer.lower_bound().unwrap_or(0));
        let reason = match (optimal, self.count) {
            (Some(true), _) => None,
            (Some(false), Some(count)) => Some(format!(
                "legal, but not optimal: it takes {count} {metric}, and {better} will do"
            )),
            (Some(false), None) => {
                Some(format!("-1 is wrong: the puzzle can be solved, with a count of {better}"))
            }
            (None, Some(count)) => Some(format!(
                "legal, but unproven: it takes {count} {metric}, and the optimum is at least {bound}"
            )),
            (None, None) => Some("-1 is unproven: the search stopped with no solution".into()),
        };
        Self { valid: self.valid.or(optimal), optimal, reason, ..self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metric = self.metric;
        match (&self.reason, self.count, self.optimal) {
            (Some(reason), ..) => f.write_str(reason),
            (None, Some(count), Some(_)) => write!(f, "valid and optimal, {metric}: {count}"),
            (None, Some(count), None) => write!(f, "valid, {metric}: {count}"),
            (None, None, Some(_)) => f.write_str("valid: there is no solution"),
            (None, None, None) => f.write_str("not checked: -1 claims that there is no solution"),
        }
    }
}
