//! How the names of nodes are compared, sorted and written.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A text in Unicode's form NFC. Keyboards type `é` as one character, and PDFs often give it as two.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Alphabetical order as people mean it: in either case, with É among the Es, and B2 before B10.
pub(crate) fn alphabetical(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run))
    }
    runs(&folded(a)).cmp(runs(&folded(b))).then(a.cmp(b))
}

/// A name in small letters with no accents.
fn folded(name: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    name.nfd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase).collect()
}

/// A name as it must be written in a line: in quotes, unless it is one plain word.
pub(crate) struct Spelled<'a>(pub(crate) &'a str);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_plain && !crate::read::is_keyword(self.0) {
            return f.write_str(self.0);
        }
        write!(f, "\"{}\"", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
