//! Marking another program's answers, as a teacher marks a student's solver.
//!
//! The program is run once for each puzzle, and prints a solution. It is ended, with all that
//! it started, when it exits or breaks a limit. It is not confined in any other way.
//!
//! ```
//! use rushhour_model::Reader;
//! use rushhour_model::grade::{Exercise, Grader, Mark};
//!
//! let exercise = Exercise::new(&Reader::default().pick("AAoBoooBoooooooo", None)?)?;
//! assert_eq!(Grader::new("echo B+2 A+2").grade(&exercise)?.mark, Mark::Optimal);
//! assert_eq!(Grader::new("echo A+2").grade(&exercise)?.mark, Mark::Invalid);
//! assert_eq!(Grader::new("exit 1").grade(&exercise)?.mark, Mark::Crash);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exercise;
mod run;

use std::io;
use std::time::Duration;

use search::Outcome;
use text_support::named;

pub use self::exercise::Exercise;
use crate::{Options, Verdict};

/// Runs a command on puzzles, and judges its answers.
#[derive(Clone, Debug)]
pub struct Grader {
    /// A command line of the system's shell, in which each `{}` stands for a file that holds the
    /// puzzle. The puzzle is on its standard input too.
    pub command: String,
    /// The wall time that the program has for each puzzle.
    pub time_limit: Duration,
    /// For the search that finds whether an answer is optimal. A cancel also ends the program.
    pub options: Options,
}

impl Grader {
    /// Gives the command ten seconds for each puzzle.
    pub fn new(command: impl Into<String>) -> Self {
        let time_limit = Duration::from_secs(10);
        Self { command: command.into(), time_limit, options: Options::default() }
    }

    /// Runs the program on one puzzle, and [judges](crate::Puzzle::judge) its answer.
    ///
    /// # Errors
    /// If the system fails, or on a cancel. Whatever the program does is a [`Grade`].
    pub fn grade(&self, exercise: &Exercise) -> Result<Grade, GradeError> {
        let (output, time) = run::run(self, exercise)?;
        let judged = output.and_then(|text| {
            exercise.puzzle.judge(&text, &self.options, |_| {}).map_err(|error| {
                (Mark::Invalid, format!("line {} of the output: {error}", error.place().line))
            })
        });
        if self.options.limits.is_cancelled() {
            return Err(GradeError::Cancelled);
        }
        let (mark, verdict) = match judged {
            Ok(verdict) => (Mark::of(&verdict), verdict),
            Err((mark, reason)) => (mark, Verdict::invalid(reason, self.options.metric)),
        };
        let proven =
            verdict.answer.as_ref().filter(|it| matches!(it.outcome(), Outcome::Solved(_)));
        let shortest =
            if mark == Mark::Optimal { verdict.count } else { proven.and_then(|it| it.cost()) };
        Ok(Grade { mark, verdict, shortest, time })
    }
}

/// How a program did on one puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The result in a word.
    pub mark: Mark,
    /// Whether its answer is valid and optimal, and why not.
    pub verdict: Verdict,
    /// The length of a shortest solution, if the answer was legal and that length was proven.
    pub shortest: Option<u32>,
    /// The wall time from the start of the shell to the program's end.
    pub time: Duration,
}

/// The kinds of [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A shortest solution, or a true claim that there is none.
    Optimal,
    /// A solution, though there is a shorter one.
    Longer,
    /// A solution, or a claim that there is none, which the search could not judge in its limits.
    Unproven,
    /// Output that cannot be read, moves that do not solve the puzzle, or a false claim.
    Invalid,
    /// The program ended with a status other than 0, whatever it printed.
    Crash,
    /// It ran past the time limit.
    Timeout,
    /// It printed more than 1 MiB.
    Flood,
}

named!(Mark, "a mark", {
    Optimal = "optimal",
    Longer = "longer",
    Unproven = "unproven",
    Invalid = "invalid",
    Crash = "crash",
    Timeout = "timeout",
    Flood = "flood",
});

impl Mark {
    fn of(verdict: &Verdict) -> Self {
        match (verdict.valid, verdict.optimal) {
            (Some(false), _) => Self::Invalid,
            (_, Some(true)) => Self::Optimal,
            (_, Some(false)) => Self::Longer,
            (_, None) => Self::Unproven,
        }
    }
}

/// Why a [`Grader`] has no grade. None of these is the program's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum GradeError {
    #[error("cannot write the puzzle to a temporary file: {0}")]
    File(io::Error),
    #[error("cannot run the command: {0}")]
    Run(io::Error),
    #[error("the grading was cancelled")]
    Cancelled,
}
