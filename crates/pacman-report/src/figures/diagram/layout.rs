//! A layered layout of any directed graph.
//!
//! Boxes lie in bands, one after another along the flow. An arrow has a slot of its own in every
//! band that it passes, and bends only between bands, so it cannot touch a box or another's label.
//! Here the flow runs down: `x` is across it and `y` along it.

use std::collections::BTreeSet;
use std::iter::zip;

use crate::draw::scene::{Path, Point, Segment};

/// Across the flow, and along it.
pub(super) type Size = (f32, f32);

pub(super) const ARROWHEAD: f32 = 5.0;
const PORT_SPACING: f32 = 7.0;

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: Option<Size>,
}

pub(super) struct Route {
    /// From the tail to the base of the arrowhead.
    pub(super) path: Path,
    pub(super) base: Point,
    pub(super) tip: Point,
    pub(super) label_centre: Option<Point>,
}

pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) centres: Vec<Point>,
    pub(super) routes: Vec<Route>,
}

/// A box, a label, or the place where an arrow passes a band.
#[derive(Default)]
struct Slot {
    band: usize,
    size: Size,
    is_box: bool,
    x: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

/// The first slots are the boxes.
#[derive(Default)]
struct Grid {
    slots: Vec<Slot>,
    /// The slots of each band, in order.
    bands: Vec<Vec<usize>>,
    /// The slots of each arrow, downwards. A loop ends on the slot where it turns.
    chains: Vec<Vec<usize>>,
    /// The top and the bottom of each band.
    levels: Vec<(f32, f32)>,
}

/// Lays out boxes of these sizes. In a tree, children keep the order of their arrows.
pub(super) fn lay_out(boxes: &[Size], arrows: &[Arrow]) -> Layout {
    let mut grid = Grid::new(boxes, arrows);
    grid.order();
    let size = (grid.place_across(), grid.place_along());
    let centres = (0..boxes.len()).map(|slot| grid.centre(slot)).collect();
    Layout { size, centres, routes: grid.routes(arrows) }
}

/// Each box's distance from the top, when the arrows that close a cycle are turned round.
fn ranks(count: usize, arrows: &[Arrow]) -> Vec<usize> {
    fn visit(at: usize, arrows: &[Arrow], seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[at], true) {
            for arrow in arrows.iter().filter(|arrow| arrow.from == at) {
                visit(arrow.to, arrows, seen, finished);
            }
            finished.push(at);
        }
    }
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    (0..count).for_each(|at| visit(at, arrows, &mut seen, &mut finished));

    let (mut ranks, mut loose) = (vec![None; count], Vec::new());
    for &at in finished.iter().rev() {
        let ends = arrows.iter().flat_map(|it| [(it.from, it.to), (it.to, it.from)]);
        let others: Vec<_> = ends.filter(|&(a, b)| a == at && b != at).map(|it| it.1).collect();
        let after = others.iter().filter_map(|&other| ranks[other]).max();
        ranks[at] = Some(after.map_or(0, |rank: usize| rank + 1));
        if others.is_empty() {
            loose.push(at);
        }
    }
    // Boxes joined to nothing make a block, in place of one endless row.
    let per_rank = loose.len().isqrt().max(4);
    for (number, &at) in loose.iter().rev().enumerate() {
        ranks[at] = Some(number / per_rank);
    }
    ranks.into_iter().flatten().collect()
}

impl Grid {
    fn new(boxes: &[Size], arrows: &[Arrow]) -> Self {
        let ranks = ranks(boxes.len(), arrows);
        // A band of labels follows each rank that needs one.
        let labelled = arrows.iter().filter(|it| it.label.is_some() || it.from == it.to);
        let labelled: BTreeSet<_> = labelled.map(|it| ranks[it.from].min(ranks[it.to])).collect();
        let band = |at: usize| ranks[at] + labelled.range(..ranks[at]).count();

        let mut grid = Self::default();
        for (at, &size) in boxes.iter().enumerate() {
            grid.slots.push(Slot { band: band(at), size, is_box: true, ..Slot::default() });
        }
        for &Arrow { from, to, mut label } in arrows {
            let (upper, lower) = if ranks[from] <= ranks[to] { (from, to) } else { (to, from) };
            let mut chain = vec![upper];
            for band in band(upper) + 1..band(lower) + if from == to { 2 } else { 0 } {
                let (across, along) = label.take().unwrap_or_default();
                let across = if from == to { across.max(2.0 * PORT_SPACING) } else { across };
                chain.push(grid.slots.len());
                grid.slots.push(Slot { band, size: (across, along), ..Slot::default() });
            }
            chain.extend((from != to).then_some(lower));
            for pair in chain.windows(2) {
                grid.slots[pair[0]].below.push(pair[1]);
                grid.slots[pair[1]].above.push(pair[0]);
            }
            grid.chains.push(chain);
        }
        grid
    }

    /// Orders each band depth first, and then by the neighbours' places while that spares crossings.
    fn order(&mut self) {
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

    /// Draws neighbours into line, and gives the width.
    fn place_across(&mut self) -> f32 {
        self.slots.iter_mut().for_each(|slot| slot.x = 0.0);
        let count = self.bands.len();
        for band in (0..40).flat_map(|_| (0..count).chain((0..count).rev())) {
            self.settle(band, |slot| [&slot.above[..], &slot.below].concat());
        }
        // In a tree, parents look best over the middle of their children.
        if self.slots.iter().all(|slot| slot.above.len() <= 1) {
            for _ in 0..8 {
                (0..count).for_each(|band| self.settle(band, |slot| slot.above.clone()));
                (0..count).rev().for_each(|band| self.settle(band, |slot| slot.below.clone()));
            }
        }
        let left = self.slots.iter().map(|it| it.x - it.size.0 / 2.0).fold(f32::MAX, f32::min);
        self.slots.iter_mut().for_each(|slot| slot.x -= left);
        self.slots.iter().map(|it| it.x + it.size.0 / 2.0).fold(0.0, f32::max)
    }

    /// Moves a band's slots as near to their neighbours as their order and sizes allow. Slots that
    /// would collide are pooled, and move as one.
    fn settle(&mut self, band: usize, neighbours: impl Fn(&Slot) -> Vec<usize>) {
        let (slots, band) = (&mut self.slots, &self.bands[band]);
        let (mut offsets, mut edge) = (Vec::new(), 0.0);
        // How many slots, and the sum of the places where each wants the band to begin.
        let mut pools: Vec<(usize, f32)> = Vec::new();
        for &at in band {
            let room = slots[at].size.0 + if slots[at].is_box { 8.0 } else { 10.0 };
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
        for ((&at, offset), start) in zip(zip(band, offsets), starts) {
            slots[at].x = start + offset;
        }
    }

    /// Spaces the bands, further apart where arrows swerve more, and gives the height.
    fn place_along(&mut self) -> f32 {
        let mut y = 0.0;
        for band in &self.bands {
            let slots = || band.iter().map(|&at| &self.slots[at]);
            let shifts =
                slots().flat_map(|it| it.above.iter().map(|&up| (self.slots[up].x - it.x).abs()));
            let gap = shifts.reduce(f32::max).map(|shift| (14.0 + shift * 0.12).min(90.0));
            let top = if self.levels.is_empty() { 0.0 } else { y + gap.unwrap_or(10.0) };
            y = top + slots().map(|it| it.size.1).fold(2.0, f32::max);
            self.levels.push((top, y));
        }
        y
    }

    fn centre(&self, slot: usize) -> Point {
        let (top, bottom) = self.levels[self.slots[slot].band];
        (self.slots[slot].x, (top + bottom) / 2.0)
    }

    /// Where each arrow meets its upper and its lower box: spread along the side, in the order of
    /// where they lead.
    fn ports(&self, arrows: &[Arrow]) -> Vec<[f32; 2]> {
        let mut ends = Vec::new();
        for (at, (arrow, chain)) in zip(arrows, &self.chains).enumerate() {
            let (last, upper) = (chain.len() - 1, (chain[0], true, chain[1]));
            let lower =
                if arrow.from == arrow.to { upper } else { (chain[last], false, chain[last - 1]) };
            for (end, (slot, underside, next)) in [upper, lower].into_iter().enumerate() {
                ends.push(((slot, underside), self.slots[next].x, at, end));
            }
        }
        ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut ports = vec![[0.0; 2]; arrows.len()];
        for side in ends.chunk_by(|a, b| a.0 == b.0) {
            let (slot, count) = (&self.slots[side[0].0.0], side.len() as f32);
            let spacing = (slot.size.0 * 0.8 / count).min(PORT_SPACING * 1.5);
            for (place, &(_, _, arrow, end)) in side.iter().enumerate() {
                ports[arrow][end] = slot.x + spacing * (place as f32 - (count - 1.0) / 2.0);
            }
        }
        ports
    }

    fn routes(&self, arrows: &[Arrow]) -> Vec<Route> {
        let route = |((arrow, chain), ports): ((&Arrow, &Vec<usize>), [f32; 2])| {
            // An arrow runs straight from its box to the edge of the band.
            let stub = |at: usize, x: f32, down: bool| {
                let (slot, y) = (&self.slots[at], self.centre(at).1);
                let ((top, bottom), half) = (self.levels[slot.band], slot.size.1 / 2.0);
                let (side, edge, out) =
                    if down { (y + half, bottom, 1.0) } else { (y - half, top, -1.0) };
                [(x, side), (x, edge + out * ARROWHEAD)]
            };
            let mut points = stub(chain[0], ports[0], true).to_vec();
            if arrow.from == arrow.to {
                let (x, y) = self.centre(chain[1]);
                let top = self.levels[self.slots[chain[1]].band].0;
                let (left, right) = (x - PORT_SPACING / 2.0, x + PORT_SPACING / 2.0);
                points.extend([(left, top), (left, y), (right, y), (right, top)]);
                points.extend(stub(chain[0], ports[1], true).into_iter().rev());
            } else {
                for slot in chain[1..chain.len() - 1].iter().map(|&at| &self.slots[at]) {
                    let (top, bottom) = self.levels[slot.band];
                    points.extend([(slot.x, top), (slot.x, bottom)]);
                }
                points.extend(stub(chain[chain.len() - 1], ports[1], false).into_iter().rev());
            }
            if chain[0] != arrow.from {
                points.reverse();
            }
            Route::through(points, arrow.label.map(|_| self.centre(chain[1])))
        };
        zip(zip(arrows, &self.chains), self.ports(arrows)).map(route).collect()
    }
}

impl Route {
    /// Joins points by curves that leave and arrive along the flow.
    fn through(mut points: Vec<Point>, label_centre: Option<Point>) -> Self {
        let last = points.len() - 1;
        let tip = points[last];
        let base = (tip.0, tip.1 + ARROWHEAD * (points[last - 1].1 - tip.1).signum());
        points[last] = base;
        let curve = |pair: &[Point]| {
            let middle = (pair[0].1 + pair[1].1) / 2.0;
            Segment::Curve((pair[0].0, middle), (pair[1].0, middle), pair[1])
        };
        let segments = [Segment::Move(points[0])].into_iter().chain(points.windows(2).map(curve));
        Self { path: Path(segments.collect()), base, tip, label_centre }
    }
}

/// The mean place of some slots, or of slot `at` if there are none.
fn mean_x(slots: &[Slot], at: usize, others: &[usize]) -> f32 {
    match others.len() {
        0 => slots[at].x,
        count => others.iter().map(|&other| slots[other].x).sum::<f32>() / count as f32,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn points_on(path: &Path) -> Vec<Point> {
        let (mut points, mut from) = (Vec::new(), (0.0, 0.0));
        for segment in &path.0 {
            match *segment {
                Segment::Curve(a, b, to) => {
                    points.extend((1..10u8).map(|step| f32::from(step) / 10.0).map(|t| {
                        let mix =
                            |p: Point, q: Point| (p.0 + (q.0 - p.0) * t, p.1 + (q.1 - p.1) * t);
                        mix(mix(mix(from, a), mix(a, b)), mix(mix(a, b), mix(b, to)))
                    }));
                    from = to;
                }
                Segment::Move(to) | Segment::Line(to) => from = to,
                Segment::Close => {}
            }
        }
        points
    }

    fn overlap((a, a_size): (Point, Size), (b, b_size): (Point, Size)) -> bool {
        (a.0 - b.0).abs() < (a_size.0 + b_size.0) / 2.0 - 0.01
            && (a.1 - b.1).abs() < (a_size.1 + b_size.1) / 2.0 - 0.01
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn nothing_overlaps_in_any_graph(
            boxes in prop::collection::vec((20f32..120.0, 20f32..60.0), 1..20),
            ends in prop::collection::vec((0..20usize, 0..20usize, prop::option::of((8f32..80.0, 8f32..40.0))), 0..40),
        ) {
            let arrow = |(from, to, label)| Arrow { from: from % boxes.len(), to: to % boxes.len(), label };
            let arrows: Vec<_> = ends.into_iter().map(arrow).collect();
            let layout = lay_out(&boxes, &arrows);

            let mut solids: Vec<_> = zip(layout.centres.clone(), boxes.clone()).map(|it| (it, None)).collect();
            for (at, (arrow, route)) in zip(&arrows, &layout.routes).enumerate() {
                solids.extend(route.label_centre.zip(arrow.label).map(|it| (it, Some(at))));
                let target = (layout.centres[arrow.to], boxes[arrow.to]);
                prop_assert!(overlap((route.tip, (1.0, 1.0)), target));
            }
            for (at, &(solid, owner)) in solids.iter().enumerate() {
                let ((x, y), (width, height)) = solid;
                prop_assert!(x - width / 2.0 > -0.01 && x + width / 2.0 < layout.size.0 + 0.01);
                prop_assert!(y - height / 2.0 > -0.01 && y + height / 2.0 < layout.size.1 + 0.01);
                prop_assert!(solids[..at].iter().all(|other| !overlap(solid, other.0)));
                for (_, route) in layout.routes.iter().enumerate().filter(|it| Some(it.0) != owner) {
                    prop_assert!(points_on(&route.path).iter().all(|&it| !overlap((it, (0.0, 0.0)), solid)));
                }
            }
        }
    }
}
