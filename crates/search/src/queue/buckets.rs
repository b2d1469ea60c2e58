//! A bucket queue (Dial, 1969) for small whole priorities. Each priority is split again by the
//! estimate, so that among equals the node nearest to a goal goes first (Burns, Hatem, Leighton and
//! Ruml, 2012).

use crate::StopReason;
use crate::run::Meter;
use crate::store::NodeId;

/// About as many reads from memory as a processor can wait for at once.
const BATCH: usize = 16;
/// More than the stacks of one priority.
const PLACES: usize = 512;

/// For each priority, a stack for its batch and then one for each estimate.
#[derive(Default)]
pub(super) struct Buckets {
    stacks: Vec<Vec<Vec<NodeId>>>,
    /// Every stack before this one is empty. It is its priority times [`PLACES`], plus its place.
    first: usize,
    len: usize,
}

impl Buckets {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn clear(&mut self) {
        if self.len > 0 {
            self.stacks.iter_mut().flatten().for_each(Vec::clear);
        }
        self.len = 0;
        self.first = usize::MAX;
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: usize,
        estimate: u8,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let place = usize::from(estimate) + 1;
        let stacks = meter.list_at(&mut self.stacks, priority)?;
        let stack = meter.list_at(stacks, place)?;
        meter.push(stack, id)?;
        self.first = self.first.min(priority * PLACES + place);
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<NodeId> {
        while self.len > 0 {
            match self.stacks[self.first / PLACES].get_mut(self.first % PLACES).map(Vec::pop) {
                Some(Some(id)) => {
                    self.len -= 1;
                    return Some(id);
                }
                Some(None) => self.first += 1,
                None => self.first = (self.first + 1).next_multiple_of(PLACES),
            }
        }
        None
    }

    /// See [`Queue::next_batch`](super::Queue::next_batch).
    #[inline]
    pub(super) fn next_batch(&mut self, meter: &mut Meter) -> Result<&[NodeId], StopReason> {
        let Some(id) = self.pop() else { return Ok(&[]) };
        // Taking a node found the first stack that is not empty, and left room to put it back.
        let priority = self.first / PLACES;
        let place = self.first % PLACES;
        self.stacks[priority][place].push(id);
        self.len += 1;
        if place == 0 { Ok(&[]) } else { self.gather(priority, meter) }
    }

    fn gather(&mut self, priority: usize, meter: &mut Meter) -> Result<&[NodeId], StopReason> {
        let (batch, stacks) = self.stacks[priority].split_at_mut(1);
        let batch = &mut batch[0];
        meter.reserve(batch, BATCH)?;
        let best_first = stacks.iter_mut().flat_map(|stack| std::iter::from_fn(|| stack.pop()));
        batch.extend(best_first.take(BATCH));
        batch.reverse();
        self.first = priority * PLACES;
        Ok(batch)
    }
}
