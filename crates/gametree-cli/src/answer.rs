//! What is printed for one tree.

use std::fmt;

use cli_support::printable;
use gametree_parser::{Difference, ParseError, Solution, Trace};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
pub(crate) struct Answer<'a> {
    /// Given only when there are several files to tell apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(flatten)]
    pub(crate) solution: Solution<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<Trace<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) check: Option<Check>,
    #[serde(skip)]
    pub(crate) algorithm: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Check {
    pub(crate) correct: bool,
    #[serde(flatten)]
    difference: Option<Difference>,
}

impl Check {
    pub(crate) fn new(difference: Option<Difference>) -> Self {
        Self { correct: difference.is_none(), difference }
    }
}

/// The JSON for a checked list that is no list of names, so that a marking script has its verdict.
pub(crate) fn unreadable_check(error: &ParseError) -> impl Serialize {
    json!({ "check": {"correct": false, "index": null, "explanation": error.to_string()} })
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            writeln!(f, "==> {} <==", printable(file))?;
        }
        // A check leaves out the solution, so that the student can have another try.
        match self.check.as_ref().map(|check| &check.difference) {
            None => write!(f, "{}", self.solution)?,
            Some(None) => {
                writeln!(f, "Correct: {} visits these nodes in this order.", self.algorithm)?;
            }
            Some(Some(difference)) => writeln!(f, "{difference}")?,
        }
        self.trace.map_or(Ok(()), |trace| write!(f, "\n{trace}"))
    }
}
