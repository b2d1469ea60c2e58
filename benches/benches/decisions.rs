//! Ten thousand agents on one behaviour tree, beside `bonsai-bt`, and a long crafting plan.

#[path = "../../crates/decisions/tests/it/recipes.rs"]
#[expect(dead_code, reason = "only the tests carry a plan out")]
mod recipes;

use std::hint::black_box;

use benches::crowd::{AGENTS, Crowd, Ours, Peer};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn tick(criterion: &mut Criterion) {
    for (name, with_memory) in [("reactive", false), ("with memory", true)] {
        let mut ours = Ours::new(with_memory);
        let mut peer = Peer::new(with_memory);
        for _ in 0..50 {
            assert_eq!(ours.tick(), peer.tick(), "the two libraries choose other actions");
        }
        let mut group = criterion.benchmark_group(format!("decisions/{name}"));
        group.throughput(Throughput::Elements(AGENTS as u64));
        group.bench_function("decisions", |b| b.iter(|| black_box(ours.tick())));
        group.bench_function("bonsai-bt", |b| b.iter(|| black_box(peer.tick())));
        group.finish();
    }
}

fn plan(criterion: &mut Criterion) {
    let goap = recipes::crafter(&recipes::book(), "house", 1);
    let nothing = recipes::Stock::new();
    criterion.bench_function("decisions/house", |b| b.iter(|| goap.plan(black_box(&nothing))));
}

criterion_group! { name = suite; config = benches::criterion(); targets = tick, plan }
criterion_main!(suite);
