//! A growing list that never moves its items.

use std::ops::{Index, IndexMut};

use crate::StopReason;
use crate::budget::Meter;

const CHUNK: usize = 1 << 16;

/// The position of a node in its arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(super) u32);

/// It grows a chunk at a time: one buffer that doubled would stop at half of a memory limit.
pub(super) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Arena<T> {
    pub(super) fn new() -> Self {
        Self { chunks: Vec::new(), len: 0, capacity: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn next_id(&self) -> NodeId {
        NodeId(self.len as u32)
    }

    pub(super) fn clear(&mut self) {
        self.chunks.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    /// Raises the capacity to at least `items`.
    pub(super) fn grow(&mut self, items: usize, meter: &mut Meter) -> Result<(), StopReason> {
        // Half of the ids, so that a dense index can add its offset to any of them.
        if items > (u32::MAX / 2) as usize {
            return Err(StopReason::Memory);
        }
        while self.capacity < items {
            let last = self.capacity / CHUNK;
            if last == self.chunks.len() {
                meter.push(&mut self.chunks, Vec::new())?;
            }
            // The first chunk starts small, as most searches are.
            let size = (self.capacity * 4).clamp(16, CHUNK);
            meter.grow_to(&mut self.chunks[last], size)?;
            self.capacity = last * CHUNK + size;
        }
        Ok(())
    }

    /// There must be room.
    #[inline]
    pub(super) fn push(&mut self, item: T) {
        self.chunks[self.len / CHUNK].push(item);
        self.len += 1;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.chunks.iter().flatten().enumerate().map(|(id, item)| (NodeId(id as u32), item))
    }
}

impl<T> Index<NodeId> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, NodeId(id): NodeId) -> &T {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}

impl<T> IndexMut<NodeId> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, NodeId(id): NodeId) -> &mut T {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}
