//! How cells are numbered.

use std::ops::Range;

use crate::Cell;
use crate::moves::{Direction, STEPS};

/// A cell's number in reading order. The map has a border of walls, so no step leaves the numbers.
pub(crate) type Index = u32;

/// A rectangle of cells, and the numbering that follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The top left cell.
    pub(crate) origin: Cell,
    pub(crate) width: i32,
    pub(crate) height: i32,
    offsets: [i32; 8],
}

impl Layout {
    pub(crate) fn new(origin: Cell, width: i32, height: i32) -> Self {
        Self { origin, width, height, offsets: STEPS.map(|(dx, dy)| dy * (width + 2) + dx) }
    }

    /// The rectangle that has these two cells at its top left and its bottom right.
    pub(crate) fn between(first: Cell, last: Cell) -> Self {
        Self::new(first, last.0 - first.0 + 1, last.1 - first.1 + 1)
    }

    /// The number of cells, with the border.
    pub(crate) fn len(&self) -> usize {
        (self.width + 2) as usize * (self.height + 2) as usize
    }

    pub(crate) fn columns(&self) -> Range<i32> {
        self.origin.0..self.origin.0 + self.width
    }

    pub(crate) fn rows(&self) -> Range<i32> {
        self.origin.1..self.origin.1 + self.height
    }

    /// The bottom right cell.
    pub(crate) fn last(&self) -> Cell {
        (self.columns().end - 1, self.rows().end - 1)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// The cell of the rectangle that is nearest to any cell.
    pub(crate) fn clamp(&self, (x, y): Cell) -> Cell {
        (x.clamp(self.origin.0, self.last().0), y.clamp(self.origin.1, self.last().1))
    }

    /// A cell's column and row, counted from the origin.
    #[inline]
    pub(crate) fn offset(&self, (x, y): Cell) -> (i32, i32) {
        (x.wrapping_sub(self.origin.0), y.wrapping_sub(self.origin.1))
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let (x, y) = self.offset(cell);
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// The number of a cell of the map or its border.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Index {
        let (x, y) = self.offset(cell);
        ((y + 1) * (self.width + 2) + x + 1) as Index
    }

    #[inline]
    pub(crate) fn cell(&self, index: Index) -> Cell {
        let stride = self.width as Index + 2;
        ((index % stride) as i32 - 1 + self.origin.0, (index / stride) as i32 - 1 + self.origin.1)
    }

    /// The cell that lies `count` steps from `index`.
    #[inline]
    pub(crate) fn advance(&self, index: Index, direction: Direction, count: u32) -> Index {
        index.wrapping_add_signed(self.offsets[direction % 8] * count as i32)
    }
}
