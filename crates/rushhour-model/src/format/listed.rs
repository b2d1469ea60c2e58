//! What the course and jams formats share: a size, then a line for each car.

use nom::Parser;

use super::convert::relabel;
use super::cutter::{Cut, Cutter};
use super::draft::{Draft, DraftCar};
use super::syntax::KNOWN;
use crate::puzzle::default_label;
use crate::text::{Fault, axis, field, fields, is_integer, is_prose, lines, number, whole_line};
use crate::{Axis, Car, Puzzle};

/// What a line's content looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    CourseCar,
    JamsCar,
    JamsEnd,
    Other,
}

impl Kind {
    pub(super) fn of(line: &str) -> Self {
        let words: Vec<_> = fields(line).collect();
        let numbers = words.iter().filter(|word| is_integer(word)).count();
        let is_axis = |word| axis(word).is_ok();
        match words[..] {
            ["."] => Self::JamsEnd,
            [_] if numbers == 1 => Self::Number,
            [first, _, _, ..] if numbers == words.len() - 1 && is_axis(first) => Self::CourseCar,
            [_, _, third, ..] if numbers == words.len() - 1 && is_axis(third) => Self::JamsCar,
            _ => Self::Other,
        }
    }
}

/// A size below some cars starts the next puzzle.
pub(super) fn cut(cutter: &mut Cutter, line: &str) -> Cut {
    match Kind::of(line) {
        Kind::Number if cutter.body > 0 => Cut::Before { titles: cutter.titles },
        Kind::CourseCar | Kind::JamsCar => cutter.add_to_body(),
        Kind::Other if is_prose(line) => cutter.add_title(),
        _ => cutter.keep(),
    }
}

/// The line above the size.
pub(super) fn title(text: &str, car: Kind) -> Vec<&str> {
    sections(&lines(text).collect::<Vec<_>>(), car).0.last().copied().into_iter().collect()
}

/// Cuts a record's lines, of which there is at least one, into titles, the size and the cars.
pub(super) fn sections<'a, 'l>(
    lines: &'l [&'a str],
    car: Kind,
) -> (&'l [&'a str], &'a str, &'l [&'a str]) {
    let first_car = lines.iter().position(|line| Kind::of(line) == car).unwrap_or(lines.len());
    let mut numbers = (0..first_car).filter(|&at| Kind::of(lines[at]) == Kind::Number);
    // The name of a jam may be a number. In the course format a second number is a mistake.
    let size = if car == Kind::JamsCar { numbers.next_back() } else { numbers.next() };
    let size = size.unwrap_or(first_car.saturating_sub(1));
    (&lines[..size], lines[size], &lines[size + 1..])
}

pub(super) fn draft<'a>(
    size_line: &'a str,
    car_lines: &[&'a str],
    mut parse_car: impl FnMut(&'a str, usize) -> Result<Car, Fault<'a>>,
) -> Result<Draft<'a>, Fault<'a>> {
    let size = whole_line(size_line, field(number("the board size", 1..=Puzzle::MAX_SIZE)));
    let size = size.map_err(|fault| fault.and(KNOWN))?;
    let mut cars = Vec::with_capacity(car_lines.len());
    for (index, &source) in car_lines.iter().enumerate() {
        // If most lines are wrong, this is someone's own way of listing cars.
        let car = parse_car(source, size).map_err(|fault| {
            let wrong = car_lines.iter().filter(|line| parse_car(line, size).is_err()).count();
            if wrong > 1 && 2 * wrong > car_lines.len() { fault.and(KNOWN) } else { fault }
        })?;
        cars.push(DraftCar::new(default_label(index), car, source));
    }
    Ok(Draft::new(size_line, [size; 2], cars))
}

pub(super) fn length<'a>(size: usize) -> impl Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("the car's length", 1..=size))
}

pub(super) fn x<'a>(size: usize) -> impl Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("a column x on the board", 0..=size - 1))
}

pub(super) fn y<'a>(size: usize) -> impl Parser<&'a str, Output = usize, Error = Fault<'a>> {
    field(number("a row y on the board", 0..=size - 1))
}

/// The cars' labels where each is known by its place in the file, and the cars in that order.
pub(super) fn arrange(puzzle: &Puzzle, target: Option<&str>) -> (Vec<String>, Vec<usize>) {
    let places: Vec<_> = (0..puzzle.cars().len()).map(default_label).collect();
    let is_place = |label: &str| places.iter().any(|place| place == label);
    let labels = relabel(puzzle, target, is_place, places.clone());
    let mut order: Vec<_> = (0..labels.len()).collect();
    order.sort_by_key(|&car| (labels[car].len(), &labels[car]));
    (labels, order)
}

pub(super) fn letter(car: Car) -> char {
    match car.axis() {
        Axis::Horizontal => 'h',
        Axis::Vertical => 'v',
    }
}
