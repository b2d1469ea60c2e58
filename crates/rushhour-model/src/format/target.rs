//! Which car is the target, in the formats that tell it only by a label.
//!
//! People label the target in many ways, but nearly always put it along the middle row.

use crate::text::fields;
use crate::{Axis, Car};

/// A word such as `target=B`, beside a grid or in a title, names the target.
pub(super) const STATEMENT: &str = "target=";

/// What the red car is often called, each with the letter before it.
const RED: [[&str; 2]; 5] = [["P", "O"], ["r", "q"], ["R", "Q"], ["z", "y"], ["Z", "Y"]];

pub(super) type Labelled<'a> = (&'a str, Car);

pub(super) fn is_statement(word: &str) -> bool {
    word.starts_with(STATEMENT)
}

/// The label that a caption states, however it is spaced: `target=B` or `Target: B`.
pub(super) fn stated(caption: &str) -> Option<&str> {
    let end = caption.to_ascii_lowercase().find("target")? + "target".len();
    fields(caption[end..].trim_start().strip_prefix([':', '='])?).next()
}

/// Whether a label marks its car out as the red one, and does not merely come next in the alphabet.
pub(super) fn is_red(label: &str, cars: &[Labelled<'_>]) -> bool {
    RED.iter().any(|&[red, before]| label == red && cars.iter().all(|car| car.0 != before))
}

/// Whether a car lies where the target usually does.
pub(super) fn is_central(car: Car, height: usize) -> bool {
    car.axis() == Axis::Horizontal && car.lane() == (height - 1) / 2
}

/// Another car that may be meant as the target, where the format's rule gives the one at `usual`.
pub(super) fn rival<'a>(
    cars: &[Labelled<'a>],
    usual: usize,
    [width, height]: [usize; 2],
) -> Option<&'a str> {
    // Nobody sets a puzzle that is already solved.
    let is_well_placed = |car: Car| is_central(car, height) && car.end() < width;
    let signs = |(label, car)| match is_red(label, cars) {
        true => 1 + 2 * u8::from(is_central(car, height)),
        false => 2 * u8::from(is_well_placed(car)),
    };
    let least = if is_central(cars[usual].1, height) { 3 } else { 1 };
    let others = cars.iter().filter(|car| car.0 != cars[usual].0);
    let likeliest = others.rev().max_by_key(|&&car| signs(car))?;
    (signs(*likeliest) >= least).then_some(likeliest.0)
}

pub(super) fn either(usual: &str, rival: &str) -> String {
    format!("either car {usual} or car {rival} could be the target")
}
