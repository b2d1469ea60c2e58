//! Crossing reduction by the barycentre heuristic: sweeps go down and up the layers, and sort each
//! layer by the mean position of its slots' neighbours.
//!
//! The order with the fewest crossings so far is kept. The first order is depth-first, which keeps
//! a tree's children in order.

use std::iter::zip;

use super::{LayeredGraph, mean_x};

impl LayeredGraph {
    /// Sets the order of the slots in each layer.
    pub(super) fn order(&mut self) {
        self.layers = vec![Vec::new(); self.slots.iter().map(|it| it.layer + 1).max().unwrap_or(0)];
        let mut seen = vec![false; self.slots.len()];
        let mut stack: Vec<_> = (0..self.slots.len()).rev().collect();
        while let Some(at) = stack.pop() {
            if !std::mem::replace(&mut seen[at], true) {
                let slot = &mut self.slots[at];
                slot.x = self.layers[slot.layer].len() as f32;
                self.layers[slot.layer].push(at);
                stack.extend(slot.below.iter().rev());
            }
        }
        let mut best = (self.crossings(), self.layers.clone());
        for round in 0..12 {
            let count = self.layers.len();
            let down = round % 2 == 0;
            for layer in (0..count).map(|at| if down { at } else { count - 1 - at }) {
                let slots = &mut self.slots;
                let layer = &mut self.layers[layer];
                let barycentre = |at: usize| {
                    mean_x(slots, at, if down { &slots[at].above } else { &slots[at].below })
                };
                layer.sort_by(|&a, &b| barycentre(a).total_cmp(&barycentre(b)));
                zip(0u16.., &*layer).for_each(|(place, &at)| slots[at].x = place.into());
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.layers.clone());
            }
        }
        self.layers = best.1;
    }

    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for layer in &self.layers {
            let mut passed: Vec<f32> = Vec::new();
            for &at in layer {
                let mut ends: Vec<_> =
                    self.slots[at].below.iter().map(|&it| self.slots[it].x).collect();
                ends.sort_by(f32::total_cmp);
                for end in ends {
                    let place = passed.partition_point(|&other| other <= end);
                    crossings += passed.len() - place;
                    passed.insert(place, end);
                }
            }
        }
        crossings
    }
}
