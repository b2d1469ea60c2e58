//! The Rush Hour solver beside the baseline, on our own boards and, with `PUBLIC_DATA`, on
//! Amsterdam's.

use std::hint::black_box;

use benches::rushhour_baseline::fewest_moves;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use rushhour_model::{Algorithm, Metric, Puzzle, Solver};

const BENCHMARK: &str = include_str!("../../fixtures/rushhour/benchmark.txt");

/// A line is the fewest moves, the grid, and a name.
struct Case {
    moves: usize,
    grid: String,
    puzzle: Puzzle,
}

fn cases(text: &str, name: &str) -> Vec<Case> {
    let lines = text.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let case = |words: Vec<&str>| Case {
        moves: words[0].parse().unwrap(),
        grid: words[1].into(),
        puzzle: words[1].parse().unwrap(),
    };
    lines.filter(|words| words.get(2) == Some(&name)).map(case).collect()
}

fn race(c: &mut Criterion, name: &str, cases: &[Case], algorithms: &[Algorithm], baseline: bool) {
    assert!(!cases.is_empty());
    let mut group = c.benchmark_group(format!("rushhour/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    if baseline {
        let solve = |case: &Case| {
            assert_eq!(fewest_moves(black_box(case.grid.as_bytes())), case.moves as i32);
        };
        group.bench_function("baseline", |b| b.iter(|| cases.iter().for_each(solve)));
    }
    for &algorithm in algorithms {
        let mut solver = Solver::new().algorithm(algorithm);
        let mut solve = |case: &Case| {
            assert_eq!(solver.solve(black_box(&case.puzzle)).solution().unwrap().len(), case.moves);
        };
        group.bench_function(format!("{algorithm:?}"), |b| {
            b.iter(|| cases.iter().for_each(&mut solve));
        });
    }
}

fn own_boards(c: &mut Criterion) {
    let all = [Algorithm::BreadthFirst, Algorithm::Blocking, Algorithm::Advanced];
    race(c, "6x6", &cases(BENCHMARK, "small"), &all, true);
    race(c, "9x9", &cases(BENCHMARK, "medium"), &all, true);
    race(c, "9x9-hard", &cases(BENCHMARK, "hard"), &[Algorithm::Advanced], false);
    race(c, "12x12", &cases(BENCHMARK, "large"), &[Algorithm::Advanced], false);

    let small = cases(BENCHMARK, "small");
    let mut solver = Solver::new().metric(Metric::Steps);
    c.bench_function("rushhour/6x6/steps", |b| {
        b.iter(|| small.iter().map(|case| solver.solve(&case.puzzle).stats.expanded).sum::<u64>());
    });
}

/// The baseline takes a minute on these, so `benches/programs.sh` times it instead.
fn public_boards(c: &mut Criterion) {
    let Some(grids) = benches::public_data("rushhour/public/amsterdam/grids.txt") else { return };
    for name in ["9x9_5", "9x9_6"] {
        race(c, name, &cases(&grids, name), &[Algorithm::Advanced], false);
    }
}

criterion_group! { name = suite; config = benches::criterion(); targets = own_boards, public_boards }
criterion_main!(suite);
