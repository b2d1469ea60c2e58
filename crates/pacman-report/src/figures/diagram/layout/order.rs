//! The order of the slots in each band.

use std::iter::zip;

use super::{Grid, mean_x};

impl Grid {
    /// Orders each band depth first, and then by the neighbours' places while that spares crossings.
    pub(super) fn order(&mut self) {
        self.bands = vec![Vec::new(); self.slots.iter().map(|it| it.band + 1).max().unwrap_or(0)];
        let mut seen = vec![false; self.slots.len()];
        let mut stack: Vec<_> = (0..self.slots.len()).rev().collect();
        while let Some(at) = stack.pop() {
            if !std::mem::replace(&mut seen[at], true) {
                let slot = &mut self.slots[at];
                slot.x = self.bands[slot.band].len() as f32;
                self.bands[slot.band].push(at);
                stack.extend(slot.below.iter().rev());
            }
        }
        let mut best = (self.crossings(), self.bands.clone());
        for round in 0..12 {
            let (count, down) = (self.bands.len(), round % 2 == 0);
            for band in (0..count).map(|at| if down { at } else { count - 1 - at }) {
                let (slots, band) = (&mut self.slots, &mut self.bands[band]);
                let pull = |at: usize| {
                    mean_x(slots, at, if down { &slots[at].above } else { &slots[at].below })
                };
                band.sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
                zip(0u16.., &*band).for_each(|(place, &at)| slots[at].x = place.into());
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.bands.clone());
            }
        }
        self.bands = best.1;
    }

    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for band in &self.bands {
            let mut passed: Vec<f32> = Vec::new();
            for &at in band {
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
