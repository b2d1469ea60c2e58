//! Text, names, errors and statistics, as Python takes them.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use search::{Stats, StopReason};

pyo3::import_exception!(search_kit._common, ParseError);

/// The fields of the Python class `Stats`.
pub(crate) type Counts = (u64, u64, u64, usize);

pub(crate) fn counts(stats: Stats) -> Counts {
    (stats.expanded, stats.generated, stats.stored, stats.memory)
}

pub(crate) fn reason_word(reason: StopReason) -> String {
    format!("{reason:?}").to_lowercase()
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An error at a byte of `text`.
pub(crate) fn parse_error(text: &str, at: usize, error: impl Display) -> PyErr {
    let before = text.get(..at).unwrap_or(text).replace("\r\n", "\n");
    let (line, last) = before.split(['\n', '\r']).fold((0, ""), |(count, _), it| (count + 1, it));
    ParseError::new_err((error.to_string(), line, last.chars().count() + 1))
}

/// A message that names the keyword argument that may settle it.
pub(crate) fn with_setting(error: impl Display, setting: Option<impl Display>) -> String {
    setting.map_or(error.to_string(), |setting| format!("{error}; see the argument {setting}"))
}

/// The value that a word names.
pub(crate) fn choose<T: Copy>(word: &str, named: &[(&str, T)]) -> PyResult<T> {
    let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(named.iter().map(|(name, _)| *name));
        value_error(format_args!("expected one of {}, not {word:?}", names.join(", ")))
    })
}

pub(crate) fn json(value: impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(&value).map_err(value_error)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, as the programs do.
#[pyfunction]
pub(crate) fn decode(bytes: &[u8]) -> PyResult<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(parse_error(&text, at, "expected UTF-8 or UTF-16 text"))
        }
    }
}
