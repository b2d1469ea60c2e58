//! The mark for a written answer, in any subject.

use std::fmt;

/// What a written answer to one question is worth. Each part that the question asks for is a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// The number of the question, from 1.
    pub question: usize,
    /// The parts that were given, such as `visited` and `best move`.
    pub checked: Vec<String>,
    /// The parts that were asked for and not given.
    pub missing: Vec<String>,
    /// The first mistake in each part that has one.
    pub mistakes: Vec<String>,
    /// The lines that hold names or numbers and were not understood, if a part is missing.
    pub unread: Vec<String>,
    /// What it earns.
    pub points: f64,
    /// What it could earn.
    pub out_of: f64,
}

/// Why a written answer cannot be marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Unmarkable {
    #[error("It does not say which question it answers, in a line such as question: 3.")]
    NoQuestion,
    #[error("It answers question {number}, and the last is {last}.")]
    UnknownQuestion { number: usize, last: usize },
    #[error("It answers sheet {given}, and this is sheet {expected}.")]
    OtherSheet { given: String, expected: String },
    #[error("It has no answer, such as {example}.")]
    Blank { example: &'static str },
}

impl Mark {
    /// `wrong` if it has a mistake, `incomplete` if it lacks a part, and otherwise `right`.
    pub fn result(&self) -> &'static str {
        match (self.mistakes.is_empty(), self.missing.is_empty()) {
            (false, _) => "wrong",
            (true, false) => "incomplete",
            (true, true) => "right",
        }
    }

    /// The first mistake, or else what is missing.
    pub fn first_mistake(&self) -> Option<String> {
        self.sentences().next()
    }

    fn sentences(&self) -> impl Iterator<Item = String> {
        let missing =
            (!self.missing.is_empty()).then(|| format!("Missing: {}.", self.missing.join(", ")));
        self.mistakes.iter().cloned().chain(missing)
    }
}

/// Every mistake, and what is missing. It is empty if the answer is right.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.sentences()).join(" "))
    }
}
