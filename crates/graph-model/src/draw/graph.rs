//! The picture of a graph: its figures, and a curve and a label for each edge.

use super::geometry::{
    along, between, clearance, dot, length, minus, moved, outside, part, rounded, unit,
};
use super::{Arrow, Figure, Picture, Point, TooLarge, places};
use crate::graph::Edge;
use crate::{Graph, Working};

/// How far apart the control points of edges between the same nodes are.
const BEND: f64 = 56.0;

pub(super) fn figures(graph: &Graph) -> Vec<Figure> {
    let figure = |node: &crate::graph::Node| {
        let note = if graph.has_estimates { format!("h={}", node.estimate) } else { String::new() };
        Figure { is_goal: node.is_goal, ..Figure::new(&node.name, note) }
    };
    graph.nodes.iter().map(figure).collect()
}

impl Graph {
    /// A picture of the graph. With a search, it has the path and the order of expansion too.
    ///
    /// # Errors
    /// If the graph has more than 100 nodes or 300 edges.
    pub fn picture(&self, working: Option<&Working>) -> Result<Picture, TooLarge> {
        let mut figures = figures(self);
        for (figure, place) in figures.iter_mut().zip(places(self)?) {
            figure.at = place.map(|it| f64::from(it) * Picture::CELL);
        }
        let edges = self.drawn_edges();
        let mut arrows = Vec::from_iter((0..edges.len()).map(|at| arrow(&edges, at, &figures)));
        place_labels(&mut arrows);
        let mut caption = vec![self.summary()];
        if let Some(working) = working {
            self.mark(working, &edges, &mut figures, &mut arrows);
            caption = working.caption();
        }
        arrows.push(entrance(self.start, &figures, &arrows));
        Ok(Picture::new(figures, arrows, caption))
    }

    /// Two edges that go opposite ways at one cost are drawn as one.
    fn drawn_edges(&self) -> Vec<Edge> {
        let mut drawn: Vec<Edge> = Vec::new();
        for edge in &self.edges {
            let is_opposite = |it: &&mut Edge| {
                (it.to, it.from, it.cost) == (edge.from, edge.to, edge.cost) && !it.is_two_way
            };
            match drawn.iter_mut().find(is_opposite).filter(|_| !edge.is_two_way) {
                Some(opposite) => opposite.is_two_way = true,
                None => drawn.push(edge.clone()),
            }
        }
        drawn
    }

    fn mark(
        &self,
        working: &Working,
        edges: &[Edge],
        figures: &mut [Figure],
        arrows: &mut [Arrow],
    ) {
        for (figure, name) in figures.iter_mut().zip(self.names()) {
            let turns = working
                .expanded
                .iter()
                .zip(1..)
                .filter(|it| it.0 == name)
                .map(|it| it.1.to_string());
            let turns = Vec::from_iter(turns.take(4));
            figure.badge =
                if turns.len() > 3 { turns[..2].join(",") + ",…" } else { turns.join(",") };
        }
        let path = Vec::from_iter(working.path.iter().flatten().filter_map(|name| self.find(name)));
        path.iter().for_each(|&node| figures[node].is_on_path = true);
        for pair in path.windows(2) {
            let joins =
                |it: &Edge| [it.from, it.to] == pair || it.is_two_way && [it.to, it.from] == pair;
            let cheapest =
                edges.iter().zip(&mut *arrows).filter(|it| joins(it.0)).min_by_key(|it| it.0.cost);
            cheapest.into_iter().for_each(|(_, arrow)| arrow.is_on_path = true);
        }
    }
}

fn arrow(edges: &[Edge], at: usize, figures: &[Figure]) -> Arrow {
    let Edge { from, to, cost, is_two_way, .. } = edges[at];
    let ends = |edge: &Edge| [edge.from.min(edge.to), edge.from.max(edge.to)];
    let is_parallel = |other: &&Edge| ends(other) == ends(&edges[at]);
    let rank = edges[..at].iter().filter(is_parallel).count() as f64;
    let curve = if from == to {
        let [x, y] = figures[from].at;
        let top = y - Figure::HEIGHT / 2.0;
        [[x - 13.0, top + 3.0], [x, top - 70.0 - 40.0 * rank], [x + 13.0, top + 3.0]]
    } else {
        let [low, high] = ends(&edges[at]).map(|node| figures[node].at);
        let others =
            || (0..figures.len()).filter(|&it| it != from && it != to).map(|it| &figures[it]);
        let bent = |by: f64| {
            [
                figures[from].at,
                moved(between(low, high, 0.5), unit(minus(high, low)), 0.0, by),
                figures[to].at,
            ]
        };
        let spread = (rank - (edges.iter().filter(is_parallel).count() - 1) as f64 / 2.0) * BEND;
        // An edge that would run through another node goes round it.
        let is_clear = |curve: &[Point; 3]| {
            let piece = |at: u8| [at, at + 1].map(|it| along(curve, f64::from(it) / 8.0));
            others().all(|it| (0..8).all(|at| clearance(piece(at), it.at, it.width) > 6.0))
        };
        let mut detours = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0]
            .into_iter()
            .map(|it| bent(spread + it * 1.5 * BEND));
        clipped(&detours.find(is_clear).unwrap_or(bent(spread)), &figures[from], &figures[to])
    };
    let head = (!is_two_way).then(|| head(&curve));
    Arrow { ends: Some([from, to]), curve, head, label: cost.to_string(), ..Arrow::default() }
}

/// The part of a curve that lies between the outlines of two figures.
fn clipped(curve: &[Point; 3], from: &Figure, to: &Figure) -> [Point; 3] {
    let mut shares = (0..=400).map(|it| f64::from(it) / 400.0);
    let first = shares.find(|&it| outside(along(curve, it), from) > 0.0).unwrap_or(0.0);
    part(curve, first, shares.rfind(|&it| outside(along(curve, it), to) > 0.0).unwrap_or(1.0))
}

fn head(&[_, control, tip]: &[Point; 3]) -> [Point; 3] {
    let heading = unit(minus(tip, control));
    [tip, moved(tip, heading, -11.0, 4.5), moved(tip, heading, -11.0, -4.5)].map(rounded)
}

/// Each label goes to the middle of its edge, or further along if another edge or label is there.
fn place_labels(arrows: &mut [Arrow]) {
    for at in 0..arrows.len() {
        let room = |point: Point| {
            let others = arrows.iter().enumerate().filter(|it| it.0 != at);
            let curves = others
                .flat_map(|(_, it)| (0..=24).map(|step| along(&it.curve, f64::from(step) / 24.0)));
            let labels = arrows[..at].iter().map(|it| length(minus(it.label_at, point)) - 10.0);
            curves.map(|it| length(minus(it, point))).chain(labels).fold(15.0, f64::min)
        };
        let spots = [0.7, 0.3, 0.6, 0.4, 0.5].map(|share| along(&arrows[at].curve, share));
        arrows[at].label_at = rounded(
            spots.into_iter().max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or_default(),
        );
    }
}

/// The arrow into the start, from the left unless an edge is in the way there.
fn entrance(start: usize, figures: &[Figure], arrows: &[Arrow]) -> Arrow {
    let figure = &figures[start];
    let touching = arrows
        .iter()
        .flat_map(|it| [it.curve[0], it.curve[2]])
        .filter(|&it| outside(it, figure) < 6.0);
    let taken = Vec::from_iter(touching.map(|it| unit(minus(it, figure.at))));
    let crowding = |&side: &Point| taken.iter().map(|&it| dot(it, side)).fold(0.7, f64::max);
    let sides =
        [[-1.0, 0.0], [-1.0, -1.0], [-1.0, 1.0], [0.0, -1.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]
            .map(unit);
    let side =
        sides.into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or_default();
    let reach = (0..400)
        .map(f64::from)
        .find(|&it| outside(moved(figure.at, side, it, 0.0), figure) > 0.0)
        .unwrap_or(0.0);
    let curve = [26.0, 13.0, 0.0].map(|it| rounded(moved(figure.at, side, reach + it, 0.0)));
    Arrow { curve, head: Some(head(&curve)), ..Arrow::default() }
}
