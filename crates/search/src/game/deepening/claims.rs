//! Which nodes the threads of one search are working on.

use std::hash::Hash;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::table::hash;

const SLOTS: usize = 1024;

/// The nodes that some thread is searching. A wrong answer costs only time.
pub(super) struct Claims([AtomicU32; SLOTS]);

impl Claims {
    pub(super) fn new() -> Self {
        Self([const { AtomicU32::new(0) }; SLOTS])
    }

    #[inline]
    fn slot(&self, node: &impl Hash) -> (&AtomicU32, u32) {
        let hash = hash(node);
        (&self.0[hash as usize % SLOTS], (hash >> 32) as u32)
    }

    #[inline]
    pub(super) fn claim(&self, node: &impl Hash) {
        let (slot, tag) = self.slot(node);
        slot.store(tag, Relaxed);
    }

    #[inline]
    pub(super) fn is_claimed(&self, node: &impl Hash) -> bool {
        let (slot, tag) = self.slot(node);
        slot.load(Relaxed) == tag
    }

    #[inline]
    pub(super) fn release(&self, node: &impl Hash) {
        self.slot(node).0.store(0, Relaxed);
    }
}
