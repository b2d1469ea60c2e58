//! An estimate of the heap memory that a value owns, from what it feeds to its `Hash`.
//!
//! A slice or a string arrives as one run of bytes, and any other collection as its length and then
//! its items. That shows both the contents and the number of allocations. Where a `Hash` could stand
//! for several layouts, the estimate leans to the larger.

use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, take};

/// What a typical allocator adds to a block, what it rounds a block up to, and its smallest block.
const HEADER: usize = 8;
const ALIGNMENT: usize = 16;
const LEAST_BLOCK: usize = 32;
/// The part of a collection that lies in its owner.
const HANDLE: usize = size_of::<Vec<u8>>();
/// Items that come one by one may be padded, or lie in the half-empty nodes of a tree.
const SPREAD: usize = 2;

/// The bytes that `value` owns beyond its own size. It is 0, at no cost, if the type owns nothing.
#[inline(always)]
pub(crate) fn footprint<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let mut tally = Tally::default();
    value.hash(&mut tally);
    tally.bytes.saturating_sub(size_of::<T>()).max(LEAST_BLOCK)
}

/// The same for a type that has no `Hash` to go by: a guess of one small allocation.
pub(crate) const fn guessed_footprint<T>() -> usize {
    if needs_drop::<T>() { 2 * LEAST_BLOCK } else { 0 }
}

#[derive(Default)]
struct Tally {
    bytes: usize,
    /// Whether the last write was a `usize`, which is a length if anything else follows.
    follows_usize: bool,
    /// The address at which the last run of bytes ended.
    end_of_run: usize,
}

impl Tally {
    #[inline]
    fn add(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    /// Takes back what the last write counted as an item, if it now proves to be a length.
    #[inline]
    fn take_length(&mut self) -> bool {
        if self.follows_usize {
            self.bytes -= SPREAD * size_of::<usize>();
        }
        take(&mut self.follows_usize)
    }

    #[inline]
    fn add_item(&mut self, bytes: usize) {
        if self.take_length() {
            self.add(HANDLE + LEAST_BLOCK);
        }
        self.add(bytes);
    }
}

macro_rules! write_items {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $type) {
            self.add_item(SPREAD * size_of::<$type>());
        }
    )*};
}

impl Hasher for Tally {
    fn finish(&self) -> u64 {
        self.bytes as u64
    }

    #[inline]
    fn write(&mut self, run: &[u8]) {
        self.take_length();
        // An array hashes as a `Vec` does, but the arrays in a list lie end to end. Some allocators
        // put blocks end to end too, though only those of a round size.
        let start = run.as_ptr().addr();
        if start == self.end_of_run && run.len() % ALIGNMENT != 0 {
            self.add(run.len());
        } else {
            self.add(HANDLE + (run.len() + HEADER).next_multiple_of(ALIGNMENT).max(LEAST_BLOCK));
        }
        self.end_of_run = start + run.len();
    }

    #[inline]
    fn write_usize(&mut self, _: usize) {
        self.add(SPREAD * size_of::<usize>());
        self.follows_usize = true;
    }

    /// This is mostly the tag of an enum, which takes less room than its hash, so it is not spread.
    #[inline]
    fn write_isize(&mut self, _: isize) {
        self.add_item(size_of::<isize>());
    }

    write_items!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);
}
