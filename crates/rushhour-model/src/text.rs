//! Lines, fields and numbers as people type them: what all the text formats share.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::error::ErrorKind;
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{Finish, IResult, Offset, Parser};

use crate::Axis;
use crate::table::is_header_with_hash;

/// Text that is not a puzzle or a solution, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
    span: Range<usize>,
    line: usize,
    setting: Option<Setting>,
}

/// A setting of a [`Reader`](crate::Reader), for a front end to name in its own way.
///
/// Its `Display` is the name of the reader's method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Reader::format`](crate::Reader::format)
    Format,
    /// [`Reader::size`](crate::Reader::size)
    Size,
    /// [`Reader::target`](crate::Reader::target)
    Target,
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format => "format",
            Self::Size => "size",
            Self::Target => "target",
        })
    }
}

impl ParseError {
    /// The setting that chooses, if the text can be read in more than one way.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// The bytes of the input that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line where they start, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Where a piece of text starts in the whole input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) offset: usize,
    pub(crate) line: usize,
}

impl Place {
    pub(crate) const START: Self = Self { offset: 0, line: 1 };

    /// The place just after `text`, which starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        let lines = text.matches(LINE_ENDS).count() - text.matches("\r\n").count();
        Self { offset: self.offset + text.len(), line: self.line + lines }
    }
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
        const SHOWN: usize = 40;
        let mut shown = printable(found.chars().take(SHOWN));
        if found.chars().nth(SHOWN).is_some() {
            shown.push('…');
        }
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
    pub(crate) fn locate(self, source: &str, start: Place) -> ParseError {
        let Place { offset, line } = start.after(&source[..source.offset(self.at)]);
        let Self { at, message, setting } = self;
        ParseError { message, span: offset..offset + at.len(), line, setting }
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

/// Escapes the characters that would control a terminal or that XML forbids.
pub(crate) fn printable(text: impl Iterator<Item = char>) -> String {
    let mut safe = String::new();
    for c in text {
        if is_unprintable(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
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

/// The value whose word, or that word's first letter, is `field` in any letter case.
pub(crate) fn keyword<T: Copy>(field: &str, words: &[(&str, T)]) -> Option<T> {
    let is = |word: &str| field.eq_ignore_ascii_case(word);
    words.iter().find(|(word, _)| is(word) || is(&word[..1])).map(|&(_, value)| value)
}

pub(crate) fn axis(field: &str) -> Result<Axis, Fault<'_>> {
    keyword(field, &[("horizontal", Axis::Horizontal), ("vertical", Axis::Vertical)])
        .ok_or_else(|| Fault::expected("h or v", field))
}

/// Reads a number in `range`, which a message calls `what`.
pub(crate) fn number(
    what: &'static str,
    range: RangeInclusive<usize>,
) -> impl Fn(&str) -> Result<usize, Fault<'_>> {
    move |field| {
        let value = integer(field).and_then(|value| usize::try_from(value).ok());
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            Fault::expected(
                format_args!("{what}, from {} to {}", range.start(), range.end()),
                field,
            )
        })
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
