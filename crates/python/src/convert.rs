//! Text, names, errors and statistics, as Python takes them.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use search::{Outcome, Report, Stats, StopReason};
use serde_json::Value;

pyo3::import_exception!(search_kit._common, ParseError);

/// The fields of the Python class `Stats`.
pub(crate) type Counts = (u64, u64, u64, usize);

pub(crate) fn counts(stats: Stats) -> Counts {
    (stats.expanded, stats.generated, stats.stored, stats.memory)
}

/// The best solution, a lower bound, why the search stopped, and its statistics.
pub(crate) type Found<T> = (Option<T>, Option<f64>, Option<String>, Counts);

pub(crate) fn found<S, T>(report: Report<S, f64>, read: impl FnOnce(S) -> T) -> Found<T> {
    let (best, lower_bound, reason) = match report.outcome {
        Outcome::Solved(solution) => (Some(solution), None, None),
        Outcome::Unsolvable => (None, None, None),
        Outcome::Stopped(it) => (it.best, Some(it.lower_bound), Some(reason_word(it.reason))),
    };
    (best.map(read), lower_bound, reason, counts(report.stats))
}

/// A whole number is an `int`, unless it is too large to be exact.
pub(crate) fn number(py: Python<'_>, number: f64, is_whole: bool) -> Py<PyAny> {
    if !is_whole || number >= 2_f64.powi(53) {
        return PyFloat::new(py, number).into_any().unbind();
    }
    let Ok(whole) = (number as u64).into_pyobject(py);
    whole.into_any().unbind()
}

pub(crate) fn reason_word(reason: StopReason) -> String {
    serde_json::json!(reason).as_str().unwrap_or_default().into()
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// It names the keyword argument that may settle the error.
pub(crate) fn parse_error<S: Copy + Display>(error: text_support::ParseError<S>) -> PyErr {
    let hint = error.setting().map(|setting| format!("; see the argument {setting}"));
    parse_error_with(&error, &hint.unwrap_or_default())
}

pub(crate) fn parse_error_with<S: Copy>(error: &text_support::ParseError<S>, hint: &str) -> PyErr {
    ParseError::new_err((format!("{error}{hint}"), error.place().line, error.place().column))
}

/// A value that Python gives as JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    // By way of a `Value`, a message has no line and column of a text that the user never saw.
    let arguments: Value = serde_json::from_str(json).map_err(value_error)?;
    T::deserialize(&arguments).map_err(value_error)
}

/// A library's struct of options, filled in from Python's keyword arguments. An error names its argument.
pub(crate) fn options<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    for (name, value) in from_json::<serde_json::Map<String, Value>>(json)? {
        let alone = T::deserialize(serde_json::json!({ &name: value }));
        alone.map_err(|error| value_error(format!("the argument {name}: {}", in_words(&error))))?;
    }
    from_json(json)
}

/// Serde names an integer by its Rust type, which means nothing in Python.
fn in_words(error: &serde_json::Error) -> String {
    let message = error.to_string().replace("expected u16", "expected an int from 0 to 65535");
    let types = ["expected u32", "expected u64", "expected usize"];
    types.iter().fold(message, |message, name| message.replace(name, "expected an int from 0 up"))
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
pub(crate) fn decode(bytes: Vec<u8>) -> PyResult<String> {
    cli_support::decode(bytes).map_err(parse_error)
}
