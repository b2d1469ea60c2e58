//! Finding the puzzles of a text, or the one that is wanted.

use std::io::{self, BufRead};
use std::str::FromStr;

use text_support::{Place, printable};

use super::records::Records;
use super::{Format, Reader, Record};
use crate::{ParseError, Puzzle, Setting};

impl Reader {
    /// Streams the puzzles of UTF-8 input, in memory that does not grow with its length.
    ///
    /// In a file with a grid on each line, every line but a blank one or a comment is a record.
    /// A line that is not UTF-8 makes its own record faulty, and no other.
    pub fn records<R: BufRead>(
        &self,
        input: R,
    ) -> impl Iterator<Item = io::Result<Record>> + use<R> {
        Records::new(input, self.clone())
    }

    /// The puzzles of a text. Unlike [`records`](Self::records), it passes over a heading above
    /// one-line grids.
    pub fn split<'a>(&self, text: &'a str) -> impl Iterator<Item = Record> + use<'a> {
        let records = || self.records(text.as_bytes()).flatten();
        let mut puzzles = records().skip_while(Record::is_heading).peekable();
        // With no puzzle below them, the headings are kept, so that the first can be reported.
        let headings = puzzles.peek().is_none().then(records);
        puzzles.chain(headings.into_iter().flatten())
    }

    /// The one puzzle of a text, or the one that `wanted` names: by its number, counted from 1, by
    /// its [name](Record::name), or by a word of its name.
    ///
    /// # Errors
    /// If that is not exactly one puzzle.
    pub fn pick(&self, text: &str, wanted: Option<&str>) -> Result<Record, ParseError> {
        let error =
            |message: &str, setting| ParseError::new(Place::new(text, 0..0), message, setting);
        let unclear = |message: String| error(&message, Some(Setting::Puzzle));
        let mut rest = self.split(text);
        let first =
            rest.next().ok_or_else(|| error("expected a puzzle, but the input is empty", None))?;
        let Some(wanted) = wanted else {
            let count = 1 + rest.count();
            if count == 1 {
                return Ok(first);
            }
            // A mistyped line can look like the start of another puzzle.
            let may_be_one =
                first.syntax.is_none_or(|it| !it.is_one_line && it.format != Format::Jams);
            let faulty = || self.split(text).find(|record| record.puzzle().is_err());
            let too_many = || unclear(format!("expected one puzzle, found {count}"));
            return may_be_one.then(faulty).flatten().ok_or_else(too_many);
        };
        let missing = || {
            let count = 1 + rest.count();
            unclear(format!("there is no puzzle {} among the {count} found", printable(wanted)))
        };
        if let Ok(number) = wanted.parse::<usize>() {
            let found = number.checked_sub(1).and_then(|at| self.split(text).nth(at));
            return found.ok_or_else(missing);
        }
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted);
        let tests: [&dyn Fn(&str) -> bool; 2] =
            [&is_wanted, &|name| name.split(' ').any(is_wanted)];
        for test in tests {
            let mut found = self.split(text).filter(|record| test(&record.name()));
            match (found.next(), found.count()) {
                (None, _) => {}
                (Some(record), 0) => return Ok(record),
                (Some(_), more) => {
                    return Err(unclear(format!("{} puzzles have that name", more + 1)));
                }
            }
        }
        Err(missing())
    }
}

/// Reads a text that holds one puzzle, in any [`Format`].
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::default().pick(text, None)?.puzzle()
    }
}
