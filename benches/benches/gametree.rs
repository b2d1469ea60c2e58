//! Reading, searching and printing explicit game trees.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use gametree_parser::{Cutoff, Exam, Reader, Rules, Tree};

/// Bushy trees a factor of ten apart, to show how cost grows, and one long chain.
const SHAPES: [(&str, usize, usize); 3] =
    [("111k nodes", 5, 10), ("1.1M nodes", 6, 10), ("chain of 100k", 100_000, 1)];

fn gametree(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("gametree");
    for (shape, depth, branching) in SHAPES {
        let exam = Exam { depth, branching, seed: 1, ..Exam::default() };
        let tree = exam.trees(&Reader::default()).expect("it is within the limits").remove(0).tree;
        let text = tree.to_string();
        let solution = tree.solve(Rules::new());
        let id = |job| BenchmarkId::new(job, shape);
        group.throughput(Throughput::Elements(tree.nodes().len() as u64));
        group.bench_function(id("parse"), |b| b.iter(|| text.parse::<Tree>()));
        group.bench_function(id("minimax"), |b| {
            b.iter(|| tree.run(Rules::new().cutoff(Cutoff::Never)));
        });
        group.bench_function(id("alpha-beta"), |b| b.iter(|| tree.run(Rules::new())));
        group.bench_function(id("print"), |b| b.iter(|| solution.to_string()));
    }
    group.finish();
}

criterion_group! { name = suite; config = benches::criterion(); targets = gametree }
criterion_main!(suite);
