//! Cutting a stream of lines into one record for each puzzle, in bounded memory.

use std::char::REPLACEMENT_CHARACTER;
use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::cutter::{Cut, Cutter};
use super::record::MAX_BYTES;
use super::syntax::{Opening, Syntax};
use super::{Reader, Record, recognise};
use crate::text::{Start, content};

/// The puzzles of a stream, each given as soon as its end is known. See [`Reader::records`].
#[derive(Debug)]
pub(super) struct Records<R> {
    lines: Lines<R>,
    /// Lines that were read and are not yet in a record.
    ahead: VecDeque<Line>,
    reader: Reader,
    /// `None` until the format is known, and for good if it is none of ours.
    syntax: Option<&'static Syntax>,
}

impl<R: BufRead> Records<R> {
    pub(super) fn new(input: R, reader: Reader) -> Self {
        let lines = Lines { input, next: Start::default(), skipping: false, ended: false };
        Self { lines, ahead: VecDeque::new(), reader, syntax: None }
    }

    fn find_syntax(&mut self) -> io::Result<Option<&'static Syntax>> {
        let mut opening = Opening { format: self.reader.format, ..Opening::default() };
        let mut bytes = 0;
        while bytes < MAX_BYTES {
            let Some(line) = self.lines.read()? else { break };
            let has_content = opening.push(&line.text);
            // Comments above the first puzzle may be of any length.
            if has_content || bytes > 0 {
                bytes += line.text.len();
                self.ahead.push_back(line);
            }
            if let Some(syntax) = has_content.then(|| recognise(&opening)).flatten() {
                return Ok(Some(syntax));
            }
        }
        opening.is_over = true;
        let syntax = recognise(&opening);
        // There is no telling where a puzzle of an unknown format ends, so this record is the last.
        self.lines.ended |= syntax.is_none();
        Ok(syntax)
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        if self.syntax.is_none() {
            self.syntax = self.find_syntax()?;
        }
        let syntax = self.syntax;
        let mut cutter = Cutter::default();
        let mut kept = Vec::<Line>::new();
        let mut bytes = 0;
        while let Some(line) =
            self.ahead.pop_front().map(Ok).or_else(|| self.lines.read().transpose())
        {
            let line = line?;
            if kept.is_empty() && content(&line.text).is_empty() {
                continue;
            }
            let cut = syntax.map_or(Cut::Later, |it| (it.cut)(&mut cutter, content(&line.text)));
            if let Cut::Before { titles } = cut {
                self.ahead.push_front(line);
                let titles = if bytes < MAX_BYTES { titles } else { 0 };
                let next_titles = kept.drain(kept.len() - titles..);
                next_titles.rev().for_each(|line| self.ahead.push_front(line));
                break;
            }
            if bytes < MAX_BYTES {
                bytes += line.text.len();
                kept.push(line);
            }
            if let Cut::After = cut {
                break;
            }
        }
        let is_garbled = kept.iter().any(|line| line.is_garbled);
        let mut kept = kept.into_iter();
        Ok(kept.next().map(|Line { mut text, start, .. }| {
            text.extend(kept.map(|line| line.text));
            Record { text, start, syntax, is_garbled, reader: self.reader.clone() }
        }))
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A line with its ending.
#[derive(Debug)]
struct Line {
    text: String,
    start: Start,
    /// Whether its content was not UTF-8. `text` has a replacement character for each fault.
    is_garbled: bool,
}

/// Lines that end in LF, CRLF or CR. Only the first [`MAX_BYTES`] of each are kept.
#[derive(Debug)]
struct Lines<R> {
    input: R,
    next: Start,
    /// The last line was cut short, and the rest of it is still to come.
    skipping: bool,
    ended: bool,
}

impl<R: BufRead> Lines<R> {
    fn read(&mut self) -> io::Result<Option<Line>> {
        while self.skipping {
            self.read_piece()?;
        }
        let start = self.next;
        let bytes = self.read_piece()?;
        let text = String::from_utf8(bytes);
        let is_utf8 = text.is_ok();
        let text = text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        // A comment may be in any encoding, as nothing is made of it.
        let is_garbled = !is_utf8 && content(&text).contains(REPLACEMENT_CHARACTER);
        Ok((!text.is_empty()).then_some(Line { text, start, is_garbled }))
    }

    fn read_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while !self.ended && bytes.len() < MAX_BYTES && bytes.last() != Some(&b'\n') {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result.inspect_err(|_| self.ended = true)?,
            };
            self.ended = buffer.is_empty();
            if bytes.last() == Some(&b'\r') && buffer.first() != Some(&b'\n') {
                break;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let count = end.map_or(buffer.len(), |end| end + 1).min(MAX_BYTES);
            bytes.extend_from_slice(&buffer[..count]);
            self.input.consume(count);
        }
        let is_whole = self.ended || matches!(bytes.last(), Some(b'\n' | b'\r'));
        self.skipping = !is_whole;
        self.next.offset += bytes.len();
        self.next.lines_above += usize::from(is_whole);
        Ok(bytes)
    }
}
