//! Cells, and the cars that stand on them.

use std::fmt;

use text_support::named;

/// A square of the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The way a car lies, and so the way it slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

named!(Axis, "an axis", {
    Horizontal = "horizontal",
    Vertical = "vertical",
});

/// A car and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Car {
    axis: Axis,
    length: usize,
    lane: usize,
    position: usize,
}

impl Car {
    /// A car whose leftmost or topmost cell is in column `x` and row `y`.
    pub const fn new(axis: Axis, length: usize, x: usize, y: usize) -> Self {
        match axis {
            Axis::Horizontal => Self { axis, length, lane: y, position: x },
            Axis::Vertical => Self { axis, length, lane: x, position: y },
        }
    }

    /// A car along row `y`, whose leftmost cell is in column `x`.
    pub const fn horizontal(length: usize, x: usize, y: usize) -> Self {
        Self::new(Axis::Horizontal, length, x, y)
    }

    /// A car along column `x`, whose topmost cell is in row `y`.
    pub const fn vertical(length: usize, x: usize, y: usize) -> Self {
        Self::new(Axis::Vertical, length, x, y)
    }

    /// The way it lies.
    pub const fn axis(self) -> Axis {
        self.axis
    }

    /// How many cells it covers.
    pub const fn length(self) -> usize {
        self.length
    }

    /// The coordinate that never changes: the row of a horizontal car, the column of a vertical one.
    pub const fn lane(self) -> usize {
        self.lane
    }

    /// The coordinate that moves change: how far along its lane its first cell is.
    pub const fn position(self) -> usize {
        self.position
    }

    /// The same car at another [`position`](Self::position) in its lane.
    #[must_use]
    pub const fn at(self, position: usize) -> Self {
        Self { position, ..self }
    }

    /// Its leftmost or topmost cell.
    pub const fn origin(self) -> Cell {
        self.lane_cell(self.position)
    }

    /// The cells that it covers, from its origin.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.position..self.end()).map(move |along| self.lane_cell(along))
    }

    /// Whether it stands on `cell`.
    pub fn covers(self, cell: Cell) -> bool {
        let point = Self::new(self.axis, 1, cell.x, cell.y);
        point.lane == self.lane && (self.position..self.end()).contains(&point.position)
    }

    /// The position just past its last cell.
    pub(crate) const fn end(self) -> usize {
        self.position.saturating_add(self.length)
    }

    /// The cell at a position in its lane.
    pub(crate) const fn lane_cell(self, along: usize) -> Cell {
        match self.axis {
            Axis::Horizontal => Cell::new(along, self.lane),
            Axis::Vertical => Cell::new(self.lane, along),
        }
    }
}
