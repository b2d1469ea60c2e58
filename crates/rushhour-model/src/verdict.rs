//! The judgement of someone's solution.

use std::fmt;

use crate::solution::Solution;
use crate::{Answer, Flaw, Metric, Move, Options, ParseError, Progress, Puzzle};

impl Puzzle {
    /// Reads a solution and replays it. It is in the course form, in the CSV form, or a list of signed
    /// moves such as `B+2 A+2`.
    ///
    /// # Errors
    /// If the text is not a solution at all. A wrong one has a verdict.
    pub fn replay(&self, solution: &str, metric: Metric) -> Result<Verdict, ParseError> {
        let solution = Solution::read(solution)?;
        let mut verdict = Verdict::open(metric);
        if !solution.claims_none() {
            verdict.flaw = solution.replay(self, metric, &mut verdict.moves);
            verdict.valid = Some(verdict.flaw.is_none());
            verdict.count = verdict.flaw.is_none().then(|| metric.cost(&verdict.moves));
            verdict.reason = verdict.flaw.as_ref().map(Flaw::to_string);
        }
        Ok(verdict)
    }

    /// [Replays](Self::replay) a solution and, unless it has a flaw, [solves](Self::solve) the puzzle to
    /// see whether there is a better answer.
    ///
    /// ```
    /// use rushhour_model::{Options, Puzzle};
    ///
    /// let puzzle: Puzzle = "AAoBoooBoooooooo".parse()?;
    /// let verdict = puzzle.judge("B+2 A+1 A+1", &Options::default(), |_| {})?;
    /// assert_eq!((verdict.valid, verdict.optimal), (Some(true), Some(false)));
    /// # Ok::<(), rushhour_model::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// As `replay`.
    pub fn judge(
        &self,
        solution: &str,
        options: &Options,
        progress: impl FnMut(&Progress),
    ) -> Result<Verdict, ParseError> {
        Ok(self.replay(solution, options.metric)?.against(|| self.solve(options, progress)))
    }
}

/// Whether a solution is valid and optimal. What is not known is `None`. Its `Display` is one line.
#[derive(Clone, Debug, PartialEq)]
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
    /// The moves, as far as they are legal.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub moves: Vec<Move>,
    /// What is wrong after those moves.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub flaw: Option<Flaw>,
    /// The solver's own answer, if it was asked.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub answer: Option<Answer>,
}

impl Verdict {
    fn open(metric: Metric) -> Self {
        Self {
            valid: None,
            metric,
            count: None,
            optimal: None,
            reason: None,
            moves: Vec::new(),
            flaw: None,
            answer: None,
        }
    }

    /// For a solution that cannot be read, or never came.
    pub fn invalid(reason: impl fmt::Display, metric: Metric) -> Self {
        Self { valid: Some(false), reason: Some(reason.to_string()), ..Self::open(metric) }
    }

    /// Whether the solver was asked, and a limit stopped it before it could tell.
    pub fn is_open(&self) -> bool {
        self.answer.is_some() && self.optimal.is_none()
    }

    /// Compares it with the solver's answer, which is not asked for if there is a flaw.
    pub(crate) fn against(self, solve: impl FnOnce() -> Answer) -> Self {
        if self.flaw.is_some() {
            return self;
        }
        let answer = solve();
        let metric = self.metric;
        let optimal = answer.confirms(self.count);
        let better = answer.cost().unwrap_or(0);
        let bound = answer.lower_bound().unwrap_or(0);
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
        Self { valid: self.valid.or(optimal), optimal, reason, answer: Some(answer), ..self }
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
