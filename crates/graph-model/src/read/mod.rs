//! Reading a graph in any of its spellings. Each fills in a [`Draft`], which is then checked as a whole.

mod berkeley;
mod dot;
mod draft;
mod lines;
mod literal;
mod python;
mod token;

use std::fmt;
use std::str::FromStr;

use text_support::{Place, TestFile, span_of};

use self::draft::Draft;
pub(crate) use self::lines::is_keyword;
use crate::Graph;

/// Why a text is no graph, and where.
pub type ParseError = text_support::ParseError<Setting>;

/// A field of [`Reader`] that would settle a text. Its `Display` is the field's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its field")]
pub enum Setting {
    Directed,
    Start,
    Goal,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What a text may leave unsaid.
///
/// It reads lines such as `S A 3`, Python's dicts, JSON, DOT, and the test files of Berkeley's CS 188.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Reader {
    /// Whether an edge with no arrow goes one way or both.
    pub directed: Option<bool>,
    /// The start, in place of the text's.
    pub start: Option<String>,
    /// The goals, in place of the text's.
    pub goal: Vec<String>,
}

/// A part of the text, and what is wrong with it.
struct Fault<'a> {
    spot: &'a str,
    message: String,
    setting: Option<Setting>,
}

type Read<'a, T> = Result<T, Fault<'a>>;

fn fail<'a, T>(spot: &'a str, message: impl fmt::Display) -> Read<'a, T> {
    Err(Fault { spot, message: message.to_string(), setting: None })
}

impl Reader {
    /// The most bytes that a text may have.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads one graph.
    ///
    /// # Errors
    /// If the text is none, is past a limit of size, or leaves open something that no setting says.
    pub fn read(&self, text: &str) -> Result<Graph, ParseError> {
        let body = text.trim_start_matches('\u{feff}');
        draft(body).and_then(|draft| draft.finish(self)).map_err(
            |Fault { spot, message, setting }| {
                ParseError::new(Place::new(text, span_of(text, spot)), message, setting)
            },
        )
    }
}

fn draft(text: &str) -> Read<'_, Draft<'_>> {
    let mut draft = Draft::new(text);
    if text.len() > Reader::MAX_BYTES {
        return fail(&text[..0], "the text is over the limit of 4 MiB");
    }
    if TestFile::is_one(text) && text.contains("start_state") && text.contains("\"\"\"") {
        berkeley::read(text, &mut draft)?;
        return Ok(draft);
    }
    let tokens = token::tokens(text)?;
    if dot::is_dot(&tokens) {
        dot::read(&tokens, &mut draft)?;
    } else if python::is_python(&tokens) {
        python::read(&tokens, &mut draft)?;
    } else {
        lines::read(&tokens, &mut draft)?;
    }
    Ok(draft)
}

impl FromStr for Graph {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::default().read(text)
    }
}
