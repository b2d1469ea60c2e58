//! The CSV format: a header, then a row for each car.

use nom::Offset;

use super::draft::{Draft, DraftCar};
use super::listed::letter;
use super::recognise::Kind;
use crate::text::{Fault, LINE_ENDS, axis, content, fields, is_separator, lines, number};
use crate::{Car, Puzzle};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
pub(super) const TARGET: &str = "X";

fn column(name: &str) -> Option<usize> {
    let name = if name.eq_ignore_ascii_case("column") { "col" } else { name };
    COLUMNS.iter().position(|column| name.eq_ignore_ascii_case(column))
}

/// Most of the names are enough, so that the message can say which one is missing.
pub(super) fn is_header(line: &str) -> bool {
    fields(line).filter_map(column).count() > COLUMNS.len() / 2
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
    let start = text[..text.offset(header)].rfind(LINE_ENDS).map_or(0, |end| end + 1);
    let delimiter = [b';', b',', b'\t'].into_iter().find(|byte| header.as_bytes().contains(byte));
    let mut rows = rows(&text[start..], delimiter.unwrap_or(b','));

    let (_, names) = rows.next().unwrap_or_default();
    let mut places = [0; COLUMNS.len()];
    for (index, name) in COLUMNS.iter().enumerate() {
        let mut found = (0..names.len()).filter(|&at| column(cell(&names, at)) == Some(index));
        let (Some(place), None) = (found.next(), found.next()) else {
            return Err(Fault::new(header, format_args!("expected one column named {name}")));
        };
        places[index] = place;
    }

    let mut cars = Vec::new();
    for (source, row) in rows {
        let [_, cells @ ..] = places.map(|place| cell(&row, place));
        // Cut at a `#`, a label would silently become another.
        let label = row.get(places[0]).unwrap_or_default().trim_matches(is_separator);
        let car = parse_car(cells, size).map_err(|fault| fault.moved_to(source))?;
        cars.push(DraftCar { label: label.into(), car, source });
    }
    let labelled = |label: &str| cars.iter().position(|car| car.label == label);
    let target = labelled(TARGET).or_else(|| labelled("x")).ok_or_else(|| {
        Fault::new(header, "there is no car X to be the target; name one with --target LABEL")
    });
    let size = size.unwrap_or_else(|| smallest_fit(cars.iter().map(|car| car.car)));
    Ok(Draft { size, cars, walls: Vec::new(), target, source: header })
}

/// The rows that are not empty or comments, each with its first line.
fn rows(table: &str, delimiter: u8) -> impl Iterator<Item = (&str, csv::StringRecord)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    // Reading cannot fail: the text is in memory, is UTF-8, and may have ragged rows.
    reader.from_reader(table.as_bytes()).into_records().flatten().filter_map(move |row| {
        let rest = table.get(row.position()?.byte() as usize..)?.trim_start_matches(LINE_ENDS);
        let line = rest.split(LINE_ENDS).next()?;
        (!content(line).is_empty()).then_some((line, row))
    })
}

fn cell(row: &csv::StringRecord, place: usize) -> &str {
    content(row.get(place).unwrap_or_default())
}

fn parse_car(cells: [&str; 4], size: Option<usize>) -> Result<Car, Fault<'_>> {
    let [orientation, col, row, length] = cells;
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
