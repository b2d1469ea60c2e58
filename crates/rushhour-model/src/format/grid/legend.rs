//! What each character of a grid stands for, and which car is the target.

use crate::format::draft::Draft;
use crate::format::target::{Labelled, either, is_central, is_red, rival};
use crate::format::{Reader, cells};
use crate::text::{Fault, Setting};
use crate::{Car, Cell};

const WALL: char = 'x';
/// It is an empty cell, unless the grid has other blanks and it forms a car.
const LETTER_O: char = 'o';
/// One of these is the empty cell of a grid that has no other, unless it forms a car.
const LIKE_O: [char; 2] = ['0', 'O'];
const BLANKS: [char; 3] = ['.', '-', '_'];
pub(super) const KEY: &str = "an empty cell is `o`, `.`, `-` or `_`, and a wall is `x`";

/// Whether a character is a car's label in any grid.
pub(super) fn is_label(c: char) -> bool {
    c.is_alphanumeric() && c != WALL && c != LETTER_O
}

pub(super) fn is_cell(c: char) -> bool {
    c.is_alphanumeric() || BLANKS.contains(&c)
}

/// Reads a square of cells, row by row.
pub(super) fn draft<'a>(
    source: &'a str,
    cells: &[&'a str],
    reader: &Reader,
) -> Result<Draft<'a>, Fault<'a>> {
    let size = cells.len().isqrt();
    let mut covered = Vec::with_capacity(cells.len());
    for (index, &text) in cells.iter().enumerate() {
        match text.chars().next() {
            Some(c) if c.is_alphanumeric() => covered.push((c, index, text)),
            Some(c) if BLANKS.contains(&c) => {}
            _ => return Err(Fault::expected("a letter, a digit or `.` in the grid", text)),
        }
    }
    let as_car = |letter| {
        let own = Vec::from_iter(covered.iter().copied().filter(|cell| cell.0 == letter));
        Some(cells::draft(source, [size; 2], own, |_| None).ok()?.cars.pop()?.car)
    };
    let has_blanks = covered.len() < cells.len();
    let has_car_o = has_blanks && as_car(LETTER_O).is_some();
    let is_present = |c| covered.iter().any(|cell| cell.0 == c);
    let stand_in = LIKE_O
        .into_iter()
        .find(|&c| !has_blanks && !is_present(LETTER_O) && is_present(c) && as_car(c).is_none());
    let has_car_x = reader.target.as_deref() == Some("x");
    let walls = covered.iter().filter(|cell| cell.0 == WALL && !has_car_x);
    let walls = Vec::from_iter(walls.map(|cell| Cell::new(cell.1 % size, cell.1 / size)));
    let walls_as_car = (walls.len() > 1).then(|| as_car(WALL)).flatten();
    covered.retain(|&(c, ..)| match c {
        WALL => has_car_x,
        LETTER_O => has_car_o,
        _ => Some(c) != stand_in,
    });

    let hint = |label| LIKE_O.contains(&label).then_some(KEY);
    let mut draft = Draft { walls, ..cells::draft(source, [size; 2], covered, hint)? };
    let cars = draft.labelled_cars();
    let is_lower_case = cars.iter().all(|car| car.0.chars().all(char::is_lowercase));
    let (target, doubt) = target(cars, walls_as_car, size);
    let has_target = reader.target.is_some() || target.is_ok();
    if walls_as_car.is_some() && is_lower_case && has_target && reader.format.is_none() {
        let message = "x may be a wall, as the grid format has it, or a car like the other small \
                       letters, which would need another label";
        return Err(Fault::new(source, message).about(Setting::Format));
    }
    let fault = |message| Fault::new(source, message).about(Setting::Target);
    draft.target = target.map_err(fault);
    draft.doubt = doubt.map(fault);
    Ok(draft)
}

/// `A`, or `X` if there is no `A`. With both, the one that lies along the middle row. With neither, the
/// only car along that row, if it is `a` or is labelled as red. It also gives the reason to doubt that, if there is one.
pub(super) fn target(
    mut cars: Vec<Labelled<'_>>,
    walls_as_car: Option<Car>,
    size: usize,
) -> (Result<usize, String>, Option<String>) {
    cars.extend(walls_as_car.filter(|&car| is_central(car, size)).map(|car| ("x", car)));
    let place = |label| cars.iter().position(|car| car.0 == label);
    let is_central = |car: usize| is_central(cars[car].1, size);
    let usual = match (place("A"), place("X")) {
        (Some(only), None) | (None, Some(only)) => only,
        (Some(a), Some(x)) if is_central(a) == is_central(x) => {
            return (Err(either("A", "X")), None);
        }
        (Some(a), Some(x)) => [x, a][usize::from(is_central(a))],
        (None, None) => {
            let central = Vec::from_iter((0..cars.len()).filter(|&car| is_central(car)));
            let is_marked = |car: usize| cars[car].0 == "a" || is_red(cars[car].0, &cars);
            if central.len() == 1 && is_marked(central[0]) {
                return (Ok(central[0]), None);
            }
            let likely = (0..cars.len()).filter(|&car| is_central(car) || cars[car].0 == "a");
            let likely = Vec::from_iter(likely.map(|car| cars[car].0)).join(" or car ");
            let lead = if likely.is_empty() { "" } else { "; it may be car " };
            return (Err(format!("there is no car A or X to be the target{lead}{likely}")), None);
        }
    };
    (Ok(usual), rival(&cars, usual, [size; 2]).map(|rival| either(cars[usual].0, rival)))
}
