//! Coordinate assignment: repeated sweeps move each slot toward the mean position of its
//! neighbours. Each layer is fitted by isotonic regression (pool adjacent violators), so its slots
//! keep their order and never overlap.

use std::iter::zip;

use super::{LayeredGraph, Slot, mean_x};
use crate::draw::scene::Point;

const SLOT_GAP: f32 = 11.0;

impl LayeredGraph {
    /// Sets each slot's `x` so that neighbours line up, and returns the width.
    pub(super) fn place_across(&mut self) -> f32 {
        self.slots.iter_mut().for_each(|slot| slot.x = 0.0);
        let count = self.layers.len();
        for layer in (0..40).flat_map(|_| (0..count).chain((0..count).rev())) {
            self.align_layer(layer, |slot| [&slot.above[..], &slot.below].concat());
        }
        // In a tree, parents look best over the middle of their children.
        if self.slots.iter().all(|slot| slot.above.len() <= 1) {
            for _ in 0..8 {
                for layer in 0..count {
                    self.align_layer(layer, |slot| slot.above.clone());
                }
                for layer in (0..count).rev() {
                    self.align_layer(layer, |slot| slot.below.clone());
                }
            }
        }
        let chains = self.chains.len();
        for chain in (0..3).flat_map(|_| 0..chains) {
            self.straighten(chain);
        }
        let left = self.slots.iter().map(|it| it.x - it.size.0 / 2.0).fold(f32::MAX, f32::min);
        self.slots.iter_mut().for_each(|slot| slot.x -= left);
        self.slots.iter().map(|it| it.x + it.size.0 / 2.0).fold(0.0, f32::max)
    }

    /// Moves a layer's slots as near to their neighbours as their order and sizes allow. Slots that
    /// would collide are pooled, and move as one.
    fn align_layer(&mut self, layer: usize, neighbours: impl Fn(&Slot) -> Vec<usize>) {
        let slots = &mut self.slots;
        let layer = &self.layers[layer];
        let mut offsets = Vec::new();
        let mut edge = 0.0;
        // How many slots, and the sum of the places where each wants the layer to begin.
        let mut pools: Vec<(usize, f32)> = Vec::new();
        for &at in layer {
            let room = slots[at].size.0 + SLOT_GAP;
            let offset = edge + room / 2.0;
            offsets.push(offset);
            edge += room;
            let mut pool = (1, mean_x(slots, at, &neighbours(&slots[at])) - offset);
            while let Some(last) = pools.pop_if(|it| it.1 / it.0 as f32 > pool.1 / pool.0 as f32) {
                pool = (pool.0 + last.0, pool.1 + last.1);
            }
            pools.push(pool);
        }
        let starts = pools.iter().flat_map(|&(count, sum)| vec![sum / count as f32; count]);
        for ((&at, offset), start) in zip(zip(layer, offsets), starts) {
            slots[at].x = start + offset;
        }
    }

    /// Puts as many of an arrow's slots in one line as their neighbours leave room for.
    fn straighten(&mut self, chain: usize) {
        let chain = &self.chains[chain];
        let mut rest = &chain[1..chain.len() - 1];
        while !rest.is_empty() {
            let narrowed = |room: &mut (f32, f32), &at: &usize| {
                let (left, right) = self.room(at);
                *room = (room.0.max(left), room.1.min(right));
                (room.0 <= room.1).then_some(*room)
            };
            let rooms: Vec<_> = rest.iter().scan((f32::MIN, f32::MAX), narrowed).collect();
            let run = &rest[..rooms.len()];
            let (left, right) = rooms[rooms.len() - 1];
            let x = mean_x(&self.slots, run[0], run).clamp(left, right);
            run.iter().for_each(|&at| self.slots[at].x = x);
            rest = &rest[run.len()..];
        }
    }

    /// How far a slot can move each way. That includes where it is, despite rounding.
    fn room(&self, at: usize) -> (f32, f32) {
        let slot = &self.slots[at];
        let layer = &self.layers[slot.layer];
        let place = layer.partition_point(|&other| self.slots[other].x < slot.x);
        let limit = |other: Option<&usize>, side: f32| {
            let other = &self.slots[*other?];
            Some(other.x - side * ((other.size.0 + slot.size.0) / 2.0 + SLOT_GAP))
        };
        let left = limit(layer[..place].last(), -1.0).unwrap_or(f32::MIN);
        let right = limit(layer.get(place + 1), 1.0).unwrap_or(f32::MAX);
        (left.min(slot.x), right.max(slot.x))
    }

    /// Spaces the layers, further apart where arrows swerve more, and gives the height.
    pub(super) fn place_along(&mut self) -> f32 {
        let mut y = 0.0;
        for layer in &self.layers {
            let slots = || layer.iter().map(|&at| &self.slots[at]);
            let shifts =
                slots().flat_map(|it| it.above.iter().map(|&up| (self.slots[up].x - it.x).abs()));
            // Arrows that cross need more room to be told apart.
            let busy = slots().map(|it| it.above.len().saturating_sub(1)).sum::<usize>() as f32;
            let gap =
                shifts.reduce(f32::max).map(|shift| (14.0 + shift * 0.12 + busy * 3.0).min(90.0));
            let top = if self.levels.is_empty() { 0.0 } else { y + gap.unwrap_or(10.0) };
            y = top + slots().map(|it| it.size.1).fold(2.0, f32::max);
            self.levels.push((top, y));
        }
        y
    }

    pub(super) fn centre(&self, slot: usize) -> Point {
        let (top, bottom) = self.levels[self.slots[slot].layer];
        (self.slots[slot].x, (top + bottom) / 2.0)
    }
}
