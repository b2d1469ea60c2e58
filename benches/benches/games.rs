//! Every two-player search, on Connect Four.

use benches::connect4::{Board, ConnectFour};
use criterion::{Criterion, criterion_group, criterion_main};
use search::game::{AlphaBeta, Cutoff, Deepening, MonteCarlo, Solver};

fn boards(stones: u8, count: u64) -> Vec<Board> {
    (0..count).map(|seed| Board::random(stones, seed)).collect()
}

/// Times one reused search on each of the boards.
macro_rules! bench {
    ($group:ident, $name:expr, $boards:ident, $search:expr) => {
        let mut search = $search;
        let mut value = |&board| search.solve(&ConnectFour, board).ok()?.solution();
        $group.bench_function($name, |b| {
            b.iter(|| $boards.iter().map(&mut value).collect::<Option<Vec<_>>>().expect("solved"));
        });
    };
}

fn look_ahead(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("games/look ahead");
    let openings = boards(6, 4);
    let alpha_beta = |depth| AlphaBeta::new().depth(depth, Board::estimate);
    bench!(group, "minimax, depth 6", openings, alpha_beta(6).cutoff(Cutoff::Never));
    bench!(group, "alpha-beta, depth 6", openings, alpha_beta(6));
    bench!(group, "alpha-beta, depth 12", openings, alpha_beta(12));
    bench!(group, "deepening, depth 12", openings, Deepening::new(Board::estimate).depth(12));
    let monte_carlo = MonteCarlo::new(|score: i8| score.signum().into()).playouts(2000);
    bench!(group, "Monte Carlo, 2000 playouts", openings, monte_carlo);
    group.finish();
}

fn exact(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("games/exact");
    let endings = boards(24, 20);
    let middles = boards(16, 10);
    bench!(group, "alpha-beta, 24 stones", endings, AlphaBeta::new());
    bench!(group, "solver, 24 stones", endings, Solver::new());
    bench!(group, "solver, 16 stones", middles, Solver::new());
    group.finish();
}

criterion_group! { name = suite; config = benches::criterion(); targets = look_ahead, exact }
criterion_main!(suite);
