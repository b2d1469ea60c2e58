//! A transposition table in parts, each behind its own lock.
//!
//! Threads then seldom wait for each other, and one thread alone takes no lock. Each part also grows
//! by itself, which is too short a job to hold up a move that is due.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use crate::game::table::{Table, TableOptions, hash};
use crate::run::{Meter, Reusable};

const SHARDS: usize = 32;

/// Aligned so that two locks never share a cache line.
#[repr(align(64))]
pub(super) struct Shard<K, V>(Mutex<Table<K, V>>);

pub(super) struct Shards<K, V> {
    shards: [Shard<K, V>; SHARDS],
    pub(super) options: TableOptions,
}

impl<K, V> Default for Shards<K, V> {
    fn default() -> Self {
        let shards = std::array::from_fn(|_| Shard(Mutex::default()));
        Self { shards, options: TableOptions::default() }
    }
}

impl<K, V> Reusable for Shards<K, V> {
    fn clear(&mut self, meter: &mut Meter) {
        self.pass_on_options();
        self.shards.iter_mut().for_each(|shard| shard.get_mut().clear(meter));
    }
}

impl<K, V> Shard<K, V> {
    #[inline]
    fn get_mut(&mut self) -> &mut Table<K, V> {
        // A panic in a user's `Hash` or `Clone` can lose an entry, but leaves none wrong.
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K, V> Shards<K, V> {
    fn pass_on_options(&mut self) {
        let options = TableOptions { max_bytes: self.options.max_bytes / SHARDS, ..self.options };
        self.shards.iter_mut().for_each(|shard| shard.get_mut().options = options);
    }

    /// Empties even a table that is kept.
    pub(super) fn forget(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.get_mut().forget());
    }

    /// The table, for one call of a search.
    pub(super) fn open(&mut self) -> &mut [Shard<K, V>; SHARDS] {
        self.pass_on_options();
        &mut self.shards
    }
}

/// One thread's way into the table.
pub(super) enum Access<'a, K, V> {
    Alone(&'a mut [Shard<K, V>; SHARDS]),
    Shared(&'a [Shard<K, V>; SHARDS]),
}

impl<K: Hash, V> Access<'_, K, V> {
    /// Lends `work` the part that holds `key`.
    #[inline(always)]
    pub(super) fn with<T>(&mut self, key: &K, work: impl FnOnce(&mut Table<K, V>) -> T) -> T {
        // A part uses the lowest byte of the hash and its highest bits.
        let index = (hash(key) >> 8) as usize % SHARDS;
        let mut guard;
        work(match self {
            Self::Alone(shards) => shards[index].get_mut(),
            Self::Shared(shards) => {
                guard = shards[index].0.lock().unwrap_or_else(PoisonError::into_inner);
                &mut guard
            }
        })
    }
}

/// What threads share of the table.
pub(super) type Shared<'a, K, V> = &'a [Shard<K, V>; SHARDS];
