//! The Pac-Man step, its tables, whole planner games, and the beam search under them.

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use pacman_agents::Planner;
use pacman_engine::{Game, GhostKind, Map, Move, Rules, Runner};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{Beam, Maximize};

/// A game whose tables are not yet built.
fn cold(name: &str) -> Game {
    Game::new(Map::builtin(name).expect("the map is built in"), Rules::default())
}

fn play(game: &Game, ghost: GhostKind, told: bool) -> pacman_engine::Record {
    Runner::new(game, Planner::new(), ghost).know_ghost(told).finish().expect("no player fails")
}

/// Steps through a game of a thousand turns.
fn step(criterion: &mut Criterion) {
    let game = cold("classic");
    let ghost = GhostKind::Greedy;
    let turns = play(&game, ghost, true).turns;
    let mut group = criterion.benchmark_group("pacman/step");
    group.throughput(Throughput::Elements(turns.len() as u64));
    for (name, predicted) in [("recorded ghost", false), ("greedy ghost", true)] {
        group.bench_function(name, |b| {
            b.iter(|| {
                let mut state = game.start();
                for turn in black_box(&turns) {
                    game.step(&mut state, turn.pacman, |state| {
                        let predict = || Some(ghost.predict(&game, state.position())?.0);
                        if predicted { predict() } else { turn.ghost }.unwrap_or(Move::Stay)
                    });
                }
                state.score()
            });
        });
    }
    group.finish();
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pacman/tables");
    let mut bench = |table: &str, map: &str, build: fn(&Game)| {
        group.bench_function(BenchmarkId::new(table, map), |b| {
            b.iter_batched_ref(|| cold(map), |game| build(game), BatchSize::PerIteration);
        });
    };
    for map in ["classic", "open"] {
        bench("distances", map, |game| _ = black_box(game.distances()));
        bench("survival", map, |game| _ = black_box(game.survival()));
    }
    for map in ["classic", "pillars"] {
        bench("chaser outlook", map, |game| _ = black_box(game.outlook(GhostKind::Chaser)));
    }
    group.finish();
}

/// Cold games: each builds its own tables, as one run of the program does.
fn planner(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pacman/planner");
    let games = [
        ("classic", GhostKind::Chaser, true),
        ("classic", GhostKind::Chaser, false),
        ("pillars", GhostKind::Chaser, true),
        ("pillars", GhostKind::Random, false),
    ];
    for (map, ghost, told) in games {
        let id = format!("{map}, {ghost}, {}", if told { "told" } else { "not told" });
        group.bench_function(id, |b| b.iter(|| play(&cold(map), ghost, told).score));
    }
    group.finish();
}

/// Items as (weight, value), and the most weight that may be taken.
struct Knapsack(Vec<(u32, u32)>, u32);

impl Maximize for Knapsack {
    /// Items considered, weight, value.
    type State = (usize, u32, u32);
    type Action = bool;
    type Key = u32;
    type Score = i64;

    fn successors(&self, state: &Self::State, mut emit: impl FnMut(bool, Self::State)) {
        let &(seen, weight, value) = state;
        let Some(item) = self.0.get(seen) else { return };
        emit(false, (seen + 1, weight, value));
        if weight + item.0 <= self.1 {
            emit(true, (seen + 1, weight + item.0, value + item.1));
        }
    }

    fn score(&self, state: &Self::State) -> Option<i64> {
        Some(state.2.into())
    }

    fn rank(&self, &(_, weight, value): &Self::State) -> i64 {
        i64::from(value) - i64::from(weight)
    }

    fn key(&self, state: &Self::State) -> u32 {
        state.1
    }
}

fn beam(criterion: &mut Criterion) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut draw = || 1 + random.next_u32() % 1000;
    let knapsack = Knapsack((0..500).map(|_| (draw(), draw())).collect(), 80_000);
    let mut group = criterion.benchmark_group("beam/knapsack");
    for width in [10, 100, 1000] {
        let mut search = Beam::new(width);
        let report = search.solve(&knapsack, (0, 0, 0)).expect("integer scores are never NaN");
        group.throughput(Throughput::Elements(report.stats.generated));
        group.bench_function(BenchmarkId::new("width", width), |b| {
            b.iter(|| search.solve(&knapsack, (0, 0, 0)));
        });
    }
    group.finish();
}

criterion_group! { name = suite; config = benches::criterion(); targets = step, tables, planner, beam }
criterion_main!(suite);
