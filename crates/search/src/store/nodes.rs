//! Nodes in the order pushed, and an index that finds one by its key.
//!
//! The index is a hash table of node ids or, for numbered states, an array. Refilling a large hash
//! table takes seconds, so that is begun before it is full, in parts between which a search can stop.

use std::hash::{BuildHasher, Hash};
use std::mem::{needs_drop, take};
use std::ops::{Index, IndexMut, Range, RangeInclusive};

use hashbrown::DefaultHashBuilder;

use super::arena::{Arena, NodeId};
use super::chains::Chains;
use crate::run::{Meter, Run, footprint};
use crate::{Error, StopReason};

/// The nodes that are put into a new table between two looks at the clock.
const REFILL: usize = 1 << 14;
/// The capacities at which a table is a few times as large as a processor core's own cache.
const NEAR_CACHE: RangeInclusive<usize> = 1 << 19..=1 << 20;

/// What an algorithm keeps in a node beside its key.
pub(crate) trait Record {
    /// Whether the index should find this node.
    fn is_indexed(&self) -> bool {
        true
    }
}

impl Record for () {}

/// The answer to a look-up.
pub(crate) enum Entry {
    Occupied(NodeId),
    Vacant(Slot),
}

/// Where a key belongs in the index: its hash, or its number.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Hash(u64),
    Dense(usize),
}

struct Node<K, R> {
    key: K,
    record: R,
}

pub(crate) struct Nodes<K, R> {
    arena: Arena<Node<K, R>>,
    hasher: DefaultHashBuilder,
    table: Chains,
    /// The nodes that a new table has yet to be given.
    missing: Range<usize>,
    /// The number of nodes at which [`make_room`](Self::make_room) has work to do.
    crowded: usize,
    /// Node ids plus `dense_offset`. Raising the offset empties it without touching it.
    dense: Vec<u32>,
    dense_offset: u32,
    /// The bytes that the keys own, and those claimed for a key that has yet to be pushed.
    owned: usize,
    reserved: usize,
}

impl<K, R> Default for Nodes<K, R> {
    fn default() -> Self {
        Self {
            arena: Arena::new(),
            hasher: DefaultHashBuilder::default(),
            table: Chains::default(),
            missing: 0..0,
            crowded: usize::MAX,
            dense: Vec::new(),
            dense_offset: 1,
            owned: 0,
            reserved: 0,
        }
    }
}

impl<K: Eq + Hash, R: Record> Nodes<K, R> {
    pub(crate) fn len(&self) -> usize {
        self.arena.len()
    }

    /// The id that the next node will have. Ids count up from zero.
    pub(crate) fn next_id(&self) -> NodeId {
        NodeId(self.len() as u32)
    }

    #[inline]
    pub(crate) fn key(&self, id: NodeId) -> &K {
        &self.arena[id].key
    }

    /// Every node, in the order pushed.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (NodeId, &R)> {
        self.arena.iter().map(|(id, node)| (id, &node.record))
    }

    /// Forgets every node, and keeps the buffers.
    pub(crate) fn clear(&mut self, meter: &mut Meter) {
        self.dense_offset += self.len() as u32;
        if self.dense_offset > u32::MAX / 2 {
            self.dense.fill(0);
            self.dense_offset = 1;
        }
        // Otherwise one large search would slow every small one after it.
        if self.table.capacity() > (64 * self.len()).max(1 << 17) {
            self.table.free(meter);
        }
        self.table.clear();
        self.arena.clear();
        self.missing = 0..0;
        meter.release_owned(take(&mut self.owned) + take(&mut self.reserved));
    }

    /// Readies the index for one call of a search. If keys are numbered, `numbers` is their count.
    pub(crate) fn prepare(
        &mut self,
        numbers: Option<usize>,
        run: &mut Run,
    ) -> Result<(), StopReason> {
        if let Some(count) = numbers {
            self.table.free(&mut run.meter);
            run.meter.grow_to(&mut self.dense, count)?;
            self.dense.resize(count, 0);
        }
        self.finish_refill(run)
    }

    /// Grows a large table that is nearly full, so that the next expansion need not. After a stop,
    /// only [`find_slowly`](Self::find_slowly) may be used until the next call of `prepare`.
    #[inline]
    pub(crate) fn make_room(&mut self, run: &mut Run) -> Result<(), StopReason> {
        if self.len() < self.crowded { Ok(()) } else { self.grow_in_parts(run) }
    }

    #[cold]
    fn grow_in_parts(&mut self, run: &mut Run) -> Result<(), StopReason> {
        let has_grown = self.replace_table(&mut run.meter).is_ok();
        self.finish_refill(run)?;
        if !has_grown {
            // The search may yet end in the room that is left.
            self.crowded = usize::MAX;
        }
        Ok(())
    }

    fn finish_refill(&mut self, run: &mut Run) -> Result<(), StopReason> {
        if !self.missing.is_empty() && self.table.capacity() == 0 {
            self.replace_table(&mut run.meter)?;
        }
        self.refill(REFILL);
        while !self.missing.is_empty() {
            run.poll()?;
            self.refill(REFILL);
        }
        Ok(())
    }

    /// Swaps the table for a larger, empty one. The old one can go first, because the new one is
    /// filled from the arena, which also reads the nodes in order.
    fn replace_table(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let least = (self.len().max(self.table.capacity()) + 1).next_power_of_two().max(8);
        let room = meter.room().saturating_add(self.table.bytes());
        // Small tables grow faster, as their memory matters less than the time to refill them. Near
        // a limit that would crowd out the other buffers.
        let is_small = least < 1 << 20 && Chains::fits(16 * least, 16 * least, room);
        let capacity = if is_small { 2 * least } else { least };
        let chains = self.chains_for(capacity);
        if !Chains::fits(capacity, chains, room) {
            return Err(StopReason::Memory);
        }
        self.table.free(meter);
        self.missing = 0..self.len();
        self.table = Chains::new(capacity, chains, meter)?;
        Ok(())
    }

    /// A chain for each node keeps chains short. Half as many will do in a search that indexes nodes
    /// late, and so leaves many out. Near the cache's size, the smaller table is also the quicker.
    fn chains_for(&self, capacity: usize) -> usize {
        let newest = self.next_id().0.checked_sub(1).map(NodeId);
        let indexes_late = newest.is_some_and(|id| !self[id].is_indexed());
        if indexes_late || NEAR_CACHE.contains(&capacity) { capacity / 2 } else { capacity }
    }

    fn refill(&mut self, most: usize) {
        for id in self.missing.by_ref().take(most).map(|id| NodeId(id as u32)) {
            let Node { key, record } = &self.arena[id];
            if record.is_indexed() {
                self.table.insert(self.hasher.hash_one(key), id);
            }
        }
        let capacity = self.table.capacity();
        self.crowded = if capacity > 4 * REFILL { capacity - capacity / 64 } else { usize::MAX };
    }

    /// Makes room for one [`push`](Self::push) with this key and slot.
    #[inline]
    pub(crate) fn reserve(
        &mut self,
        key: &K,
        slot: Option<Slot>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if needs_drop::<K>() {
            // A search that stopped before its last push left that claim behind.
            meter.release_owned(take(&mut self.reserved));
            let bytes = footprint(key);
            meter.claim_owned(bytes)?;
            self.reserved = bytes;
        }
        self.arena.reserve(meter)?;
        slot.map_or(Ok(()), |slot| self.reserve_slot(slot, meter))
    }

    #[inline]
    fn reserve_slot(&mut self, slot: Slot, meter: &mut Meter) -> Result<(), StopReason> {
        match slot {
            Slot::Hash(_) if self.len() >= self.table.capacity() => self.grow_at_once(meter),
            _ => Ok(()),
        }
    }

    #[cold]
    fn grow_at_once(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        self.replace_table(meter).map(|()| self.refill(usize::MAX))
    }

    #[inline(always)]
    pub(crate) fn hashed_entry(&self, key: &K) -> Entry {
        let hash = self.hasher.hash_one(key);
        let found = self.table.find(hash, |id| self.arena[id].key == *key);
        found.map_or(Entry::Vacant(Slot::Hash(hash)), Entry::Occupied)
    }

    #[inline(always)]
    pub(crate) fn numbered_entry(&self, number: usize) -> Result<Entry, Error> {
        let stored = self.dense.get(number).ok_or(Error::IndexOutOfRange)?;
        Ok(match stored.checked_sub(self.dense_offset) {
            Some(id) => Entry::Occupied(NodeId(id)),
            None => Entry::Vacant(Slot::Dense(number)),
        })
    }

    /// Looks among the nodes that the index lacks because a search was stopped while it grew.
    pub(crate) fn find_slowly(&self, key: &K) -> Option<NodeId> {
        let mut ids = self.missing.clone().map(|id| NodeId(id as u32));
        ids.find(|&id| self.arena[id].record.is_indexed() && self.arena[id].key == *key)
    }

    /// Starts to fetch the part of the table where this key belongs.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: &K) {
        std::hint::black_box(self.table.head(self.hasher.hash_one(key)));
    }

    /// Adds a node, for which there must be room. Look-ups find it only if it is given the slot
    /// that the look-up of its key found vacant, now or [later](Self::insert).
    #[inline(always)]
    pub(crate) fn push(&mut self, key: K, record: R, slot: Option<Slot>) {
        let id = self.next_id();
        self.arena.push(Node { key, record });
        if needs_drop::<K>() {
            self.owned += take(&mut self.reserved);
        }
        if let Some(slot) = slot {
            self.fill(slot, id);
        }
    }

    /// Gives its slot to a node that was pushed without one.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        slot: Slot,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.reserve_slot(slot, meter).map(|()| self.fill(slot, id))
    }

    #[inline(always)]
    fn fill(&mut self, slot: Slot, id: NodeId) {
        match slot {
            Slot::Hash(hash) => self.table.insert(hash, id),
            Slot::Dense(index) => self.dense[index] = id.0 + self.dense_offset,
        }
    }
}

impl<K, R> Index<NodeId> for Nodes<K, R> {
    type Output = R;

    #[inline]
    fn index(&self, id: NodeId) -> &R {
        &self.arena[id].record
    }
}

impl<K, R> IndexMut<NodeId> for Nodes<K, R> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut R {
        &mut self.arena[id].record
    }
}
