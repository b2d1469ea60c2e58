//! Errors that point into the text.

use std::borrow::Cow;
use std::fmt;

use nom::error::ErrorKind;
use text_support::Place;

/// Why a text could not be read, and where.
pub type ParseError = text_support::ParseError<Setting>;

/// The setting of a [`Reader`](crate::Reader) that may be missing or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named as its field")]
pub enum Setting {
    Players,
    /// It holds the number of leaves, which is the branching of a tree of one level.
    Branching(usize),
    Depth,
    Levels,
}

/// The name of the reader's field.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Players => "players",
            Self::Branching(_) => "branching",
            Self::Depth => "depth",
            Self::Levels => "levels",
        })
    }
}

/// A stretch of the text, counted back from its end, as parsers see only what is left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    left_before: usize,
    left_after: usize,
}

impl Spot {
    /// What was read between having `input` left and having `rest` left.
    #[inline]
    pub(crate) fn between(input: &str, rest: &str) -> Self {
        Self { left_before: input.len(), left_after: rest.len() }
    }

    /// The first character of `input`.
    pub(crate) fn start_of(input: &str) -> Self {
        Self::between(input, &input[input.chars().next().map_or(0, char::len_utf8)..])
    }

    pub(crate) fn fault(self, message: impl Into<Cow<'static, str>>) -> Fault {
        Fault { spot: self, message: message.into(), setting: None }
    }

    /// A fault that no other alternative can mend.
    pub(crate) fn fail<T>(self, message: &'static str) -> Result<T, nom::Err<Fault>> {
        Err(nom::Err::Failure(self.fault(message)))
    }
}

/// A [`ParseError`] that does not yet know the whole text.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    spot: Spot,
    message: Cow<'static, str>,
    setting: Option<Setting>,
}

pub(crate) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault>;

impl Fault {
    pub(crate) fn about(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn within(self, text: &str) -> ParseError {
        let span = text.len() - self.spot.left_before..text.len() - self.spot.left_after;
        ParseError::new(Place::new(text, span), self.message, self.setting)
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
