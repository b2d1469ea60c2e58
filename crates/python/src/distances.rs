//! Dijkstra's algorithm for every node of a large explicit graph.
//!
//! A general search spends its time here waiting for memory. This one keeps a single number for each
//! node, and knows which nodes are likely to come next, so it fetches their edges together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

/// One in this many of the waiting nodes is sorted at a time, and edges are fetched for this many.
const SORTED_SHARE: usize = 8;
const FETCHED: usize = 32;

/// A distance's bits, which are in the same order as the distances are, and a node.
type Entry = (u64, u32);

/// Invariant: no entry in `far` is below `threshold`, and none in the others is above it.
#[derive(Default)]
struct Frontier {
    /// The least is last.
    sorted: Vec<Entry>,
    /// Those that came after `sorted` was made.
    near: BinaryHeap<Reverse<Entry>>,
    far: Vec<Entry>,
    threshold: u64,
}

impl Frontier {
    fn push(&mut self, entry: Entry) {
        if entry.0 < self.threshold { self.near.push(Reverse(entry)) } else { self.far.push(entry) }
    }

    /// `fetch` is given the nodes that are about to leave.
    fn pop(&mut self, fetch: impl FnOnce(&[Entry])) -> Option<Entry> {
        if self.sorted.is_empty() && self.near.is_empty() {
            let kept = self.far.len().checked_sub(self.far.len().div_ceil(SORTED_SHARE).max(1))?;
            self.threshold = self.far.select_nth_unstable_by_key(kept, |it| Reverse(it.0)).1.0;
            self.sorted.extend(self.far.drain(kept..));
            self.sorted.sort_unstable_by_key(|it| Reverse(it.0));
        }
        if self.near.peek().is_some_and(|near| self.sorted.last().is_none_or(|it| near.0 < *it)) {
            return self.near.pop().map(|it| it.0);
        }
        if self.sorted.len().is_multiple_of(FETCHED) {
            fetch(&self.sorted[self.sorted.len() - FETCHED..]);
        }
        self.sorted.pop()
    }
}

/// Each node's cost from the nearest source, or infinity if that is over `within`. No cost may be
/// negative. It ends early, with some costs wrong, once it `is_cancelled`.
pub(crate) fn distances<'a>(
    nodes: usize,
    edges_of: impl Fn(u32) -> &'a [(u32, f64)],
    sources: &[u32],
    within: f64,
    is_cancelled: impl Fn() -> bool,
) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; nodes];
    let mut frontier = Frontier::default();
    for &source in sources {
        distances[source as usize] = 0.0;
        frontier.push((0, source));
    }
    let fetch = |entries: &[Entry]| {
        let ends = entries.iter().map(|it| edges_of(it.1)).flat_map(|it| [it.first(), it.last()]);
        black_box(ends.flatten().fold(0, |all, edge| all ^ edge.0));
    };
    while let Some((bits, node)) = frontier.pop(fetch).filter(|_| !is_cancelled()) {
        if bits != distances[node as usize].to_bits() {
            continue;
        }
        for &(to, cost) in edges_of(node) {
            let distance = f64::from_bits(bits) + cost;
            if distance < distances[to as usize] && distance <= within {
                distances[to as usize] = distance;
                frontier.push((distance.to_bits(), to));
            }
        }
    }
    distances
}
