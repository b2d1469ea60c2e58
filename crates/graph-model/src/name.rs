//! How the names of nodes are compared, sorted and written.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::{fmt, iter};

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A text in Unicode's form NFC. Keyboards type `é` as one character, and PDFs often give it as two.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Alphabetical order as people mean it: in either case, with É among the Es, and B2 before B10.
pub(crate) fn alphabetical(a: &str, b: &str) -> Ordering {
    sort_key(a).cmp(sort_key(b)).then(a.cmp(b))
}

/// Each whole number with its length, and each other character in small letters with no accent.
/// It is lazy, since a search compares names often and most differ early.
fn sort_key(name: &str) -> impl Iterator<Item = (usize, String)> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let mut rest =
        name.nfd().filter(move |c| !is_accent(c)).flat_map(char::to_lowercase).peekable();
    iter::from_fn(move || {
        let number = String::from_iter(iter::from_fn(|| rest.next_if(char::is_ascii_digit)));
        match number.len() {
            0 => rest.next().map(|c| (usize::MAX, c.into())),
            length => Some((length, number)),
        }
    })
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
