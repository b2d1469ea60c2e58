//! The CSV format: a header, then a row for each car.

use super::draft::{Draft, DraftCar};
use super::listed::letter;
use super::recognise::Kind;
use crate::table::{for_each_row, is_name};
use crate::text::{Fault, axis, content, fields, lines, number};
use crate::{Car, Puzzle};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
pub(super) const TARGET: &str = "X";

/// Most of the names are enough, so that the message can say which one is missing.
pub(super) fn is_header(line: &str) -> bool {
    COLUMNS.iter().filter(|name| fields(line).any(|title| is_name(title, name))).count()
        > COLUMNS.len() / 2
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

pub(super) fn parse(text: &str, size: Option<usize>) -> Result<Draft<'_>, Fault<'_>> {
    let Some(header) = lines(text).find(|line| Kind::of(line) == Kind::CsvHeader) else {
        let expected = format!("the header {}", COLUMNS.join(","));
        return Err(Fault::expected(expected, lines(text).next().unwrap_or(text)));
    };
    let mut cars = Vec::new();
    for_each_row(text, header, COLUMNS, |[label, cells @ ..], source| {
        cars.push(DraftCar { label: label.into(), car: parse_car(cells, size)?, source });
        Ok(())
    })?;
    let labelled = |label: &str| cars.iter().position(|car| car.label == label);
    let target = labelled(TARGET).or_else(|| labelled("x")).ok_or_else(|| {
        Fault::new(header, "there is no car X to be the target; name one with --target LABEL")
    });
    let size = size.unwrap_or_else(|| smallest_fit(cars.iter().map(|car| car.car)));
    Ok(Draft { size, cars, walls: Vec::new(), target, source: header })
}

fn parse_car(cells: [&str; 4], size: Option<usize>) -> Result<Car, Fault<'_>> {
    let [orientation, col, row, length] = cells.map(content);
    let within = |what| number(what, 1..=size.unwrap_or(Puzzle::MAX_SIZE));
    let (axis, length) = (axis(orientation)?, within("the car's length")(length)?);
    let (col, row) = (within("a col on the board")(col)?, within("a row on the board")(row)?);
    Ok(Car::new(axis, length, col - 1, row - 1))
}

/// No label holds anything that would need quotes.
pub(super) fn write(puzzle: &Puzzle, labels: &[String]) -> String {
    let mut text = COLUMNS.join(",") + "\n";
    for (&car, label) in puzzle.cars().iter().zip(labels) {
        let (axis, at) = (letter(car).to_ascii_uppercase(), car.origin());
        text += &format!("{label},{axis},{},{},{}\n", at.x + 1, at.y + 1, car.length());
    }
    text
}
