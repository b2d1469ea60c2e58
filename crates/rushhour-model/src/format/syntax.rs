//! What every format provides, so that they can be told apart from as few lines as will do.

use super::convert::Writer;
use super::cutter::{Cut, Cutter};
use super::draft::Draft;
use super::grid::clues::Clues;
use super::{Format, Reader};
use crate::text::{Fault, content, lines};

/// For a message about text that may be in some other format.
pub(super) const KNOWN: &str = "the formats that are read are course (the size, then `h|v length \
    x y 0|1` for each car), jams (`x y h|v length`), csv (with the header \
    car,orientation,col,row,length), grid, itb and matrix";

/// One way in which a format is written.
#[derive(Debug)]
pub(super) struct Syntax {
    pub(super) format: Format,
    /// Whether each line is a record.
    pub(super) is_one_line: bool,
    /// Is asked after each line that has content, and once more at the end of the input.
    pub(super) recognises: fn(&Opening) -> Match,
    /// Is shown the content of each line of a record, and finds the record's end.
    pub(super) cut: fn(&mut Cutter, &str) -> Cut,
    /// A record's first line has content.
    pub(super) parse: for<'a> fn(&'a str, &Reader) -> Result<Draft<'a>, Fault<'a>>,
    /// The pieces of a record that make up its name.
    pub(super) name: fn(&str) -> Vec<&str>,
    pub(super) writer: Writer,
}

/// The [name](Syntax::name) of a record that has it on the line above the puzzle's first.
pub(super) fn title_above(text: &str, is_puzzle: fn(&str) -> bool) -> Vec<&str> {
    lines(text).take_while(|line| !is_puzzle(line)).last().into_iter().collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Match {
    Yes,
    No,
    /// No later format may decide until more lines are read.
    Wait,
}

impl From<bool> for Match {
    fn from(is_match: bool) -> Self {
        if is_match { Self::Yes } else { Self::No }
    }
}

/// The first lines of the input, while its format is not known.
#[derive(Default)]
pub(super) struct Opening {
    /// The format that the user has named.
    pub(super) format: Option<Format>,
    /// The content of each line that has any.
    pub(super) lines: Vec<String>,
    pub(super) grid: Clues,
    /// No more lines will come, so a format should claim faulty text that it can best explain.
    pub(super) is_over: bool,
}

impl Opening {
    /// Adds a line, and says whether it had any content.
    pub(super) fn push(&mut self, line: &str) -> bool {
        let line = content(line);
        if !line.is_empty() {
            self.grid.see(line);
            self.lines.push(line.into());
        }
        !line.is_empty()
    }

    pub(super) fn last(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }
}
