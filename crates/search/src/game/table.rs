//! The transposition table: a cache of what is known about positions.
//!
//! Each bucket has two entries, the one that took most work and the newest (the "two-big" scheme of
//! Breuker, Uiterwijk and van den Herik, 1994). Whole keys are compared, so an entry may be forgotten
//! but is never wrong. Unlike the usual fixed table, it starts small and doubles as costly results
//! fill it, so most searches stay in the processor's cache, and clearing costs nothing. In a table that
//! is kept, the results of earlier searches give way to any new one.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;

use crate::run::{Meter, Reusable, Run};

const DEFAULT_BYTES: usize = 64 << 20;
const FIRST_BUCKETS: usize = 16;
/// A result that took fewer nodes than this is quicker to find again than a larger table is to read.
const COSTLY_WORK: u64 = 16;
/// The buckets that a growing table deals with between two looks at the clock.
const GROWTH_STEP: usize = 1 << 14;

pub(super) struct Table<K, V> {
    buckets: Vec<Bucket<K, V>>,
    /// One for each bucket. They are small enough to stay in the cache when the buckets do not, and
    /// most calls need read nothing else.
    labels: Vec<Label>,
    /// Costly results added since the last attempt to grow.
    added: usize,
    /// Counts the searches that have kept the table.
    age: u16,
    pub(super) options: TableOptions,
}

#[derive(Clone, Copy)]
pub(super) struct TableOptions {
    pub(super) max_bytes: usize,
    /// Whether the contents outlive a search.
    pub(super) keep: bool,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self { max_bytes: DEFAULT_BYTES, keep: false }
    }
}

/// The costliest entry and the newest, in either order. Aligned so that a small pair shares a
/// cache line.
#[repr(align(32))]
struct Bucket<K, V>([Option<Entry<K, V>>; 2]);

#[derive(Clone, Copy, Default)]
struct Label {
    /// A byte of each key's hash.
    tags: [u8; 2],
    /// Twice the worth of the costliest entry, or 0 without one, plus its place in the bucket.
    costliest: u8,
    /// The low byte of the table's age when the costliest entry was written.
    age: u8,
}

struct Entry<K, V> {
    key: K,
    value: V,
    /// The logarithm of the work that went into it. Not zero, so that `None` is free.
    worth: NonZeroU8,
    /// The table's age when it was written.
    age: u16,
}

/// Which search wrote an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    ThisSearch,
    EarlierSearch,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        let options = TableOptions::default();
        Self { buckets: Vec::new(), labels: Vec::new(), added: 0, age: 0, options }
    }
}

impl<K, V> Reusable for Table<K, V> {
    fn clear(&mut self, _: &mut Meter) {
        // An age that came round again would pass old entries off as new.
        match self.age.checked_add(1).filter(|_| self.options.keep) {
            Some(age) => (self.added, self.age) = (0, age),
            None => self.forget(),
        }
    }
}

impl<K, V> Table<K, V> {
    /// Empties even a table that is kept.
    pub(super) fn forget(&mut self) {
        self.buckets.clear();
        self.labels.clear();
        self.added = 0;
        self.age = 0;
    }
}

/// Begins a search in an engine that has a table. A table fills most of a memory limit by design,
/// and may be worth keeping, so it is freed only if the limit has been lowered below it.
pub(super) fn restart<E: Reusable>(
    run: &mut Run,
    engine: &mut E,
    options: impl Fn(&mut E) -> &mut TableOptions,
) {
    let before = *options(engine);
    run.restart_within(engine, run.limits.max_memory());
    *options(engine) = before;
}

/// A hash with no random seed, so that a search does the same work on every run.
#[inline]
pub(super) fn hash(key: &impl Hash) -> u64 {
    let mut mixer = Mixer(0);
    key.hash(&mut mixer);
    mixer.finish()
}

impl<K: Eq + Hash, V> Table<K, V> {
    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<(&V, Origin)> {
        let (index, tag) = self.locate(key);
        let [first, second] = self.labels.get(index)?.tags;
        if (first != tag) & (second != tag) {
            return None;
        }
        let at = |place: usize| self.buckets[index].0[place].as_ref().filter(|it| it.key == *key);
        let entry = at(usize::from(first != tag)).or_else(|| at(1))?;
        let origin = if entry.age == self.age { Origin::ThisSearch } else { Origin::EarlierSearch };
        Some((&entry.value, origin))
    }

    /// Remembers `value`, which took `work` nodes to find, if there is any room at all.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: K, value: V, work: u64, run: &mut Run) {
        if self.added >= self.labels.len() / 2 {
            self.grow(run);
        }
        self.insert_without_growing(key, value, work);
    }

    /// For a thread whose run does not count the table's memory.
    #[inline]
    pub(super) fn insert_without_growing(&mut self, key: K, value: V, work: u64) {
        self.added += usize::from(work >= COSTLY_WORK);
        let worth = NonZeroU8::MIN.saturating_add(work.max(1).ilog2() as u8);
        self.place(Entry { key, value, worth, age: self.age });
    }

    #[inline(always)]
    fn place(&mut self, mut entry: Entry<K, V>) {
        let age = entry.age as u8;
        let (index, tag) = self.locate(&entry.key);
        let Some(label) = self.labels.get_mut(index) else { return };
        let Bucket(entries) = &mut self.buckets[index];
        let worth = label.costliest / 2;
        let mut place = usize::from(label.costliest % 2);
        // The entry replaces the newest, unless it has the key of the costliest. No entry is
        // moved, so the bucket is seldom read, and the processor need not wait for it.
        let tagged = (label.tags[place] == tag).then(|| entries[place].as_ref()).flatten();
        match tagged.filter(|old| old.key == entry.key) {
            Some(old) => entry.worth = entry.worth.max(old.worth),
            None => place = 1 - place,
        }
        let is_costliest = (entry.worth.get() >= worth) | (label.age != age);
        let costliest = 2 * entry.worth.get() + place as u8;
        label.costliest = if is_costliest { costliest } else { label.costliest };
        label.tags[place] = tag;
        label.age = age;
        entries[place] = Some(entry);
    }

    /// A key's bucket, from the top of its hash, and its tag, from the bottom.
    #[inline]
    fn locate(&self, key: &K) -> (usize, u8) {
        let hash = hash(key);
        (((u128::from(hash) * self.labels.len() as u128) >> 64) as usize, hash as u8)
    }

    /// Doubles if the limits allow. The entries of bucket `i` then belong in `2i` and `2i + 1`.
    /// If time runs out first, those that have not been moved are forgotten.
    #[cold]
    fn grow(&mut self, run: &mut Run) {
        let meter = &mut run.meter;
        self.added = 0;
        let size = size_of::<Bucket<K, V>>() + size_of::<Label>();
        let old = self.labels.len();
        let most = self.options.max_bytes / size;
        // The first size is one from which doubling ends close under the most.
        let new = if old > 0 { 2 * old } else { most >> (most / FIRST_BUCKETS).max(1).ilog2() };
        // A search can do without a table but not without its stacks, so they are left some room.
        let spare = meter.room().saturating_sub((meter.room() + meter.held()) / 4);
        let fits = new <= self.buckets.capacity() || new * size <= spare;
        if new > most
            || !fits
            || meter.grow_to(&mut self.labels, new).is_err()
            || meter.grow_to(&mut self.buckets, new).is_err()
        {
            return;
        }
        while self.buckets.len() < new {
            let len = new.min(self.buckets.len() + GROWTH_STEP);
            self.buckets.resize_with(len, || Bucket([None, None]));
            if len < new && run.poll().is_err() {
                return;
            }
        }
        self.labels.clear();
        self.labels.resize(new, Label::default());
        for index in (0..old).rev() {
            let entries = std::mem::take(&mut self.buckets[index].0);
            entries.into_iter().flatten().for_each(|entry| self.place(entry));
            if index % GROWTH_STEP == 0 && run.poll().is_err() {
                return;
            }
        }
    }
}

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
        self.0
    }
}

#[test]
fn a_64_bit_key_with_two_small_scores_takes_16_bytes() {
    assert_eq!(size_of::<Bucket<u64, (i16, i16)>>(), 2 * 16);
}

#[test]
fn growing_forgets_nothing_and_ends_close_under_the_size() {
    let mut run = Run::new(crate::Limits::none());
    let mut table = Table::default();
    table.options.max_bytes = 100_000;
    (0..3).for_each(|_| table.grow(&mut run));
    (0..100_u64).for_each(|key| table.insert(key, key as u8, key % COSTLY_WORK, &mut run));
    let contents =
        |table: &Table<u64, u8>| Vec::from_iter((0..100).map(|k| table.get(&k).map(|it| *it.0)));
    let before = contents(&table);
    assert!(before.iter().flatten().count() > 50);
    (0..10).for_each(|_| table.grow(&mut run));
    assert_eq!(contents(&table), before);
    // The first size is rounded down to a whole number of buckets.
    let least = 100_000 - 100_000 / FIRST_BUCKETS;
    assert!((least..=100_000).contains(&(table.buckets.len() * (32 + size_of::<Label>()))));
}
