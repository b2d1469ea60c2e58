//! Lines, fields and numbers as people type them: what all the text formats share.

use std::fmt::Display;
use std::ops::RangeInclusive;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::error::ErrorKind;
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{Finish, IResult, Offset, Parser};
use text_support::{Place, named, shortened};

use crate::Axis;

/// Text that is not a puzzle or a solution, and where.
pub type ParseError = text_support::ParseError<Setting>;

/// What may choose among the readings of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Reader::format`](crate::Reader::format)
    Format,
    /// [`Reader::size`](crate::Reader::size)
    Size,
    /// [`Reader::target`](crate::Reader::target)
    Target,
    /// Which of several puzzles [`Reader::pick`](crate::Reader::pick) is to take.
    Puzzle,
}

named!(Setting, "a setting", {
    Format = "format",
    Size = "size",
    Target = "target",
    Puzzle = "puzzle",
});

/// Where a line starts in the whole input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Start {
    pub(crate) offset: usize,
    pub(crate) lines_above: usize,
}

/// A [`ParseError`] that still holds the slice at fault in place of its position.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    at: &'a str,
    message: String,
    setting: Option<Setting>,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(at: &'a str, message: impl Display) -> Self {
        Self { at, message: message.to_string(), setting: None }
    }

    pub(crate) fn about(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    /// Adds a clause to the message.
    pub(crate) fn and(self, more: impl Display) -> Self {
        Self { message: format!("{}; {more}", self.message), ..self }
    }

    pub(crate) fn expected(what: impl Display, found: &'a str) -> Self {
        let shown = shortened(found, 40);
        match found {
            "" => Self::new(found, format_args!("expected {what}, found nothing")),
            _ => Self::new(found, format_args!("expected {what}, found `{shown}`")),
        }
    }

    /// The same message at another slice, for a fault found in a copy of the input.
    pub(crate) fn moved_to(self, at: &str) -> Fault<'_> {
        Fault { at, message: self.message, setting: self.setting }
    }

    /// `source` is the text that the slice was cut from, and starts at `start`.
    pub(crate) fn locate(self, source: &str, start: Start) -> ParseError {
        let offset = source.offset(self.at);
        let mut place = Place::new(source, offset..offset + self.at.len());
        place.span = start.offset + place.span.start..start.offset + place.span.end;
        place.line += start.lines_above;
        ParseError::new(place, self.message, self.setting)
    }
}

impl<'a> nom::error::ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(input: &'a str, kind: ErrorKind) -> Self {
        Self::expected(kind.description(), input)
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(crate) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Whether a character separates fields: a space, a spreadsheet's delimiter, or an invisible mark
/// that editors leave.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A line without its comment and the separators round it. A Markdown fence has none.
pub(crate) fn content(line: &str) -> &str {
    if line.starts_with("```") {
        return &line[..0];
    }
    let comment = line.split_once('#').filter(|_| !is_header_with_hash(line));
    comment.map_or(line, |(before, _)| before).trim_matches(is_separator)
}

/// The possible delimiters. If the header has equally many of two, the later one is used.
pub(crate) const DELIMITERS: [char; 3] = ['\t', ',', ';'];

pub(crate) const PUZZLE_COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
pub(crate) const SOLUTION_COLUMNS: [&str; 2] = ["car", "move"];

/// Whether the `#` of a line is part of a column's title, such as `id #`, and starts no comment.
fn is_header_with_hash(line: &str) -> bool {
    let titles = || line.split(DELIMITERS).map(|title| title.trim_matches(is_separator));
    let is_comment = titles().next().is_some_and(|first| first.starts_with('#') && first != "#");
    let has = |name: &&str| titles().any(|title| is_name(without_hash(title), name));
    !is_comment && (PUZZLE_COLUMNS.iter().all(has) || SOLUTION_COLUMNS.iter().all(has))
}

pub(crate) fn without_hash(title: &str) -> &str {
    title.split('#').next().unwrap_or(title).trim_matches(is_separator)
}

pub(crate) fn is_name(title: &str, name: &str) -> bool {
    title.eq_ignore_ascii_case(name) || (name == "col" && title.eq_ignore_ascii_case("column"))
}

/// The [`content`] of each line that has any.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(LINE_ENDS).map(content).filter(|line| !line.is_empty())
}

/// The content of a record's first line.
pub(crate) fn first_line(text: &str) -> &str {
    content(text.split(LINE_ENDS).next().unwrap_or(text))
}

/// Whether a line may be a title. One with two numbers is mistyped data, which must not be passed
/// over.
pub(crate) fn is_prose(line: &str) -> bool {
    let words = fields(line).flat_map(|field| field.split(char::REPLACEMENT_CHARACTER));
    words.filter(|word| is_integer(word)).count() < 2
}

pub(crate) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// A whole number, also as a spreadsheet or a word processor may write it: `+2`, `2.0`, `−1`. One
/// too large saturates.
pub(crate) fn integer(field: &str) -> Option<i64> {
    let zeros = opt((char('.'), many1_count(char('0'))));
    let parsed: IResult<_, _, ()> =
        all_consuming((opt(one_of("+-−–")), digit1, zeros)).parse(field);
    let (_, (sign, digits, _)) = parsed.ok()?;
    let size = digits.parse().unwrap_or(i64::MAX);
    Some(if matches!(sign, None | Some('+')) { size } else { -size })
}

pub(crate) fn is_integer(field: &str) -> bool {
    integer(field).is_some()
}

/// An axis by its name, or by that name's first letter, in any letter case.
pub(crate) fn axis(field: &str) -> Result<Axis, Fault<'_>> {
    let is = |word: &str| field.eq_ignore_ascii_case(word);
    let found = Axis::ALL.iter().find(|axis| is(axis.name()) || is(&axis.name()[..1]));
    found.copied().ok_or_else(|| Fault::expected("h or v", field))
}

/// Reads a number in `range`, which a message calls `what`.
pub(crate) fn number(
    what: &'static str,
    range: RangeInclusive<usize>,
) -> impl Fn(&str) -> Result<usize, Fault<'_>> {
    move |field| {
        let value = integer(field).and_then(|value| usize::try_from(value).ok());
        let expected = || format!("{what}, from {} to {}", range.start(), range.end());
        value.filter(|it| range.contains(it)).ok_or_else(|| Fault::expected(expected(), field))
    }
}

/// Parses the next field with `read`, which is given an empty slice if the line has no more.
pub(crate) fn field<'a, T>(
    read: impl Fn(&'a str) -> Result<T, Fault<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    move |input| {
        let (rest, text) =
            preceded(take_while(is_separator), take_till(is_separator)).parse(input)?;
        Ok((rest, read(text).map_err(nom::Err::Failure)?))
    }
}

/// Parses a line that holds `fields` and nothing more.
pub(crate) fn whole_line<'a, T>(
    line: &'a str,
    fields: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> Result<T, Fault<'a>> {
    let end = field(|extra| match extra {
        "" => Ok(()),
        _ => Err(Fault::expected("the end of the line", extra)),
    });
    terminated(fields, end).parse(line).finish().map(|(_, value)| value)
}
