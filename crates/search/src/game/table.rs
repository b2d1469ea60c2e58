//! The transposition table: a cache of what is known about positions.
//!
//! It forgets cheap results before dear ones. It starts small and doubles only as dear results fill
//! it, so most searches stay in the processor's cache, and clearing costs nothing.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;

use crate::budget::Meter;

const DEFAULT_BYTES: usize = 64 << 20;
const FIRST_BUCKETS: usize = 64;
/// A result that took fewer nodes than this is quicker to find again than a larger table is to read.
const DEAR_WORK: u64 = 16;

pub(super) struct Table<K, V> {
    /// None, or a power of two.
    buckets: Vec<Bucket<K, V>>,
    /// Dear results added since the last attempt to grow.
    added: usize,
    pub(super) max_bytes: usize,
    /// Whether the contents outlive a search.
    pub(super) keep: bool,
}

/// The dearest entry, and then the newest. Aligned so that a small pair shares a cache line.
#[repr(align(32))]
struct Bucket<K, V>([Option<Entry<K, V>>; 2]);

struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the work that went into it. Not zero, so that `None` is free.
    worth: NonZeroU8,
}

impl<K: Eq + Hash, V> Table<K, V> {
    pub(super) fn new() -> Self {
        Self { buckets: Vec::new(), added: 0, max_bytes: DEFAULT_BYTES, keep: false }
    }

    /// Gets ready for another search.
    pub(super) fn reset(&mut self) {
        if !self.keep {
            self.buckets.clear();
            self.added = 0;
        }
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<&V> {
        let Bucket(entries) = self.buckets.get(self.index(key))?;
        entries.iter().flatten().find(|entry| entry.key == *key).map(|entry| &entry.value)
    }

    /// Remembers `value`, which took `work` nodes to find, if there is any room at all.
    #[inline]
    pub(super) fn insert(&mut self, key: K, value: V, work: u64, meter: &mut Meter) {
        if self.added >= self.buckets.len() / 2 {
            self.grow(meter);
        }
        let index = self.index(&key);
        let Some(Bucket([dearest, newest])) = self.buckets.get_mut(index) else { return };
        let worth = NonZeroU8::MIN.saturating_add(work.max(1).ilog2() as u8);
        let mut entry = Entry { key, value, worth };
        match dearest {
            Some(old) if old.key == entry.key => {
                entry.worth = worth.max(old.worth);
                *old = entry;
            }
            _ => {
                self.added += usize::from(work >= DEAR_WORK);
                let is_dearest = dearest.as_ref().is_none_or(|old| old.worth <= worth);
                *newest = if is_dearest { dearest.replace(entry) } else { Some(entry) };
            }
        }
    }

    #[inline]
    fn index(&self, key: &K) -> usize {
        let mut mixer = Mixer(0);
        key.hash(&mut mixer);
        mixer.finish() as usize & self.buckets.len().wrapping_sub(1)
    }

    /// Doubles if the limits allow. Each entry then stays, or moves to its bucket's new twin.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) {
        self.added = 0;
        let size = size_of::<Bucket<K, V>>();
        let Some(most) = (self.max_bytes / size).checked_ilog2() else { return };
        let old = self.buckets.len();
        let new = (old * 2).max(FIRST_BUCKETS).min(1 << most);
        // A search can do without a table but not without its stacks, so some room is left for them.
        let fits = new <= self.buckets.capacity() || new * size <= meter.room() / 4 * 3;
        if new <= old || !fits || meter.grow_to(&mut self.buckets, new).is_err() {
            return;
        }
        self.buckets.resize_with(new, || Bucket([None, None]));
        for index in 0..old {
            let entries = std::mem::take(&mut self.buckets[index].0);
            for entry in entries.into_iter().flatten() {
                let home = self.index(&entry.key);
                let Bucket(entries) = &mut self.buckets[home];
                entries[usize::from(entries[0].is_some())] = Some(entry);
            }
        }
    }
}

/// A fast hash with no random seed, so that a search does the same work on every run.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}

#[test]
fn a_64_bit_key_with_two_small_scores_takes_16_bytes() {
    assert_eq!(size_of::<Bucket<u64, (i16, i16)>>(), 2 * 16);
}
