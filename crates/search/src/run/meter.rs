//! The memory limit.

#![expect(clippy::missing_errors_doc, reason = "the error is always the limit that was reached")]

use crate::{Limits, StopReason};

/// Counts the bytes of a search's buffers, and grows them only within the memory limit.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: usize,
    held: usize,
    peak: usize,
}

impl Meter {
    /// A meter for buffers that hold nothing yet.
    pub fn new(limits: &Limits) -> Self {
        Self { limit: limits.max_memory().unwrap_or(usize::MAX), held: 0, peak: 0 }
    }

    /// Keeps counting the same buffers under other limits.
    pub fn set_limit(&mut self, limits: &Limits) {
        self.limit = limits.max_memory().unwrap_or(usize::MAX);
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
    pub(crate) fn free<T>(&mut self, items: &mut Vec<T>) {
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
        let (size, old) = (size_of::<T>(), items.capacity());
        if capacity <= old {
            return Ok(());
        }
        self.claim(capacity.checked_mul(size).ok_or(StopReason::Memory)?)?;
        let grown = items.try_reserve_exact(capacity - items.len());
        self.release(size * if grown.is_ok() { old } else { capacity });
        grown.map_err(|_| StopReason::Memory)
    }
}
