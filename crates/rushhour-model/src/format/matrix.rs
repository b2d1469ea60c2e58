//! The matrix format: rows of numbers, one number for each car, perhaps in a program's brackets.

use super::cells;
use super::convert::{Writer, Written, relabel};
use super::cutter::{Cut, Cutter};
use super::draft::Draft;
use super::syntax::{KNOWN, Match, Opening, Syntax, title_above};
use super::target::{STATEMENT, either, rival};
use super::{ConvertError, Format, Reader};
use crate::Puzzle;
use crate::text::{Fault, Setting, first_line, integer, is_integer, is_prose, is_separator, lines};

pub(super) const SYNTAX: Syntax = Syntax {
    format: Format::Matrix,
    is_one_line: false,
    recognises,
    cut,
    parse,
    name: |text| title_above(text, |line| !is_title(line)),
    writer: Writer { holds_rectangles: true, ..Writer::square(write) },
};

/// The rows of a line, each as its cells. A nested list may have them all on one line.
fn rows(line: &str) -> impl Iterator<Item = Vec<&str>> {
    fn cells(row: &str) -> Vec<&str> {
        let is_gap = |c| is_separator(c) || matches!(c, '[' | '{' | '(');
        row.split(is_gap).filter(|cell| !cell.is_empty()).collect()
    }
    let list = line.find(['[', '{']).map_or(line, |start| &line[start..]);
    list.split([']', '}', ')']).map(cells).filter(|cells| !cells.is_empty())
}

fn is_row(cells: &[&str]) -> bool {
    cells.len() > 1 && cells.iter().all(|cell| is_integer(cell))
}

fn is_title(line: &str) -> bool {
    is_prose(line) && !rows(line).any(|row| is_row(&row))
}

/// A grid may have rows of digits too, but it has no three with `0` or `-1` among them.
fn recognises(opening: &Opening) -> Match {
    let recent = &opening.lines[opening.lines.len().saturating_sub(3)..];
    let rows: Vec<_> = recent.iter().flat_map(|line| rows(line)).collect();
    let run = || rows.iter().rev().take_while(|row| is_row(row));
    let has_empty = run().flatten().any(|cell| matches!(integer(cell), Some(0 | -1)));
    match run().count() {
        3.. if has_empty => Match::Yes,
        2.. => (opening.is_over && !opening.grid.has_cells()).into(),
        _ => Match::No,
    }
}

/// A blank line or a title ends a matrix, unless it is double-spaced.
fn cut(cutter: &mut Cutter, line: &str) -> Cut {
    match rows(line).count() {
        0 if !line.is_empty() => cutter.keep(),
        _ if is_title(line) && cutter.is_tight => Cut::Before { titles: 0 },
        _ if is_title(line) => cutter.add_title(),
        2.. if cutter.body == 0 => Cut::After,
        _ => cutter.add_row(),
    }
}

fn parse<'a>(text: &'a str, reader: &Reader) -> Result<Draft<'a>, Fault<'a>> {
    let mut rows: Vec<_> = lines(text).skip_while(|line| is_title(line)).flat_map(rows).collect();
    let mut stated =
        Vec::from_iter(lines(text).take_while(|it| is_title(it)).flat_map(cells::sides));
    // A pair of numbers above wider rows is the board's size.
    if matches!(&rows[..], [first, second, ..] if first.len() == 2 && second.len() > 2) {
        let pair = rows.remove(0);
        stated.push([0, 1].map(|at| pair[at].parse().unwrap_or(0)));
    }
    let source = first_line(text);
    let is_named = reader.format.is_some();
    // Many a private list of cars is all numbers too.
    let draft = draft(&rows, source);
    let mut draft = draft.map_err(|fault| if is_named { fault } else { fault.and(KNOWN) })?;
    let Draft { width, height, .. } = draft;
    let is_stated = stated.contains(&[height, width]) || stated.contains(&[width, height]);
    if width != height && !is_stated && !is_named {
        let message = format!(
            "this matrix of {height} rows and {width} columns may be a whole board, or a square one \
             with a part missing; a title such as {height}x{width} says that it is whole"
        );
        return Err(Fault::new(source, message).about(Setting::Format));
    }
    let cars = draft.labelled_cars();
    let doubt =
        cars.first().and_then(|usual| Some(either(usual.0, rival(&cars, 0, [width, height])?)));
    draft.doubt = doubt.map(|doubt| Fault::new(source, doubt).about(Setting::Target));
    Ok(draft)
}

/// The cars come in the order of their numbers, so the target is the first.
fn draft<'a>(rows: &[Vec<&'a str>], source: &'a str) -> Result<Draft<'a>, Fault<'a>> {
    let width = rows.first().ok_or_else(|| Fault::expected("a row of numbers", source))?.len();
    let mut covered = Vec::new();
    for row in rows {
        if row.len() != width {
            let message =
                format!("expected {width} numbers as in the first row, found {}", row.len());
            return Err(Fault::new(row[0], message));
        }
        for &cell in row {
            let number = integer(cell).filter(|&number| number >= -1);
            let number = number.ok_or_else(|| Fault::expected("a car's number, 0 or -1", cell))?;
            covered.push((number, covered.len(), cell));
        }
    }
    let empty = if covered.iter().any(|cell| cell.0 == -1) { -1 } else { 0 };
    covered.retain(|cell| cell.0 != empty);
    let hint =
        |number| (number == 0).then_some("where -1 appears, it is the empty cell and 0 is a car");
    cells::draft(source, [width, rows.len()], covered, hint)
}

fn write(puzzle: &Puzzle, _: &str) -> Result<Written, ConvertError> {
    let width = puzzle.width();
    let height = puzzle.height();
    if width.min(height) == 1 {
        return Err(ConvertError::Shape { format: Format::Matrix, width, height });
    }
    let number = |label: &str| label.parse::<u32>().ok().filter(|_| !label.starts_with('0'));
    let numbers: Vec<_> = puzzle.labels().iter().map(|label| number(label)).collect();
    let least = numbers.iter().copied().min().flatten();
    let is_kept = least.is_some() && least == numbers[puzzle.target()];
    let spare = (1..).map(|number: u32| number.to_string());
    let labels = relabel(puzzle, (!is_kept).then_some("1"), |label| number(label).is_some(), spare);
    let digits = labels.iter().map(String::len).max().unwrap_or(1);
    let line = |row: &Vec<&str>| {
        row.iter().map(|cell| format!("{cell:>digits$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    let rows = String::from_iter(cells::rows(puzzle, &labels, "0")?.iter().map(line));
    let cars = Vec::from_iter(labels.iter().map(String::as_str).zip(puzzle.cars().iter().copied()));
    let shape = (width != height).then(|| format!("{height}x{width}"));
    let target = rival(&cars, puzzle.target(), [width, height])
        .map(|_| format!("{STATEMENT}{}", labels[puzzle.target()]));
    let title = Vec::from_iter(shape.into_iter().chain(target)).join(" ");
    let text = if title.is_empty() { rows } else { format!("{title}\n{rows}") };
    Ok(Written { text, labels })
}
