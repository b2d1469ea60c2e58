//! Refusing a tree for which there is no memory, before that memory is spent.
//!
//! Searching and printing a tree cannot fail, so the question is put while the tree is made.

/// The allocator copies a small buffer to grow it, and may not give the old one back.
const COPIED_BYTES: usize = 64 << 20;

/// The most bytes that some work takes. Each figure allows for buffers that grow by doubling.
pub(crate) struct Cost {
    per_node: usize,
    per_level: usize,
}

/// Solving a tree and tracing it. A level costs about 240 bytes, and a visited node 4 in each search.
pub(crate) const SEARCHING: Cost = Cost { per_node: 16, per_level: 512 };
/// Giving each node up to six letters, by its rank in its level.
pub(crate) const LETTERING: Cost = Cost { per_node: 20, per_level: 16 };
/// Building a random tree, in which a node takes 24 bytes, and lettering it.
pub(crate) const GENERATING: Cost = Cost { per_node: 48 + LETTERING.per_node, per_level: 48 };
/// Drafting a node of an unusual spelling, with its name, value, edge and key.
pub(crate) const DRAFTING: Cost = Cost { per_node: 512, per_level: 0 };
/// Building a tree from a draft, with its probabilities, and searching it.
pub(crate) const EXPANDING: Cost =
    Cost { per_node: 96 + SEARCHING.per_node, per_level: 48 + SEARCHING.per_level };

impl Cost {
    /// Whether the system would now give the memory for this work on a tree of this size.
    pub(crate) fn fits(&self, nodes: usize, depth: usize) -> bool {
        let levels = depth.saturating_mul(self.per_level);
        let bytes = nodes.saturating_mul(self.per_node).saturating_add(levels);
        let bytes = bytes.saturating_add(bytes.min(COPIED_BYTES));
        // The bytes are never touched, so asking costs neither time nor memory.
        let mut trial = Vec::<u8>::new();
        let is_given = trial.try_reserve_exact(bytes).is_ok();
        // An allocation that nothing uses may be optimised away, and then always succeeds.
        std::hint::black_box(&trial);
        is_given
    }
}
