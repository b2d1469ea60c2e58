//! The memory limit.

#![expect(clippy::missing_errors_doc, reason = "the error is always the limit that was reached")]

use std::hash::Hash;
use std::mem::needs_drop;

use super::footprint;
use crate::{Limits, StopReason};

/// Counts the bytes of a search's buffers and of what its states own, and lets them grow only within
/// the memory limit.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: usize,
    /// Whether the user set a limit. A thread's share is finite even if not.
    pub(crate) is_limited: bool,
    held: usize,
    /// The part of `held` that states own.
    owned: usize,
    peak: usize,
}

impl Meter {
    /// A meter for buffers that hold nothing yet.
    pub fn new(limits: &Limits) -> Self {
        let limit = limits.max_memory().unwrap_or(usize::MAX);
        Self { limit, is_limited: limits.max_memory().is_some(), held: 0, owned: 0, peak: 0 }
    }

    /// Keeps counting the same buffers under other limits.
    pub fn set_limit(&mut self, limits: &Limits) {
        self.limit = limits.max_memory().unwrap_or(usize::MAX);
        self.is_limited = limits.max_memory().is_some();
    }

    /// Lowers the limit until the next [`set_limit`](Self::set_limit), to leave `bytes` to others.
    pub(super) fn set_aside(&mut self, bytes: usize) {
        self.limit -= bytes;
    }

    /// Counts `bytes` that another meter has counted, on top of the limit, so as to grow its buffers.
    pub(super) fn take_over(&mut self, bytes: usize) {
        self.limit = self.limit.saturating_add(bytes);
        self.count(bytes);
    }

    /// Notes that others held `bytes` at their peak, beside what is held now.
    pub(super) fn add_to_peak(&mut self, bytes: usize) {
        self.peak = self.peak.max(self.held + bytes);
    }

    /// The bytes held now.
    pub fn held(&self) -> usize {
        self.held
    }

    /// The most bytes held at one time.
    pub fn peak(&self) -> usize {
        self.peak
    }

    /// Starts a new peak, for a new search in the same buffers.
    pub fn reset_peak(&mut self) {
        self.peak = self.held;
    }

    /// The bytes that may still be claimed.
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.held)
    }

    /// Counts an allocation that the caller is about to make.
    pub fn claim(&mut self, bytes: usize) -> Result<(), StopReason> {
        if bytes > self.room() {
            return Err(StopReason::Memory);
        }
        self.count(bytes);
        Ok(())
    }

    /// Counts an allocation that the caller has made, having first asked for the [room](Self::room).
    pub fn count(&mut self, bytes: usize) {
        self.held += bytes;
        self.peak = self.peak.max(self.held);
    }

    /// Stops counting an allocation that the caller has freed.
    pub fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    /// Counts memory that states own.
    #[inline(always)]
    pub(crate) fn claim_owned(&mut self, bytes: usize) -> Result<(), StopReason> {
        if bytes == 0 { Ok(()) } else { self.claim(bytes).map(|()| self.owned += bytes) }
    }

    /// Stops counting memory that states own. It never gives back more than they claimed, even if a
    /// state's `Hash` has changed since.
    #[inline(always)]
    pub(crate) fn release_owned(&mut self, bytes: usize) {
        let bytes = bytes.min(self.owned);
        self.owned -= bytes;
        self.release(bytes);
    }

    /// The state to store in place of this one. Under a limit that is a clone, which has none of
    /// the spare capacity that a [`footprint`] cannot see.
    #[inline(always)]
    pub(crate) fn trim<T: Clone>(&self, state: T) -> T {
        if needs_drop::<T>() && self.is_limited { state.clone() } else { state }
    }

    /// [Trims](Self::trim) a state, and counts what it owns until it is [forgotten](Self::forget).
    #[inline(always)]
    pub(crate) fn keep<T: Clone + Hash>(&mut self, state: T) -> Result<T, StopReason> {
        let state = self.trim(state);
        self.claim_owned(footprint(&state)).map(|()| state)
    }

    /// Stops counting a state that was [kept](Self::keep).
    #[inline(always)]
    pub(crate) fn forget(&mut self, state: &impl Hash) {
        self.release_owned(footprint(state));
    }

    /// Makes room for `extra` more items in a buffer that only this meter has ever grown.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
        if items.capacity() - items.len() >= extra { Ok(()) } else { self.grow(items, extra) }
    }

    /// Pushes onto a buffer that only this meter has ever grown.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// The list at `index`, after adding empty lists up to there if need be.
    #[inline(always)]
    pub(crate) fn list_at<'a, T>(
        &mut self,
        lists: &'a mut Vec<Vec<T>>,
        index: usize,
    ) -> Result<&'a mut Vec<T>, StopReason> {
        if index >= lists.len() {
            self.lengthen(lists, index + 1, Vec::new)?;
        }
        Ok(&mut lists[index])
    }

    /// Fills a buffer that only this meter has ever grown, until it has at least `len` items.
    #[cold]
    pub(crate) fn lengthen<T>(
        &mut self,
        items: &mut Vec<T>,
        len: usize,
        item: impl FnMut() -> T,
    ) -> Result<(), StopReason> {
        self.reserve(items, len.saturating_sub(items.len()))?;
        items.resize_with(len.max(items.len()), item);
        Ok(())
    }

    /// Frees a buffer that only this meter has ever grown.
    pub fn free<T>(&mut self, items: &mut Vec<T>) {
        self.release(std::mem::take(items).capacity() * size_of::<T>());
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
        let doubled = items.capacity().saturating_mul(2).max(8);
        let affordable = self.room() / size_of::<T>().max(1);
        self.grow_to(items, doubled.min(affordable).max(items.len().saturating_add(extra)))
    }

    /// Raises to exactly `capacity` a buffer that only this meter has ever grown. The old buffer
    /// stays counted until the new one exists, as an allocator may hold both.
    pub fn grow_to<T>(&mut self, items: &mut Vec<T>, capacity: usize) -> Result<(), StopReason> {
        let size = size_of::<T>();
        let old = items.capacity();
        if capacity <= old {
            return Ok(());
        }
        self.claim(capacity.checked_mul(size).ok_or(StopReason::Memory)?)?;
        let grown = items.try_reserve_exact(capacity - items.len());
        self.release(size * if grown.is_ok() { old } else { capacity });
        grown.map_err(|_| StopReason::Memory)
    }
}
