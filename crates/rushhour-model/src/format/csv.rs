//! The CSV format: a header, then a row for each car.

use super::convert::{Writer, Written, relabel};
use super::cutter::{Cut, Cutter};
use super::draft::{Draft, DraftCar};
use super::grid::layouts as grid;
use super::listed::letter;
use super::syntax::{KNOWN, Match, Opening, Syntax, title_above};
use super::target::is_central;
use super::{ConvertError, Format, Reader, cells};
use crate::puzzle::default_label;
use crate::table::for_each_row;
use crate::text::{
    Fault, PUZZLE_COLUMNS as COLUMNS, Setting, axis, content, fields, first_line, is_integer,
    is_name, is_prose, lines, number,
};
use crate::{Axis, Car, Puzzle};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Csv,
    is_one_line: false,
    recognises,
    cut,
    parse,
    name: |text| title_above(text, is_header),
    writer: Writer::square(write),
};

const TARGET: &str = "X";
const COLUMNS_2019: [&str; 5] = ["car", "orientation", "row", "col", "length"];
/// The usual board. One that seems smaller is likelier to be this with its edges empty.
const USUAL_SIZE: usize = 6;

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

/// The N of the first `NxN` in a file's name, a title or a header.
fn stated_size(text: &str) -> Option<usize> {
    cells::sides(text).find(|[width, height]| width == height).map(|[size, _]| size)
}

fn smallest_fit(cars: &[Car]) -> usize {
    cars.iter().map(|car| car.end().max(car.lane() + 1)).max().unwrap_or(1)
}

/// The size of a board that its cars plainly fill: they cover a third of it, and the target lies
/// along its middle row. An odd size has the same middle row as the next, so there they must also
/// reach both the last row and the last column.
fn evident_size(cars: &[Car], target: Car) -> Option<usize> {
    let size = smallest_fit(cars);
    let cells = || cars.iter().flat_map(|car| car.cells());
    let reach_both_edges =
        cells().any(|cell| cell.x + 1 == size) && cells().any(|cell| cell.y + 1 == size);
    let is_filled = 3 * cells().count() >= size * size && (size % 2 == 0 || reach_both_edges);
    (size >= USUAL_SIZE && is_filled && is_central(target, size)).then_some(size)
}

fn parse<'a>(text: &'a str, reader: &Reader) -> Result<Draft<'a>, Fault<'a>> {
    let Some(header) = lines(text).find(|line| is_header(line)) else {
        let expected = format!("the header {}", COLUMNS.join(","));
        return Err(Fault::expected(expected, first_line(text)).and(KNOWN));
    };
    if let Some(column) = fields(header).find(|title| is_name(title, "fuel")) {
        return Err(Fault::new(column, grid::FUEL_ELSEWHERE));
    }
    let titles = || [header].into_iter().chain(lines(text).take_while(|line| !is_header(line)));
    let in_text = titles().find_map(stated_size);
    let in_name = || stated_size(&reader.file.as_ref()?.file_name()?.to_string_lossy());
    let size = reader.size.or(in_text).or_else(in_name);
    let mut cars = Vec::new();
    for_each_row(text, header, COLUMNS, |[label, cells @ ..], source| {
        cars.push(DraftCar::new(label.into(), parse_car(cells, size)?, source));
        Ok(())
    })?;
    let placed = Vec::from_iter(cars.iter().map(|car| car.car));
    let side = size.unwrap_or_else(|| smallest_fit(&placed));
    let mut draft = Draft::new(header, [side; 2], cars);
    let usual = draft.labelled(TARGET).or_else(|| draft.labelled("x"));
    let no_target = || Fault::new(header, "there is no car X to be the target");
    draft.target = usual.ok_or_else(|| no_target().about(Setting::Target));

    let target = reader.target.as_ref().map_or(usual, |label| draft.labelled(label));
    let Some(target) = target.map(|car| placed[car]) else { return Ok(draft) };
    if reader.format.is_none() && may_be_of_2019(header, target, side) {
        let message = "row and col may mean what they say, as the csv format has it, or the file may \
                       be of Amsterdam's 2019 edition, in which row holds x and col holds y counted \
                       from the bottom; that edition is not read";
        return Err(Fault::new(header, message).about(Setting::Format));
    }
    if size.is_none() && (titles().any(hints_at_size) || evident_size(&placed, target).is_none()) {
        let message = format!(
            "the board may be {side}x{side}, the smallest that fits, or larger; neither the file \
             nor its name gives the size in the form 6x6"
        );
        return Err(Fault::new(header, message).about(Setting::Size));
    }
    Ok(draft)
}

fn hints_at_size(line: &str) -> bool {
    is_integer(line) || line.to_ascii_lowercase().contains("size") || cells::sides(line).count() > 0
}

/// The header of that edition may also be ours with two columns swapped. It is ours if only our
/// reading puts the target along the middle row.
fn may_be_of_2019(header: &str, target: Car, size: usize) -> bool {
    let has_its_header = fields(header).map(str::to_ascii_lowercase).eq(COLUMNS_2019);
    let is_central_there = target.axis() == Axis::Horizontal && target.position() == size / 2;
    has_its_header && (is_central_there || !is_central(target, size))
}

fn parse_car(cells: [&str; 4], size: Option<usize>) -> Result<Car, Fault<'_>> {
    let [orientation, col, row, length] = cells.map(content);
    let within = |what| number(what, 1..=size.unwrap_or(Puzzle::MAX_SIZE));
    let axis = axis(orientation)?;
    let length = within("the car's length")(length)?;
    let col = within("a col on the board")(col)?;
    let row = within("a row on the board")(row)?;
    Ok(Car::new(axis, length, col - 1, row - 1))
}

/// No label holds anything that would need quotes.
fn write(puzzle: &Puzzle, _: &str) -> Result<Written, ConvertError> {
    let labels = relabel(puzzle, Some(TARGET), |_| true, (0..).map(default_label));
    let mut text = COLUMNS.join(",");
    // A title with no cells under it disturbs other programs least, and a spreadsheet keeps it.
    let size = puzzle.size();
    if evident_size(puzzle.cars(), puzzle.cars()[puzzle.target()]) != Some(size) {
        text += &format!(",{size}x{size}");
    }
    text += "\n";
    for (&car, label) in puzzle.cars().iter().zip(&labels) {
        let axis = letter(car).to_ascii_uppercase();
        let at = car.origin();
        text += &format!("{label},{axis},{},{},{}\n", at.x + 1, at.y + 1, car.length());
    }
    Ok(Written { text, labels })
}
