//! Where a graph's nodes stand, in whole cells.
//!
//! Places that the text gives are kept, and spread out if the nodes would touch. Otherwise stress
//! majorization (Gansner, Koren and North, 2004) puts nodes as far apart as they are in edges. Each
//! node then moves for as long as that mends a crossing or a near miss, and the best of several tries is kept.

use super::geometry::{clearance, cross, dot, length, minus, unit};
use super::{Figure, Picture, Point, TooLarge};
use crate::Graph;
use crate::dice::Dice;

const MAX_NODES: usize = 100;
const MAX_EDGES: usize = 300;
/// The most cells that given places may span. Past that the picture would be nearly all empty.
const MAX_SPAN: f64 = 80.0;
/// The room between two figures that an edge and its cost need, in pixels.
const GAP: f64 = 32.0;
/// The length that edges should have, in cells.
const EDGE: f64 = 3.3;

struct Layout {
    widths: Vec<f64>,
    /// Each pair of different nodes that is joined.
    edges: Vec<[usize; 2]>,
}

pub(crate) fn places(graph: &Graph) -> Result<Vec<[i32; 2]>, TooLarge> {
    let mut edges = Vec::from_iter(
        graph
            .edges
            .iter()
            .filter(|it| it.from != it.to)
            .map(|it| [it.from.min(it.to), it.from.max(it.to)]),
    );
    edges.sort_unstable();
    edges.dedup();
    if graph.nodes.len() > MAX_NODES {
        return Err(TooLarge { most: MAX_NODES, what: "nodes" });
    }
    if edges.len() > MAX_EDGES || graph.edges.len() > 2 * MAX_EDGES {
        return Err(TooLarge { most: MAX_EDGES, what: "edges" });
    }
    let layout =
        Layout { widths: super::graph::figures(graph).iter().map(|it| it.width).collect(), edges };
    let given = Vec::from_iter(graph.nodes.iter().map(|node| node.place));
    let mut places = layout.completed(&given).unwrap_or_else(|| layout.arranged(graph.start));
    // The grid begins one cell from the edge, and places that lie on it stay where they are.
    for axis in 0..2 {
        let least = places.iter().map(|it| it[axis]).fold(f64::INFINITY, f64::min);
        let shift = if (0.0..MAX_SPAN).contains(&least) && given.iter().any(Option::is_some) {
            0.0
        } else {
            1.0 - least
        };
        places.iter_mut().for_each(|place| place[axis] += shift);
    }
    Ok(places.into_iter().map(|place| place.map(|it| it as i32)).collect())
}

impl Layout {
    /// How many times further apart two nodes must be. It is at most 1 if they have room.
    fn crowding(&self, a: usize, b: usize, offset: Point) -> f64 {
        let needed = [(self.widths[a] + self.widths[b]) / 2.0 + GAP, Figure::HEIGHT + GAP];
        let [across, down] = [0, 1].map(|axis| needed[axis] / (offset[axis].abs() * Picture::CELL));
        across.min(down)
    }

    /// The given places, with the other nodes among them.
    fn completed(&self, given: &[Option<Point>]) -> Option<Vec<Point>> {
        let (fixed, free): (Vec<_>, Vec<_>) =
            (0..given.len()).partition(|&node| given[node].is_some());
        let first = given[*fixed.first()?]?;
        let scaled = |scale: f64| {
            Vec::from_iter(
                given.iter().map(|it| it.unwrap_or(first).map(|it| (it * scale).round())),
            )
        };
        let crowding = |places: &[Point]| {
            let pairs = fixed
                .iter()
                .flat_map(|&a| fixed.iter().filter(move |&&b| b > a).map(move |&b| (a, b)));
            pairs.map(|(a, b)| self.crowding(a, b, minus(places[a], places[b]))).fold(0.0, f64::max)
        };
        let exact = Vec::from_iter(given.iter().map(|it| it.unwrap_or(first)));
        let is_small = |places: &Vec<Point>| {
            places
                .iter()
                .all(|&it| minus(it, places[fixed[0]]).iter().all(|it| it.abs() <= MAX_SPAN))
        };
        let least = crowding(&exact).max(f64::MIN_POSITIVE);
        let scales = std::iter::successors(Some(least), |scale| Some(scale * 1.05)).take(30);
        let as_given = Some(scaled(1.0)).filter(|it| *it == exact);
        let mut places = as_given
            .into_iter()
            .chain(scales.map(scaled))
            .filter(is_small)
            .find(|it| crowding(it) <= 1.0)?;
        self.improve(&mut places, &free, &mut Dice::new(0));
        Some(places)
    }

    fn arranged(&self, start: usize) -> Vec<Point> {
        let count = self.widths.len();
        let all = Vec::from_iter(0..count);
        let hops = self.hops();
        let tries = (600 / (self.edges.len() + count)).clamp(1, 16);
        let attempt = |seed: usize| {
            let mut dice = Dice::new(seed as u64);
            let mut places = self.level(unstressed(&hops, &mut dice), start);
            self.improve(&mut places, &all, &mut dice);
            (all.iter().map(|&node| self.blame(&places, node)).sum::<f64>(), places)
        };
        (0..tries)
            .map(attempt)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1)
            .unwrap_or_default()
    }

    /// The edges between each two nodes, by Floyd and Warshall. Nodes that are not joined count as a few apart.
    fn hops(&self) -> Vec<Vec<f64>> {
        let count = self.widths.len();
        let mut hops = vec![vec![(count as f64).sqrt() * 2.0 + 1.0; count]; count];
        for &[a, b] in &self.edges {
            hops[a][b] = 1.0;
            hops[b][a] = 1.0;
        }
        for via in 0..count {
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                hops[a][b] = hops[a][b].min(hops[a][via] + hops[via][b]);
            }
        }
        hops
    }

    /// Turns the places so that they are widest across, with the start on the left, and puts them on cells.
    fn level(&self, places: Vec<Point>, start: usize) -> Vec<Point> {
        let count = places.len() as f64;
        let middle = [0, 1].map(|axis| places.iter().map(|it| it[axis]).sum::<f64>() / count);
        let places = Vec::from_iter(places.into_iter().map(|it| minus(it, middle)));
        // Each round draws the direction towards the one in which the places spread most.
        let pull = |axis: Point, _| {
            unit([0, 1].map(|it| places.iter().map(|&place| place[it] * dot(place, axis)).sum()))
        };
        let axis = (0..20).fold([0.8, 0.6], pull);
        let axis = if dot(places[start], axis) > 0.0 { axis.map(|it| -it) } else { axis };
        let stretch = 1.0
            + (self.widths.iter().sum::<f64>() / count - Figure::HEIGHT) / (EDGE * Picture::CELL);
        let cell = |place| {
            [dot(place, axis) * stretch, dot(place, [-axis[1], axis[0]])]
                .map(|it| (it * EDGE).round())
        };
        places.into_iter().map(cell).collect()
    }

    /// Moves each free node to the best place near it or of a few far ones, until none moves.
    fn improve(&self, places: &mut [Point], free: &[usize], dice: &mut Dice) {
        for _ in 0..12 {
            let mut has_moved = false;
            for &node in free {
                let [x, y] = places[node];
                let mut best = (self.blame(places, node) - 1e-6, [x, y]);
                let near = (0..25).map(|it| [it % 5 - 2, it / 5 - 2]);
                for [right, down] in
                    near.chain((0..10).map(|_| [(); 2].map(|()| dice.below(19) as i32 - 9)))
                {
                    places[node] = [x + f64::from(right), y + f64::from(down)];
                    let blame = self.blame(places, node);
                    if blame < best.0 {
                        best = (blame, places[node]);
                    }
                }
                places[node] = best.1;
                has_moved |= best.1 != [x, y];
            }
            if !has_moved {
                break;
            }
        }
    }

    /// How much is wrong with one node and its edges.
    fn blame(&self, places: &[Point], node: usize) -> f64 {
        let pixels = |node: usize| places[node].map(|it| it * Picture::CELL);
        let segment = |edge: [usize; 2]| edge.map(pixels);
        let grazes = |edge: [usize; 2], other: usize| {
            !edge.contains(&other)
                && clearance(segment(edge), pixels(other), self.widths[other]) < 14.0
        };
        // A page is wider than it is tall.
        let middle = places.iter().map(|it| it[1]).sum::<f64>() / places.len() as f64;
        let mut blame = 0.12 * (places[node][1] - middle).powi(2);
        for other in (0..places.len()).filter(|&other| other != node) {
            let crowding = self.crowding(node, other, minus(places[node], places[other]));
            blame += if crowding > 1.0 { 5000.0 } else { 12.0 * crowding.powi(4) };
        }
        for &edge in &self.edges {
            if !edge.contains(&node) {
                blame += 300.0 * f64::from(grazes(edge, node));
                continue;
            }
            let away =
                |edge: [usize; 2], end: usize| minus(places[edge[0] + edge[1] - end], places[end]);
            blame += 4.0 * (length(away(edge, node)) / EDGE).powi(2);
            blame += 300.0 * (0..places.len()).filter(|&other| grazes(edge, other)).count() as f64;
            for &other in self.edges.iter().filter(|&&other| other != edge) {
                blame += match edge.into_iter().find(|end| other.contains(end)) {
                    Some(end) => {
                        15.0 * f64::from(dot(unit(away(edge, end)), unit(away(other, end))) > 0.9)
                    }
                    None => 40.0 * f64::from(cross(segment(edge), segment(other))),
                };
            }
        }
        blame
    }
}

/// From random places, each node goes again and again to where the others would have it.
fn unstressed(hops: &[Vec<f64>], dice: &mut Dice) -> Vec<Point> {
    let mut places =
        Vec::from_iter(hops.iter().map(|_| [(); 2].map(|()| dice.below(1000) as f64 / 200.0)));
    for node in (0..100).flat_map(|_| 0..hops.len()) {
        let mut sum = [0.0; 2];
        let mut weights = 1e-9;
        for (other, &hops) in hops[node].iter().enumerate().filter(|it| it.0 != node) {
            let away = unit(minus(places[node], places[other]));
            sum = [0, 1]
                .map(|axis| sum[axis] + (places[other][axis] + hops * away[axis]) / (hops * hops));
            weights += 1.0 / (hops * hops);
        }
        places[node] = sum.map(|it| it / weights);
    }
    places
}
