//! What the pages' modules share. Each is a program in `bin` that answers requests in JSON, and keeps
//! nothing that a page would miss if its worker were ended.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use text_support::{ParseError, Place};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postProgress)]
    fn post_progress(json: &str);
    #[wasm_bindgen(js_name = wantsProgress)]
    fn wants_progress() -> bool;
}

/// Tells the page how far a long request has come, unless it was told a moment ago.
pub fn progress(state: impl FnOnce() -> Value) {
    if wants_progress() {
        post_progress(&state().to_string());
    }
}

/// Why a request has no answer.
#[derive(Debug, serde::Serialize)]
pub struct Fault(Value);

impl Fault {
    /// A fault that is shown beside one of the page's fields.
    pub fn of(field: &str, message: impl Display) -> Self {
        Self(json!({ "message": message.to_string(), "field": field }))
    }

    /// A fault at a place in one of the page's fields.
    pub fn at(field: &str, place: &Place, message: impl Display) -> Self {
        let Place { line, column, excerpt, .. } = place;
        let message = format!("Line {line}, column {column}: {message}");
        Self(json!({ "message": message, "field": field, "excerpt": excerpt }))
    }

    /// An error in the text of a field. It points to the field that may settle it.
    pub fn in_field<S: Copy + Display>(field: &str) -> impl Fn(ParseError<S>) -> Self {
        move |error| {
            let hint = error.setting().map(|setting| format!(". See the setting “{setting}”."));
            Self::at(field, error.place(), format_args!("{error}{}", hint.unwrap_or_default()))
        }
    }
}

impl<E: Display> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(json!({ "message": error.to_string() }))
    }
}

/// An answer as JSON.
pub fn reply(answer: &Value) -> Result<JsValue, Fault> {
    Ok(answer.to_string().into())
}

/// Reads a request and answers it. A fault is thrown as JSON.
pub fn serve<R: DeserializeOwned>(
    request: &str,
    answer: fn(R) -> Result<JsValue, Fault>,
) -> Result<JsValue, JsValue> {
    // By way of a `Value`, a message has no line and column of a text that the user never saw.
    let request = serde_json::from_str(request).and_then(serde_json::from_value);
    let request = request.map_err(|error| format!("A setting is not valid: {error}"));
    request.map_err(Fault::from).and_then(answer).map_err(|fault| fault.0.to_string().into())
}

/// A seed comes as text, since a JavaScript number cannot hold all 64 bits.
pub fn seed(field: &str, text: &str) -> Result<u64, Fault> {
    let fault = |_| {
        Fault::of(
            field,
            format!("The seed must be a whole number from 0 to {}, not “{text}”.", u64::MAX),
        )
    };
    text.trim().parse().map_err(fault)
}

/// A number as it was typed into a field, which may be empty.
pub fn whole(field: &str, what: &str, text: &str) -> Result<Option<usize>, Fault> {
    let fault =
        |_| Fault::of(field, format!("{what} must be a whole number such as 3, not “{text}”."));
    Some(text.trim()).filter(|it| !it.is_empty()).map(|it| it.parse().map_err(fault)).transpose()
}

/// Each item in words.
pub fn sentences(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
