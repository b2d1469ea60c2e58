//! The course format: the size, then `h|v length x y 0|1` for each car.

use super::convert::{Writer, Written};
use super::draft::Draft;
use super::listed::{self, Kind, draft, length, letter, sections, x, y};
use super::syntax::{Match, Opening, Syntax};
use super::{ConvertError, Format};
use crate::puzzle::default_label;
use crate::text::{Fault, axis, field, integer, lines, whole_line};
use crate::{Car, Puzzle};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Course,
    is_one_line: false,
    recognises,
    cut: listed::cut,
    parse: |text, _| parse(text),
    name: |text| listed::title(text, Kind::CourseCar),
    writer: Writer::square(write),
};

fn recognises(opening: &Opening) -> Match {
    match Kind::of(opening.last()) {
        Kind::CourseCar => Match::Yes,
        // A size with nothing below it.
        Kind::Number => (opening.is_over && opening.lines.len() == 1).into(),
        _ => Match::No,
    }
}

fn parse(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let (_, size_line, car_lines) = sections(&lines, Kind::CourseCar);
    let mut targets = Vec::new();
    let mut draft = draft(size_line, car_lines, |line, size| {
        let grammar = (field(axis), length(size), x(size), y(size), field(target_flag));
        let (axis, length, x, y, is_target) = whole_line(line, grammar)?;
        targets.push(is_target);
        Ok(Car::new(axis, length, x, y))
    })?;
    let mut targets = (0..targets.len()).filter(|&car| targets[car]);
    draft.target = match (targets.next(), targets.next()) {
        (Some(target), None) => Ok(target),
        (Some(first), Some(second)) => {
            let a = default_label(first);
            let b = default_label(second);
            let message = format!("cars {a} and {b} are both ice-cream cars; expected only one");
            Err(Fault::new(car_lines[second], message))
        }
        (None, _) => {
            let message = "there is no ice-cream car; expected one car whose last field is 1";
            Err(Fault::new(car_lines.last().unwrap_or(&size_line), message))
        }
    };
    Ok(draft)
}

fn target_flag(field: &str) -> Result<bool, Fault<'_>> {
    match integer(field) {
        Some(flag @ (0 | 1)) => Ok(flag == 1),
        _ => Err(Fault::expected("1 for the ice-cream car or 0 for another", field)),
    }
}

fn write(puzzle: &Puzzle, _: &str) -> Result<Written, ConvertError> {
    let (labels, order) = listed::arrange(puzzle, None);
    let mut text = format!("{}\n", puzzle.size());
    for index in order {
        let car = puzzle.cars()[index];
        let flag = u8::from(index == puzzle.target());
        let at = car.origin();
        text += &format!("{} {} {} {} {flag}\n", letter(car), car.length(), at.x, at.y);
    }
    Ok(Written { text, labels })
}
