//! Tile maps with routes across them: seeded ones, and those of the Moving AI benchmarks.

use std::error::Error;
use std::path::Path;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Grid, Tile};

/// A map, and pairs of cells that a path joins.
#[derive(Clone, Debug)]
pub struct Scenarios {
    /// The map.
    pub grid: Grid,
    /// Each start and its goal.
    pub routes: Vec<(Cell, Cell)>,
    /// The published cost of each route, if there is any.
    pub costs: Option<Vec<f64>>,
}

/// A kind of seeded map.
#[derive(Clone, Copy, Debug)]
pub enum Landscape {
    /// Open ground, with a building in every other block of 32 by 32 cells.
    Open,
    /// Rooms of 15 by 15 cells, with a door in most walls.
    Rooms,
    /// A maze without loops, whose corridors are this wide.
    Maze(i32),
    /// Open ground with this percentage of its cells walled up.
    Scatter(u32),
    /// Patches of 8 by 8 cells that are walls, or cost up to 5.
    Terrain,
    /// No walls, and a cost up to 5 for each cell.
    Noise,
}

impl Landscape {
    /// The kinds that are measured, with their names.
    pub const NAMED: [(&str, Self); 8] = [
        ("open", Self::Open),
        ("rooms", Self::Rooms),
        ("maze-1", Self::Maze(1)),
        ("maze-8", Self::Maze(8)),
        ("scatter-10", Self::Scatter(10)),
        ("scatter-35", Self::Scatter(35)),
        ("terrain", Self::Terrain),
        ("noise", Self::Noise),
    ];

    /// A square map of this kind, with as many routes as asked for.
    ///
    /// # Errors
    ///
    /// If no map can have this side.
    pub fn seeded(self, side: i32, routes: usize) -> Result<Scenarios, search_grid::Error> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let across = side / 8 + 1;
        let blocks: Vec<[i32; 2]> =
            (0..across * across).map(|_| [(); 2].map(|()| random.random_range(1..20))).collect();
        let block = |x: i32, y: i32, size: i32| blocks[(y / size * across + x / size) as usize];
        let mut grid = Grid::from_fn(side, side, |x, y| match self {
            Self::Open => {
                let [width, height] = block(x, y, 32);
                Tile::from(width % 2 == 0 || x % 32 > width + 4 || y % 32 > height + 4)
            }
            Self::Rooms => match (x % 16, y % 16) {
                (0, along) => Tile::from(along == block(x, y, 16)[0]),
                (along, 0) => Tile::from(along == block(x, y, 16)[1]),
                _ => Tile::OPEN,
            },
            Self::Maze(_) => Tile::WALL,
            Self::Scatter(percent) => Tile::from(!random.random_ratio(percent, 100)),
            Self::Terrain => Tile::new(block(x, y, 8)[0] as u8 % 6),
            Self::Noise => Tile::new(random.random_range(1..=5)),
        })?;
        if let Self::Maze(corridor) = self {
            dig_maze(&mut grid, corridor, &mut random)?;
        }
        let mut cell = || (random.random_range(0..side), random.random_range(0..side));
        let pairs = std::iter::repeat_with(|| (cell(), cell()));
        let routes = pairs.filter(|&(from, to)| grid.is_reachable(from, to)).take(routes).collect();
        Ok(Scenarios { grid, routes, costs: None })
    }

    /// A square map of this kind, with different starts and different goals for so many units.
    ///
    /// # Errors
    ///
    /// If no map can have this side.
    pub fn crowded(self, side: i32, units: usize) -> Result<Scenarios, search_grid::Error> {
        let Scenarios { grid, routes, .. } = self.seeded(side, 1)?;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut starts = Vec::from_iter(grid.field([routes[0].0])?.cells().map(|(cell, _)| cell));
        let mut goals = starts.clone();
        starts.shuffle(&mut random);
        goals.shuffle(&mut random);
        Ok(Scenarios {
            grid,
            routes: starts.into_iter().zip(goals).take(units).collect(),
            costs: None,
        })
    }
}

/// Digs through solid rock by a random depth-first search. A square is named by its first cell.
fn dig_maze(
    grid: &mut Grid,
    corridor: i32,
    random: &mut ChaCha8Rng,
) -> Result<(), search_grid::Error> {
    let mut stack = vec![(0, 0)];
    let pitch = corridor + 1;
    while let Some((x, y)) = stack.pop() {
        let mut undug = vec![(x + pitch, y), (x, y + pitch), (x - pitch, y), (x, y - pitch)];
        undug.retain(|&(x, y)| grid.get((x + corridor - 1, y + corridor - 1)) == Some(Tile::WALL));
        let Some(&next) = undug.choose(random) else { continue };
        for row in y.min(next.1)..y.max(next.1) + corridor {
            for column in x.min(next.0)..x.max(next.0) + corridor {
                grid.set((column, row), Tile::OPEN)?;
            }
        }
        stack.extend([(x, y), next]);
    }
    Ok(())
}

impl Scenarios {
    /// Reads a map and a file of scenarios.
    ///
    /// # Errors
    ///
    /// If either cannot be read, or is not in its format.
    pub fn read(map: &Path, file: &Path) -> Result<Self, Box<dyn Error>> {
        let read = |path: &Path| {
            std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
        };
        let grid = Grid::from_moving_ai(&read(map)?)?;
        let mut routes = Vec::new();
        let mut costs = Vec::new();
        for line in read(file)?.lines().skip(1).filter(|line| !line.trim().is_empty()) {
            let [.., x, y, to_x, to_y, cost] = line.split_whitespace().collect::<Vec<_>>()[..]
            else {
                return Err(format!("expected a start, a goal and a cost in `{line}`").into());
            };
            routes.push(((x.parse()?, y.parse()?), (to_x.parse()?, to_y.parse()?)));
            costs.push(cost.parse()?);
        }
        Ok(Self { grid, routes, costs: Some(costs) })
    }
}
