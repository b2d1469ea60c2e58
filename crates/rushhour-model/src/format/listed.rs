//! The course and jams formats: a size, then a line for each car.

use super::draft::{Draft, DraftCar};
use super::recognise::{Kind, Recogniser};
use crate::puzzle::default_label;
use crate::text::{Fault, axis, field, integer, lines, number, whole_line};
use crate::{Axis, Car, Puzzle};

pub(super) fn parse_course(text: &str) -> Result<Draft<'_>, Fault<'_>> {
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
            let (a, b) = (default_label(first), default_label(second));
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

pub(super) fn parse_jams(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let (_, size_line, car_lines) = sections(&lines, Kind::JamsCar);
    draft(size_line, car_lines.strip_suffix(&["."]).unwrap_or(car_lines), |line, size| {
        let (x, y, axis, length) = whole_line(line, (x(size), y(size), field(axis), length(size)))?;
        Ok(Car::new(axis, length, x, y))
    })
}

/// The line above the size.
pub(super) fn title(text: &str, car: Kind) -> Option<&str> {
    sections(&lines(text).collect::<Vec<_>>(), car).0.last().copied()
}

/// Cuts a record's lines, of which there is at least one, into titles, the size and the cars.
fn sections<'a, 'l>(lines: &'l [&'a str], car: Kind) -> (&'l [&'a str], &'a str, &'l [&'a str]) {
    let first_car = lines.iter().position(|line| Kind::of(line) == car).unwrap_or(lines.len());
    let mut numbers = (0..first_car).filter(|&at| Kind::of(lines[at]) == Kind::Number);
    // The name of a jam may be a number. In the course format a second number is a mistake.
    let size = if car == Kind::JamsCar { numbers.next_back() } else { numbers.next() };
    let size = size.unwrap_or(first_car.saturating_sub(1));
    (&lines[..size], lines[size], &lines[size + 1..])
}

fn draft<'a>(
    size_line: &'a str,
    car_lines: &[&'a str],
    mut parse_car: impl FnMut(&'a str, usize) -> Result<Car, Fault<'a>>,
) -> Result<Draft<'a>, Fault<'a>> {
    let size = whole_line(size_line, field(number("the board size", 1..=Puzzle::MAX_SIZE)))?;
    let mut cars = Vec::with_capacity(car_lines.len());
    for (index, &source) in car_lines.iter().enumerate() {
        cars.push(DraftCar { label: default_label(index), car: parse_car(source, size)?, source });
    }
    Ok(Draft { size, cars, walls: Vec::new(), target: Ok(0), source: size_line })
}

fn length<'a>(size: usize) -> impl nom::Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("the car's length", 1..=size))
}

fn x<'a>(size: usize) -> impl nom::Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("a column x on the board", 0..=size - 1))
}

fn y<'a>(size: usize) -> impl nom::Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("a row y on the board", 0..=size - 1))
}

fn target_flag(field: &str) -> Result<bool, Fault<'_>> {
    match integer(field) {
        Some(flag @ (0 | 1)) => Ok(flag == 1),
        _ => Err(Fault::expected("1 for the ice-cream car or 0 for another", field)),
    }
}

/// `order` lists the cars as the file should.
pub(super) fn write_course(puzzle: &Puzzle, order: &[usize]) -> String {
    let mut text = format!("{}\n", puzzle.size());
    for &index in order {
        let (car, flag) = (puzzle.cars()[index], u8::from(index == puzzle.target()));
        let at = car.origin();
        text += &format!("{} {} {} {} {flag}\n", letter(car), car.length(), at.x, at.y);
    }
    text
}

/// `order` lists the cars as the file should, the target first.
pub(super) fn write_jams(puzzle: &Puzzle, order: &[usize], name: &str) -> String {
    // A name must not read as part of a puzzle, in this format or another.
    let is_name = matches!(Kind::of(name), Kind::Number | Kind::Other)
        && Recogniser::default().see(name).is_none();
    let mut text = format!("{}\n{}\n", if is_name { name } else { "Puzzle" }, puzzle.size());
    for &index in order {
        let car = puzzle.cars()[index];
        let at = car.origin();
        text += &format!("{} {} {} {}\n", at.x, at.y, letter(car), car.length());
    }
    text + ".\n"
}

pub(super) fn letter(car: Car) -> char {
    match car.axis() {
        Axis::Horizontal => 'h',
        Axis::Vertical => 'v',
    }
}
