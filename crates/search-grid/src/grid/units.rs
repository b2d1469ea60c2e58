//! Kinds of unit. Each has a *layer*: a map of the places where its top left cell may be, on which it is a
//! point (Lozano-Pérez, 1983). So every method serves every kind, and none needs to know of them.

use super::{Grid, Layout, Version};
use crate::moves::{advance, directions, opposite};
use crate::{Cell, Error, Tile, fallible};

/// How large a kind of unit is, and what each ground costs it.
///
/// ```
/// use search_grid::{Grid, Tile, Unit};
///
/// let mut grid = Grid::from_text("..5..\n..5..")?;
/// let cart = grid.add_unit(Unit::new().size(2).cost(5, Tile::WALL))?;
/// assert!(!grid.for_unit(cart)?.is_reachable((0, 0), (3, 0)));
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    size: i32,
    costs: [u8; 256],
}

/// A [`Unit`] that has been added to a map. It serves that map and its later clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitKind(Version);

impl Unit {
    /// The most cells that a unit's side can have.
    pub const MAX_SIZE: i32 = 16;

    /// A unit of one cell, which pays what the map says.
    pub fn new() -> Self {
        Self { size: 1, costs: std::array::from_fn(|cost| cost as u8) }
    }

    /// It covers this many columns and rows, and its place is that of its top left cell. A place costs it
    /// as much as the dearest ground that it covers there.
    #[must_use]
    pub fn size(self, size: i32) -> Self {
        Self { size, ..self }
    }

    /// Where the map has `ground`, this unit finds `own`. So [`Tile::WALL`] as `own` forbids that ground,
    /// and as `ground` it lets the unit fly or dig.
    #[must_use]
    pub fn cost(mut self, ground: impl Into<Tile>, own: impl Into<Tile>) -> Self {
        self.costs[ground.into().0 as usize] = own.into().0;
        self
    }
}

impl Default for Unit {
    fn default() -> Self {
        Self::new()
    }
}

impl Grid {
    /// Adds a kind of unit, which takes as much memory again as the map and follows its edits.
    ///
    /// # Errors
    ///
    /// If its size is below 1, above [`Unit::MAX_SIZE`] or larger than the map, or if memory runs out.
    pub fn add_unit(&mut self, unit: Unit) -> Result<UnitKind, Error> {
        if !(1..=Unit::MAX_SIZE.min(self.width()).min(self.height())).contains(&unit.size) {
            return Err(Error::UnitSize(unit.size));
        }
        let kind = UnitKind(Version::unused());
        let mut costs = fallible::filled(self.layout.len(), 0)?;
        for place in self.layout.cells() {
            costs[self.layout.index(place) as usize] = self.tile_under(&unit, place).0;
        }
        let mut layer = Self::build(self.layout, self.moves(), costs)?;
        layer.links = self.links.try_clone()?;
        layer.components.forget_joins();
        if !self.closed.is_empty() {
            layer.make_room_for_edges()?;
            for place in self.layout.cells() {
                layer.close(self.layout.index(place), self.closed_under(&unit, place));
            }
        }
        layer.kind = Some(kind);
        layer.unit_size = unit.size;
        fallible::push(&mut self.layers, (unit, layer))?;
        Ok(kind)
    }

    /// The map as a kind of unit finds it. A place where it does not fit is a wall there. Ask it for paths,
    /// fields and all else.
    ///
    /// # Errors
    ///
    /// If this map has no such kind.
    pub fn for_unit(&self, kind: UnitKind) -> Result<&Self, Error> {
        self.layers
            .iter()
            .map(|(_, layer)| layer)
            .find(|it| it.kind == Some(kind))
            .ok_or(Error::UnknownUnit)
    }

    /// Changes the map itself, and then each layer.
    pub(super) fn with_each_layer(
        &mut self,
        change: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        change(self)?;
        self.layers.iter_mut().try_for_each(|(_, layer)| change(layer))
    }

    /// Brings up to date the places from which a unit covers an edited cell.
    pub(super) fn update_units(&mut self, edited: Cell) {
        let mut layers = std::mem::take(&mut self.layers);
        for (unit, layer) in &mut layers {
            for place in layer.places_over(edited).cells() {
                layer.put(place, self.tile_under(unit, place));
                layer.close(self.layout.index(place), self.closed_under(unit, place));
            }
        }
        self.layers = layers;
    }

    /// The places on the map from which this layer's unit covers a cell of the map.
    pub(crate) fn places_over(&self, (x, y): Cell) -> Layout {
        Layout::between(self.layout.clamp((x - self.unit_size + 1, y - self.unit_size + 1)), (x, y))
    }

    fn tile_under(&self, unit: &Unit, place: Cell) -> Tile {
        let body = Layout::new(place, unit.size, unit.size);
        let is_split = |cell| {
            let index = self.layout.index(cell);
            directions(self.closed_at(index)).any(|it| {
                let back = self.closed_at(self.layout.advance(index, it, 1));
                body.contains(advance(cell, it, 1)) && back & (1 << opposite(it)) != 0
            })
        };
        let cost = |cell| {
            Some(unit.costs[self.get(cell)?.0 as usize]).filter(|&it| it != 0 && !is_split(cell))
        };
        Tile(body.cells().try_fold(0, |dearest, cell| Some(cost(cell)?.max(dearest))).unwrap_or(0))
    }

    /// A unit takes a step only if each of its cells can.
    fn closed_under(&self, unit: &Unit, place: Cell) -> u8 {
        if self.closed.is_empty() {
            return 0;
        }
        let body =
            Layout::new(place, unit.size, unit.size).cells().filter(|&it| self.layout.contains(it));
        body.fold(0, |closed, cell| closed | self.closed_at(self.layout.index(cell)))
    }
}
