//! The open list: least priority first, and among equals, as a rule, the deepest node.
//!
//! Small whole priorities go into buckets and all others into a radix heap, so every cost type
//! gets the queue that suits it without an option to choose.

use super::radix::Radix;
use crate::StopReason;
use crate::budget::Meter;
use crate::store::NodeId;

/// Priorities below this go into buckets. The rank of any normal float is far above it.
const SMALL: u64 = 256;
/// About as many reads from memory as a processor can wait for at once.
const BATCH: usize = 16;

#[derive(Default)]
pub(super) struct Queue {
    buckets: Buckets,
    radix: Radix,
}

impl Queue {
    pub(super) fn clear(&mut self, meter: &mut Meter) {
        self.buckets.clear();
        self.radix.clear(meter);
    }

    /// `estimate` is a coarse rank, which is no more than a small priority.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        priority: u64,
        estimate: u32,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if priority < SMALL {
            self.buckets.push(priority as usize, usize::from(estimate as u8) + 1, id, meter)
        } else {
            self.radix.push(priority, estimate, id, meter)
        }
    }

    /// Fixes the next few nodes of a small priority, ahead of any equals that are pushed later, and
    /// gives them. It gives none while the last such batch lasts.
    #[inline]
    pub(super) fn next_batch(&mut self, meter: &mut Meter) -> Result<&[NodeId], StopReason> {
        match self.buckets.seek() {
            Some((priority, 1..)) => self.buckets.gather(priority, meter),
            _ => Ok(&[]),
        }
    }

    /// After a stop for memory, pop again before any push.
    #[inline(always)]
    pub(super) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, StopReason> {
        if self.buckets.len > 0 { Ok(self.buckets.pop()) } else { self.radix.pop(meter) }
    }
}

/// For each priority, a stack for its batch and then one for each estimate.
#[derive(Default)]
struct Buckets {
    stacks: Vec<Vec<Vec<NodeId>>>,
    /// Every stack before this one is empty.
    first: (usize, usize),
    len: usize,
}

impl Buckets {
    fn clear(&mut self) {
        if self.len > 0 {
            self.stacks.iter_mut().flatten().for_each(Vec::clear);
        }
        self.len = 0;
    }

    #[inline]
    fn push(
        &mut self,
        priority: usize,
        place: usize,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let stack = grown(grown(&mut self.stacks, priority, meter)?, place, meter)?;
        meter.push(stack, id)?;
        if self.len == 0 || (priority, place) < self.first {
            self.first = (priority, place);
        }
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        let (priority, place) = self.seek()?;
        self.len -= 1;
        self.stacks[priority][place].pop()
    }

    /// Finds the first stack that is not empty.
    #[inline]
    fn seek(&mut self) -> Option<(usize, usize)> {
        while self.len > 0 {
            let (priority, place) = self.first;
            self.first = match self.stacks[priority].get(place) {
                Some(stack) if !stack.is_empty() => return Some(self.first),
                Some(_) => (priority, place + 1),
                None => (priority + 1, 0),
            };
        }
        None
    }

    fn gather(&mut self, priority: usize, meter: &mut Meter) -> Result<&[NodeId], StopReason> {
        let (batch, stacks) = self.stacks[priority].split_at_mut(1);
        let batch = &mut batch[0];
        meter.reserve(batch, BATCH)?;
        let best_first = stacks.iter_mut().flat_map(|stack| std::iter::from_fn(|| stack.pop()));
        batch.extend(best_first.take(BATCH));
        batch.reverse();
        self.first = (priority, 0);
        Ok(batch)
    }
}

/// The list at `index`, which is made if need be.
#[inline(always)]
pub(super) fn grown<'a, T>(
    lists: &'a mut Vec<Vec<T>>,
    index: usize,
    meter: &mut Meter,
) -> Result<&'a mut Vec<T>, StopReason> {
    if index >= lists.len() {
        lengthen(lists, index + 1, meter)?;
    }
    Ok(&mut lists[index])
}

#[cold]
fn lengthen<T>(lists: &mut Vec<Vec<T>>, len: usize, meter: &mut Meter) -> Result<(), StopReason> {
    meter.reserve(lists, len - lists.len())?;
    lists.resize_with(len, Vec::new);
    Ok(())
}
