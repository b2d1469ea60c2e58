//! Points, segments and curves.

use super::{Figure, Point};

pub(super) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(super) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// This uses only a square root, which is the same on every machine.
pub(super) fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

pub(super) fn unit(vector: Point) -> Point {
    vector.map(|it| it / length(vector).max(1e-9))
}

/// A point that is moved some way in a direction, and some way to the side of that.
pub(super) fn moved([x, y]: Point, [dx, dy]: Point, ahead: f64, aside: f64) -> Point {
    [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside]
}

pub(super) fn along([a, b, c]: &[Point; 3], share: f64) -> Point {
    between(between(*a, *b, share), between(*b, *c, share), share)
}

pub(super) fn between(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// The part of a curve between two shares of it.
pub(super) fn part(curve @ [a, b, c]: &[Point; 3], from: f64, to: f64) -> [Point; 3] {
    let control = between(between(*a, *b, from), between(*b, *c, from), to);
    [along(curve, from), control, along(curve, to)].map(rounded)
}

pub(super) fn rounded(point: Point) -> Point {
    point.map(|it| (it * 10.0).round() / 10.0)
}

fn to_segment(point: Point, [a, b]: [Point; 2]) -> f64 {
    let share = dot(minus(point, a), minus(b, a)) / dot(minus(b, a), minus(b, a)).max(1e-9);
    length(minus(point, between(a, b, share.clamp(0.0, 1.0))))
}

pub(super) fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let side = |from: Point, to: Point, it: Point| {
        dot(minus(it, from), [from[1] - to[1], to[0] - from[0]])
    };
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

/// The segment that a figure's outline keeps its distance from.
fn spine([x, y]: Point, width: f64) -> [Point; 2] {
    let half = (width - Figure::HEIGHT) / 2.0;
    [[x - half, y], [x + half, y]]
}

/// How far a point is outside a figure.
pub(super) fn outside(point: Point, figure: &Figure) -> f64 {
    to_segment(point, spine(figure.at, figure.width)) - Figure::HEIGHT / 2.0
}

/// How far a segment keeps from a figure of this width.
pub(super) fn clearance(segment: [Point; 2], at: Point, width: f64) -> f64 {
    let spine = spine(at, width);
    let ends = spine.map(|end| to_segment(end, segment));
    (if cross(segment, spine) { 0.0 } else { ends[0].min(ends[1]) }) - Figure::HEIGHT / 2.0
}
