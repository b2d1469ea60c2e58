//! Seeded maps, and a plain Dijkstra that knows a grid only by its tiles.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Grid, Moves, Path, Tile};

pub(crate) const ALL_MOVES: [Moves; 4] =
    [Moves::Four, Moves::Eight, Moves::EightCutting, Moves::EightSqueezing];

/// A map, and the dice that made it.
pub(crate) struct World {
    pub(crate) grid: Grid,
    pub(crate) random: ChaCha8Rng,
    dearest: u8,
}

impl World {
    /// Maps of every kind of move, with sides either side of multiples of 64, from empty to choked,
    /// and with or without terrain.
    pub(crate) fn all(count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(|seed| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let long = [1, 9, 30, 62, 63, 64, 65, 127, 128, 129][random.random_range(0..10)];
            let short = [1, 2, 7, 12, 20, 33, 66][random.random_range(0..7)];
            let (width, height) = if random.random() { (long, short) } else { (short, long) };
            let walls = [0.0, 0.01, 0.1, 0.25, 0.45][random.random_range(0..5)];
            let dearest = [1, 1, 3, 255][random.random_range(0..4)];
            let ground = random.random_range(1..=dearest);
            let is_noisy = random.random_bool(0.25);
            let tile = |_, _| match random.random_bool(walls) {
                true => 0,
                false if is_noisy => random.random_range(1..=dearest),
                false => ground,
            };
            let grid = Grid::from_fn(width, height, tile).unwrap();
            let mut world =
                Self { grid: grid.with_moves(ALL_MOVES[seed as usize % 4]), random, dearest };
            (0..seed % 7).for_each(|_| world.edit());
            world
        })
    }

    pub(crate) fn any_cell(&mut self) -> Cell {
        let (width, height) = (self.grid.width(), self.grid.height());
        (self.random.random_range(0..width), self.random.random_range(0..height))
    }

    /// A cell that is open, if need be by opening it.
    pub(crate) fn open_cell(&mut self) -> Cell {
        let cell = self.any_cell();
        self.open(cell);
        cell
    }

    /// Turns a wall into open ground, and leaves any other cell as it is.
    pub(crate) fn open(&mut self, cell: Cell) {
        if !self.grid.is_open(cell) {
            self.grid.set(cell, Tile::OPEN).unwrap();
        }
    }

    pub(crate) fn any_tile(&mut self) -> Tile {
        Tile::new(if self.random.random() { 0 } else { self.random.random_range(1..=self.dearest) })
    }

    /// Paints a cell, a line or a patch.
    pub(crate) fn edit(&mut self) {
        let (left, top) = self.any_cell();
        let tile = self.any_tile();
        let (width, height) = [(1, 1), (1, 40), (40, 1), (6, 5)][self.random.random_range(0..4)];
        for y in top..self.grid.height().min(top + height) {
            for x in left..self.grid.width().min(left + width) {
                self.grid.set((x, y), tile).unwrap();
            }
        }
    }
}

pub(crate) fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)))
}

/// The cost of a step, if it is legal.
pub(crate) fn step(grid: &Grid, moves: Moves, from: Cell, to: Cell) -> Option<f64> {
    let cost = |cell| grid.get(cell).and_then(Tile::cost).map(f64::from);
    let sides = [(from.0, to.1), (to.0, from.1)].into_iter().filter_map(cost).count();
    let length = match ((from.0 - to.0).abs(), (from.1 - to.1).abs(), moves, sides) {
        (0, 1, ..) | (1, 0, ..) => 1.0,
        (1, 1, Moves::Eight, 2) | (1, 1, Moves::EightCutting, 1..) => 2f64.sqrt(),
        (1, 1, Moves::EightSqueezing, _) => 2f64.sqrt(),
        _ => return None,
    };
    Some(length * (cost(from)? + cost(to)?) / 2.0)
}

pub(crate) fn dijkstra(grid: &Grid, sources: &[Cell]) -> HashMap<Cell, f64> {
    let mut queue: BinaryHeap<_> = sources.iter().map(|&cell| Reverse((0, cell))).collect();
    let mut distances = HashMap::new();
    while let Some(Reverse((bits, cell))) = queue.pop() {
        if distances.contains_key(&cell) {
            continue;
        }
        let distance = f64::from_bits(bits);
        distances.insert(cell, distance);
        for next in (0..9).map(|it| (cell.0 + it % 3 - 1, cell.1 + it / 3 - 1)) {
            if let Some(cost) = step(grid, grid.moves(), cell, next) {
                queue.push(Reverse(((distance + cost).to_bits(), next)));
            }
        }
    }
    distances
}

#[track_caller]
pub(crate) fn assert_close(found: Option<f64>, expected: Option<f64>) {
    let close = |(a, b): (f64, f64)| (a - b).abs() <= 2e-8 * b;
    let agrees = found == expected || found.zip(expected).is_some_and(close);
    assert!(agrees, "{found:?}, not {expected:?}");
}

/// Checks that a path is legal, joins the two cells, and costs what it says and what it should.
#[track_caller]
pub(crate) fn check(grid: &Grid, from: Cell, to: Cell, path: Option<Path>, cost: Option<&f64>) {
    assert_close(path.as_ref().map(Path::cost), cost.copied());
    let Some(path) = path else { return };
    let cells = path.cells();
    assert!(path.iter().eq(cells.iter().copied()));
    assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
    let steps = cells.windows(2).map(|pair| step(grid, grid.moves(), pair[0], pair[1]));
    assert_close(steps.sum(), Some(path.cost()));

    let heading = |a: Cell, b: Cell| (b.0 - a.0, b.1 - a.1);
    let turns = cells.windows(3).filter(|it| heading(it[0], it[1]) != heading(it[1], it[2]));
    let mut waypoints = [vec![from], turns.map(|it| it[1]).collect(), vec![to]].concat();
    waypoints.dedup();
    assert_eq!(path.waypoints(), waypoints);
}
