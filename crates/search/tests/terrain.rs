//! Weighted A* on maps with roads and mud. The estimate assumes road everywhere, so most squares are
//! first reached by a dear path.

#![expect(clippy::print_stderr, reason = "a skipped check must say so")]

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{AStar, Cost, Dense, Duplicates, Indexed, Problem};

type Square = (usize, usize);
/// A start and a goal.
type Query = [Square; 2];

/// What it costs to enter each square, by row. Rock is 0.
struct Map(Vec<Vec<u8>>);

impl Map {
    fn parse(text: &str) -> Self {
        let toll = |square: char| square.to_digit(10).unwrap_or(0) as u8;
        Self(text.lines().map(|row| row.chars().map(toll).collect()).collect())
    }

    /// Grass, with patches of forest, mud and rock, and a few roads.
    fn random(seed: u64, side: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut rows = vec![vec![2; side]; side];
        let patches = (0..side / 2).map(|patch| ([3, 6, 0][patch % 3], side / 6, side / 6));
        for (toll, width, height) in patches.chain([(1, side, 1), (1, 1, side)].repeat(3)) {
            let [width, height] = [width, height].map(|most| random.random_range(1..=most));
            let [left, top] = [width, height].map(|length| random.random_range(0..=side - length));
            rows[top..][..height].iter_mut().for_each(|row| row[left..][..width].fill(toll));
        }
        Self(rows)
    }

    fn toll(&self, (x, y): Square) -> Option<u8> {
        self.0.get(y)?.get(x).copied().filter(|&toll| toll > 0)
    }

    fn queries(&self, count: usize) -> Vec<Query> {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let side = self.0.len();
        let mut square = || (random.random_range(0..side), random.random_range(0..side));
        let pairs = std::iter::repeat_with(|| [square(), square()]);
        pairs.filter(|pair| pair.iter().all(|&it| self.toll(it).is_some())).take(count).collect()
    }
}

/// The ways to move, and what they cost on a road.
#[derive(Clone, Copy)]
struct Moves<C> {
    has_diagonals: bool,
    /// Of so many straight and so many diagonal steps.
    cost: fn(usize, usize) -> C,
}

const STRAIGHT: Moves<u32> = Moves { has_diagonals: false, cost: |steps, _| steps as u32 };
const WHOLE: Moves<u32> =
    Moves { has_diagonals: true, cost: |straight, across| (10 * straight + 14 * across) as u32 };
const SINGLE: Moves<f32> = Moves {
    has_diagonals: true,
    cost: |straight, across| straight as f32 + across as f32 * std::f32::consts::SQRT_2,
};
const DOUBLE: Moves<f64> = Moves {
    has_diagonals: true,
    cost: |straight, across| straight as f64 + across as f64 * std::f64::consts::SQRT_2,
};

struct Route<'a, C> {
    map: &'a Map,
    moves: Moves<C>,
    goal: Square,
}

impl<C> Route<'_, C> {
    fn estimate(&self, (x, y): Square) -> C {
        let [wide, high] = [x.abs_diff(self.goal.0), y.abs_diff(self.goal.1)];
        let across = if self.moves.has_diagonals { wide.min(high) } else { 0 };
        (self.moves.cost)(wide + high - 2 * across, across)
    }
}

impl<C: Cost> Problem for Route<'_, C> {
    type State = Square;
    type Action = ();
    type Cost = C;

    fn successors(&self, &(x, y): &Square, mut emit: impl FnMut((), Square, C)) {
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        for &(dx, dy) in &steps[..if self.moves.has_diagonals { 8 } else { 4 }] {
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let Some(toll) = self.map.toll(next).map(usize::from) else { continue };
            let across = if dx != 0 && dy != 0 { toll } else { 0 };
            emit((), next, (self.moves.cost)(toll - across, across));
        }
    }

    fn is_goal(&self, &square: &Square) -> bool {
        square == self.goal
    }
}

impl<C: Cost> Indexed for Route<'_, C> {
    fn state_count(&self) -> usize {
        self.map.0.len().pow(2)
    }

    fn index(&self, &(x, y): &Square) -> usize {
        y * self.map.0.len() + x
    }
}

/// Checks each weight's promises, and gives its expansions for each query beside those of plain A*.
fn expansions<C: Cost + Into<f64>>(
    map: &Map,
    queries: usize,
    moves: Moves<C>,
    duplicates: Duplicates,
) -> Vec<[u64; 2]> {
    let mut counts = Vec::new();
    for [start, goal] in map.queries(queries) {
        let route = Route { map, moves, goal };
        let solve = |weight| {
            let search = AStar::new(|&square: &Square| route.estimate(square)).weight(weight);
            let mut search = search.storage(Dense).duplicates(duplicates);
            let report = search.solve(&route, start).unwrap();
            let repeats =
                report.stats.expanded.saturating_sub(search.reached(&route).count() as u64);
            (report.stats.expanded, repeats, report.solution().map(|path| path.cost.into()))
        };
        let (plain, _, least): (_, _, Option<f64>) = solve(1.0);
        for weight in [1.5, 2.0, 2.5, 3.0] {
            let (expanded, repeats, cost) = solve(weight);
            let query = format!("{start:?} to {goal:?} at weight {weight}");
            assert_eq!(repeats, 0, "{query}");
            assert_eq!(cost.is_some(), least.is_some(), "{query}");
            assert!(cost <= least.map(|least| weight * least), "{query}");
            counts.push([expanded, plain]);
        }
    }
    counts
}

/// Only the sum is compared, since on a small map one dead end can outweigh all of A*'s work.
#[test]
fn a_weight_saves_work_on_random_maps() {
    for seed in 0..3 {
        let map = Map::random(seed, 96);
        for duplicates in [Duplicates::WhenGenerated, Duplicates::WhenExpanded] {
            for counts in [
                expansions(&map, 20, STRAIGHT, duplicates),
                expansions(&map, 20, WHOLE, duplicates),
                expansions(&map, 20, SINGLE, duplicates),
                expansions(&map, 20, DOUBLE, duplicates),
            ] {
                let [weighted, plain] = [0, 1].map(|it| counts.iter().map(|n| n[it]).sum::<u64>());
                assert!(weighted < plain, "{weighted} nodes, and A* took {plain}");
            }
        }
    }
}

#[test]
fn a_weight_adds_little_work_on_the_colony_maps() {
    let Some(folder) = std::env::var_os("PUBLIC_DATA") else {
        return eprintln!("skipped: PUBLIC_DATA is not set");
    };
    for name in ["colony-512.txt", "colony-1024.txt"] {
        let path = Path::new(&folder).join("search/terrain").join(name);
        let text = std::fs::read_to_string(&path);
        let map = Map::parse(&text.unwrap_or_else(|error| panic!("{}: {error}", path.display())));
        let straight = expansions(&map, 200, STRAIGHT, Duplicates::default());
        let diagonal = expansions(&map, 200, DOUBLE, Duplicates::default());
        for [weighted, plain] in straight.into_iter().chain(diagonal) {
            assert!(4 * weighted <= 5 * plain, "{name}: {weighted} nodes, and A* took {plain}");
        }
    }
}
