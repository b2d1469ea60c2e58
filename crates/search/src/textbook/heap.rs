//! A binary heap whose order is given with each call, since it may depend on the nodes' names.

use std::cmp::Ordering;

use crate::StopReason;
use crate::run::Meter;

pub(super) struct Heap<T>(pub(super) Vec<T>);

impl<T> Heap<T> {
    pub(super) fn push(
        &mut self,
        item: T,
        meter: &mut Meter,
        order: impl Fn(&T, &T) -> Ordering,
    ) -> Result<(), StopReason> {
        let mut at = self.0.len();
        meter.push(&mut self.0, item)?;
        while at > 0 && order(&self.0[at], &self.0[(at - 1) / 2]).is_lt() {
            self.0.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }

    /// Takes the least item.
    pub(super) fn pop(&mut self, order: impl Fn(&T, &T) -> Ordering) -> Option<T> {
        let items = &mut self.0;
        let least = (!items.is_empty()).then(|| items.swap_remove(0))?;
        let mut at = 0;
        loop {
            let children = 2 * at + 1..items.len().min(2 * at + 3);
            match children.min_by(|&a, &b| order(&items[a], &items[b])) {
                Some(child) if order(&items[child], &items[at]).is_lt() => {
                    items.swap(at, child);
                    at = child;
                }
                _ => return Some(least),
            }
        }
    }
}
