//! The test files of Berkeley's CS 188.
//!
//! A file is a series of `key: "value"`, where a value of many lines stands between lines of `"""`.

use std::collections::BTreeMap;

use crate::span_of;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The value of each key, as a part of the text.
#[derive(Debug)]
pub struct TestFile<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> TestFile<'a> {
    /// Whether a text begins as such a file does.
    pub fn is_one(text: &str) -> bool {
        let first = lines(text).find(|line| says_something(line));
        first.and_then(property).is_some_and(|(_, value)| value.starts_with(QUOTES))
    }

    /// Reads a whole file.
    ///
    /// # Errors
    /// With the part of the text that is at fault, and what is wrong there.
    pub fn read(text: &'a str) -> Result<Self, (&'a str, String)> {
        let mut values = BTreeMap::new();
        let mut lines = lines(text);
        let is_fence =
            |line: &&str| line.chars().count() == 3 && line.trim_matches(QUOTES).is_empty();
        while let Some(line) = lines.find(|line| says_something(line)) {
            let expected = || (line, "expected a line such as depth: \"2\"".into());
            let (key, value) = property(line).ok_or_else(expected)?;
            let value = if is_fence(&value) {
                let unclosed = || (value, "expected a line of \"\"\" to close this".into());
                let end = lines.find(is_fence).ok_or_else(unclosed)?;
                &text[span_of(text, value).end..span_of(text, end).start]
            } else {
                let inner = value.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES));
                inner.ok_or_else(expected)?.trim()
            };
            if values.insert(key, value).is_some() {
                return Err((key, format!("{key} is given twice")));
            }
        }
        Ok(Self(values))
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim)
}

fn says_something(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

fn property(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end();
    key.chars().all(|c| c.is_alphanumeric() || c == '_').then_some((key, value.trim()))
}
