//! A grid on one line, and the words beside it: its name, its fuel limits and its target.

use nom::Offset;

use super::legend::{self, is_cell};
use crate::Puzzle;
use crate::format::Reader;
use crate::format::cells::{self, looks_like_cells, words};
use crate::format::draft::Draft;
use crate::format::target::is_statement;
use crate::text::{Fault, fields, is_integer};

const ROW_ENDS: [char; 2] = ['/', '|'];

pub(super) struct Line<'a> {
    before: &'a str,
    /// From its first cell to its last.
    pub(super) grid: &'a str,
    after: &'a str,
}

impl<'a> Line<'a> {
    /// The grid is the first of the longest words, unless the line has a word for each row.
    pub(super) fn new(line: &'a str) -> Self {
        let words = Vec::from_iter(words(line).filter(|word| !is_statement(word)));
        let longest = words.iter().rev().max_by_key(|word| length(word)).unwrap_or(&line);
        let count = longest.rsplit_once('/').filter(|(_, count)| is_integer(count));
        let longest = count.map_or(*longest, |(grid, _)| grid);
        let is_list = cells::list(line).starts_with(['[', '(']);
        let are_rows = |run: &&[&str]| {
            run.len().min(length(run[0])) >= 3
                && run.len() * length(run[0]) > length(longest)
                && run.iter().all(|row| row.chars().all(is_cell))
                && run.iter().any(|row| looks_like_cells(row))
        };
        let rows = match is_list {
            _ if length(longest) > Puzzle::MAX_SIZE => None,
            true => Some(&words[..]),
            false => words.chunk_by(|a, b| length(a) == length(b)).find(are_rows),
        };
        let (first, last) = match rows {
            Some(&[first, .., last]) => (first, last),
            _ => (longest, longest),
        };
        let start = line.offset(first);
        let end = line.offset(last) + last.len();
        let before = if is_list { "" } else { &line[..start] };
        let after = line[end..].trim_start_matches(['/', '"', '\'', ']', '}', ')']);
        Self { before, grid: &line[start..end], after }
    }

    /// The words round the grid, but for its fuel limits.
    pub(super) fn caption(self) -> Vec<&'a str> {
        let is_fuel = |word| limit(word).is_some_and(|(label, _)| self.grid.contains(label));
        fields(self.before).chain(fields(self.after).filter(|&word| !is_fuel(word))).collect()
    }

    pub(super) fn parse(&self, reader: &Reader) -> Result<Draft<'a>, Fault<'a>> {
        let rows = Vec::from_iter(words(self.grid).flat_map(|word| word.split(ROW_ENDS)));
        let cells = Vec::from_iter(rows.iter().flat_map(|row| row.split_inclusive(|_| true)));
        let count = cells.len();
        let size = cells.len().isqrt();
        let not_square = |at, what| Fault::new(at, format_args!("the grid is not square: {what}"));
        let has_rows = 1 < rows.len() && rows.len() < count;
        if let Some(row) = rows.iter().find(|row| has_rows && length(row) != rows.len()) {
            let rows = rows.len();
            let found = length(row);
            let what = format!("expected {rows} cells in each of {rows} rows, found {found}");
            return Err(not_square(*row, what));
        }
        if size * size != count {
            let below = size * size;
            let above = (size + 1) * (size + 1);
            let what = format!("expected {below} or {above} cells, found {count}");
            return Err(not_square(self.grid, what));
        }
        let mut draft = legend::draft(self.grid, &cells, reader)?;
        self.read_fuel(&mut draft)?;
        Ok(draft)
    }

    /// Fuel limits come straight after the grid, as in Concordia's COMP 472.
    fn read_fuel(&self, draft: &mut Draft<'a>) -> Result<(), Fault<'a>> {
        let mut is_in_name = false;
        let mut words = fields(self.after).filter(|word| !is_statement(word)).peekable();
        while let Some(word) = words.next() {
            let is_label = !is_integer(word) && draft.labelled(word).is_some();
            if is_label && words.peek().is_some_and(|it| is_integer(it)) {
                return Err(Fault::new(word, "expected no space in a fuel limit, as in B2"));
            }
            let Some((label, cells)) = limit(word) else {
                is_in_name = true;
                continue;
            };
            let cases = [label.into(), label.to_uppercase(), label.to_lowercase()];
            let Some(car) = cases.iter().find_map(|it| draft.labelled(it)) else { continue };
            if is_in_name {
                let message = format!(
                    "{word} may be a fuel limit, which goes straight after the grid, or part of a \
                     name, which may go before the grid"
                );
                return Err(Fault::new(word, message));
            }
            if draft.cars[car].fuel.replace(cells).is_some() {
                return Err(Fault::new(word, format_args!("car {label} has two fuel limits")));
            }
        }
        Ok(())
    }
}

/// The car and the cells of a word such as `B12`. A limit too large to hold can never be reached.
fn limit(word: &str) -> Option<(&str, u32)> {
    let word = word.trim_matches(['(', ')', '[', ']', '.']);
    let first = word.chars().next().filter(|c| c.is_alphabetic())?;
    let (label, digits) = word.split_at(first.len_utf8());
    let digits = digits.trim_start_matches([':', '=']);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| (label, digits.parse().unwrap_or(u32::MAX)))
}

/// Whether a name would be read as itself after a grid.
pub(super) fn can_follow(grid: &str, name: &str) -> bool {
    let line = format!("{grid} {name}");
    let is_plain = |word| limit(word).is_none() && !(length(word) == 1 && grid.contains(word));
    Line::new(&line).grid == grid && fields(name).all(is_plain)
}

fn length(word: &str) -> usize {
    word.chars().count()
}
