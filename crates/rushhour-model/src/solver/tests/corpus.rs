//! Seeded puzzles with few enough states for the oracle.
//!
//! Random boards are nearly all trivial, so each is changed a car at a time toward harder ones.
//! The fast moves only choose among puzzles: the answers all come from the oracle.

use std::sync::OnceLock;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{BreadthFirst, Limits, Problem};

use super::oracle::Oracle;
use super::{Board, LaneProblem, WORDS};
use crate::{Axis, Car, Cell, Direction, Metric, Puzzle};

const MAX_STATES: u64 = 600;

pub(super) fn corpus() -> &'static [(Oracle, Metric)] {
    static CORPUS: OnceLock<Vec<(Oracle, Metric)>> = OnceLock::new();
    CORPUS.get_or_init(|| {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let sizes = [2, 3, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 8, 9, 12].into_iter().cycle().take(75);
        let puzzles: Vec<_> = sizes.flat_map(|size| hill_climb(size, &mut rng)).collect();
        let metrics = [Metric::Slides, Metric::Slides, Metric::Steps].into_iter().cycle();
        let oracle = |(puzzle, metric)| (Oracle::new(puzzle, metric), metric);
        puzzles.iter().zip(metrics).map(oracle).collect()
    })
}

/// The three hardest puzzles of a hill climb, and an unsolvable one if the climb met any.
fn hill_climb(size: usize, rng: &mut ChaCha8Rng) -> Vec<Puzzle> {
    let lengths = if size < 4 || rng.random_bool(0.3) { 1..=size } else { 2..=3 };
    let shorter = if size > 3 { size - rng.random_range(1..=2) } else { size };
    let (width, height) =
        [(size, size), (size, size), (size, shorter), (shorter, size)][rng.random_range(0..4)];
    let is_forward = rng.random_bool(0.5);
    let cell =
        |rng: &mut ChaCha8Rng| Cell::new(rng.random_range(0..width), rng.random_range(0..height));
    let walls: Vec<_> = (0..rng.random_range(0..=size / 3)).map(|_| cell(rng)).collect();
    let add_cars = |cars: &mut Vec<Car>, tries: usize, rng: &mut ChaCha8Rng| {
        let mut taken = vec![false; size * size];
        let cells = cars.iter().flat_map(|car| car.cells()).chain(walls.iter().copied());
        cells.for_each(|cell| taken[cell.y * size + cell.x] = true);
        for _ in 0..tries {
            let axis = [Axis::Horizontal, Axis::Vertical][rng.random_range(0..2)];
            let Cell { x, y } = cell(rng);
            let car = Car::new(axis, rng.random_range(lengths.clone()), x, y);
            let is_free = |cell: Cell| !taken[cell.y * size + cell.x];
            let shares_lane = |target: &Car| (target.axis(), target.lane()) == (axis, car.lane());
            let blocks_for_good = cars.first().is_some_and(|target| {
                shares_lane(target) && (car.position() > target.position()) == is_forward
            });
            let last = car.lane_cell(car.end() - 1);
            let fits = last.x < width && last.y < height && car.cells().all(is_free);
            if fits && (!blocks_for_good || size < 5) {
                car.cells().for_each(|cell| taken[cell.y * size + cell.x] = true);
                cars.push(car);
            }
        }
    };
    let mut cars = Vec::new();
    let mut hardest = 0;
    add_cars(&mut cars, 30 * size * size, rng);
    let mut kept = Vec::new();
    let mut unsolvable = None;
    for _ in 0..(30 * size).min(200) {
        let mut changed = cars.clone();
        for _ in 0..rng.random_range(1..=3).min(changed.len() - 1) {
            changed.swap_remove(rng.random_range(1..changed.len()));
        }
        add_cars(&mut changed, rng.random_range(0..3 * size * size), rng);
        let target = rng.random_range(0..changed.len());
        let mut shuffled = changed.clone();
        shuffled.swap(0, target);
        let exit = Direction::along(changed[0].axis(), is_forward);
        let board = Puzzle::rectangle(width, height).exit(exit).walls(walls.clone());
        let puzzle = board.cars(shuffled).target(target).build().unwrap();
        let Some(depth) = depth(&puzzle) else { continue };
        if depth >= hardest {
            cars = changed;
        }
        if depth == 0 {
            unsolvable = Some(puzzle);
        } else if depth > hardest {
            hardest = depth;
            kept.push(puzzle);
        }
    }
    kept.into_iter().rev().take(3).chain(unsolvable).collect()
}

/// One more than the moves that the hardest state needs, 0 if none can be solved, and `None` if
/// there are too many states.
fn depth(puzzle: &Puzzle) -> Option<usize> {
    let problem = LaneProblem::<WORDS> { board: &Board::new(puzzle, Metric::Slides) };
    let mut search = BreadthFirst::new().limits(Limits::none().nodes(MAX_STATES));
    if search.explore(&problem, [problem.board.start()]).unwrap().stopped.is_some() {
        return None;
    }
    let goals: Vec<_> =
        search.reached(&problem).map(|(key, _)| key).filter(|key| problem.is_goal(key)).collect();
    search.explore(&problem, goals).unwrap();
    Some(search.reached(&problem).last().map_or(0, |(_, distance)| distance + 1))
}
