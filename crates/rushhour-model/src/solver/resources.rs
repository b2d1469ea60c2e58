//! What a search may really use: the limits that earlier searches have left, and the memory that the
//! system will give.

use search::budget::Instant;
use search::{Limits, Stats};

/// A system that would give this much is taken to have no cap.
const PLENTY: u64 = 6 << 30;
/// What the engines hold beside their counted buffers, and what one leaves the next unable to use.
const SLACK: usize = 12 << 20;

/// Limits that several searches share, one after another.
pub(super) struct Clock<'a> {
    limits: &'a Limits,
    /// The clock is read only under a time limit, as WebAssembly may have none.
    began: Option<Instant>,
}

impl<'a> Clock<'a> {
    pub(super) fn start(limits: &'a Limits) -> Self {
        Self { limits, began: limits.max_time().map(|_| Instant::now()) }
    }

    /// What is left now, after searches that have `spent` so much.
    pub(super) fn left(&self, spent: Stats) -> Limits {
        let elapsed = self.began.map(|began| began.elapsed()).unwrap_or_default();
        let time = self.limits.max_time().map(|time| time.saturating_sub(elapsed));
        let nodes = self.limits.max_nodes().map(|nodes| nodes.saturating_sub(spent.expanded));
        self.limits.clone().time(time).nodes(nodes)
    }
}

/// The memory to use under a cap such as `ulimit -v`, if that is less than `limit`.
///
/// The SAT solver ends the program if an allocation fails, so the engines must stop short of the cap.
/// The rest is left for the allocator's waste and for the error in the SAT solver's estimate.
pub(crate) fn capped_memory(limit: Option<usize>) -> Option<usize> {
    // WebAssembly never gives memory back, so there it would cost too much to ask.
    if cfg!(target_family = "wasm") {
        return None;
    }
    let plenty = usize::try_from(PLENTY).unwrap_or(usize::MAX);
    let wanted =
        limit.map_or(plenty, |limit| limit.saturating_mul(2).saturating_add(SLACK).min(plenty));
    let mut sizes = std::iter::successors(Some(wanted), |bytes| Some(bytes / 8 * 7));
    let given = sizes.find(|&bytes| is_given(bytes))?;
    (given < wanted).then_some(given.saturating_sub(SLACK) / 2)
}

/// The bytes are never touched, so asking costs neither time nor memory.
fn is_given(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_given = trial.try_reserve_exact(bytes).is_ok();
    // An allocation that nothing uses may be optimised away, and then always succeeds.
    std::hint::black_box(&trial);
    is_given
}
