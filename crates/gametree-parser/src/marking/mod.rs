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

pub use text_support::{Mark, Unmarkable};

pub use self::answer::Answer;
use self::bounds::Bounds;
pub use self::code::sheet_code;
use self::response::Given;
use crate::{Cutoff, Trace};

/// What a mistake costs in working that was not asked for, however many there are.
const SLIP: f64 = 0.5;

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
        let mut mark = Mark { question, out_of, ..Mark::default() };
        let mut has_slip = false;
        let minimax = self.tree.trace(self.rules.cutoff(Cutoff::Never));
        for (name, part, is_beside) in PARTS {
            if !self.prunes() && (is_beside || part == Part::Pruned) {
                continue;
            }
            let is_asked = self.asks_for(part, is_beside, author);
            let given = given(part, is_beside);
            if given.is_empty() {
                mark.missing.extend(is_asked.then(|| name.into()));
                continue;
            }
            let trace = if is_beside { &minimax } else { self };
            let mistake = given.iter().find_map(|it| trace.mistake(it));
            mark.checked.push(name.into());
            mark.points += f64::from(is_asked && mistake.is_none());
            has_slip |= !is_asked && mistake.is_some();
            mark.mistakes.extend(mistake.filter(|it| !mark.mistakes.contains(it)));
        }
        if self.prunes() && !bounds.is_empty() {
            let mistake = self.mistake_in_bounds(bounds);
            mark.checked.push("alpha and beta".into());
            has_slip |= mistake.is_some();
            mark.mistakes.extend(mistake);
        }
        if has_slip {
            mark.points = (mark.points - SLIP).max(0.0);
        }
        mark
    }
}
