//! A file as lines that nest by their indentation, and a line as words.

use std::time::Duration;

use text_support::Place;

use super::error::{Fault, MAX_BYTES, ReadError};
use crate::depth::Depth;
use crate::{DesignError, Span, spelling};

/// A stretch of a file with no space at either end. It knows its place, for errors.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    file: &'a str,
    start: usize,
    end: usize,
}

/// A line with something on it.
pub(super) struct Line<'a> {
    pub(super) words: Words<'a>,
    /// The index of the line that it is indented under.
    pub(super) parent: Option<usize>,
}

impl<'a> Words<'a> {
    pub(super) fn of_file(file: &'a str) -> Self {
        let start = file.len() - file.trim_start_matches('\u{feff}').len();
        Self { file, start, end: file.len() }
    }

    pub(super) fn as_str(self) -> &'a str {
        &self.file[self.start..self.end]
    }

    /// The words with one plain space between each two.
    pub(super) fn spaced(self) -> String {
        Vec::from_iter(self.as_str().split_whitespace()).join(" ")
    }

    pub(super) fn look_up<T>(self, named: &super::Named<T>) -> Option<&T> {
        named.get(self.as_str()).or_else(|| named.get(&self.spaced()))
    }

    pub(super) fn start(self) -> Self {
        Self { end: self.start, ..self }
    }

    /// Whether it is this keyword, in either letter case.
    pub(super) fn is(self, keyword: &str) -> bool {
        self.as_str().eq_ignore_ascii_case(keyword)
    }

    fn trimmed(self) -> Self {
        let start = self.end - self.as_str().trim_start().len();
        Self { start, end: start + self.as_str().trim().len(), ..self }
    }

    /// What comes before the byte `at`, and what comes after `gap` more.
    fn split(self, at: usize, gap: usize) -> (Self, Self) {
        let before = Self { end: self.start + at, ..self };
        (before.trimmed(), Self { start: before.end + gap, ..self }.trimmed())
    }

    fn split_where(self, ends: impl Fn(char) -> bool) -> (Self, Self) {
        self.split(self.as_str().find(ends).unwrap_or(self.as_str().len()), 0)
    }

    pub(super) fn split_first(self) -> (Self, Self) {
        self.split_where(char::is_whitespace)
    }

    /// What follows a leading `not` or `!`.
    pub(super) fn negated(self) -> Option<Self> {
        let (first, rest) = self.split_first();
        if self.as_str().starts_with('!') {
            Some(self.split(0, 1).1)
        } else {
            first.is("not").then_some(rest)
        }
    }

    pub(super) fn split_at_arrow(self) -> Option<(Self, Self)> {
        ["->", "→"]
            .iter()
            .find_map(|arrow| Some(self.split(self.as_str().find(arrow)?, arrow.len())))
    }

    pub(super) fn name(self) -> Result<&'a str, ReadError> {
        Some(self.as_str()).filter(|it| !it.is_empty()).ok_or_else(|| self.expected("a name"))
    }

    pub(super) fn nothing(self) -> Result<(), ReadError> {
        if self.as_str().is_empty() { Ok(()) } else { Err(self.expected("nothing more here")) }
    }

    /// The whole number that it begins with, and the rest.
    pub(super) fn count(self) -> Result<(u32, Self), ReadError> {
        let (word, rest) = self.split_first();
        Ok((word.as_str().parse().map_err(|_| word.expected("a whole number"))?, rest))
    }

    /// The length of time that it begins with, and the rest. A bare number could be ticks or seconds.
    pub(super) fn span(self) -> Result<(Span, Self), ReadError> {
        let (number, rest) = self.split_where(|c| !c.is_ascii_digit() && c != '.');
        let (unit, rest) = rest.split_first();
        let time = |scale: f64| {
            Duration::try_from_secs_f64(number.as_str().parse::<f64>().ok()? * scale)
                .ok()
                .map(Span::Time)
        };
        let span = match &*unit.as_str().to_lowercase() {
            "tick" | "ticks" => number.as_str().parse().ok().map(Span::Ticks),
            "ms" => time(0.001),
            "s" | "sec" | "second" | "seconds" => time(1.0),
            "min" | "minute" | "minutes" => time(60.0),
            _ => None,
        };
        let expected = || self.expected("a number and a unit, such as 1.5 s, 200 ms or 3 ticks");
        Ok((span.ok_or_else(expected)?, rest))
    }

    pub(super) fn error(self, fault: Fault) -> ReadError {
        ReadError { place: Box::new(Place::new(self.file, self.start..self.end)), fault }
    }

    pub(super) fn expected(self, what: &'static str) -> ReadError {
        self.error(Fault::Expected(what))
    }

    pub(super) fn unknown<'b>(
        self,
        what: &'static str,
        known: impl IntoIterator<Item = &'b str>,
    ) -> ReadError {
        match self.name() {
            Ok(name) => {
                let like = spelling::nearest(name, known).map(String::from);
                self.error(Fault::Unknown { name: name.into(), what, like })
            }
            Err(_) => self.expected(what),
        }
    }

    /// The lines of a whole file, of which there is at least one.
    pub(super) fn lines(self) -> Result<Vec<Line<'a>>, ReadError> {
        if self.file.len() > MAX_BYTES {
            return Err(self.start().error(Fault::TooLarge));
        }
        let mut lines = Vec::new();
        // The last line and those that it is under, each with its indentation.
        let mut open: Vec<(usize, &str)> = Vec::new();
        let mut start = self.start;
        for text in self.as_str().split(['\n', '\r']) {
            let whole = Self { start, end: start + text.len(), ..self };
            start = whole.end + 1;
            let (words, _comment) = whole.split_where(|c| c == '#');
            if words.as_str().is_empty() {
                continue;
            }
            let indentation = &self.file[whole.start..words.start];
            let kept = open.partition_point(|(_, outer)| outer.len() < indentation.len());
            let is_aligned = match open.get(kept) {
                Some((_, sibling)) => *sibling == indentation,
                None => open.last().is_none_or(|(_, outer)| indentation.starts_with(outer)),
            };
            if !is_aligned {
                return Err(words
                    .expected("the indentation of a line above, tab for tab and space for space"));
            }
            open.truncate(kept);
            if open.len() >= Depth::MAX.into() {
                return Err(words.error(Fault::Design(DesignError::TooDeep)));
            }
            lines.push(Line { words, parent: open.last().map(|outer| outer.0) });
            open.push((lines.len() - 1, indentation));
        }
        if lines.is_empty() { Err(self.start().expected("a definition")) } else { Ok(lines) }
    }
}
