//! One puzzle of an input.

use std::ops::Range;

use text_support::printable;

use super::grid::layouts::is_heading;
use super::syntax::{KNOWN, Syntax};
use super::target::{is_statement, stated};
use super::{Format, Reader};
use crate::text::{Fault, LINE_ENDS, Start, content, fields, first_line};
use crate::{ParseError, Puzzle};

/// The most bytes in a line, in a record, and before the format must be clear.
pub(super) const MAX_BYTES: usize = 1 << 20;

/// The text of one puzzle, not yet parsed.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its first line has content.
    pub(crate) text: String,
    pub(super) start: Start,
    /// `None` if the format is none of ours.
    pub(super) syntax: Option<&'static Syntax>,
    /// Whether a line was not UTF-8, outside its comment.
    pub(super) is_garbled: bool,
    pub(super) reader: Reader,
}

impl Record {
    /// Parses and checks the puzzle.
    ///
    /// # Errors
    /// If the text is not a valid puzzle, or could be read as two. The error's place counts from the
    /// start of the input.
    pub fn puzzle(&self) -> Result<Puzzle, ParseError> {
        self.parse().map_err(|fault| fault.locate(&self.text, self.start))
    }

    /// The caption beside a one-line grid, or the title above another puzzle. It may be empty, and
    /// its control characters are spelled out.
    pub fn name(&self) -> String {
        join(self.caption().filter(|word| !is_statement(word)))
    }

    fn caption(&self) -> impl Iterator<Item = &str> {
        let pieces = self.syntax.map(|syntax| (syntax.name)(&self.text));
        pieces.into_iter().flatten().flat_map(fields)
    }

    /// The line of the input where it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.start.lines_above + 1
    }

    /// Its bytes in the input, if that is UTF-8.
    pub fn span(&self) -> Range<usize> {
        self.start.offset..self.start.offset + self.text.len()
    }

    /// The format that it was taken to be in, unless it is in none of ours.
    pub fn format(&self) -> Option<Format> {
        self.syntax.map(|syntax| syntax.format)
    }

    pub(super) fn is_heading(&self) -> bool {
        self.syntax.is_some_and(|syntax| syntax.is_one_line)
            && is_heading(first_line(&self.text))
            && self.parse().is_err()
    }

    fn parse(&self) -> Result<Puzzle, Fault<'_>> {
        let Self { text, reader, .. } = self;
        // A line past the limit may have been cut inside a character.
        if self.is_garbled && text.len() < MAX_BYTES {
            let mut contents = text.split(LINE_ENDS).map(content);
            let spot = contents.find_map(|line| line.matches(char::REPLACEMENT_CHARACTER).next());
            let message = "expected UTF-8 text; save the file again as UTF-8";
            return Err(Fault::new(spot.unwrap_or(&text[..0]), message));
        }
        let unknown = || Fault::new(first_line(text), "the format is not recognised").and(KNOWN);
        let syntax = self.syntax.ok_or_else(unknown)?;
        if text.len() >= MAX_BYTES {
            let size = Puzzle::MAX_SIZE;
            let cars = Puzzle::MAX_CARS;
            let limits = format!("{size}x{size} cells, {cars} cars and 1 MiB of text");
            return Err(Fault::new(&text[..0], format_args!("a puzzle may have at most {limits}")));
        }
        let has_statement = reader.target.is_none() && text.contains([':', '=']);
        let caption = if has_statement { join(self.caption()) } else { String::new() };
        let reader = match stated(&caption) {
            Some(label) => &Reader { target: Some(label.into()), ..reader.clone() },
            None => reader,
        };
        let draft = (syntax.parse)(text, reader)?;
        let found = draft.width.max(draft.height);
        if let Some(size) = reader.size.filter(|&size| size != found) {
            let message = format!("expected a board of size {size}, found {found}");
            return Err(Fault::new(draft.source, message));
        }
        draft.check(reader.target.as_deref())
    }
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    printable(&Vec::from_iter(words).join(" "))
}
