//! The node store's own hash table beside `hashbrown::HashTable`.
//!
//! Both hold ids into an arena, and replay the look-ups of a real search with the same hasher and the
//! same growth. That search is timed too, to show how much of it the difference is.

#[path = "../../crates/search/src/store/chains.rs"]
#[allow(dead_code, unused_imports, reason = "the store and the file's tests use more of it")]
mod chains;
mod arena {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct NodeId(pub(crate) u32);
}

use std::hash::{BuildHasher, Hash};

use benches::grid::{Grid, Octile};
use benches::tiles::{Board, Tiles};
use criterion::{Criterion, criterion_group, criterion_main};
use hashbrown::{DefaultHashBuilder, HashTable};
use search::{AStar, Heuristic, Limits, Observer, Problem, StopReason, Zero, budget as run};

use self::arena::NodeId;
use self::chains::Chains;

trait Table: Default {
    fn with_slots(slots: usize) -> Self;
    fn capacity(&self) -> usize;
    fn has(&self, hash: u64, is_match: impl Fn(u32) -> bool) -> bool;
    fn add(&mut self, hash: u64, id: u32);
}

impl Table for Chains {
    fn with_slots(slots: usize) -> Self {
        Self::new(slots, slots, &mut run::Meter::new(&Limits::none())).expect("there is no limit")
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn has(&self, hash: u64, is_match: impl Fn(u32) -> bool) -> bool {
        self.find(hash, |NodeId(id)| is_match(id)).is_some()
    }

    fn add(&mut self, hash: u64, id: u32) {
        self.insert(hash, NodeId(id));
    }
}

impl Table for HashTable<u32> {
    /// It fills seven slots in eight. With twice the slots it was slower.
    fn with_slots(slots: usize) -> Self {
        Self::with_capacity(slots / 8 * 7)
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn has(&self, hash: u64, is_match: impl Fn(u32) -> bool) -> bool {
        self.find(hash, |&id| is_match(id)).is_some()
    }

    fn add(&mut self, hash: u64, id: u32) {
        self.insert_unique(hash, id, |_| unreachable!("a full table is replaced"));
    }
}

/// Stores each state that is new, and gives their number. A full table is refilled from the arena.
fn replay<T: Table, S: Clone + Eq + Hash>(states: &[S]) -> usize {
    let hasher = DefaultHashBuilder::default();
    let mut arena = Vec::<S>::new();
    let mut table = T::default();
    for state in states {
        let hash = hasher.hash_one(state);
        if table.has(hash, |id| arena[id as usize] == *state) {
            continue;
        }
        if arena.len() == table.capacity() {
            table = T::with_slots(4 * arena.len().next_power_of_two().max(4));
            (0..).zip(&arena).for_each(|(id, state)| table.add(hasher.hash_one(state), id));
        }
        table.add(hash, arena.len() as u32);
        arena.push(state.clone());
    }
    arena.len()
}

struct Lookups<S>(Vec<S>);

impl<P: Problem> Observer<P> for Lookups<P::State> {
    fn generated(&mut self, _: &P::Action, state: &P::State) {
        self.0.push(state.clone());
    }
}

fn compare<P: Problem<State: Copy>>(
    criterion: &mut Criterion,
    name: &str,
    problem: &P,
    start: P::State,
    heuristic: impl Heuristic<P> + Copy,
) {
    let mut search = AStar::new(heuristic).observer(Lookups(Vec::new()));
    assert!(search.solve(problem, start).is_ok());
    let states = &search.observer_mut().0;
    assert_eq!(replay::<Chains, _>(states), replay::<HashTable<u32>, _>(states));

    let mut group = criterion.benchmark_group(format!("node-table/{name}"));
    group.bench_function("search", |b| b.iter(|| AStar::new(heuristic).solve(problem, start)));
    group.bench_function("ours", |b| b.iter(|| replay::<Chains, _>(states)));
    group.bench_function("hashbrown", |b| b.iter(|| replay::<HashTable<u32>, _>(states)));
}

fn paths(criterion: &mut Criterion) {
    let tiles = &Tiles::new(3);
    compare(criterion, "8-puzzle", tiles, tiles.scrambled(24, 1), Zero);
    let tiles = &Tiles::new(4);
    let manhattan = |&board: &Board| tiles.manhattan(board);
    compare(criterion, "15-puzzle", tiles, tiles.scrambled(50, 1), manhattan);
    let (grid, routes) = Grid::seeded(512, 1, 1);
    compare(criterion, "grid", &grid.route::<u32>(routes[0].1), routes[0].0, Octile);
    let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let knight = |&(x, y): &(i32, i32)| jumps.map(|(dx, dy)| (x + dx, y + dy));
    let knight = search::from_states(knight, |&square| square == (200, -125));
    compare(criterion, "knight", &knight, (0, 0), Zero);
}

criterion_group! { name = suite; config = benches::criterion(); targets = paths }
criterion_main!(suite);
