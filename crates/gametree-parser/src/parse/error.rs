//! Errors that point into the text.

use std::ops::Range;

use nom::error::ErrorKind;

/// Why a text could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    span: Range<usize>,
    message: &'static str,
}

impl ParseError {
    /// The bytes at fault. The range is empty at the end of the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// A stretch of the text, counted back from its end, as parsers see only what is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    left_before: usize,
    left_after: usize,
}

impl Spot {
    /// What was read between having `input` left and having `rest` left.
    #[inline]
    pub(super) fn between(input: &str, rest: &str) -> Self {
        Self { left_before: input.len(), left_after: rest.len() }
    }

    /// The first character of `input`.
    pub(super) fn start_of(input: &str) -> Self {
        Self::between(input, &input[input.chars().next().map_or(0, char::len_utf8)..])
    }

    pub(super) fn fault(self, message: &'static str) -> Fault {
        Fault { spot: self, message }
    }

    /// A fault that no other alternative can mend.
    pub(super) fn fail<T>(self, message: &'static str) -> Result<T, nom::Err<Fault>> {
        Err(nom::Err::Failure(self.fault(message)))
    }
}

/// A [`ParseError`] that does not yet know the whole text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    spot: Spot,
    message: &'static str,
}

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault>;

impl Fault {
    pub(super) fn within(self, text: &str) -> ParseError {
        let span = text.len() - self.spot.left_before..text.len() - self.spot.left_after;
        ParseError { span, message: self.message }
    }
}

impl nom::error::ParseError<&str> for Fault {
    #[inline]
    fn from_error_kind(input: &str, _: ErrorKind) -> Self {
        Spot::between(input, input).fault("expected a name, a number or a bracket")
    }

    fn append(_: &str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl From<nom::Err<Self>> for Fault {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            nom::Err::Incomplete(_) => Spot::start_of("").fault("expected more text"),
        }
    }
}
