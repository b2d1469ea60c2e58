//! The CSV format: a header, then a row for each car.

use super::convert::{Writer, Written, relabel};
use super::draft::{Draft, DraftCar};
use super::guess::EDITION_2019;
use super::listed::letter;
use super::records::{Cut, Cutter};
use super::syntax::{KNOWN, Match, Opening, Syntax};
use super::{ConvertError, Format, Guess, Reader, grid};
use crate::puzzle::default_label;
use crate::table::{PUZZLE_COLUMNS as COLUMNS, for_each_row, is_name};
use crate::text::{Fault, axis, content, fields, first_line, is_integer, is_prose, lines, number};
use crate::{Car, Puzzle};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Csv,
    is_one_line: false,
    recognises,
    cut,
    parse,
    name: |_| Vec::new(),
    writer: Writer::square(write),
};

const TARGET: &str = "X";
const COLUMNS_2019: [&str; 5] = ["car", "orientation", "row", "col", "length"];

/// A car's row is enough, so that the message can ask for the header.
fn recognises(opening: &Opening) -> Match {
    let line = opening.last();
    let is_car = || {
        let words: Vec<_> = fields(line).collect();
        let is_row = matches!(words[..], [_, way, _, _, _] if axis(way).is_ok());
        is_row && line.contains([',', ';']) && words[2..].iter().all(|word| is_integer(word))
    };
    ((is_header(line) || is_car()) && !grid::is_whole_line(line)).into()
}

/// Most of the names are enough, so that the message can say which one is missing.
fn is_header(line: &str) -> bool {
    COLUMNS.iter().filter(|name| fields(line).any(|title| is_name(title, name))).count()
        > COLUMNS.len() / 2
}

/// A second header starts the next puzzle.
fn cut(cutter: &mut Cutter, line: &str) -> Cut {
    match is_header(line) {
        true if cutter.body > 0 => Cut::Before { titles: cutter.titles },
        true => cutter.add_to_body(),
        false if is_prose(line) => cutter.add_title(),
        false => cutter.keep(),
    }
}

/// The N of the first `NxN` in a file's name.
pub(super) fn size_in_name(name: &str) -> Option<usize> {
    let is_other = |c: char| !c.is_ascii_digit();
    name.match_indices(['x', 'X']).find_map(|(at, _)| {
        let width = name[..at].rsplit(is_other).next()?;
        (name[at + 1..].split(is_other).next()? == width).then(|| width.parse().ok())?
    })
}

pub(super) fn smallest_fit(cars: impl Iterator<Item = Car>) -> usize {
    cars.map(|car| car.end().max(car.lane() + 1)).max().unwrap_or(1)
}

fn parse<'a>(text: &'a str, reader: &Reader) -> Result<Draft<'a>, Fault<'a>> {
    let Some(header) = lines(text).find(|line| is_header(line)) else {
        let expected = format!("the header {}", COLUMNS.join(","));
        return Err(Fault::expected(expected, first_line(text)).and(KNOWN));
    };
    let size = reader.size.or(reader.size_in_name);
    let mut cars = Vec::new();
    for_each_row(text, header, COLUMNS, |[label, cells @ ..], source| {
        cars.push(DraftCar { label: label.into(), car: parse_car(cells, size)?, source });
        Ok(())
    })?;
    let side = size.unwrap_or_else(|| smallest_fit(cars.iter().map(|car| car.car)));
    let mut draft = Draft::new(header, [side; 2], cars);
    let target = draft.labelled(TARGET).or_else(|| draft.labelled("x"));
    draft.target = target.ok_or_else(|| Fault::new(header, "there is no car X to be the target"));
    draft.guesses.extend(size.is_none().then_some(Guess::Size(side)));
    if fields(header).map(str::to_ascii_lowercase).eq(COLUMNS_2019) {
        draft.guesses.push(Guess::Columns);
        draft.why_misplaced =
            Some(format!("the likely cause is that the file is of {EDITION_2019}"));
    }
    Ok(draft)
}

fn parse_car(cells: [&str; 4], size: Option<usize>) -> Result<Car, Fault<'_>> {
    let [orientation, col, row, length] = cells.map(content);
    let within = |what| number(what, 1..=size.unwrap_or(Puzzle::MAX_SIZE));
    let (axis, length) = (axis(orientation)?, within("the car's length")(length)?);
    let (col, row) = (within("a col on the board")(col)?, within("a row on the board")(row)?);
    Ok(Car::new(axis, length, col - 1, row - 1))
}

/// No label holds anything that would need quotes.
fn write(puzzle: &Puzzle, _: &str) -> Result<Written, ConvertError> {
    let labels = relabel(puzzle, Some(TARGET), |_| true, (0..).map(default_label));
    let mut text = COLUMNS.join(",") + "\n";
    for (&car, label) in puzzle.cars().iter().zip(&labels) {
        let (axis, at) = (letter(car).to_ascii_uppercase(), car.origin());
        text += &format!("{label},{axis},{},{},{}\n", at.x + 1, at.y + 1, car.length());
    }
    Ok(Written { text, labels })
}
