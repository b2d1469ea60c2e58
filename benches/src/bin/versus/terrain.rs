//! Approximate paths and edits on maps with terrain, beside `hierarchical_pathfinding`. Both sides have four
//! neighbours, build their hierarchy before the clock starts, and list each path's cells.

use std::cell::RefCell;
use std::hint::black_box;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use benches::maps::Landscape;
use hierarchical_pathfinding::prelude::{ManhattanNeighborhood, PathCache, PathCacheConfig};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Grid, Limits, Method, Moves, PathQueue, Tile};

use crate::contest::{Contest, Result, Side};

const FOLDER: &str = "search/terrain";
const SEEDED: [(&str, i32); 2] = [("seeded-512", 512), ("seeded-1024", 1024)];
const ROUTES: usize = 200;
const EDITS: usize = 200;
const PEER_CHUNK: usize = 32;

const QUEUED_ROUTES: usize = 960;
const EDITS_PER_FRAME: usize = 10;
const FRAME: Duration = Duration::from_millis(2);

/// What a game would have: a cost for each cell in reading order, with 0 for a wall.
#[derive(Clone)]
struct Level {
    width: i32,
    costs: Vec<u8>,
    routes: Vec<(Cell, Cell)>,
}

impl Level {
    fn new(name: &str, routes: usize) -> Result<Self> {
        let grid = match (folder(), SEEDED.iter().find(|it| it.0 == name)) {
            (_, Some(&(_, side))) => Landscape::Terrain.seeded(side, 0)?.grid,
            (Some(folder), _) => {
                Grid::from_text(&std::fs::read_to_string(folder.join(format!("{name}.txt")))?)?
            }
            (None, None) => return Err("no such map".into()),
        };
        let (width, height) = (grid.width(), grid.height());
        let cost =
            |index| grid.get((index % width, index / width)).and_then(Tile::cost).unwrap_or(0);
        let mut level =
            Self { width, costs: (0..width * height).map(cost).collect(), routes: Vec::new() };
        let pairs = level.random_cells(0).zip(level.random_cells(1));
        level.routes = pairs
            .filter(|&(from, to)| from != to && grid.is_reachable(from, to))
            .take(routes)
            .collect();
        Ok(level)
    }

    fn height(&self) -> i32 {
        self.costs.len() as i32 / self.width
    }

    fn random_cells(&self, seed: u64) -> impl Iterator<Item = Cell> + use<> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (width, height) = (self.width, self.height());
        std::iter::repeat_with(move || {
            (random.random_range(0..width), random.random_range(0..height))
        })
    }

    /// Cells to build a wall on, or to clear. No route starts or ends on one.
    fn edits(&self) -> impl Iterator<Item = Cell> {
        self.random_cells(2)
            .filter(|cell| self.routes.iter().all(|(from, to)| cell != from && cell != to))
    }

    /// The map, with its hierarchy built.
    fn grid(&self, moves: Moves) -> Result<Grid> {
        let grid = Grid::from_fn(self.width, self.height(), |x, y| {
            self.costs[(y * self.width + x) as usize]
        })?;
        let grid = grid.with_moves(moves);
        self.repair(&grid)?;
        Ok(grid)
    }

    /// Ours is repaired by the next query, so this begins one. Only a route that is not straight needs it.
    fn repair(&self, grid: &Grid) -> Result<()> {
        for &(from, to) in &self.routes {
            let query =
                grid.query(from, to).method(Method::Approximate).limits(Limits::none().nodes(0));
            if query.run()?.stats.memory > 0 {
                break;
            }
        }
        Ok(())
    }

    fn peer_cost(&self, (x, y): (usize, usize)) -> isize {
        Some(self.costs[y * self.width as usize + x]).filter(|&it| it > 0).map_or(-1, isize::from)
    }

    fn peer(&self) -> PathCache<ManhattanNeighborhood> {
        let (width, height) = point((self.width, self.height()));
        let config = PathCacheConfig::with_chunk_size(PEER_CHUNK);
        PathCache::new(
            (width, height),
            |it| self.peer_cost(it),
            ManhattanNeighborhood::new(width, height),
            config,
        )
    }

    fn describe(&self, cases: &str) -> String {
        format!("{} by {}, {cases}", self.width, self.height())
    }
}

fn point((x, y): Cell) -> (usize, usize) {
    (x as usize, y as usize)
}

fn folder() -> Option<PathBuf> {
    std::env::var_os("PUBLIC_DATA").map(|it| PathBuf::from(it).join(FOLDER))
}

/// The public maps, or the seeded ones if there are none.
pub(crate) fn names() -> Vec<String> {
    let Some(folder) = folder() else { return SEEDED.map(|(name, _)| name.into()).into() };
    let files = folder.read_dir().expect("PUBLIC_DATA has maps with terrain").flatten();
    let mut names = Vec::from_iter(
        files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".txt")?.to_owned())),
    );
    names.sort();
    names
}

pub(crate) fn queries(name: &str) -> Result<Contest> {
    let level = Rc::new(Level::new(name, ROUTES)?);
    let [ours, peers] = [(); 2].map(|()| level.clone());
    let contest = Contest::approximate(&level.describe(&format!("{ROUTES} seeded routes")));
    let contest = contest.prepared_by(Side::Ours, move || {
        let (grid, level) = (ours.grid(Moves::Four)?, ours.clone());
        let solve = move |&(from, to): &(Cell, Cell)| {
            let path = grid.approximate_path(from, to)?.ok_or("unsolved")?;
            black_box(path.cells());
            Ok(path.cost())
        };
        Ok(Box::new(move || level.routes.iter().map(&solve).collect()))
    });
    Ok(contest.prepared_by(Side::Peer, move || {
        let (cache, level) = (peers.peer(), peers.clone());
        Ok(Box::new(move || {
            let cost = |it| level.peer_cost(it);
            let solve = |&(from, to): &(Cell, Cell)| {
                let path = cache.find_path(point(from), point(to), cost).ok_or("unsolved")?;
                // It charges each step to the cell that is left, where we charge half to each.
                let total = path.cost() as f64 + (cost(point(to)) - cost(point(from))) as f64 / 2.0;
                black_box(path.resolve(cost));
                Ok(total)
            };
            level.routes.iter().map(solve).collect()
        }))
    }))
}

/// Each edit is repaired before the next.
pub(crate) fn edits(name: &str) -> Result<Contest> {
    let level = Rc::new(Level::new(name, ROUTES)?);
    let [ours, peers] = [(); 2].map(|()| level.clone());
    let contest = Contest::approximate(&level.describe(&format!("{EDITS} seeded edits")));
    let contest = contest.prepared_by(Side::Ours, move || {
        let (grid, level) = (RefCell::new(ours.grid(Moves::Four)?), ours.clone());
        Ok(Box::new(move || {
            for cell in level.edits().take(EDITS) {
                toggle(&mut grid.borrow_mut(), cell)?;
                level.repair(&grid.borrow())?;
            }
            Ok(Vec::new())
        }))
    });
    Ok(contest.prepared_by(Side::Peer, move || {
        let (state, level) = (RefCell::new((peers.peer(), Level::clone(&peers))), peers.clone());
        Ok(Box::new(move || {
            let (cache, edited) = &mut *state.borrow_mut();
            for (x, y) in level.edits().take(EDITS) {
                let cost = &mut edited.costs[(y * level.width + x) as usize];
                *cost = toggled(*cost != 0);
                cache.tiles_changed(&[point((x, y))], |it| edited.peer_cost(it));
            }
            Ok(Vec::new())
        }))
    }))
}

fn toggled(is_open: bool) -> u8 {
    if is_open { 0 } else { 2 }
}

fn toggle(grid: &mut Grid, cell: Cell) -> Result<()> {
    Ok(grid.set(cell, toggled(grid.is_open(cell)))?)
}

/// Each side's mean cost over the cheapest, as a fraction.
pub(crate) fn excess(name: &str, answers: &[Vec<f64>; 2]) -> Result<[f64; 2]> {
    let level = Level::new(name, ROUTES)?;
    let grid = level.grid(Moves::Four)?;
    let mut means = [0.0; 2];
    for (case, &(from, to)) in level.routes.iter().enumerate() {
        let cheapest = grid.path(from, to)?.ok_or("unsolved")?.cost();
        for (mean, costs) in means.iter_mut().zip(answers) {
            let cost = costs.get(case).filter(|&&it| it >= cheapest - 1e-6);
            *mean += (cost.ok_or("a path costs less than the cheapest")? / cheapest - 1.0)
                / ROUTES as f64;
        }
    }
    Ok(means)
}

/// The frames that a queue on two threads takes for many routes, with eight neighbours and edits in each.
pub(crate) fn frames(name: &str) -> Result<usize> {
    let level = Level::new(name, QUEUED_ROUTES)?;
    let mut grid = level.grid(Moves::Eight)?;
    let mut queue = PathQueue::new().threads(2);
    for &(from, to) in &level.routes {
        queue.push(grid.query(from, to).method(Method::Approximate));
    }
    let mut edits = level.edits();
    let mut frames = 0;
    while !queue.is_empty() {
        edits.by_ref().take(EDITS_PER_FRAME).try_for_each(|cell| toggle(&mut grid, cell))?;
        queue.work(&grid, FRAME).into_iter().try_for_each(|(_, path)| path.map(drop))?;
        frames += 1;
    }
    Ok(frames)
}
