//! Where a path may end.

use crate::grid::{Index, Layout};
use crate::length::{Metric, to_float};
use crate::line::distance;
use crate::moves::{advance, directions};
use crate::{Cell, Error, Grid, Moves, fallible};

/// Where a path may end. It ends on whichever such cell is cheapest to reach.
///
/// Whatever takes a goal also takes a cell, or an array or a `Vec` of cells. Walls among several cells are
/// passed over.
///
/// ```
/// use search_grid::{Goal, Grid};
///
/// let grid = Grid::from_text("......#")?;
/// let end = |goal: Goal| grid.path((0, 0), goal).map(|path| path.map(|it| it.end()));
/// assert_eq!(end(Goal::beside((6, 0)))?, Some((5, 0)));
/// assert_eq!(end(Goal::within((6, 0), 3.5))?, Some((3, 0)));
/// assert_eq!(end([(4, 0), (2, 0)].into())?, Some((2, 0)));
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Goal(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    At(Cell),
    Any(Vec<Cell>),
    Beside(Cell),
    Within(Cell, f64),
}

impl Goal {
    /// One step from a cell, which may be a wall. A wide unit is one step from covering it.
    pub fn beside(cell: Cell) -> Self {
        Self(Kind::Beside(cell))
    }

    /// No further from a cell than `range`, whatever lies between. That is in a straight line, or in steps
    /// among hexagons, from the nearest cell of the unit.
    pub fn within(cell: Cell, range: f64) -> Self {
        Self(Kind::Within(cell, range))
    }

    /// The open cells that it stands for, in order.
    pub(crate) fn cells(&self, grid: &Grid) -> Result<Vec<Index>, Error> {
        let mut found = Vec::new();
        let mut add = |cell| match grid.is_open(cell) {
            true => fallible::push(&mut found, grid.layout.index(cell)),
            false => Ok(()),
        };
        match self.0 {
            Kind::At(cell) => grid.locate(cell).and_then(|_| Ok(add(cell)?))?,
            Kind::Any(ref cells) => {
                cells.iter().try_for_each(|&it| grid.index_of(it).map(drop))?;
                cells.iter().copied().try_for_each(add)?;
            }
            Kind::Beside(target) => {
                grid.index_of(target)?;
                let over = grid.places_over(target);
                let around = |place| {
                    directions(grid.exits(grid.layout.index(place)))
                        .map(move |it| advance(place, it, 1))
                };
                over.cells().flat_map(around).filter(|&it| !over.contains(it)).try_for_each(add)?;
            }
            Kind::Within(target, range) => {
                grid.index_of(target)?;
                in_range(grid, target, range)?.try_for_each(add)?;
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The cell that it is named after, if any.
    pub(crate) fn centre(&self) -> Option<Cell> {
        match self.0 {
            Kind::At(cell) | Kind::Beside(cell) | Kind::Within(cell, _) => Some(cell),
            Kind::Any(ref cells) => cells.first().copied(),
        }
    }
}

fn in_range(grid: &Grid, target: Cell, range: f64) -> Result<impl Iterator<Item = Cell>, Error> {
    if range.is_nan() || range < 0.0 {
        return Err(Error::InvalidRadius);
    }
    let over = grid.places_over(target);
    let widened = |(x, y): Cell, sign: i32| {
        let margin = sign * range.min(Grid::MAX_SIDE.into()) as i32;
        grid.layout.clamp((x + margin, y + margin))
    };
    let hexagons = Metric::new(Moves::Hex, 1);
    let is_near = move |&place: &Cell| match grid.moves() {
        Moves::Hex => to_float(hexagons.between(place, over.clamp(place))) <= range,
        _ => distance(place, over.clamp(place)) <= range,
    };
    Ok(Layout::between(widened(over.origin, -1), widened(target, 1)).cells().filter(is_near))
}

impl From<Cell> for Goal {
    fn from(cell: Cell) -> Self {
        Self(Kind::At(cell))
    }
}

impl From<Vec<Cell>> for Goal {
    fn from(cells: Vec<Cell>) -> Self {
        Self(Kind::Any(cells))
    }
}

impl<const N: usize> From<[Cell; N]> for Goal {
    fn from(cells: [Cell; N]) -> Self {
        Vec::from(cells).into()
    }
}
