//! `search-grid` beside A* on tile maps, with a row for each map. Both sides list each path's cells.

use std::hint::black_box;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::rc::Rc;

use benches::maps::{Landscape, Scenarios};
use search_grid::{Cell, Grid, Path, Tile};

use crate::contest::{Contest, Result, Side};

const FOLDER: &str = "search/public/movingai";
const SEEDED_SIDE: i32 = 512;
const SEEDED_ROUTES: usize = 300;

/// What a game would have: a cost for each cell in reading order, with 0 for a wall.
struct Level {
    width: i32,
    height: i32,
    costs: Vec<u8>,
    routes: Vec<(Cell, Cell)>,
}

impl Level {
    #[inline]
    fn cost(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.costs[(y * self.width + x) as usize] } else { 0 }
    }

    fn grid(&self) -> Result<Grid> {
        Ok(Grid::from_fn(self.width, self.height, |x, y| self.cost(x, y))?)
    }

    fn solve(
        &self,
        path: impl Fn(Cell, Cell) -> std::result::Result<Option<Path>, search_grid::Error>,
    ) -> Result<Vec<f64>> {
        let solve = |&(from, to)| {
            let path = path(from, to)?.ok_or("unsolved")?;
            black_box(path.cells());
            Ok(path.cost())
        };
        self.routes.iter().map(solve).collect()
    }
}

/// The name and the scenario file of each public map.
fn public_maps() -> Vec<(String, PathBuf)> {
    let folder = std::env::var_os("PUBLIC_DATA").map(|it| PathBuf::from(it).join(FOLDER));
    let files =
        folder.into_iter().flat_map(|it| it.read_dir().expect("PUBLIC_DATA has maps")).flatten();
    let named = |file: std::fs::DirEntry| {
        Some((file.file_name().to_str()?.strip_suffix(".map.scen")?.into(), file.path()))
    };
    let mut maps: Vec<_> = files.filter_map(named).collect();
    maps.sort();
    maps
}

/// The public maps, or the seeded ones if there are none.
pub(crate) fn names() -> Vec<String> {
    match public_maps() {
        maps if maps.is_empty() => Landscape::NAMED.map(|(name, _)| name.into()).into(),
        maps => maps.into_iter().map(|(name, _)| name).collect(),
    }
}

/// The contest of `Grid::path` on a map, and that map.
fn contest(name: &str) -> Result<(Contest, Rc<Level>)> {
    let (Scenarios { grid, routes, costs: expected }, kind) = match public_maps()
        .into_iter()
        .find(|map| map.0 == name)
    {
        Some((_, file)) => (Scenarios::read(&file.with_extension(""), &file)?, "published routes"),
        None => {
            let seeded = Landscape::NAMED.into_iter().find(|map| map.0 == name);
            let scenarios = seeded.ok_or("no such map")?.1.seeded(SEEDED_SIDE, SEEDED_ROUTES)?;
            (scenarios, "seeded routes, as PUBLIC_DATA is not set")
        }
    };
    let (width, height) = (grid.width(), grid.height());
    let cost = |index| grid.get((index % width, index / width)).and_then(Tile::cost).unwrap_or(0);
    let costs = (0..width * height).map(cost).collect();
    let input = format!("{width} by {height}, {} {kind}", routes.len());
    let level = Rc::new(Level { width, height, costs, routes });
    let ours = |level: &Rc<Level>| {
        let grid = level.grid()?;
        level.solve(|from, to| grid.path(from, to))
    };
    Ok((Contest::new(&input, level.clone(), expected, ours, |level| peer(level)), level))
}

pub(crate) fn easy(name: &str) -> Result<Contest> {
    Ok(contest(name)?.0)
}

pub(crate) fn prepared(name: &str) -> Result<Contest> {
    let (contest, level) = contest(name)?;
    Ok(contest.prepared_by(Side::Ours, move || {
        let prepared = level.grid()?.prepare()?;
        let level = level.clone();
        Ok(Box::new(move || level.solve(|from, to| prepared.path(from, to))))
    }))
}

fn peer(level: &Level) -> Result<Vec<f64>> {
    let dearest = level.costs.iter().max().copied();
    if dearest == Some(1) { astar::<true>(level) } else { astar::<false>(level) }
}

/// The peer's A*, with what makes it fastest: a cell is one `u32`, in rows padded to a power of
/// two; its legal steps are a table of bits; and lengths are `search-grid`'s own whole numbers, so
/// that equal paths tie. On `UNIFORM` ground it reads no costs.
fn astar<const UNIFORM: bool>(level: &Level) -> Result<Vec<f64>> {
    const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    const HALF_STRAIGHT: u32 = 5741;
    const HALF_DIAGONAL: u32 = 8119;

    let bits = (level.width as u32).next_power_of_two().ilog2();
    let index = |(x, y): Cell| (y << bits) + x;
    let cell = |index: u32| ((index & ((1 << bits) - 1)) as i32, (index >> bits) as i32);
    let offsets = STEPS.map(index);
    let exits_of = |(x, y): Cell| {
        let open = |dx, dy| level.cost(x + dx, y + dy) != 0;
        let is_legal = |&(dx, dy): &Cell| open(0, 0) && open(dx, 0) && open(0, dy) && open(dx, dy);
        STEPS.iter().rev().fold(0, |exits, step| (exits << 1) | u8::from(is_legal(step)))
    };
    let cells = || (0..(level.height as u32) << bits).map(cell);
    let exits: Vec<u8> = cells().map(exits_of).collect();
    let costs: Vec<u8> = cells().filter(|_| !UNIFORM).map(|(x, y)| level.cost(x, y)).collect();
    let cost = |index: u32| if UNIFORM { 1 } else { u32::from(costs[index as usize]) };

    let steps = |&from: &u32| {
        let mut exits = exits[from as usize];
        std::iter::from_fn(move || {
            let way = NonZeroU8::new(exits)?.trailing_zeros() as usize;
            exits &= exits - 1;
            let to = from.wrapping_add_signed(offsets[way]);
            let half = if way < 4 { HALF_STRAIGHT } else { HALF_DIAGONAL };
            Some((to, half * (cost(from) + cost(to))))
        })
    };
    let solve = |&(from, to): &(Cell, Cell)| {
        let octile = |&index: &u32| {
            let (x, y) = cell(index);
            let (dx, dy) = (x.abs_diff(to.0), y.abs_diff(to.1));
            2 * (dx.min(dy) * HALF_DIAGONAL + dx.abs_diff(dy) * HALF_STRAIGHT)
        };
        let (start, goal) = (index(from) as u32, index(to) as u32);
        let found = pathfinding::prelude::astar(&start, steps, octile, |&it| it == goal);
        Ok(f64::from(black_box(found).ok_or("unsolved")?.1) / f64::from(2 * HALF_STRAIGHT))
    };
    level.routes.iter().map(solve).collect()
}
