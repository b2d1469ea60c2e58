//! The grid format: a character for each cell, on one line or in rows.

use super::draft::{Draft, DraftCar};
use super::recognise::looks_like_cells;
use crate::text::{Fault, LINE_ENDS, fields, is_separator, lines};
use crate::{Axis, Car, Cell, InvalidPuzzle, Puzzle};

const WALL: char = 'x';
const EMPTY: [char; 2] = ['o', '.'];
const KEY: &str = "an empty cell is `o` or `.`, and a wall is `x`";

pub(super) fn is_label(c: char) -> bool {
    c.is_alphanumeric() && c != WALL && !EMPTY.contains(&c)
}

pub(super) fn is_cell(c: char) -> bool {
    c.is_alphanumeric() || EMPTY.contains(&c)
}

/// The grid of a line: the first of its longest words.
pub(super) fn longest_word(line: &str) -> &str {
    let longer = |a: &str, b: &str| a.chars().count() > b.chars().count();
    fields(line).fold(&line[..0], |best, word| if longer(word, best) { word } else { best })
}

/// The words round the grid.
pub(super) fn caption(line: &str) -> impl Iterator<Item = &str> {
    let grid = longest_word(line);
    fields(line).filter(move |&word| !std::ptr::eq(word, grid))
}

/// The number of cells, if the line is one word or a word for each cell.
pub(super) fn row_width(line: &str) -> Option<usize> {
    let (words, width) = (fields(line).count(), cells(line).count());
    (words == 1 || words == width).then_some(width)
}

/// Each cell's character, as a slice that a fault can point at.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    fields(line).flat_map(|word| word.split_inclusive(|_| true))
}

/// Refuses a `#` among the cells. It may be meant as a wall, and the cells before it may by chance
/// make a smaller grid.
pub(super) fn check_comments(text: &str) -> Result<(), Fault<'_>> {
    for line in text.split(LINE_ENDS) {
        let Some((before, after)) = line.split_once('#') else { continue };
        let grid = longest_word(before);
        if before.ends_with(grid) && looks_like_cells(grid) && !after.starts_with(is_separator) {
            let message = format!("expected a space before a comment; {KEY}");
            return Err(Fault::new(&line[before.len()..][..1], message));
        }
    }
    Ok(())
}

pub(super) fn parse_line(line: &str) -> Result<Draft<'_>, Fault<'_>> {
    let word = longest_word(line);
    let cells: Vec<_> = cells(word).collect();
    let (count, size) = (cells.len(), cells.len().isqrt());
    if size * size != count {
        let (below, above) = (size * size, (size + 1) * (size + 1));
        let message =
            format!("the grid is not square: expected {below} or {above} cells, found {count}");
        return Err(Fault::new(word, message));
    }
    draft(word, size, &cells)
}

pub(super) fn parse_rows(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let rows = &lines[title_count(&lines)..];
    let width = cells(rows[0]).count();
    let not_square = |at, what| Fault::new(at, format_args!("the grid is not square: {what}"));
    for &row in rows {
        let count = cells(row).count();
        if count != width {
            let what = format!("expected {width} cells as in the first row, found {count}; {KEY}");
            return Err(not_square(row, what));
        }
    }
    if rows.len() != width {
        let what = format!("expected {width} rows of {width} cells, found {}", rows.len());
        return Err(not_square(rows[rows.len() - 1], what));
    }
    draft(rows[0], width, &rows.iter().flat_map(|row| cells(row)).collect::<Vec<_>>())
}

/// The line above the rows.
pub(super) fn title(text: &str) -> Option<&str> {
    let lines: Vec<_> = lines(text).collect();
    lines[..title_count(&lines)].last().copied()
}

/// How many of a record's lines stand above its rows. The last line is always a row.
fn title_count(lines: &[&str]) -> usize {
    let width = lines.last().and_then(|line| row_width(line));
    let rows = lines.iter().rev().take_while(|line| row_width(line) == width).count();
    let is_prose = |line: &&str| line.contains(|c: char| c.is_lowercase() && is_label(c));
    let first = lines.len() - rows;
    match width {
        // A title such as "Puzzle" is as wide as a row.
        Some(width) if rows == width + 1 && lines.iter().rposition(is_prose) == Some(first) => {
            first + 1
        }
        Some(width) if rows == width => first,
        _ => lines.iter().position(|line| row_width(line).is_some()).unwrap_or(0),
    }
}

fn draft<'a>(source: &'a str, size: usize, cells: &[&'a str]) -> Result<Draft<'a>, Fault<'a>> {
    if size > Puzzle::MAX_SIZE {
        return Err(Fault::new(source, InvalidPuzzle::Size(size)));
    }
    let cell = |index: usize| Cell::new(index % size, index / size);
    let (mut walls, mut covered) = (Vec::new(), Vec::with_capacity(cells.len()));
    for (index, &text) in cells.iter().enumerate() {
        match text.chars().next() {
            Some(WALL) => walls.push(cell(index)),
            Some(c) if EMPTY.contains(&c) => {}
            Some(c) if is_label(c) => covered.push((c, index)),
            _ => return Err(Fault::expected("a letter, a digit or `.` in the grid", text)),
        }
    }
    covered.sort_unstable();

    let mut cars = Vec::new();
    for group in covered.chunk_by(|a, b| a.0 == b.0) {
        let (label, first) = group[0];
        let (source, origin) = (cells[first], cell(first));
        let Some(&(_, second)) = group.get(1) else {
            let message = format!("car {label} has only one cell, so its direction is unknown");
            return Err(Fault::new(source, message));
        };
        let axis = if cell(second).y == origin.y { Axis::Horizontal } else { Axis::Vertical };
        let car = Car::new(axis, group.len(), origin.x, origin.y);
        if let Some((&(_, stray), _)) = group.iter().zip(car.cells()).find(|(a, b)| cell(a.1) != *b)
        {
            let mut message = format!("car {label} is bent or split, or two cars share that label");
            if matches!(label, 'O' | '0') {
                message = format!("{message}; {KEY}");
            }
            return Err(Fault::new(cells[stray], message));
        }
        cars.push(DraftCar { label: label.into(), car, source });
    }
    let target = target(size, cars.iter().map(|car| (car.label.as_str(), car.car)))
        .map_err(|why| Fault::new(source, format_args!("{why}; name one with --target LABEL")));
    Ok(Draft { size, cars, walls, target, source })
}

/// `A`, or `X` if there is no `A`. With both, the one that lies along the middle row.
pub(super) fn target<'a>(
    size: usize,
    cars: impl Iterator<Item = (&'a str, Car)>,
) -> Result<usize, &'static str> {
    let found: Vec<_> =
        cars.enumerate().filter(|(_, (label, _))| ["A", "X"].contains(label)).collect();
    let is_central = |car: Car| car.axis() == Axis::Horizontal && car.lane() == (size - 1) / 2;
    match found[..] {
        [] => Err("there is no car A or X to be the target"),
        [(only, _)] => Ok(only),
        [(first, (_, a)), (second, (_, b))] if is_central(a) != is_central(b) => {
            Ok(if is_central(a) { first } else { second })
        }
        _ => Err("either car A or car X could be the target"),
    }
}

/// Every label is a single character.
pub(super) fn write(puzzle: &Puzzle, labels: &[String], name: &str) -> String {
    let size = puzzle.size();
    let mut cells = vec!["o"; size * size];
    for wall in puzzle.walls() {
        cells[wall.y * size + wall.x] = "x";
    }
    for (car, label) in puzzle.cars().iter().zip(labels) {
        car.cells().for_each(|cell| cells[cell.y * size + cell.x] = label);
    }
    let grid = cells.concat();
    // A longer word would be read as the grid.
    let caption = fields(name).filter(|word| word.chars().count() <= size * size);
    std::iter::once(grid.as_str()).chain(caption).collect::<Vec<_>>().join(" ") + "\n"
}
