//! Marking another program's answers, as a teacher marks a student's solver.
//!
//! The program is run once for each puzzle, and prints a solution. By default it is
//! [confined](coursework::Confinement).
//!
//! ```
//! use rushhour_model::Reader;
//! use rushhour_model::grade::coursework::{Commands, Confinement, Harness};
//! use rushhour_model::grade::{Exercise, Grader, Mark};
//!
//! let commands = Commands { run: "echo B+2 A+1 A+1".into(), ..Commands::default() };
//! let trusted = Confinement { unconfined: true, ..Confinement::default() };
//! let grader = Grader::new(vec![Exercise::new(&Reader::default().pick("AAoBoooBoooooooo", None)?)?]);
//! for grade in grader.grade(&Harness::new(commands, &trusted)?, None)? {
//!     assert_eq!(grade?.mark, Mark::Longer);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exercise;

use std::time::Duration;

pub use coursework;
use coursework::{Error, Fault, Harness, Item, Prepared, Run, Submission};
use search::Outcome;
use text_support::named;

pub use self::exercise::Exercise;
use crate::{Options, Verdict};

/// Runs programs on puzzles, and judges their answers. Each puzzle is solved once for them all.
#[derive(Clone, Debug)]
pub struct Grader {
    /// The puzzles.
    pub exercises: Vec<Exercise>,
    /// The wall time that a program has for each.
    pub time_limit: Duration,
    /// For the search that finds whether an answer is optimal. A cancel also ends the program.
    pub options: Options,
}

impl Grader {
    /// Gives a program ten seconds for each puzzle.
    pub fn new(exercises: Vec<Exercise>) -> Self {
        Self { exercises, time_limit: Duration::from_secs(10), options: Options::default() }
    }

    /// Builds a submission's program, or without one the program that the harness's command names. The
    /// iterator runs it on each puzzle in turn, and [judges](crate::Puzzle::judge) its answer.
    ///
    /// # Errors
    /// If the system fails, or on a cancel. Whatever the program does is a [`Grade`].
    pub fn grade(
        &self,
        harness: &Harness,
        submission: Option<&Submission>,
    ) -> Result<impl Iterator<Item = Result<Grade, Error>> + use<'_>, Error> {
        let program = harness.prepare(submission, &|| self.options.limits.is_cancelled())?;
        Ok(self.exercises.iter().map(move |exercise| self.grade_one(&program, exercise)))
    }

    fn grade_one(&self, program: &Prepared, exercise: &Exercise) -> Result<Grade, Error> {
        let gives_up = || self.options.limits.is_cancelled();
        let Run { output, time, .. } =
            program.run(&exercise.file_name, &exercise.text, self.time_limit, &gives_up)?;
        let invalid =
            |reason: &dyn std::fmt::Display| Verdict::invalid(reason, self.options.metric);
        let verdict = match &output {
            Ok(text) => exercise.judge(text, &self.options).unwrap_or_else(|error| {
                invalid(&format_args!("line {} of the output: {error}", error.place().line))
            }),
            Err(fault) => invalid(fault),
        };
        if gives_up() {
            return Err(Error::Cancelled);
        }
        let fault = output.err();
        let mark = Mark::of(&verdict, fault.as_ref());
        let proven =
            verdict.answer.as_ref().filter(|it| matches!(it.outcome(), Outcome::Solved(_)));
        let shortest =
            if mark == Mark::Optimal { verdict.count } else { proven.and_then(|it| it.cost()) };
        Ok(Grade { mark, verdict, shortest, time, fault })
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
    fault: Option<Fault>,
}

impl Grade {
    /// Its points as the puzzle of this number. The feedback gives neither the puzzle nor its optimum away.
    pub fn item(&self, number: usize) -> Item {
        let (points, feedback) = match self.mark {
            // That our search could not judge an answer is no fault of the student's.
            Mark::Optimal | Mark::Unproven => (1.0, String::new()),
            Mark::Longer => (0.5, "there is a shorter solution".into()),
            _ => (
                0.0,
                self.fault.as_ref().map_or("the output is no solution".into(), Fault::feedback),
            ),
        };
        let note = self.verdict.reason.clone().filter(|it| *it != feedback).unwrap_or_default();
        Item { name: format!("Puzzle {number}"), points, out_of: 1.0, feedback, note }
    }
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
    /// The program ended with a status other than 0, or could not be built.
    Crash,
    /// It ran past the time limit.
    Timeout,
    /// It printed more than 1 MiB.
    Flood,
    /// It used too much memory, too many threads or too much of the disk.
    Limit,
}

named!(Mark, "a mark", {
    Optimal = "optimal",
    Longer = "longer",
    Unproven = "unproven",
    Invalid = "invalid",
    Crash = "crash",
    Timeout = "timeout",
    Flood = "flood",
    Limit = "limit",
});

impl Mark {
    fn of(verdict: &Verdict, fault: Option<&Fault>) -> Self {
        match (fault, verdict.valid, verdict.optimal) {
            (Some(Fault::Timeout(_)), ..) => Self::Timeout,
            (Some(Fault::Flood), ..) => Self::Flood,
            (Some(Fault::Excess(_)), ..) => Self::Limit,
            (Some(_), ..) => Self::Crash,
            (_, Some(false), _) => Self::Invalid,
            (.., Some(true)) => Self::Optimal,
            (.., Some(false)) => Self::Longer,
            (.., None) => Self::Unproven,
        }
    }
}
