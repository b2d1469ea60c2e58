//! The few characters round a spot in the input, with their true line and column.
//!
//! `miette` panics on very long lines, so it never sees the whole input.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::printable;

/// Characters kept on each side of the spot, and of the spot itself.
const REACH: usize = 36;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Debug)]
pub(crate) struct Excerpt {
    name: String,
    text: String,
    spot: Range<usize>,
    /// Counted from 1.
    pub(crate) line: usize,
    /// In characters, counted from 1.
    pub(crate) column: usize,
}

impl Excerpt {
    pub(crate) fn new(name: &str, source: &str, span: Range<usize>) -> Self {
        let start = (0..=span.start.min(source.len())).rfind(|&at| source.is_char_boundary(at));
        let (before, after) = source.split_at(start.unwrap_or(0));
        let line = before.matches(LINE_ENDS).count() - before.matches("\r\n").count() + 1;
        let before = before.rsplit(LINE_ENDS).next().unwrap_or("");
        let after = after.split(LINE_ENDS).next().unwrap_or("");
        let column = before.chars().count() + 1;

        let hidden = before.char_indices().rev().nth(REACH).map(|(at, c)| at + c.len_utf8());
        let mut text =
            hidden.map_or(printable(before), |at| printable(&format!("…{}", &before[at..])));
        let inside = after.char_indices().take_while(|&(at, _)| at < span.len()).take(REACH);
        let (inside, after) = after.split_at(inside.map(|(_, c)| c.len_utf8()).sum());
        let spot_start = text.len();
        text += &printable(inside);
        let spot = spot_start..text.len();
        let mut after = after.chars();
        text += &printable(&after.by_ref().take(REACH).collect::<String>());
        // The space gives a spot at the end of the line something to stand on.
        text.push(if after.next().is_some() { '…' } else { ' ' });
        Self { name: printable(name), text, spot, line, column }
    }

    pub(crate) fn spot(&self) -> SourceSpan {
        self.spot.clone().into()
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, text) = (self.name.clone(), self.text.as_bytes());
        let (span, line, column) = ((0..text.len()).into(), self.line - 1, self.column - 1);
        Ok(Box::new(MietteSpanContents::new_named(name, text, span, line, column, 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let excerpt = Excerpt::new("f", "a\r\nb\rc\né x", 10..11);
        assert_eq!((excerpt.line, excerpt.column), (4, 3));
        assert_eq!(&excerpt.text[excerpt.spot], "x");
    }

    #[test]
    fn a_long_line_is_cut_but_keeps_its_true_column() {
        let source = format!("{0}!{0}", "é".repeat(100_000));
        let excerpt = Excerpt::new("f", &source, 200_000..200_001);
        assert_eq!(excerpt.column, 100_001);
        assert_eq!(excerpt.text, format!("…{0}!{0}…", "é".repeat(REACH)));
    }

    #[test]
    fn a_span_past_the_end_points_at_the_end() {
        let excerpt = Excerpt::new("f", "ab", 7..9);
        assert_eq!((excerpt.line, excerpt.column, excerpt.spot), (1, 3, 2..2));
    }
}
