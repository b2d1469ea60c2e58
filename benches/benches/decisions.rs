//! Ten thousand agents on one behaviour tree, beside `bonsai-bt`.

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

criterion_group! { name = suite; config = benches::criterion(); targets = tick }
criterion_main!(suite);
