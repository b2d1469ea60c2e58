//! A hash table of node ids, with separate chaining. The keys stay in the arena.
//!
//! A search mostly meets either a state that it stored a moment ago or a new one. So each chain has
//! its newest node first, and each link carries a small Bloom filter of the nodes that it leads to.
//! Either kind of look-up then usually reads one word of the table, where open addressing reads
//! two cache lines or probes an unpredictable number of slots.
//!
//! This table is kept only while it makes searches at least 15% faster than `hashbrown::HashTable`
//! would. `cargo bench --bench node_table` measures that, and `docs/benchmarks.md` has the figures.

use super::arena::NodeId;
use crate::StopReason;
use crate::run::Meter;

/// A node's id in the low bits. The bits that no id needs are the filter of that node and of those
/// after it. A chain ends in a link of zero, whose filter lets nothing through.
type Link = u32;

/// For each width of filter, from one bit up, the two bits that stand for a hash's top byte. Looking
/// them up is quicker than working them out.
static MARKS: [[Link; 256]; 16] = {
    let mut marks = [[0; 256]; 16];
    let mut at = 0;
    while at < 16 * 256 {
        let width = at / 256 + 1;
        let byte = at % 256;
        let gap = if width > 1 { 1 + byte / width % (width - 1) } else { 0 };
        marks[width - 1][byte] = (1 << (31 - byte % width)) | (1 << (31 - (byte + gap) % width));
        at += 1;
    }
    marks
};

pub(super) struct Chains {
    heads: Vec<Link>,
    /// The link that follows each node, by its id.
    links: Vec<Link>,
    capacity: usize,
    id_mask: u32,
    marks: &'static [Link; 256],
}

impl Default for Chains {
    fn default() -> Self {
        Self::for_ids(0)
    }
}

impl Chains {
    /// A table with no room yet, whose links keep the bits of `id_mask` for an id.
    fn for_ids(id_mask: u32) -> Self {
        let marks = &MARKS[(id_mask.leading_zeros() as usize).min(MARKS.len()) - 1];
        Self { heads: Vec::new(), links: Vec::new(), capacity: 0, id_mask, marks }
    }

    /// An empty table for the ids below `capacity`, which must [fit](Self::fits). Both `capacity`
    /// and `chains` are powers of two, and `chains <= capacity`.
    pub(super) fn new(
        capacity: usize,
        chains: usize,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let mut table = Self { capacity, ..Self::for_ids((capacity - 1) as u32) };
        let grown = meter.grow_to(&mut table.heads, chains);
        if let Err(reason) = grown.and_then(|()| meter.grow_to(&mut table.links, capacity)) {
            table.free(meter);
            return Err(reason);
        }
        table.heads.resize(chains, 0);
        Ok(table)
    }

    /// Whether such a table needs at most `bytes`, and leaves a bit for the filters.
    pub(super) fn fits(capacity: usize, chains: usize, bytes: usize) -> bool {
        capacity <= 1 << 31 && capacity.saturating_add(chains) <= bytes / size_of::<Link>()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.heads.capacity() + self.links.capacity()) * size_of::<Link>()
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn clear(&mut self) {
        self.heads.fill(0);
        self.links.clear();
    }

    pub(super) fn free(&mut self, meter: &mut Meter) {
        meter.free(&mut self.heads);
        meter.free(&mut self.links);
        self.capacity = 0;
    }

    /// The node with this hash that `is_match` accepts.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_match: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut link = self.head(hash);
        let mark = self.mark(hash);
        while link & mark == mark {
            let id = NodeId(link & self.id_mask);
            if is_match(id) {
                return Some(id);
            }
            link = self.links[id.0 as usize];
        }
        None
    }

    /// The first link of this hash's chain.
    #[inline(always)]
    pub(super) fn head(&self, hash: u64) -> Link {
        self.heads.get(self.chain(hash)).copied().unwrap_or(0)
    }

    /// Adds a node that is not in the table, and whose id is below the capacity.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, NodeId(id): NodeId) {
        let chain = self.chain(hash);
        let mark = self.mark(hash);
        let next = self.heads[chain];
        self.heads[chain] = (next & !self.id_mask) | mark | id;
        let id = id as usize;
        if id == self.links.len() {
            self.links.push(next);
        } else {
            self.links.resize(self.links.len().max(id + 1), 0);
            self.links[id] = next;
        }
    }

    #[inline(always)]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & self.heads.len().wrapping_sub(1)
    }

    /// The two bits of a filter that stand for this hash.
    #[inline(always)]
    fn mark(&self, hash: u64) -> Link {
        self.marks[(hash >> 56) as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Limits;

    /// Few of its bits vary, so that chains are long, and marks and whole hashes coincide.
    fn weak_hash() -> impl Strategy<Value = u64> {
        any::<u64>().prop_map(|bits| bits & 0xc100_0000_0000_0003)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_node_is_found_once_it_is_inserted_in_any_order(
            hashes in prop::collection::vec(prop_oneof![weak_hash(), any::<u64>()], 64),
            order in Just(Vec::from_iter(0..64_u32)).prop_shuffle(),
            filter_bits in 1..=26_u32,
        ) {
            let mut meter = Meter::new(&Limits::none());
            let mut chains = Chains::new(64, 32, &mut meter).unwrap();
            // The largest tables have the narrowest filters.
            let Chains { id_mask, marks, .. } = Chains::for_ids(u32::MAX >> filter_bits);
            chains.id_mask = id_mask;
            chains.marks = marks;
            for (count, &new) in order.iter().enumerate() {
                for (id, &hash) in (0..).zip(&hashes) {
                    let expected = order[..count].contains(&id).then_some(NodeId(id));
                    prop_assert_eq!(chains.find(hash, |found| found == NodeId(id)), expected);
                }
                chains.insert(hashes[new as usize], NodeId(new));
            }
            prop_assert_eq!(chains.bytes(), meter.held());
            prop_assert!(Chains::fits(64, 32, meter.held()) && !Chains::fits(64, 32, meter.held() - 1));
        }
    }

    #[test]
    fn a_table_that_memory_cannot_hold_leaves_nothing_counted() {
        let mut meter = Meter::new(&Limits::none().memory(300));
        assert!(Chains::new(64, 64, &mut meter).is_err());
        assert_eq!(meter.held(), 0);
    }
}
