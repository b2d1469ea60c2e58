use std::iter::zip;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::draw::scene::Segment;

fn points_on(path: &Path) -> Vec<Point> {
    let mut points = Vec::new();
    let mut from = (0.0, 0.0);
    for segment in &path.0 {
        match *segment {
            Segment::Curve(a, b, to) => {
                points.extend((1..10u8).map(|step| f32::from(step) / 10.0).map(|t| {
                    let mix = |p: Point, q: Point| (p.0 + (q.0 - p.0) * t, p.1 + (q.1 - p.1) * t);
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
