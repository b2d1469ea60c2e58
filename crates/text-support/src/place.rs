//! A place in a text, as a person would look for it.

use std::ops::Range;

use crate::{printable, shortened};

/// The most characters that an excerpt shows before the spot, of the spot, and after it.
const REACH: usize = 36;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Some bytes of a text, with their line and column. A line ends in LF, CRLF or CR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The bytes.
    pub span: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The line's text before the spot, at it, and after it. Each is short, and safe to print.
    pub excerpt: [String; 3],
}

impl Place {
    /// A span past the end of the text points at the end.
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let start = (0..=span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, rest) = text.split_at(start.unwrap_or(0));
        let line = before.matches(LINE_ENDS).count() - before.matches("\r\n").count() + 1;
        let before = before.rsplit(LINE_ENDS).next().unwrap_or("");
        let column = before.chars().count() + 1;
        let before = match before.char_indices().rev().nth(REACH) {
            Some((at, hidden)) => format!("…{}", printable(&before[at + hidden.len_utf8()..])),
            None => printable(before),
        };

        let rest = rest.split(LINE_ENDS).next().unwrap_or("");
        let spot = rest.char_indices().take_while(|&(at, _)| at < span.len()).take(REACH);
        let (spot, after) = rest.split_at(spot.map(|(_, c)| c.len_utf8()).sum());
        Self { span, line, column, excerpt: [before, printable(spot), shortened(after, REACH)] }
    }
}

/// The bytes of a text that are `part`, which must be a slice of it.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize);
    start..start + part.len()
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let place = Place::new("a\r\nb\rc\né x", 10..11);
    assert_eq!((place.line, place.column), (4, 3));
    assert_eq!(place.excerpt, ["é ", "x", ""]);
    assert_eq!(Place::new("ab", 7..9).column, 3);
}

#[test]
fn a_long_line_is_cut_but_keeps_its_true_column() {
    let place = Place::new(&format!("{0}!{0}", "é".repeat(100_000)), 200_000..200_001);
    assert_eq!(place.column, 100_001);
    assert_eq!(place.excerpt.concat(), format!("…{0}!{0}…", "é".repeat(REACH)));
}
