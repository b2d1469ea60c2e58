//! The ITB format: `rows columns`, the number of cars beside the target, then a grid in which `P`
//! is the target. The exit `K` lies outside the grid: at either end of a row, or on a line of its
//! own above or below, indented to its column.

use nom::Offset;

use super::cells::{self, characters, looks_like_cells};
use super::convert::{Writer, Written, relabel};
use super::cutter::{Cut, Cutter};
use super::draft::{Draft, Exit};
use super::syntax::{Match, Opening, Syntax, title_above};
use super::{ConvertError, Format};
use crate::text::{
    DELIMITERS, Fault, LINE_ENDS, field, fields, integer, is_integer, lines, number, whole_line,
};
use crate::{Direction, Puzzle};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Itb,
    is_one_line: false,
    recognises,
    cut,
    parse: |text, _| parse(text),
    name: |text| title_above(text, |line| stated_rows(line).is_some()),
    writer: Writer { holds_rectangles: true, holds_any_exit: true, ..Writer::square(write) },
};

const TARGET: &str = "P";
const EXIT: &str = "K";
const EMPTY: &str = ".";

/// The number of rows, if the line is a pair of numbers.
fn stated_rows(line: &str) -> Option<usize> {
    let mut numbers = fields(line).map(integer);
    match (numbers.next()?, numbers.next(), numbers.next()) {
        (Some(rows), Some(Some(_)), None) => usize::try_from(rows).ok(),
        _ => None,
    }
}

/// A pair of numbers may also be the title of a plain grid, so the exit or the target must show.
fn recognises(opening: &Opening) -> Match {
    let recent = &opening.lines[opening.lines.len().saturating_sub(2 * Puzzle::MAX_SIZE)..];
    let header =
        recent.iter().enumerate().rev().find_map(|(at, line)| Some((at, stated_rows(line)?)));
    let Some((at, rows)) = header else { return Match::No };
    let has_count = recent.get(at + 1).is_some_and(|line| is_integer(line));
    let body = &recent[at + 1 + usize::from(has_count)..];
    let count = |label| body.iter().map(|line| line.matches(label).count()).sum::<usize>();
    if has_count && count(TARGET) > 0 {
        Match::Yes
    } else if body.len() <= rows.min(Puzzle::MAX_SIZE) && !opening.is_over {
        Match::Wait
    } else {
        (count(EXIT) == 1 && count(TARGET) > 0).into()
    }
}

/// A second pair of numbers starts the next puzzle.
fn cut(cutter: &mut Cutter, line: &str) -> Cut {
    match stated_rows(line) {
        Some(_) if cutter.body > 0 => return Cut::Before { titles: cutter.titles },
        Some(rows) => cutter.rows_left = rows,
        None if line.is_empty() || cutter.body == 0 => return cutter.add_title(),
        None if is_exit_line(line) || (cutter.body == 1 && is_integer(line)) => {}
        None if cutter.rows_left > 0 => cutter.rows_left -= 1,
        None if !looks_like_cells(line) => return cutter.add_title(),
        None => {}
    }
    cutter.add_to_body()
}

fn is_exit_line(line: &str) -> bool {
    characters(line).filter(|&cell| cell != EMPTY).eq([EXIT])
}

fn parse(text: &str) -> Result<Draft<'_>, Fault<'_>> {
    let lines: Vec<_> = lines(text).collect();
    let at = lines.iter().position(|line| stated_rows(line).is_some()).unwrap_or(0);
    let header = lines[at];
    let side = |what| field(number(what, 1..=Puzzle::MAX_SIZE));
    let (height, width) =
        whole_line(header, (side("the number of rows"), side("the number of columns")))?;
    // The grid shows every car, and files differ on whether their count includes the target.
    let has_count = lines.get(at + 1).is_some_and(|line| is_integer(line));

    let (rows, mut exits) = match &lines[at + 1 + usize::from(has_count)..] {
        [above, rows @ ..] if is_exit_line(above) && rows.len() >= height => {
            (rows, vec![exit_beyond(text, above, rows[0], Direction::Up)?])
        }
        [rows @ .., below] if is_exit_line(below) && rows.len() >= height => {
            (rows, vec![exit_beyond(text, below, rows[rows.len() - 1], Direction::Down)?])
        }
        rows => (rows, Vec::new()),
    };
    if rows.len() != height {
        let message =
            format!("expected {height} rows, as the first line says, found {}", rows.len());
        return Err(Fault::new(rows.get(height).or(rows.last()).unwrap_or(&header), message));
    }
    let mut covered = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let cells = row_cells(row, y, width, &mut exits)?.into_iter().enumerate();
        let taken = cells.filter(|&(_, cell)| cell != EMPTY);
        covered.extend(taken.map(|(x, cell)| (cell, y * width + x, cell)));
    }
    if let Some(second) = exits.get(1) {
        return Err(Fault::new(second.source, "expected one exit K, found another"));
    }

    let mut draft = cells::draft(header, [width, height], covered, |_| None)?;
    let no_exit = || Fault::new(header, "there is no exit; expected a K just outside the grid");
    draft.exit = Some(exits.pop().ok_or_else(no_exit)?);
    let no_target = || Fault::new(header, "there is no car P to be the target");
    draft.target = draft.labelled(TARGET).ok_or_else(no_target);
    Ok(draft)
}

/// The cells of row `y`. An exit at either end goes into `exits`.
fn row_cells<'a>(
    row: &'a str,
    y: usize,
    width: usize,
    exits: &mut Vec<Exit<'a>>,
) -> Result<Vec<&'a str>, Fault<'a>> {
    let mut cells: Vec<_> = characters(row).collect();
    let ends = [(0, Direction::Left), (cells.len() - 1, Direction::Right)];
    let exit = ends.into_iter().find(|&(at, _)| cells.len() > width && cells[at] == EXIT);
    exits.extend(exit.map(|(at, side)| Exit { side, lane: y, source: cells.remove(at) }));
    if let Some(inside) = cells.iter().find(|&&cell| cell == EXIT) {
        return Err(Fault::new(inside, "K is the exit, and must lie just outside the grid"));
    }
    if cells.len() != width {
        let message =
            format!("expected {width} cells, as the first line says, found {}", cells.len());
        return Err(Fault::new(row, message));
    }
    Ok(cells)
}

/// The exit of a line above or below the grid. It is in the column of `row` that it lines up with.
fn exit_beyond<'a>(
    text: &'a str,
    line: &'a str,
    row: &str,
    side: Direction,
) -> Result<Exit<'a>, Fault<'a>> {
    let indent = |cell: &str| {
        let before = text[..text.offset(cell)].rsplit(LINE_ENDS).next().unwrap_or_default();
        // A spreadsheet writes nothing at all for the empty cells before the exit.
        if row.contains(DELIMITERS) {
            before.matches(DELIMITERS).count()
        } else {
            before.chars().count()
        }
    };
    let source = line.matches(EXIT).next().unwrap_or(line);
    let lane =
        characters(row).take(Puzzle::MAX_SIZE).position(|cell| indent(cell) == indent(source));
    let lane =
        lane.ok_or_else(|| Fault::new(source, "the exit K is not in line with any column"))?;
    Ok(Exit { side, lane, source })
}

fn write(puzzle: &Puzzle, _: &str) -> Result<Written, ConvertError> {
    let fits = |label: &str| label != EXIT && label.parse().is_ok_and(char::is_alphanumeric);
    let labels =
        relabel(puzzle, Some(TARGET), fits, cells::spare_labels().filter(|label| fits(label)));
    let cars = puzzle.cars().len();
    if labels.len() < cars {
        return Err(ConvertError::TooManyCars { cars });
    }
    let mut rows: Vec<_> =
        cells::rows(puzzle, &labels, EMPTY)?.iter().map(|row| row.concat()).collect();
    let outlet = puzzle.outlet();
    let exit_line = " ".repeat(outlet.x) + EXIT;
    match puzzle.exit() {
        Direction::Up => rows.insert(0, exit_line),
        Direction::Down => rows.push(exit_line),
        Direction::Right => rows[outlet.y] += EXIT,
        Direction::Left => {
            for (y, row) in rows.iter_mut().enumerate() {
                row.insert_str(0, if y == outlet.y { EXIT } else { " " });
            }
        }
    }
    let text =
        format!("{} {}\n{}\n{}\n", puzzle.height(), puzzle.width(), cars - 1, rows.join("\n"));
    Ok(Written { text, labels })
}
