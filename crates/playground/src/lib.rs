//! What the pages' modules share. Each is a program in `bin` that answers requests in JSON, and keeps
//! nothing that a page would miss if its worker were ended.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The characters of a line that are shown on each side of a fault.
const CONTEXT: usize = 40;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postProgress)]
    fn post_progress(json: &str);
}

/// Tells the page how far a long request has come.
pub fn progress(state: &Value) {
    post_progress(&state.to_string());
}

/// Why a request has no answer.
#[derive(Debug)]
pub struct Fault(Value);

impl Fault {
    /// A fault at some bytes of the text in one of the page's fields.
    pub fn at(field: &str, text: &str, span: Range<usize>, message: impl Display) -> Self {
        let (before, rest) = text.split_at_checked(span.start).unwrap_or((text, ""));
        let rest = rest.lines().next().unwrap_or_default();
        let (spot, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));
        let line = before.matches('\n').count() + 1;
        let before = Vec::from_iter(before.rsplit('\n').next().unwrap_or_default().chars());
        let cut = |text: &str| String::from_iter(text.chars().take(CONTEXT));
        let shown = String::from_iter(&before[before.len().saturating_sub(CONTEXT)..]);
        Self(json!({
            "message": format!("Line {line}, column {}: {message}", before.len() + 1),
            "field": field,
            "excerpt": [shown, cut(spot), cut(after)],
        }))
    }
}

impl<E: Display> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(json!({ "message": error.to_string() }))
    }
}

/// A message that points to the field that may settle it.
pub fn with_setting(error: impl Display, setting: Option<impl Display>) -> String {
    setting
        .map_or(error.to_string(), |setting| format!("{error}. See the field for the {setting}."))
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
    let request = serde_json::from_str(request).map_err(|error| {
        format!(
            "A setting is not valid: {}",
            error.to_string().split(" at line ").next().unwrap_or_default()
        )
    });
    request.map_err(Fault::from).and_then(answer).map_err(|fault| fault.0.to_string().into())
}

/// A seed comes as text, since a JavaScript number cannot hold all 64 bits.
pub fn seed(text: &str) -> Result<u64, Fault> {
    Ok(text
        .trim()
        .parse()
        .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))?)
}

/// Each item in words.
pub fn sentences(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
