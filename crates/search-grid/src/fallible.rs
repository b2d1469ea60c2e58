//! Allocation that the system may refuse, for the buffers that no memory limit counts.
//!
//! Even small buffers come from here or from a [`Meter`](search::budget::Meter), since a large one
//! may just have taken the last of the memory.

use search::StopReason;

#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
    items.try_reserve(extra).map_err(|_| StopReason::Memory)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
    // `try_reserve` is not inlined, so it is called only when it has work to do.
    if items.len() == items.capacity() {
        reserve(items, 1)?;
    }
    items.push(item);
    Ok(())
}

/// A buffer with no spare room.
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, StopReason> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(|_| StopReason::Memory)?;
    all.extend(items);
    Ok(all)
}

pub(crate) fn filled<T: Clone>(len: usize, item: T) -> Result<Vec<T>, StopReason> {
    collect(std::iter::repeat_n(item, len))
}

pub(crate) fn copy<T: Copy>(items: &[T]) -> Result<Vec<T>, StopReason> {
    collect(items.iter().copied())
}
