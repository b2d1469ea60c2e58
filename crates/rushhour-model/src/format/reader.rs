//! Reading puzzles in any format.

use std::io::BufRead;
use std::path::Path;
use std::str::FromStr;

use super::records::MAX_BYTES;
use super::syntax::{KNOWN, Syntax};
use super::target::{is_statement, stated};
use super::{Format, Records, csv, grid};
use crate::text::{Fault, LINE_ENDS, Place, content, fields, first_line, printable};
use crate::{ParseError, Puzzle};

/// Reads puzzles in any [`Format`], which it recognises from the text.
///
/// For one puzzle and no options, `text.parse::<Puzzle>()` is enough.
///
/// ```
/// use rushhour_model::Reader;
///
/// let text = "AAoBoooBoooooooo easy\nAABCooBCoooooooo harder\n";
/// let puzzle = Reader::new().pick(text, Some("harder"))?.puzzle()?;
/// assert_eq!(puzzle.labels(), ["A", "B", "C"]);
/// assert_eq!(Reader::new().split(text).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) format: Option<Format>,
    pub(super) size: Option<usize>,
    pub(super) size_in_name: Option<usize>,
    pub(super) target: Option<String>,
}

impl Reader {
    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the text looks like, and takes the text at its word.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The size of the board, which CSV need not hold. A puzzle in another format must agree.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Where the text came from. A name such as `Rushhour9x9_4.csv` gives the size of a CSV board,
    /// unless [`size`](Self::size) or the text does.
    pub fn path(self, path: impl AsRef<Path>) -> Self {
        let name = path.as_ref().file_name().unwrap_or_default().to_string_lossy();
        Self { size_in_name: csv::stated_size(&name), ..self }
    }

    /// Makes the car with this label the target, whatever the text says.
    pub fn target(self, label: impl Into<String>) -> Self {
        Self { target: Some(label.into()), ..self }
    }

    /// Streams the puzzles of UTF-8 input, in memory that does not grow with its length.
    ///
    /// In a file with a grid on each line, every line but a blank one or a comment is a record.
    /// A line that is not UTF-8 makes its own record faulty, and no other.
    pub fn records<R: BufRead>(&self, input: R) -> Records<R> {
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
    pub fn pick(&self, text: &str, wanted: Option<&str>) -> Result<Record, PickError> {
        let mut rest = self.split(text);
        let first = rest.next().ok_or(PickError::Empty)?;
        let Some(wanted) = wanted else {
            // A mistyped line can look like the start of another puzzle.
            let may_be_one =
                first.syntax.is_none_or(|it| !it.is_one_line && it.format != Format::Jams);
            let faulty = || self.split(text).find(|record| record.puzzle().is_err());
            return match 1 + rest.count() {
                1 => Ok(first),
                count => may_be_one.then(faulty).flatten().ok_or(PickError::Several { count }),
            };
        };
        let missing =
            || PickError::NotFound { wanted: printable(wanted.chars()), count: 1 + rest.count() };
        if let Ok(number) = wanted.parse::<usize>() {
            return number
                .checked_sub(1)
                .and_then(|at| self.split(text).nth(at))
                .ok_or_else(missing);
        }
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted);
        let tests: [&dyn Fn(&str) -> bool; 2] =
            [&is_wanted, &|name| name.split(' ').any(is_wanted)];
        for test in tests {
            let mut found = self.split(text).filter(|record| test(&record.name()));
            match (found.next(), found.count()) {
                (None, _) => {}
                (Some(record), 0) => return Ok(record),
                (Some(_), more) => return Err(PickError::Ambiguous { count: more + 1 }),
            }
        }
        Err(missing())
    }
}

/// Why [`Reader::pick`] did not find exactly one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum PickError {
    #[error("expected a puzzle, but the input is empty")]
    Empty,
    #[error("expected one puzzle, found {count}")]
    Several { count: usize },
    #[error("there is no puzzle {wanted} among the {count} found")]
    NotFound { wanted: String, count: usize },
    #[error("{count} puzzles have that name")]
    Ambiguous { count: usize },
}

/// The text of one puzzle, not yet parsed.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its first line has content.
    pub(super) text: String,
    pub(super) start: Place,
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
    ///
    /// ```
    /// use rushhour_model::{Reader, Setting};
    ///
    /// let error = Reader::new().pick("AAoRRoooo", None)?.puzzle().unwrap_err();
    /// assert_eq!(error.to_string(), "either car A or car R could be the target");
    /// assert_eq!(error.setting(), Some(Setting::Target));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        self.start.line
    }

    /// The format that it was taken to be in, unless it is in none of ours.
    pub fn format(&self) -> Option<Format> {
        self.syntax.map(|syntax| syntax.format)
    }

    /// Its lines, as the input has them.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn is_heading(&self) -> bool {
        self.syntax.is_some_and(|syntax| syntax.is_one_line)
            && grid::is_heading(first_line(&self.text))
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
            let (size, cars) = (Puzzle::MAX_SIZE, Puzzle::MAX_CARS);
            let limits = format!("{size}x{size} cells, {cars} cars and 1 MiB of text");
            return Err(Fault::new(&text[..0], format_args!("a puzzle may have at most {limits}")));
        }
        let has_statement = reader.target.is_none() && text.contains([':', '=']);
        let caption = if has_statement { join(self.caption()) } else { String::new() };
        let reader = match stated(&caption) {
            Some(label) => &reader.clone().target(label),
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
    printable(words.flat_map(|word| " ".chars().chain(word.chars())).skip(1))
}

/// Reads a text that holds one puzzle, in any [`Format`].
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let record = Reader::new().pick(text, None);
        record.map_err(|error| Fault::new(&text[..0], error).locate(text, Place::START))?.puzzle()
    }
}
