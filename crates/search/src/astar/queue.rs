//! The open list: least priority first, and among equals the least estimate.
//!
//! Small whole priorities go into buckets and all others into a radix heap, so every cost type
//! gets the queue that suits it without an option to choose.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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

    #[inline]
    pub(super) fn push(
        &mut self,
        priority: u64,
        estimate: f64,
        id: NodeId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if priority < SMALL {
            self.buckets.push(priority as usize, (estimate as u8).into(), id, meter)
        } else {
            self.radix.push(Item { priority, tie: (estimate as f32).to_bits(), id }, meter)
        }
    }

    /// After a stop for memory, pop again before any push.
    #[inline]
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

#[inline]
fn grown<'a, T>(
    lists: &'a mut Vec<Vec<T>>,
    index: usize,
    meter: &mut Meter,
) -> Result<&'a mut Vec<T>, StopReason> {
    if index >= lists.len() {
        meter.reserve(lists, index + 1 - lists.len())?;
        lists.resize_with(index + 1, Vec::new);
    }
    Ok(&mut lists[index])
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    priority: u64,
    tie: u32,
    id: NodeId,
}

/// Items wait in a bin by the highest bit in which they differ from the last priority popped. Only
/// the lowest bin is ever looked into, and then its items all move to lower ones.
#[derive(Default)]
struct Radix {
    floor: u64,
    /// Below the floor: weights and inconsistent heuristics make such items.
    below: BinaryHeap<Reverse<Item>>,
    /// At the floor, best last. A child is deeper than its parent, so pushing keeps that order.
    level: Vec<Item>,
    bins: Vec<Vec<Item>>,
    /// A bit for each bin that is not empty.
    occupied: u64,
    /// The bin that is being dealt out. A stop for memory leaves the rest of it here.
    dealing: Vec<Item>,
}

impl Radix {
    fn clear(&mut self) {
        self.below.clear();
        self.bins.iter_mut().chain([&mut self.level, &mut self.dealing]).for_each(Vec::clear);
        (self.floor, self.occupied) = (0, 0);
    }

    #[inline]
    fn push(&mut self, item: Item, meter: &mut Meter) -> Result<(), StopReason> {
        if item.priority > self.floor {
            let bin = (item.priority ^ self.floor).ilog2();
            let items = grown(&mut self.bins, bin as usize, meter)?;
            meter.push(items, item)?;
            self.occupied |= 1 << bin;
            Ok(())
        } else if item.priority == self.floor {
            meter.push(&mut self.level, item)
        } else {
            self.push_below(item, meter)
        }
    }

    fn push_below(&mut self, item: Item, meter: &mut Meter) -> Result<(), StopReason> {
        if self.below.len() == self.below.capacity() {
            let mut items = std::mem::take(&mut self.below).into_vec();
            let reserved = meter.reserve(&mut items, 1);
            self.below = items.into();
            reserved?;
        }
        self.below.push(Reverse(item));
        Ok(())
    }

    #[inline]
    fn pop(&mut self, meter: &mut Meter) -> Result<Option<NodeId>, StopReason> {
        if let Some(Reverse(item)) = self.below.pop() {
            return Ok(Some(item.id));
        }
        if self.level.is_empty() || !self.dealing.is_empty() {
            self.raise_floor(meter)?;
        }
        Ok(self.level.pop().map(|item| item.id))
    }

    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        if self.dealing.is_empty() && self.occupied != 0 {
            let lowest = self.occupied.trailing_zeros() as usize;
            self.occupied &= self.occupied - 1;
            std::mem::swap(&mut self.dealing, &mut self.bins[lowest]);
            self.floor = self.dealing.iter().map(|item| item.priority).min().unwrap_or(self.floor);
        }
        while let Some(&item) = self.dealing.last() {
            self.push(item, meter)?;
            self.dealing.pop();
        }
        self.level.sort_unstable_by_key(|item| (Reverse(item.tie), item.id));
        Ok(())
    }
}
