//! The grid format: a character for each cell of a square board, on one line or in rows.

use super::cells::{self, characters, looks_like_cells, row_width};
use super::convert::{Writer, Written, relabel};
use super::draft::{Draft, is_central};
use super::records::{Cut, Cutter};
use super::syntax::{Match, Opening, Syntax};
use super::{ConvertError, Format, Guess};
use crate::text::{Fault, LINE_ENDS, fields, first_line, is_integer, is_separator, lines};
use crate::{Car, Cell, Puzzle};

pub(super) const LINES: Syntax = Syntax {
    format: Format::Grid,
    is_one_line: true,
    recognises: |opening| recognises(opening, Layout::Lines),
    cut: |_, _| Cut::After,
    parse: |text, _| check_comments(text).and_then(|()| parse_line(first_line(text))),
    name: |text| caption(first_line(text)).collect(),
    writer: Writer { holds_walls: true, ..Writer::square(write) },
};

pub(super) const ROWS: Syntax = Syntax {
    is_one_line: false,
    recognises: |opening| recognises(opening, Layout::Rows),
    cut: cut_rows,
    parse: |text, _| check_comments(text).and_then(|()| parse_rows(text)),
    name: title,
    ..LINES
};

/// Links to Michael Fogleman's player, which have a one-line grid after their `#`. Above a puzzle
/// of any other kind, a link is a title.
pub(super) const LINKS: Syntax = Syntax {
    recognises: |opening| {
        let is_link = |line: &String| line.starts_with("http://") || line.starts_with("https://");
        (opening.is_over && opening.lines.iter().all(is_link)).into()
    },
    parse: |text, _| parse_line(fragment(text)),
    name: |text| caption(fragment(text)).collect(),
    ..LINES
};

const WALL: char = 'x';
const EMPTY: [char; 2] = ['o', '.'];
const KEY: &str = "an empty cell is `o` or `.`, and a wall is `x`";

fn is_label(c: char) -> bool {
    c.is_alphanumeric() && c != WALL && !EMPTY.contains(&c)
}

fn is_cell(c: char) -> bool {
    c.is_alphanumeric() || EMPTY.contains(&c)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Lines,
    Rows,
}

fn recognises(opening: &Opening, layout: Layout) -> Match {
    let guess = || opening.grid.guess().or(opening.format.map(|_| Layout::Lines));
    (opening.grid.layout.or_else(|| opening.is_over.then(guess)?) == Some(layout)).into()
}

/// What the first lines show of a grid's layout.
#[derive(Default)]
pub(super) struct Clues {
    layout: Option<Layout>,
    /// The width of the latest line that could be a row, and how many such came running.
    run: (usize, usize),
    /// The target's label in the latest line that could be a whole grid and could be a row.
    lone_target: Option<String>,
    rows: usize,
    seen_cells: bool,
}

impl Clues {
    pub(super) fn see(&mut self, line: &str) {
        // Digits are labels too, but a short number is a size.
        if self.layout.is_none() && !(line.len() <= 2 && is_integer(line)) {
            self.layout = self.settle(line);
        }
    }

    pub(super) fn has_cells(&self) -> bool {
        self.seen_cells
    }

    /// A row of a 4x4, 9x9, 16x16 or 25x25 grid may also be a whole smaller grid. But two rows
    /// never hold the same car lying along them, so two lines with the same target are two grids.
    fn settle(&mut self, line: &str) -> Option<Layout> {
        let word = longest_word(line);
        let length = word.chars().count();
        let has_cells =
            looks_like_cells(word) || looks_like_cells(&fields(line).collect::<String>());
        self.seen_cells |= has_cells;
        let width = row_width(line);
        let is_square = length.isqrt().pow(2) == length && word.chars().all(is_cell);
        if is_square && length > Puzzle::MAX_SIZE {
            return Some(Layout::Lines);
        }
        if let Ok(draft) = parse_line(line) {
            let target = draft.target.ok().map(|target| draft.cars[target].label.clone());
            if target.is_some() && (width.is_none() || target == self.lone_target) {
                return Some(Layout::Lines);
            }
            self.seen_cells |= target.is_some();
            self.lone_target = target.or(self.lone_target.take());
        }
        let width = width?;
        self.rows += usize::from(has_cells);
        self.run = (width, if self.run.0 == width { self.run.1 + 1 } else { 1 });
        let is_whole = self.run.1 == width && (2..=Puzzle::MAX_SIZE).contains(&width);
        (is_whole && self.seen_cells).then_some(Layout::Rows)
    }

    /// The layout whose message will best explain input that never became clear.
    fn guess(&self) -> Option<Layout> {
        let (width, run) = self.run;
        if self.rows > 1 && (width <= Puzzle::MAX_SIZE || width == run) {
            return Some(Layout::Rows);
        }
        self.seen_cells.then_some(Layout::Lines)
    }
}

/// A blank line or a title ends a grid, unless the grid is short of rows and is double-spaced.
fn cut_rows(cutter: &mut Cutter, line: &str) -> Cut {
    let is_whole = cutter.body >= cutter.width.max(2);
    match row_width(line) {
        Some(width @ 1..) => {
            cutter.width = width;
            cutter.add_row()
        }
        _ if is_whole || (cutter.is_tight && line.is_empty()) => Cut::Before { titles: 0 },
        _ => cutter.add_title(),
    }
}

fn fragment(link: &str) -> &str {
    link.split_once('#').map_or(link, |(_, fragment)| fragment).trim_matches(is_separator)
}

/// The grid of a line: the first of its longest words, without a move count such as `/5`.
fn longest_word(line: &str) -> &str {
    let longer = |a: &str, b: &str| a.chars().count() > b.chars().count();
    let word =
        fields(line).fold(&line[..0], |best, word| if longer(word, best) { word } else { best });
    word.split_once('/').filter(|(_, count)| is_integer(count)).map_or(word, |(grid, _)| grid)
}

/// Whether a line that is no valid grid is not even meant as one.
pub(super) fn is_heading(line: &str) -> bool {
    !looks_like_cells(longest_word(line))
}

/// The words round the grid.
fn caption(line: &str) -> impl Iterator<Item = &str> {
    let grid = longest_word(line);
    let beside = move |word| match str::as_ptr(word) == grid.as_ptr() {
        true => word.get(grid.len() + 1..),
        false => Some(word),
    };
    fields(line).filter_map(beside)
}

/// Whether a line is a valid grid with a target, whatever its other words look like.
pub(super) fn is_whole_line(line: &str) -> bool {
    parse_line(line).is_ok_and(|draft| draft.target.is_ok())
}

/// Refuses a `#` among the cells. It may be meant as a wall, and the cells before it may by chance
/// make a smaller grid.
fn check_comments(text: &str) -> Result<(), Fault<'_>> {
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

fn parse_line(line: &str) -> Result<Draft<'_>, Fault<'_>> {
    let word = longest_word(line);
    let cells: Vec<_> = characters(word).collect();
    let (count, size) = (cells.len(), cells.len().isqrt());
    if size * size != count {
        let (below, above) = (size * size, (size + 1) * (size + 1));
        let message =
            format!("the grid is not square: expected {below} or {above} cells, found {count}");
        return Err(Fault::new(word, message));
    }
    let mut draft = draft(word, size, &cells)?;
    let is_fuel = |word: &&str| {
        let label = word.trim_end_matches(|c: char| c.is_ascii_digit());
        label != *word && draft.labelled(label).is_some()
    };
    let fuel = caption(line).find(is_fuel).map(|word| Guess::Fuel(word.into()));
    draft.guesses.extend(fuel);
    Ok(draft)
}

fn parse_rows(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let rows = &lines[title_count(&lines)..];
    let width = characters(rows[0]).count();
    let not_square = |at, what| Fault::new(at, format_args!("the grid is not square: {what}"));
    for &row in rows {
        let count = characters(row).count();
        if count != width {
            let what = format!("expected {width} cells as in the first row, found {count}; {KEY}");
            return Err(not_square(row, what));
        }
    }
    if rows.len() != width {
        let what = format!("expected {width} rows of {width} cells, found {}", rows.len());
        let fault = not_square(rows[rows.len() - 1], what);
        return Err(fault.and("the itb and matrix formats hold other shapes"));
    }
    draft(rows[0], width, &rows.iter().flat_map(|row| characters(row)).collect::<Vec<_>>())
}

/// The line above the rows.
fn title(text: &str) -> Vec<&str> {
    let lines: Vec<_> = lines(text).collect();
    lines[..title_count(&lines)].last().copied().into_iter().collect()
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
    let (mut walls, mut covered) = (Vec::new(), Vec::with_capacity(cells.len()));
    for (index, &text) in cells.iter().enumerate() {
        match text.chars().next() {
            Some(WALL) => walls.push(Cell::new(index % size, index / size)),
            Some(c) if EMPTY.contains(&c) => {}
            Some(c) if is_label(c) => covered.push((c, index, text)),
            _ => return Err(Fault::expected("a letter, a digit or `.` in the grid", text)),
        }
    }
    let hint = |label| matches!(label, 'O' | '0').then_some(KEY);
    let mut draft = Draft { walls, ..cells::draft(source, [size; 2], covered, hint)? };
    draft.target = target(size, draft.cars.iter().map(|car| (car.label.as_str(), car.car)))
        .map_err(|why| Fault::new(source, why));
    draft.doubt_target();
    Ok(draft)
}

/// `A`, or `X` if there is no `A`. With both, the one that lies along the middle row.
fn target<'a>(
    size: usize,
    cars: impl Iterator<Item = (&'a str, Car)>,
) -> Result<usize, &'static str> {
    let found: Vec<_> =
        cars.enumerate().filter(|(_, (label, _))| ["A", "X"].contains(label)).collect();
    let is_central = |car: Car| is_central(car, size);
    match found[..] {
        [] => Err("there is no car A or X to be the target"),
        [(only, _)] => Ok(only),
        [(first, (_, a)), (second, (_, b))] if is_central(a) != is_central(b) => {
            Ok(if is_central(a) { first } else { second })
        }
        _ => Err("either car A or car X could be the target"),
    }
}

fn write(puzzle: &Puzzle, name: &str) -> Result<Written, ConvertError> {
    let labels = labels(puzzle)?;
    let mut rows = cells::rows(puzzle, &labels, "o")?;
    puzzle.walls().iter().for_each(|wall| rows[wall.y][wall.x] = "x");
    let grid = rows.concat().concat();
    // A longer word would be read as the grid.
    let caption = fields(name).filter(|word| word.chars().count() <= puzzle.size().pow(2));
    let text = std::iter::once(grid.as_str()).chain(caption).collect::<Vec<_>>().join(" ") + "\n";
    Ok(Written { text, labels })
}

fn labels(puzzle: &Puzzle) -> Result<Vec<String>, ConvertError> {
    let cars = puzzle.cars().len();
    let fits = |label: &str| label.parse().is_ok_and(is_label);
    // A reader must find the same target, so try to do without one or both of its two names.
    let choices = [(None, ""), (Some("A"), ""), (None, "A"), (Some("A"), "X")];
    let attempts = choices.into_iter().map(|(target, barred)| {
        let allowed = |label: &str| fits(label) && label != barred;
        let spare = cells::spare_labels();
        relabel(puzzle, target, allowed, spare.filter(|label| allowed(label)))
    });
    let reads_back = |labels: &Vec<String>| {
        let labelled = labels.iter().map(String::as_str).zip(puzzle.cars().iter().copied());
        labels.len() == cars && self::target(puzzle.size(), labelled) == Ok(puzzle.target())
    };
    let changes =
        |labels: &Vec<String>| puzzle.labels().iter().zip(labels).filter(|(a, b)| a != b).count();
    attempts.filter(reads_back).min_by_key(changes).ok_or(ConvertError::TooManyCars { cars })
}
