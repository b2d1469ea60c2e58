//! Remembers a map's latest edits, so that a replanner or the hierarchy can catch up with them unprompted.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Index;

/// After more edits than this, a new search is about as quick as a repair.
const CAPACITY: usize = 4096;

/// Names one state of one map. Two maps have the same version only if one is a clone of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Version(u64);

impl Version {
    pub(crate) fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    current: Version,
    /// Each edited cell, with the version before its edit, oldest first.
    edits: VecDeque<(Version, Index)>,
}

impl Journal {
    pub(super) fn new() -> Self {
        Self { current: Version::unused(), edits: VecDeque::new() }
    }

    /// The journal of a copy of the map, which knows none of the earlier edits.
    pub(super) fn without_edits(&self) -> Self {
        Self { current: self.current, edits: VecDeque::new() }
    }

    pub(crate) fn version(&self) -> Version {
        self.current
    }

    /// With no memory to spare it forgets all edits, and whatever follows the map starts afresh.
    pub(super) fn record(&mut self, index: Index) {
        if self.edits.len() == CAPACITY {
            self.edits.pop_front();
        }
        match self.edits.try_reserve(1) {
            Ok(()) => self.edits.push_back((self.current, index)),
            Err(_) => self.edits.clear(),
        }
        self.current = Version::unused();
    }

    /// The cells edited since `version`, unless it is too old or belongs to another map.
    pub(crate) fn since(&self, version: Version) -> Option<impl Iterator<Item = Index>> {
        let first = if version == self.current {
            self.edits.len()
        } else {
            self.edits.binary_search_by_key(&version, |&(before, _)| before).ok()?
        };
        Some(self.edits.range(first..).map(|&(_, index)| index))
    }
}
