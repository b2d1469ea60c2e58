//! A bucket queue (Dial, 1969), with a binary heap for keys beyond its buckets.
//!
//! A bucket spans several keys and gives its newest entry first, which also breaks A*'s ties
//! towards the goal. So entries come out in order only to within a bucket's width: no key that is
//! left is below [`Queue::floor`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search::StopReason;
use search::budget::Meter;

use crate::length::Cost;

/// About a twentieth of a step. Wider buckets make a search expand more nodes twice.
const BUCKET_WIDTH: Cost = 512;
const BUCKETS: usize = 64 * 64;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Cost,
    item: u32,
    next: u32,
}

#[derive(Debug)]
pub(crate) struct Queue {
    /// The lowest key of the first bucket.
    base: Cost,
    floor: Cost,
    /// The newest entry of each bucket.
    heads: Vec<u32>,
    /// A bit for each bucket that has an entry.
    occupied: [u64; 64],
    /// A bit for each word of `occupied` that is not zero.
    summary: u64,
    entries: Vec<Entry>,
    /// The first of the entries that can be used again.
    free: u32,
    beyond: BinaryHeap<Reverse<(Cost, u32)>>,
}

impl Queue {
    pub(crate) fn new() -> Self {
        Self {
            base: 0,
            floor: 0,
            heads: Vec::new(),
            occupied: [0; 64],
            summary: 0,
            entries: Vec::new(),
            free: END,
            beyond: BinaryHeap::new(),
        }
    }

    /// Empties the queue for keys from `floor` up. It must be called before the first push.
    pub(crate) fn reset(&mut self, floor: Cost, meter: &mut Meter) -> Result<(), StopReason> {
        if self.heads.is_empty() {
            meter.reserve(&mut self.heads, BUCKETS)?;
            self.heads.resize(BUCKETS, END);
        }
        while self.summary != 0 {
            let word = self.summary.trailing_zeros() as usize;
            self.heads[word * 64..][..64].fill(END);
            self.occupied[word] = 0;
            self.summary &= self.summary - 1;
        }
        self.entries.clear();
        self.beyond.clear();
        self.base = floor;
        self.floor = floor;
        self.free = END;
        Ok(())
    }

    /// The lowest key of the bucket that the last entry came from.
    #[inline]
    pub(crate) fn floor(&self) -> Cost {
        self.floor
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        key: Cost,
        item: u32,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let bucket = key.saturating_sub(self.base) / BUCKET_WIDTH;
        if bucket >= BUCKETS as Cost {
            return push_on_heap(&mut self.beyond, Reverse((key, item)), meter);
        }
        let bucket = bucket as usize;
        let entry = Entry { key, item, next: self.heads[bucket] };
        if let Some(unused) = self.entries.get_mut(self.free as usize) {
            self.heads[bucket] = self.free;
            self.free = std::mem::replace(unused, entry).next;
        } else {
            meter.push(&mut self.entries, entry)?;
            self.heads[bucket] = self.entries.len() as u32 - 1;
        }
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
        Ok(())
    }

    /// A key and an item from the lowest bucket.
    #[inline]
    pub(crate) fn pop(&mut self, meter: &mut Meter) -> Result<Option<(Cost, u32)>, StopReason> {
        if self.summary == 0 {
            if self.beyond.is_empty() {
                return Ok(None);
            }
            self.refill(meter)?;
        }
        let word = self.summary.trailing_zeros() as usize % 64;
        let bucket = word * 64 + self.occupied[word].trailing_zeros() as usize;
        let slot = self.heads[bucket];
        let entry = &mut self.entries[slot as usize];
        let next = std::mem::replace(&mut entry.next, self.free);
        self.heads[bucket] = next;
        self.free = slot;
        self.occupied[word] ^= u64::from(next == END) << (bucket % 64);
        self.summary ^= u64::from(self.occupied[word] == 0) << word;
        self.floor = self.base + bucket as Cost * BUCKET_WIDTH;
        Ok(Some((entry.key, entry.item)))
    }

    /// Every key and item that is in the queue, and some that have left it.
    pub(crate) fn recent(&self) -> impl Iterator<Item = (Cost, u32)> {
        self.entries.iter().map(|it| (it.key, it.item)).chain(self.beyond.iter().map(|it| it.0))
    }

    /// Moves the empty buckets up to the lowest key beyond them.
    #[cold]
    fn refill(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        self.base = self.beyond.peek().map_or(self.base, |&Reverse((key, _))| key);
        while let Some(&Reverse((key, item))) = self.beyond.peek() {
            if key - self.base >= BUCKETS as Cost * BUCKET_WIDTH {
                break;
            }
            self.beyond.pop();
            self.push(key, item, meter)?;
        }
        Ok(())
    }
}

/// Pushes onto a heap that only this meter has ever grown.
#[inline(never)]
pub(crate) fn push_on_heap<T: Ord>(
    heap: &mut BinaryHeap<T>,
    item: T,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    if heap.len() == heap.capacity() {
        let mut items = std::mem::take(heap).into_vec();
        let grown = meter.reserve(&mut items, 1);
        *heap = items.into();
        grown?;
    }
    heap.push(item);
    Ok(())
}
