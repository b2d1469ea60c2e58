//! Marking a student's written answer.
//!
//! `label` and `answer` cut the text into statements without knowing the tree. `wording` finds the names
//! and numbers in a statement, `response` chooses the statements for each part, and `mistakes` and
//! `bounds` judge them. `output` reads what a program printed.

mod answer;
mod bounds;
#[cfg(feature = "grade")]
pub(crate) mod class;
mod code;
mod label;
mod mistakes;
#[cfg(feature = "grade")]
mod output;
mod response;
mod wording;
mod working;

use std::fmt;

pub use self::answer::Answer;
use self::bounds::Bounds;
pub use self::code::sheet_code;
use self::response::Given;
use crate::{Cutoff, Trace};

/// What a mistake costs in working that was not asked for, however many there are.
const SLIP: f64 = 0.5;

/// What an [`Answer`] to one question is worth. Each part that the question asks for is a point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The number of the question, from 1.
    pub question: usize,
    /// The parts that were given, such as `visited` and `best move`.
    pub checked: Vec<&'static str>,
    /// The parts that were asked for and not given.
    pub missing: Vec<&'static str>,
    /// The first mistake in each part that has one.
    pub mistakes: Vec<String>,
    /// The lines that hold names or numbers and were not understood, if a part is missing.
    pub unread: Vec<String>,
    /// What it earns.
    pub points: f64,
    /// What it could earn.
    pub out_of: f64,
}

/// Why an [`Answer`] cannot be marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Unmarkable {
    #[error("It does not say which question it answers, in a line such as question: 3.")]
    NoQuestion,
    #[error("It answers question {number}, and the last is {last}.")]
    UnknownQuestion { number: usize, last: usize },
    #[error("It answers sheet {given}, and these trees are sheet {expected}.")]
    OtherSheet { given: String, expected: String },
    #[error("It has no answer, such as value: 8 or visited: A B C.")]
    Blank,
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

/// Who answers, which decides what is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Author {
    /// The parts on the sheet.
    Student,
    /// The value and the nodes visited, for each search.
    #[cfg_attr(
        not(feature = "grade"),
        allow(dead_code, reason = "only that feature runs programs")
    )]
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Visited,
    Pruned,
    Value,
    BestMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Search {
    Minimax,
    AlphaBeta,
}

/// All that can be marked, in the order of the mistakes. The flag is set where it is about plain
/// minimax in a question about alpha-beta.
const PARTS: [(&str, Part, bool); 6] = [
    ("visited", Part::Visited, false),
    ("pruned", Part::Pruned, false),
    ("value", Part::Value, false),
    ("best move", Part::BestMove, false),
    ("minimax visited", Part::Visited, true),
    ("minimax value", Part::Value, true),
];

impl Trace<'_> {
    fn asks_for(&self, part: Part, is_beside: bool, author: Author) -> bool {
        match (author, part) {
            _ if is_beside && !self.prunes() => false,
            (Author::Program, _) => matches!(part, Part::Visited | Part::Value),
            _ if is_beside => false,
            (_, Part::Visited | Part::Pruned) => self.prunes(),
            (_, Part::Value) => true,
            (_, Part::BestMove) => self.has_move(),
        }
    }

    pub(crate) fn has_move(&self) -> bool {
        let root = self.tree.root();
        self.tree.value(root).is_none() && !self.tree.is_chance(root)
    }

    fn out_of(&self, author: Author) -> f64 {
        PARTS.iter().filter(|&&(_, part, is_beside)| self.asks_for(part, is_beside, author)).count()
            as f64
    }

    fn search(&self, is_beside: bool) -> Search {
        if self.prunes() && !is_beside { Search::AlphaBeta } else { Search::Minimax }
    }

    /// `given` has all that must be right for a part of [`PARTS`] to count.
    fn mark(
        &self,
        question: usize,
        given: &dyn Fn(Part, bool) -> Vec<Given>,
        bounds: &[Bounds],
        author: Author,
    ) -> Mark {
        let out_of = self.out_of(author);
        let mut mark = Mark {
            question,
            checked: Vec::new(),
            missing: Vec::new(),
            mistakes: Vec::new(),
            unread: Vec::new(),
            points: 0.0,
            out_of,
        };
        let mut has_slip = false;
        let minimax = self.tree.trace(self.rules.cutoff(Cutoff::Never));
        for (name, part, is_beside) in PARTS {
            if !self.prunes() && (is_beside || part == Part::Pruned) {
                continue;
            }
            let is_asked = self.asks_for(part, is_beside, author);
            let given = given(part, is_beside);
            if given.is_empty() {
                mark.missing.extend(is_asked.then_some(name));
                continue;
            }
            let trace = if is_beside { &minimax } else { self };
            let mistake = given.iter().find_map(|it| trace.mistake(it));
            mark.checked.push(name);
            mark.points += f64::from(is_asked && mistake.is_none());
            has_slip |= !is_asked && mistake.is_some();
            mark.mistakes.extend(mistake.filter(|it| !mark.mistakes.contains(it)));
        }
        if self.prunes() && !bounds.is_empty() {
            let mistake = self.mistake_in_bounds(bounds);
            mark.checked.push("alpha and beta");
            has_slip |= mistake.is_some();
            mark.mistakes.extend(mistake);
        }
        if has_slip {
            mark.points = (mark.points - SLIP).max(0.0);
        }
        mark
    }
}
