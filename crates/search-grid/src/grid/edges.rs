//! Thin walls and one-way steps, as a bit for each direction that is closed from each cell.

use super::{Grid, Index};
use crate::moves::{Direction, direction_of, directions, opposite};
use crate::{Cell, Error, Moves, fallible};

/// What lies between two cells that share a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// Nothing.
    #[default]
    Open,
    /// A thin wall, such as a fence.
    Wall,
    /// A step leads from the first cell to the second, and none leads back.
    OneWay,
}

impl Grid {
    /// Changes what lies between two cells that share a side.
    ///
    /// A diagonal step has two ways round its corner, each of two straight steps. Under [`Moves::Eight`]
    /// both must be open in its direction, and otherwise one.
    ///
    /// ```
    /// use search_grid::{Edge, Grid};
    ///
    /// let mut grid = Grid::from_text("..")?;
    /// grid.set_edge((0, 0), (1, 0), Edge::OneWay)?;
    /// assert!(grid.is_reachable((0, 0), (1, 0)) && !grid.is_reachable((1, 0), (0, 0)));
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is off the map, if they share no side, or if memory runs out.
    pub fn set_edge(&mut self, from: Cell, to: Cell, edge: Edge) -> Result<(), Error> {
        let [first, second] = [self.index_of(from)?, self.index_of(to)?];
        let direction = direction_of((to.0 - from.0, to.1 - from.1))
            .filter(|&it| self.moves().crosses_side(it))
            .ok_or(Error::NoSharedSide(from, to))?;
        if edge != Edge::Open {
            self.with_each_layer(Self::make_room_for_edges)?;
        }
        let with = |old: u8, direction: Direction, is_closed: bool| {
            (old & !(1 << direction)) | (u8::from(is_closed) << direction)
        };
        self.close(first, with(self.closed_at(first), direction, edge == Edge::Wall));
        self.close(second, with(self.closed_at(second), opposite(direction), edge != Edge::Open));
        self.update_units(from);
        self.update_units(to);
        self.with_each_layer(|layer| {
            if layer.closed_cells == 0 && !layer.closed.is_empty() {
                layer.closed = Vec::new();
                layer.components.forget_all();
            }
            Ok(())
        })
    }

    pub(super) fn make_room_for_edges(&mut self) -> Result<(), Error> {
        if self.closed.is_empty() {
            self.closed = fallible::filled(self.layout.len(), 0)?;
            self.components.forget_all();
        }
        Ok(())
    }

    pub(crate) fn closed_at(&self, index: Index) -> u8 {
        self.closed.get(index as usize).copied().unwrap_or(0)
    }

    /// Sets the directions that are closed from a cell.
    pub(super) fn close(&mut self, index: Index, closed: u8) {
        if self.closed_at(index) != closed {
            let old = std::mem::replace(&mut self.closed[index as usize], closed);
            self.closed_cells =
                self.closed_cells + usize::from(old == 0) - usize::from(closed == 0);
            self.journal.record(index);
            self.components.forget(&self.layout, self.layout.cell(index));
        }
    }

    /// Those of a cell's exits that no edge bars.
    pub(super) fn without_closed(&self, from: Index, exits: u8) -> u8 {
        let is_open = |index: Index, direction: Direction| {
            self.closed[index as usize] & (1 << direction) == 0
        };
        let goes_round = |first, second| {
            let corner = self.layout.advance(from, first, 1);
            let has_ground = self.tile_cost(corner) != 0 || self.moves() == Moves::EightSqueezing;
            has_ground && is_open(from, first) && is_open(corner, second)
        };
        let passes = |&direction: &Direction| {
            let [a, b] = [direction % 4, (direction + 1) % 4];
            match self.moves() {
                moves if moves.crosses_side(direction) => is_open(from, direction),
                Moves::Eight => goes_round(a, b) && goes_round(b, a),
                _ => goes_round(a, b) || goes_round(b, a),
            }
        };
        directions(exits).filter(passes).map(|it| 1 << it).sum()
    }
}
