//! Whether grids are written a line each, or in rows.

use super::legend::is_cell;
use super::line::Line;
use crate::format::cells::{looks_like_cells, row_width, words};
use crate::text::is_integer;
use crate::{Puzzle, Reader};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Lines,
    Rows,
}

/// What the first lines show of a grid's layout.
#[derive(Default)]
pub(crate) struct Clues {
    pub(super) layout: Option<Layout>,
    /// The width of the latest line that could be a row, and how many such came running.
    run: (usize, usize),
    /// The target's label in the latest line that could be a whole grid and could be a row.
    lone_target: Option<String>,
    rows: usize,
    seen_cells: bool,
}

impl Clues {
    pub(crate) fn see(&mut self, line: &str) {
        // Digits are labels too, but a short number is a size.
        if self.layout.is_none() && !(line.len() <= 2 && is_integer(line)) {
            self.layout = self.settle(line);
        }
    }

    pub(crate) fn has_cells(&self) -> bool {
        self.seen_cells
    }

    /// A row of a 4x4, 9x9, 16x16 or 25x25 grid may also be a whole smaller grid. But two rows
    /// never hold the same car lying along them, so two lines with the same target are two grids.
    fn settle(&mut self, line: &str) -> Option<Layout> {
        let whole = Line::new(line);
        let word = whole.grid;
        let length = word.chars().count();
        let has_cells =
            looks_like_cells(word) || looks_like_cells(&words(line).collect::<String>());
        self.seen_cells |= has_cells;
        let width = row_width(line);
        let is_square = length.isqrt().pow(2) == length && word.chars().all(is_cell);
        if is_square && length > Puzzle::MAX_SIZE && !word.chars().all(|c| "-_".contains(c)) {
            return Some(Layout::Lines);
        }
        if let Ok(draft) = whole.parse(&Reader::default()) {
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
    pub(super) fn guess(&self) -> Option<Layout> {
        let (width, run) = self.run;
        if self.rows > 1 && (width <= Puzzle::MAX_SIZE || width == run) {
            return Some(Layout::Rows);
        }
        self.seen_cells.then_some(Layout::Lines)
    }
}
