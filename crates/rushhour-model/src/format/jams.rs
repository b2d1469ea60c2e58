//! The jams format: a name, the size, `x y h|v length` for each car, then `.`.

use super::convert::{Writer, Written};
use super::cutter::Cut;
use super::draft::Draft;
use super::listed::{self, Kind, draft, length, letter, sections, x, y};
use super::syntax::{Opening, Syntax};
use super::{ConvertError, Format};
use crate::text::{Fault, axis, field, lines, whole_line};
use crate::{Car, Puzzle};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Jams,
    is_one_line: false,
    recognises: |opening| (Kind::of(opening.last()) == Kind::JamsCar).into(),
    cut: |cutter, line| match Kind::of(line) {
        Kind::JamsEnd => Cut::After,
        _ => listed::cut(cutter, line),
    },
    parse: |text, _| parse(text),
    name: |text| listed::title(text, Kind::JamsCar),
    writer: Writer::square(write),
};

fn parse(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let (_, size_line, car_lines) = sections(&lines, Kind::JamsCar);
    draft(size_line, car_lines.strip_suffix(&["."]).unwrap_or(car_lines), |line, size| {
        let (x, y, axis, length) = whole_line(line, (x(size), y(size), field(axis), length(size)))?;
        Ok(Car::new(axis, length, x, y))
    })
}

fn write(puzzle: &Puzzle, name: &str) -> Result<Written, ConvertError> {
    let (labels, order) = listed::arrange(puzzle, Some("A"));
    // A name must not read as part of a puzzle, in this format or another.
    let mut opening = Opening::default();
    opening.push(name);
    let is_name = !["", "."].contains(&name) && super::recognise(&opening).is_none();
    let mut text = format!("{}\n{}\n", if is_name { name } else { "Puzzle" }, puzzle.size());
    for index in order {
        let car = puzzle.cars()[index];
        let at = car.origin();
        text += &format!("{} {} {} {}\n", at.x, at.y, letter(car), car.length());
    }
    Ok(Written { text: text + ".\n", labels })
}
