//! Reading and writing a grid, on one line or in rows.

use super::clues::Layout;
use super::legend::{self, KEY, is_label};
use super::line::{self, Line};
use crate::Puzzle;
use crate::format::cells::{self, characters, looks_like_cells, row_width, words};
use crate::format::convert::{Writer, Written, relabel};
use crate::format::cutter::{Cut, Cutter};
use crate::format::draft::Draft;
use crate::format::syntax::{Match, Opening, Syntax};
use crate::format::target::STATEMENT;
use crate::format::{ConvertError, Format, Reader};
use crate::text::{Fault, LINE_ENDS, fields, first_line, is_separator, lines};

pub(in crate::format) const FUEL_ELSEWHERE: &str =
    "fuel limits are read only after a grid on one line, as words such as B2";

pub(in crate::format) const LINES: Syntax = Syntax {
    format: Format::Grid,
    is_one_line: true,
    recognises: |opening| recognises(opening, Layout::Lines),
    cut: |_, _| Cut::After,
    parse: |text, reader| {
        check_comments(text)?;
        Line::new(first_line(text)).parse(reader)
    },
    name: |text| Line::new(first_line(text)).caption(),
    writer: Writer { holds_walls: true, holds_fuel: true, ..Writer::square(write) },
};

pub(in crate::format) const ROWS: Syntax = Syntax {
    is_one_line: false,
    recognises: |opening| recognises(opening, Layout::Rows),
    cut: cut_rows,
    parse: |text, reader| check_comments(text).and_then(|()| parse_rows(text, reader)),
    name: title,
    ..LINES
};

/// Links to Michael Fogleman's player, which have a one-line grid after their `#`. Above a puzzle
/// of any other kind, a link is a title.
pub(in crate::format) const LINKS: Syntax = Syntax {
    recognises: |opening| {
        let is_link = |line: &String| line.starts_with("http://") || line.starts_with("https://");
        (opening.is_over && opening.lines.iter().all(is_link)).into()
    },
    parse: |text, reader| Line::new(fragment(text)).parse(reader),
    name: |text| Line::new(fragment(text)).caption(),
    ..LINES
};

fn recognises(opening: &Opening, layout: Layout) -> Match {
    let guess = || opening.grid.guess().or(opening.format.map(|_| Layout::Lines));
    (opening.grid.layout.or_else(|| opening.is_over.then(guess)?) == Some(layout)).into()
}

/// A blank line or a title ends a grid, unless the grid is short of rows and is double-spaced.
fn cut_rows(cutter: &mut Cutter, line: &str) -> Cut {
    let is_whole = cutter.body >= cutter.width.max(2);
    match row_width(line) {
        Some(width @ 1..) => {
            cutter.width = width;
            cutter.add_row()
        }
        Some(_) if !line.is_empty() => cutter.keep(),
        _ if is_whole || (cutter.is_tight && line.is_empty()) => Cut::Before { titles: 0 },
        _ => cutter.add_title(),
    }
}

fn fragment(link: &str) -> &str {
    link.split_once('#').map_or(link, |(_, fragment)| fragment).trim_matches(is_separator)
}

/// Whether a line that is no valid grid is not even meant as one.
pub(in crate::format) fn is_heading(line: &str) -> bool {
    !looks_like_cells(Line::new(line).grid)
}

/// Whether a line is a valid grid with a target, whatever its other words look like.
pub(in crate::format) fn is_whole_line(line: &str) -> bool {
    Line::new(line).parse(&Reader::default()).is_ok_and(|draft| draft.target.is_ok())
}

/// Refuses a `#` among the cells. It may be meant as a wall, and the cells before it may by chance
/// make a smaller grid.
fn check_comments(text: &str) -> Result<(), Fault<'_>> {
    for line in text.split(LINE_ENDS) {
        let Some((before, after)) = line.split_once('#') else { continue };
        let grid = Line::new(before).grid;
        if before.ends_with(grid) && looks_like_cells(grid) && !after.starts_with(is_separator) {
            let message = format!("expected a space before a comment; {KEY}");
            return Err(Fault::new(&line[before.len()..][..1], message));
        }
    }
    Ok(())
}

/// The lines of a record, but for those that hold only a list's brackets.
fn worded_lines(text: &str) -> Vec<&str> {
    lines(text).filter(|line| words(line).next().is_some()).collect()
}

fn parse_rows<'a>(text: &'a str, reader: &Reader) -> Result<Draft<'a>, Fault<'a>> {
    let lines = worded_lines(text);
    let rows = &lines[title_count(&lines)..];
    if rows.is_empty() {
        return Err(Fault::expected("a row of cells", first_line(text)));
    }
    if let Some(line) = lines.iter().find(|line| line.to_ascii_lowercase().starts_with("fuel")) {
        return Err(Fault::new(line, FUEL_ELSEWHERE));
    }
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
        let what = format!("expected {width} rows of {width} cells, found {}; {KEY}", rows.len());
        let fault = not_square(rows[rows.len() - 1], what);
        return Err(fault.and("the itb and matrix formats hold other shapes"));
    }
    let cells = Vec::from_iter(rows.iter().flat_map(|row| characters(row)));
    legend::draft(rows[0], &cells, reader)
}

/// The line above the rows.
fn title(text: &str) -> Vec<&str> {
    let lines = worded_lines(text);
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

fn write(puzzle: &Puzzle, name: &str) -> Result<Written, ConvertError> {
    let labels = labels(puzzle)?;
    let mut rows = cells::rows(puzzle, &labels, "o")?;
    puzzle.walls().iter().for_each(|wall| rows[wall.y][wall.x] = "x");
    let grid = rows.concat().concat();
    let fuel = |car| Some(format!("{}{}", labels[car], puzzle.fuel(car)?));
    let mut words = Vec::from_iter((0..labels.len()).filter_map(fuel));
    if Line::new(&grid).parse(&Reader::default()).is_ok_and(|draft| draft.doubt.is_some()) {
        words.push(format!("{STATEMENT}{}", labels[puzzle.target()]));
    }
    words.extend((!line::can_follow(&grid, name)).then(|| "#".into()));
    words.extend(fields(name).map(String::from));
    words.insert(0, grid);
    Ok(Written { text: words.join(" ") + "\n", labels })
}

fn labels(puzzle: &Puzzle) -> Result<Vec<String>, ConvertError> {
    let cars = puzzle.cars().len();
    let fits = |label: &str| label.parse().is_ok_and(is_label);
    // Other programs must find the same target, so try to do without one or both of its two names.
    let choices = [(None, ""), (Some("A"), ""), (None, "A"), (Some("A"), "X")];
    let attempts = choices.into_iter().map(|(target, barred)| {
        let allowed = |label: &str| fits(label) && label != barred;
        let spare = cells::spare_labels();
        relabel(puzzle, target, allowed, spare.filter(|label| allowed(label)))
    });
    let reads_back = |labels: &Vec<String>| {
        let labelled = labels.iter().map(String::as_str).zip(puzzle.cars().iter().copied());
        let (target, _) = legend::target(labelled.collect(), None, puzzle.size());
        let is_usual = labels.get(puzzle.target()).is_some_and(|it| ["A", "X"].contains(&&**it));
        labels.len() == cars && is_usual && target == Ok(puzzle.target())
    };
    let changes =
        |labels: &Vec<String>| puzzle.labels().iter().zip(labels).filter(|(a, b)| a != b).count();
    attempts.filter(reads_back).min_by_key(changes).ok_or(ConvertError::TooManyCars { cars })
}
