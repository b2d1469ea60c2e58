//! The nodes of a graph search, and the index that finds one by its state.

mod arena;

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::{DefaultHashBuilder, HashTable};

use self::arena::Arena;
pub(crate) use self::arena::NodeId;
use crate::budget::Meter;
use crate::{Error, Problem, StopReason, Storage};

/// What an algorithm keeps in a node beside its state.
pub(crate) trait Record {
    /// The node that this one was reached from. A start is its own parent.
    fn parent(&self) -> NodeId;

    /// Whether the index should find this node.
    fn is_indexed(&self) -> bool {
        true
    }
}

/// The record of a search that keeps only the parent.
impl Record for NodeId {
    fn parent(&self) -> NodeId {
        *self
    }
}

struct Node<K, R> {
    key: K,
    record: R,
}

/// The answer to a look-up.
pub(crate) enum Entry {
    Occupied(NodeId),
    Vacant(Slot),
}

/// Where a state belongs in the index: its hash, or its dense index.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Hash(u64),
    Dense(usize),
}

pub(crate) struct Store<P: Problem, S: Storage<P>, R> {
    nodes: Arena<Node<S::Key, R>>,
    hasher: DefaultHashBuilder,
    table: HashTable<NodeId>,
    /// Node ids plus `dense_offset`. Raising the offset empties it without touching it.
    dense: Vec<u32>,
    dense_offset: u32,
}

impl<P: Problem, S: Storage<P>, R: Record> Store<P, S, R> {
    pub(crate) fn new() -> Self {
        let (table, hasher) = (HashTable::new(), DefaultHashBuilder::default());
        Self { nodes: Arena::new(), hasher, table, dense: Vec::new(), dense_offset: 1 }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The id that the next node will have. Ids count up from zero.
    pub(crate) fn next_id(&self) -> NodeId {
        NodeId(self.len() as u32)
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
            meter.release(std::mem::take(&mut self.table).allocation_size());
        }
        self.table.clear();
        self.nodes.clear();
    }

    /// Makes room for the problem's dense indices, if it has any. It must precede any look-up.
    pub(crate) fn prepare(&mut self, problem: &P, meter: &mut Meter) -> Result<(), StopReason> {
        if let Some(count) = S::index_count(problem) {
            meter.grow_to(&mut self.dense, count)?;
            self.dense.resize(count, 0);
        }
        Ok(())
    }

    /// Makes room for one [`push`](Self::push) with this slot.
    #[inline]
    pub(crate) fn reserve(
        &mut self,
        slot: Option<Slot>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.nodes.reserve(meter)?;
        slot.map_or(Ok(()), |slot| self.reserve_slot(slot, meter))
    }

    #[inline]
    fn reserve_slot(&mut self, slot: Slot, meter: &mut Meter) -> Result<(), StopReason> {
        match slot {
            Slot::Hash(_) if self.table.len() == self.table.capacity() => self.grow_table(meter),
            _ => Ok(()),
        }
    }

    /// Builds a larger table from the arena. That reads the nodes in order, where rehashing would
    /// jump among them, and the old table can go first.
    #[cold]
    fn grow_table(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let indexed = if self.table.capacity() == 0 { self.len() } else { self.table.len() };
        // Small tables grow faster: their memory matters less than the time to refill them.
        let wanted = (indexed + 1).max(16) * if indexed < 1 << 16 { 2 } else { 1 };
        // hashbrown fills seven eighths of a power of two of slots, each with a control byte.
        let bytes = (wanted * 8 / 7 + 1).next_power_of_two() * (size_of::<NodeId>() + 1) + 32;
        if bytes > meter.room().saturating_add(self.table.allocation_size()) {
            return Err(StopReason::Memory);
        }
        meter.release(std::mem::take(&mut self.table).allocation_size());
        let Self { table, nodes, hasher, .. } = self;
        let rehash = |&id: &NodeId| hasher.hash_one(&nodes[id].key);
        table.try_reserve(wanted, rehash).map_err(|_| StopReason::Memory)?;
        meter.count(table.allocation_size());
        nodes.iter().filter(|(_, node)| node.record.is_indexed()).for_each(|(id, node)| {
            table.insert_unique(hasher.hash_one(&node.key), id, rehash);
        });
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn entry(&self, problem: &P, state: &P::State) -> Result<Entry, Error> {
        let key = S::key(problem, state);
        let Some(index) = S::index(problem, &key) else {
            let hash = self.hasher.hash_one(&*key);
            let found = self.table.find(hash, |&id| self.nodes[id].key == *key);
            return Ok(found.map_or(Entry::Vacant(Slot::Hash(hash)), |&id| Entry::Occupied(id)));
        };
        let stored = self.dense.get(index).ok_or(Error::IndexOutOfRange)?;
        Ok(match stored.checked_sub(self.dense_offset) {
            Some(id) => Entry::Occupied(NodeId(id)),
            None => Entry::Vacant(Slot::Dense(index)),
        })
    }

    /// The indexed node that has this state.
    #[inline(always)]
    pub(crate) fn find(&self, problem: &P, state: &P::State) -> Option<NodeId> {
        match self.entry(problem, state) {
            Ok(Entry::Occupied(id)) => Some(id),
            _ => None,
        }
    }

    /// Starts to fetch the part of the table where this node's state belongs.
    #[inline(always)]
    pub(crate) fn warm(&self, id: NodeId) {
        std::hint::black_box(self.table.iter_hash(self.hasher.hash_one(&self.nodes[id].key)));
    }

    /// Adds a node, for which there must be room. Look-ups find it only if it is given the slot
    /// that the look-up of its state found vacant, now or [later](Self::insert).
    #[inline(always)]
    pub(crate) fn push(&mut self, problem: &P, state: P::State, record: R, slot: Option<Slot>) {
        let id = self.next_id();
        self.nodes.push(Node { key: S::into_key(problem, state), record });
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
            Slot::Hash(hash) => {
                let rehash = |&id: &NodeId| self.hasher.hash_one(&self.nodes[id].key);
                self.table.insert_unique(hash, id, rehash);
            }
            Slot::Dense(index) => self.dense[index] = id.0 + self.dense_offset,
        }
    }

    #[inline]
    pub(crate) fn state(&self, problem: &P, id: NodeId) -> P::State {
        S::state(problem, &self.nodes[id].key)
    }

    /// Every node, in the order pushed.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (NodeId, &R)> {
        self.nodes.iter().map(|(id, node)| (id, &node.record))
    }

    /// The states from a start to this node.
    pub(crate) fn path_to(&self, problem: &P, id: NodeId) -> Vec<P::State> {
        let parent = |&id: &NodeId| Some(self[id].parent()).filter(|&parent| parent != id);
        let ids = std::iter::successors(Some(id), parent);
        let mut states: Vec<_> = ids.map(|id| self.state(problem, id)).collect();
        states.reverse();
        states
    }
}

impl<P: Problem, S: Storage<P>, R> Index<NodeId> for Store<P, S, R> {
    type Output = R;

    #[inline]
    fn index(&self, id: NodeId) -> &R {
        &self.nodes[id].record
    }
}

impl<P: Problem, S: Storage<P>, R> IndexMut<NodeId> for Store<P, S, R> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut R {
        &mut self.nodes[id].record
    }
}
