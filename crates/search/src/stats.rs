//! What a search has spent.

/// The work that a search has done. Every algorithm reports the same `Stats`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose successors or moves were listed. [`Limits::nodes`](crate::Limits::nodes)
    /// counts these.
    pub expanded: u64,
    /// Successors produced, duplicates included.
    pub generated: u64,
    /// The most nodes held at one time.
    pub stored: u64,
    /// The most bytes that the search's own buffers held at one time, with an estimate of what its
    /// states own: see [`Limits::memory`](crate::Limits::memory).
    pub memory: usize,
}

impl Stats {
    /// The work of this search and of one that ran after it: counts add, and peaks do not.
    #[must_use]
    pub fn then(self, later: Self) -> Self {
        Self {
            expanded: self.expanded + later.expanded,
            generated: self.generated + later.generated,
            stored: self.stored.max(later.stored),
            memory: self.memory.max(later.memory),
        }
    }
}
