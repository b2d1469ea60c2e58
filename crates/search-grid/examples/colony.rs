//! A colony that builds a wall while its settlers and carts walk, with 2 ms of each frame for paths.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search_grid::{Cell, Goal, Grid, Method, PathQueue, Tile, Unit, UnitKind};

const SIDE: i32 = 256;
const ROAD: u8 = 1;
const GRASS: u8 = 2;
const MUD: u8 = 6;
const FRAMES: i32 = 600;

struct Walker {
    kind: UnitKind,
    place: Cell,
    /// The cells still to walk.
    way: VecDeque<Cell>,
    is_waiting: bool,
}

fn ground(x: i32, y: i32) -> u8 {
    match (x % 64, y % 64) {
        (0..2, _) | (_, 0..2) => ROAD,
        (20..44, 24..40) => MUD,
        _ => GRASS,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = Grid::from_fn(SIDE, SIDE, ground)?;
    let settler = map.add_unit(Unit::new())?;
    let cart = map.add_unit(Unit::new().size(2).cost(MUD, Tile::WALL))?;
    let walker = |number| Walker {
        kind: if number % 5 == 0 { cart } else { settler },
        place: (number, 0),
        way: VecDeque::new(),
        is_waiting: false,
    };
    let mut walkers = Vec::from_iter((0..200).map(walker));

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut queue = PathQueue::new().threads(2);
    let mut askers = BTreeMap::new();
    let mut arrivals = 0;
    let mut blocked = 0;
    for frame in 0..FRAMES {
        // The wall grows across the middle of the map, with a gate at each road.
        let site = (frame % SIDE, 100);
        if map.get(site) != Some(Tile::new(ROAD)) {
            map.set(site, Tile::WALL)?;
        }

        for (number, walker) in walkers.iter_mut().enumerate().filter(|(_, it)| !it.is_waiting) {
            let grid = map.for_unit(walker.kind)?;
            match walker.way.pop_front() {
                Some(next)
                    if grid.neighbours(walker.place).any(|(it, _)| it == next)
                        || is_stepping_out(grid, walker.place, next) =>
                {
                    walker.place = next;
                    arrivals += usize::from(walker.way.is_empty());
                }
                next => {
                    blocked += usize::from(next.is_some());
                    let errand = (random.random_range(0..SIDE), random.random_range(0..SIDE));
                    let goal = walker.way.back().map_or(Goal::beside(errand), |&end| [end].into());
                    let ticket =
                        queue.push(grid.query(walker.place, goal).method(Method::Approximate));
                    askers.insert(ticket, number);
                    walker.is_waiting = true;
                }
            }
        }

        for (ticket, path) in queue.work(&map, Duration::from_millis(2)) {
            let Some(number) = askers.remove(&ticket) else { continue };
            walkers[number].way = path?.iter().flat_map(|it| it.iter().skip(1)).collect();
            walkers[number].is_waiting = false;
        }
    }
    writeln!(
        io::stdout(),
        "In {FRAMES} frames, {arrivals} errands were run, and the wall cut {blocked} paths."
    )?;
    Ok(())
}

/// Whether a walker that has been walled up is leaving the wall.
fn is_stepping_out(grid: &Grid, from: Cell, to: Cell) -> bool {
    !grid.is_open(from) && grid.is_open(to)
}
