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

#[derive(Default)]
pub(super) struct Queue {
    buckets: Buckets,
    radix: Radix,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.buckets.clear();
        self.radix.clear();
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
            self.buckets.push(priority as usize, (estimate as u8).into(), id, meter)
        } else {
            self.radix.push(priority, estimate, id, meter)
        }
    }

    /// After a stop for memory, pop again before any push.
    #[inline(always)]
    pub(super) fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, StopReason> {
        if self.buckets.len > 0 { Ok(self.buckets.pop()) } else { self.radix.pop(meter) }
    }
}

/// A stack for each priority and estimate.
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
        estimate: usize,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let stack = grown(grown(&mut self.stacks, priority, meter)?, estimate, meter)?;
        meter.push(stack, id)?;
        if self.len == 0 || (priority, estimate) < self.first {
            self.first = (priority, estimate);
        }
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        loop {
            let (priority, estimate) = self.first;
            match self.stacks.get_mut(priority)?.get_mut(estimate).map(Vec::pop) {
                Some(Some(id)) => {
                    self.len -= 1;
                    return Some(id);
                }
                Some(None) => self.first = (priority, estimate + 1),
                None => self.first = (priority + 1, 0),
            }
        }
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
