//! The map, and the tables that it keeps up to date for the searches.

mod census;
mod components;
mod edges;
mod journal;
mod lanes;
mod layout;
mod links;
mod parse;
mod reach;
mod sightlines;
mod steps;
mod units;
mod wall_following;

use std::fmt;
use std::ops::Range;

use census::Census;
use components::Components;
pub use edges::Edge;
use journal::Journal;
pub(crate) use journal::Version;
pub(crate) use lanes::Lanes;
pub(crate) use layout::{Index, Layout};
use links::Links;
use search::StopReason;
pub(crate) use steps::Travel;
pub use units::{Unit, UnitKind};

use crate::approximate::Hierarchy;
use crate::length::Cost;
use crate::moves::{MIXED, Rules, Shape, WALL, sees_jump_point};
use crate::pool::Pool;
use crate::{Cell, Error, Moves, Tile, fallible};

/// A rectangular map of [`Tile`]s, with the [`Moves`] that paths on it may take.
///
/// Searches need only `&Grid`, so threads can share one. The grid keeps their buffers for the next
/// search, and a clone starts without them.
///
/// ```
/// use search_grid::{Grid, Moves, Tile};
///
/// let mut grid = Grid::from_fn(5, 3, |x, y| x != 2 || y == 2)?.with_moves(Moves::Four);
/// assert_eq!(grid.path((0, 0), (4, 0))?.map(|path| path.cost()), Some(8.0));
///
/// grid.set((2, 2), Tile::WALL)?;
/// assert_eq!(grid.path((0, 0), (4, 0))?, None);
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) layout: Layout,
    pub(crate) rules: &'static Rules,
    costs: Vec<u8>,
    shapes: Vec<Shape>,
    /// The directions that are closed from each cell. It is empty while the map has no such edge.
    closed: Vec<u8>,
    /// The cells from which any is.
    closed_cells: usize,
    pub(crate) links: Links,
    /// The map as each kind of unit finds it.
    layers: Vec<(Unit, Grid)>,
    /// Whose layer this is, if it is one.
    pub(crate) kind: Option<UnitKind>,
    pub(crate) unit_size: i32,
    /// Marks where a jump in each direction ends.
    pub(crate) jump_lanes: Lanes,
    /// Marks subgoals and walls.
    pub(crate) subgoal_lanes: Lanes,
    pub(crate) census: Census,
    components: Components,
    pub(crate) journal: Journal,
    pub(crate) hierarchy: Hierarchy,
    pub(crate) pool: Pool,
}

impl Grid {
    /// The most columns, and the most rows, that a map can have.
    pub const MAX_SIDE: i32 = 8192;
    /// The furthest that the origin can be from `(0, 0)`, in columns and in rows.
    pub const MAX_ORIGIN: i32 = 1_000_000_000;

    /// The map that has `tile(x, y)` in each cell, and [`Moves::Eight`].
    ///
    /// The closure returns a [`Tile`], a `bool` that is `true` for open ground, or a `u8` cost. It
    /// is called once for each cell, row by row.
    ///
    /// # Errors
    ///
    /// If a side is below 1 or above [`Grid::MAX_SIDE`], or if memory runs out.
    pub fn from_fn<T: Into<Tile>>(
        width: i32,
        height: i32,
        mut tile: impl FnMut(i32, i32) -> T,
    ) -> Result<Self, Error> {
        let layout = checked_layout(width.into(), height.into())?;
        let mut costs = fallible::filled(layout.len(), 0)?;
        for y in 0..height {
            let row = &mut costs[layout.index((0, y)) as usize..];
            (0..width).zip(row).for_each(|(x, cost)| *cost = tile(x, y).into().0);
        }
        Ok(Self::build(layout, Moves::default(), costs)?)
    }

    /// The map that has `tile(item)` for each item of each row. It suits a `Vec` of rows, and text
    /// with symbols of your own.
    ///
    /// ```
    /// let text = "+--+\n|  |\n+--+";
    /// let grid = search_grid::Grid::from_rows(text.lines().map(str::chars), |it| it == ' ')?;
    /// assert!(grid.is_reachable((1, 1), (2, 1)));
    /// # Ok::<(), search_grid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If rows differ in width, if the map is empty or too large, or if memory runs out.
    pub fn from_rows<R: IntoIterator, T: Into<Tile>>(
        rows: impl IntoIterator<Item = R>,
        mut tile: impl FnMut(R::Item) -> T,
    ) -> Result<Self, Error> {
        let mut tiles = Vec::<Tile>::new();
        let mut width = None;
        let mut height = 0;
        for row in rows {
            height += 1;
            // What lies beyond the first row's width or the largest map is only counted, for the error.
            let room = if height <= Self::MAX_SIDE as usize { Self::MAX_SIDE as usize } else { 0 };
            let room = room.min(width.unwrap_or(room));
            fallible::reserve(&mut tiles, room)?;
            let mut row = row.into_iter().fuse();
            let before = tiles.len();
            tiles.extend(row.by_ref().take(room).map(|item| tile(item).into()));
            let found = tiles.len() - before + row.count();
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(Error::Ragged { line: height, expected, found });
            }
        }
        let Layout { width, height, .. } =
            checked_layout(width.unwrap_or(0) as i64, height as i64)?;
        Self::from_fn(width, height, |x, y| tiles[(y * width + x) as usize])
    }

    /// The same map with other moves. This takes as long as making the map did.
    #[must_use]
    pub fn with_moves(mut self, moves: Moves) -> Self {
        if moves == self.moves() {
            return self;
        }
        self.layers =
            self.layers.into_iter().map(|(unit, layer)| (unit, layer.with_moves(moves))).collect();
        // The tables are used again, as this call has no way to report a lack of memory.
        self.rules = Rules::of(moves);
        self.shapes.fill(WALL);
        self.jump_lanes.clear();
        self.subgoal_lanes.clear();
        self.census = Census::new();
        self.components.forget_all();
        self.journal = Journal::new();
        self.fill_tables();
        // If this fails, the next question tries again, and can say so.
        let _ = self.label_components();
        self
    }

    /// The same map with its top left cell at `origin`, which may be negative. All its cells move with it.
    ///
    /// # Errors
    ///
    /// If that is beyond [`Grid::MAX_ORIGIN`].
    pub fn with_origin(mut self, origin: Cell) -> Result<Self, Error> {
        if origin.0.unsigned_abs().max(origin.1.unsigned_abs()) > Self::MAX_ORIGIN as u32 {
            return Err(Error::Origin(origin));
        }
        self.with_each_layer(|layer| {
            layer.layout.origin = origin;
            layer.jump_lanes.fit(&layer.layout);
            layer.subgoal_lanes.fit(&layer.layout);
            layer.journal = Journal::new();
            Ok(())
        })?;
        Ok(self)
    }

    fn build(layout: Layout, moves: Moves, costs: Vec<u8>) -> Result<Self, StopReason> {
        let mut grid = Self {
            layout,
            rules: Rules::of(moves),
            costs,
            // This shape stops nothing, which is what empty lanes say.
            shapes: fallible::filled(layout.len(), WALL)?,
            closed: Vec::new(),
            closed_cells: 0,
            links: Links::default(),
            layers: Vec::new(),
            kind: None,
            unit_size: 1,
            hierarchy: Hierarchy::default(),
            jump_lanes: Lanes::new(&layout)?,
            subgoal_lanes: Lanes::new(&layout)?,
            census: Census::new(),
            components: Components::new(&layout)?,
            journal: Journal::new(),
            pool: Pool::default(),
        };
        grid.fill_tables();
        grid.label_components()?;
        Ok(grid)
    }

    /// Works out the shapes, the lanes and the census, which must be blank, from the costs.
    fn fill_tables(&mut self) {
        let (columns, rows) = (self.layout.columns(), self.layout.rows());
        let above_and_below = columns.clone().flat_map(|x| [(x, rows.start - 1), (x, rows.end)]);
        let beside = rows.clone().flat_map(|y| [(columns.start - 1, y), (columns.end, y)]);
        for border in above_and_below.chain(beside) {
            self.set_shape(border, WALL | Shape::from(u8::MAX));
        }
        let mut shapes = [0; Self::MAX_SIDE as usize];
        for y in rows {
            self.reshape(columns.clone(), y, &mut shapes);
        }
        for run in self.costs.chunk_by(u8::eq) {
            self.census.count_tiles(Tile(run[0]), run.len() as i32);
        }
        self.find_sightlines();
    }

    /// A copy without the kinds of unit.
    pub(crate) fn try_clone(&self) -> Result<Self, StopReason> {
        let copy = Self {
            layout: self.layout,
            rules: self.rules,
            costs: fallible::copy(&self.costs)?,
            shapes: fallible::copy(&self.shapes)?,
            closed: fallible::copy(&self.closed)?,
            closed_cells: self.closed_cells,
            links: self.links.try_clone()?,
            layers: Vec::new(),
            kind: self.kind,
            unit_size: self.unit_size,
            hierarchy: Hierarchy::default(),
            jump_lanes: self.jump_lanes.try_clone()?,
            subgoal_lanes: self.subgoal_lanes.try_clone()?,
            census: self.census.clone(),
            components: Components::new(&self.layout)?,
            journal: self.journal.without_edits(),
            pool: Pool::default(),
        };
        copy.label_components()?;
        Ok(copy)
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.layout.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.layout.height
    }

    /// The top left cell.
    pub fn origin(&self) -> Cell {
        self.layout.origin
    }

    /// The steps that paths may take.
    pub fn moves(&self) -> Moves {
        self.rules.moves
    }

    /// What a cell holds, if it is on the map.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        self.layout.contains(cell).then(|| Tile(self.costs[self.layout.index(cell) as usize]))
    }

    /// Whether a cell is on the map and is not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|tile| !tile.is_wall())
    }

    /// Changes what a cell holds. This updates at most three rows and three columns of the map's
    /// tables, and usually only a few cells.
    ///
    /// # Errors
    ///
    /// If the cell is off the map.
    pub fn set(&mut self, cell: Cell, tile: impl Into<Tile>) -> Result<(), Error> {
        self.index_of(cell)?;
        self.put(cell, tile.into());
        self.update_units(cell);
        Ok(())
    }

    fn put(&mut self, cell: Cell, new: Tile) {
        let index = self.layout.index(cell);
        let old = Tile(std::mem::replace(&mut self.costs[index as usize], new.0));
        if old == new {
            return;
        }
        self.journal.record(index);
        self.census.count_tiles(old, -1);
        self.census.count_tiles(new, 1);
        let [first, last] = [-1, 1].map(|by| self.layout.clamp((cell.0 + by, cell.1 + by)));
        for y in first.1..=last.1 {
            self.reshape(first.0..last.0 + 1, y, &mut [0; 3]);
        }
        self.update_sightlines(cell);
        if old.is_wall() != new.is_wall() {
            self.update_components(cell);
        }
    }

    /// Works out the shapes of part of a row, in loops that the compiler vectorises.
    fn reshape(&mut self, columns: Range<i32>, y: i32, buffer: &mut [Shape]) {
        let first = self.layout.index((columns.start, y));
        let shapes = &mut buffer[..columns.len()];
        let costs = &self.costs[first as usize..];
        for (shape, &cost) in shapes.iter_mut().zip(costs) {
            *shape = Shape::from(cost == 0) * WALL;
        }
        for direction in 0..8 {
            let neighbours = &self.costs[self.layout.advance(first, direction, 1) as usize..];
            for ((shape, &cost), &other) in shapes.iter_mut().zip(costs).zip(neighbours) {
                let differs = (cost != 0) & (other != 0) & (cost != other);
                *shape |= (Shape::from(other != 0) << direction) | (Shape::from(differs) * MIXED);
            }
        }
        columns.zip(shapes).for_each(|(x, shape)| self.set_shape((x, y), *shape));
    }

    #[inline]
    fn set_shape(&mut self, cell: Cell, new: Shape) {
        let shape = &mut self.shapes[self.layout.index(cell) as usize];
        let old = *shape;
        *shape = new | (old & (0..4).map(sees_jump_point).sum::<Shape>());
        let old_stops = self.rules.stops(old);
        let new_stops = self.rules.stops(new);
        if old_stops | new_stops == 0 {
            return;
        }
        self.jump_lanes.flip(cell, old_stops ^ new_stops);
        if (old_stops == 0) != (new_stops == 0) {
            self.subgoal_lanes.flip(cell, u8::MAX);
        }
        self.census.count_shape(self.rules, old, -1);
        self.census.count_shape(self.rules, new, 1);
    }

    /// Has searches stop at an open cell, as they do where the ground changes.
    pub(crate) fn make_subgoal(&mut self, cell: Cell) {
        if self.is_open(cell) {
            self.set_shape(cell, self.shape(self.layout.index(cell)) | MIXED);
            self.update_sightlines(cell);
        }
    }

    pub(crate) fn index_of(&self, cell: Cell) -> Result<Index, Error> {
        self.layout.contains(cell).then(|| self.layout.index(cell)).ok_or(Error::Outside(cell))
    }

    /// The number of a cell where a path can start or end.
    pub(crate) fn locate(&self, cell: Cell) -> Result<Index, Error> {
        let index = self.index_of(cell)?;
        if self.tile_cost(index) != 0 {
            return Ok(index);
        }
        let fits = self.layout.contains((cell.0 + self.unit_size - 1, cell.1 + self.unit_size - 1));
        Err(if fits { Error::Wall(cell) } else { Error::UnitOutside(cell) })
    }

    /// The costs of a row, with 0 for a wall.
    pub(crate) fn row(&self, y: i32) -> &[u8] {
        &self.costs[self.layout.index((self.layout.origin.0, y)) as usize..]
            [..self.width() as usize]
    }

    #[inline]
    pub(crate) fn shape(&self, index: Index) -> Shape {
        self.shapes[index as usize]
    }

    #[inline]
    pub(crate) fn is_subgoal(&self, index: Index) -> bool {
        self.rules.is_subgoal(self.shape(index))
    }

    #[inline]
    pub(crate) fn tile_cost(&self, index: Index) -> Cost {
        self.costs[index as usize].into()
    }

    /// The bytes that a clone needs.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.costs)
            + size_of_val(&*self.shapes)
            + self.closed.len()
            + 2 * size_of_val(self.links.all())
            + self.jump_lanes.memory()
            + self.subgoal_lanes.memory()
            + self.components.memory()
    }
}

fn checked_layout(width: i64, height: i64) -> Result<Layout, Error> {
    let allowed = 1..=i64::from(Grid::MAX_SIDE);
    if allowed.contains(&width) && allowed.contains(&height) {
        Ok(Layout::new((0, 0), width as i32, height as i32))
    } else {
        Err(Error::Size { width, height })
    }
}

/// Maps are equal if they have the same origin, tiles, moves, edges and links.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let is_closed_alike = |index| self.closed_at(index) == other.closed_at(index);
        self.layout == other.layout
            && self.moves() == other.moves()
            && self.costs == other.costs
            && self.links == other.links
            && (0..self.closed.len().max(other.closed.len()) as Index).all(is_closed_alike)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
