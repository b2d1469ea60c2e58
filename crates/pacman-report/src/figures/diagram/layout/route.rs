//! Edge routing: each arrow runs straight through its slots, with cubic Bézier curves between
//! layers.

use std::iter::zip;

use super::{ARROWHEAD, Arrow, LayeredGraph, PORT_SPACING, Route};
use crate::draw::scene::{Path, Point, Segment};

impl LayeredGraph {
    /// Where each arrow meets its upper and its lower box: spread along the side, in the order of
    /// where they lead.
    fn ports(&self, arrows: &[Arrow]) -> Vec<[f32; 2]> {
        let mut ends = Vec::new();
        for (at, (arrow, chain)) in zip(arrows, &self.chains).enumerate() {
            let last = chain.len() - 1;
            let upper = (chain[0], true, chain[1]);
            let lower =
                if arrow.from == arrow.to { upper } else { (chain[last], false, chain[last - 1]) };
            for (end, (slot, underside, next)) in [upper, lower].into_iter().enumerate() {
                ends.push(((slot, underside), self.slots[next].x, at, end));
            }
        }
        ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut ports = vec![[0.0; 2]; arrows.len()];
        for side in ends.chunk_by(|a, b| a.0 == b.0) {
            let slot = &self.slots[side[0].0.0];
            let count = side.len() as f32;
            let spacing = (slot.size.0 * 0.8 / count).min(PORT_SPACING * 1.5);
            for (place, &(_, _, arrow, end)) in side.iter().enumerate() {
                ports[arrow][end] = slot.x + spacing * (place as f32 - (count - 1.0) / 2.0);
            }
        }
        ports
    }

    pub(super) fn routes(&self, arrows: &[Arrow]) -> Vec<Route> {
        let route = |((arrow, chain), ports): ((&Arrow, &Vec<usize>), [f32; 2])| {
            // An arrow runs straight from its box to the edge of the layer.
            let stub = |at: usize, x: f32, down: bool| {
                let slot = &self.slots[at];
                let y = self.centre(at).1;
                let (top, bottom) = self.levels[slot.layer];
                let half = slot.size.1 / 2.0;
                let (side, edge, out) =
                    if down { (y + half, bottom, 1.0) } else { (y - half, top, -1.0) };
                [(x, side), (x, edge + out * ARROWHEAD)]
            };
            let mut points = stub(chain[0], ports[0], true).to_vec();
            if arrow.from == arrow.to {
                let (x, y) = self.centre(chain[1]);
                let top = self.levels[self.slots[chain[1]].layer].0;
                let left = x - PORT_SPACING / 2.0;
                let right = x + PORT_SPACING / 2.0;
                points.extend([(left, top), (left, y), (right, y), (right, top)]);
                points.extend(stub(chain[0], ports[1], true).into_iter().rev());
            } else {
                for slot in chain[1..chain.len() - 1].iter().map(|&at| &self.slots[at]) {
                    let (top, bottom) = self.levels[slot.layer];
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
