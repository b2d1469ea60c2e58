//! What the formats that spell out each cell share: grid, itb and matrix.

use super::ConvertError;
use super::draft::{Draft, DraftCar};
use crate::text::{Fault, fields};
use crate::{Axis, Car, Cell, InvalidPuzzle, Puzzle};

/// Whether a word is meant as a grid, or a row of one, although it may be a faulty one.
pub(super) fn looks_like_cells(word: &str) -> bool {
    let pairs = || word.chars().zip(word.chars().skip(1));
    // Dashes alone may be the rule under a title.
    let is_blank = |c| c == '.' || ("-_".contains(c) && word.contains(char::is_alphanumeric));
    pairs().any(|(a, b)| a == b && (a.is_uppercase() || is_blank(a))) || word.contains("ooo")
}

/// A line from its first bracket on, if only a variable or a key stands before that.
pub(super) fn list(line: &str) -> &str {
    let start = line.find(['[', '(']).filter(|&at| line[..at].trim_end().ends_with(['=', ':']));
    &line[start.unwrap_or(0)..]
}

/// The fields of a line, without the brackets and quotes of a list in JSON or Python.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let words =
        fields(list(line)).map(|word| word.trim_matches(['[', ']', '{', '}', '(', ')', '\'']));
    words.filter(|word| !word.is_empty())
}

/// The two numbers of each part of a text such as `6x6`.
pub(super) fn sides(text: &str) -> impl Iterator<Item = [usize; 2]> {
    let is_other = |c: char| !c.is_ascii_digit();
    text.match_indices(['x', 'X', '×']).filter_map(move |(at, times)| {
        let first = text[..at].trim_end().rsplit(is_other).next()?.parse().ok()?;
        Some([first, text[at + times.len()..].trim_start().split(is_other).next()?.parse().ok()?])
    })
}

/// The number of cells, if the line is one word or a word for each cell.
pub(super) fn row_width(line: &str) -> Option<usize> {
    let words = words(line).count();
    let width = characters(line).count();
    (words == 1 || words == width).then_some(width)
}

/// Each cell's character, as a slice that a fault can point at.
pub(super) fn characters(line: &str) -> impl Iterator<Item = &str> {
    words(line).flat_map(|word| word.split_inclusive(|_| true))
}

/// Finds the cars of a board. `covered` has the label, the text and the index of each cell that a
/// car covers, counted row by row. `hint` may explain why the cells of a label make no car.
pub(super) fn draft<'a, L: Ord + Copy + ToString>(
    source: &'a str,
    [width, height]: [usize; 2],
    mut covered: Vec<(L, usize, &'a str)>,
    hint: impl Fn(L) -> Option<&'static str>,
) -> Result<Draft<'a>, Fault<'a>> {
    if width.max(height) > Puzzle::MAX_SIZE {
        return Err(Fault::new(source, InvalidPuzzle::Size(width.max(height))));
    }
    let cell = |index: usize| Cell::new(index % width, index / width);
    covered.sort_unstable_by_key(|&(label, index, _)| (label, index));
    let mut cars = Vec::new();
    for group in covered.chunk_by(|a, b| a.0 == b.0) {
        let (key, first, source) = group[0];
        let label = key.to_string();
        let origin = cell(first);
        let fault = |at, what| match hint(key) {
            Some(hint) => Fault::new(at, format_args!("car {label} {what}; {hint}")),
            None => Fault::new(at, format_args!("car {label} {what}")),
        };
        let Some(&(_, second, _)) = group.get(1) else {
            return Err(fault(source, "has only one cell, so its direction is unknown"));
        };
        let axis = if cell(second).y == origin.y { Axis::Horizontal } else { Axis::Vertical };
        let car = Car::new(axis, group.len(), origin.x, origin.y);
        if let Some((stray, _)) = group.iter().zip(car.cells()).find(|(a, b)| cell(a.1) != *b) {
            return Err(fault(stray.2, "is bent or split, or two cars share that label"));
        }
        cars.push(DraftCar::new(label, car, source));
    }
    Ok(Draft::new(source, [width, height], cars))
}

/// The label on each cell, in rows.
pub(super) fn rows<'a>(
    puzzle: &Puzzle,
    labels: &'a [String],
    empty: &'a str,
) -> Result<Vec<Vec<&'a str>>, ConvertError> {
    let mut rows = vec![vec![empty; puzzle.width()]; puzzle.height()];
    for ((car, label), own) in puzzle.cars().iter().zip(labels).zip(puzzle.labels()) {
        if car.length() == 1 {
            return Err(ConvertError::OneCellCar { label: own.clone() });
        }
        car.cells().for_each(|cell| rows[cell.y][cell.x] = label);
    }
    Ok(rows)
}

/// The labels that a format of one character to a cell has to give.
pub(super) fn spare_labels() -> impl Iterator<Item = String> {
    ('A'..='Z').chain('a'..='z').chain('0'..='9').map(String::from)
}
