//! What goes wrong: an [`Error`] is the teacher's to mend, and a [`Fault`] costs one student points.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use text_support::shortened;

use crate::{Excess, MAX_OUTPUT};

/// Why marking cannot go on. None of these is a student's fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("programs cannot be confined here: {0}")]
    NoConfinement(String),
    #[error("{0} is not installed, or is not on the PATH")]
    MissingTool(String),
    #[error("{0} does not work when it is confined: {1}")]
    BrokenTool(String, Fault),
    #[error("cannot read {path}: {1}", path = .0.display())]
    Unreadable(PathBuf, io::Error),
    #[error("{} holds no submissions", .0.display())]
    NoSubmissions(PathBuf),
    #[error("cannot run a program: {0}")]
    System(#[from] io::Error),
    #[error("the marking was cancelled")]
    Cancelled,
}

/// Why a student's program gave no answer. `Display` may quote the program, and is for the teacher.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error("the submission cannot be used: {0}")]
    Unusable(String),
    #[error("the submission has no {0}")]
    Missing(String),
    #[error("it does not compile: {0}")]
    Build(Box<Fault>),
    /// It has the line of standard error that seems to say why.
    #[error("the program failed ({0}){cause}", cause = after_colon(.1))]
    Crash(ExitStatus, Option<String>),
    #[error("the program did not end in {} s", .0.as_secs_f64())]
    Timeout(Duration),
    #[error("the program printed more than {} MiB", MAX_OUTPUT >> 20)]
    Flood,
    #[error("the program {0}")]
    Excess(Excess),
}

impl Fault {
    /// What the student may be told. A program's own words could give away a hidden test.
    pub fn feedback(&self) -> String {
        match self {
            Self::Unusable(_) => "the submission cannot be used".into(),
            Self::Build(_) => "it does not compile".into(),
            Self::Crash(_, Some(cause)) if says(cause, &["MemoryError", "bad_alloc"]) => {
                "the program ran out of memory".into()
            }
            Self::Crash(..) => "the program failed".into(),
            _ => self.to_string(),
        }
    }
}

fn after_colon(cause: &Option<String>) -> String {
    let Some(cause) = cause else { return String::new() };
    let is_denied = says(cause, &["Permission denied", "not permitted"]);
    let hint = if is_denied { " (confinement may be why)" } else { "" };
    format!(": {}{hint}", shortened(cause, 200))
}

fn says(cause: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| cause.contains(phrase))
}
