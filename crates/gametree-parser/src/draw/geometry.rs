//! Where everything stands in a drawing, for SVG and for TikZ. Lengths are in pixels, and y runs down.
//!
//! Each level has a band that holds its shapes and all their text. Edges run only between bands,
//! so none can cross a word.

use text_support::{Extent, tidy_tree};
use unicode_width::UnicodeWidthStr;

use super::diagram::{Drawing, Figure, Shape};

/// Text is monospaced, so that its width is known without the font.
pub(super) const CHAR_WIDTH: f64 = 8.0;
pub(super) const BAND: f64 = 56.0;
pub(super) const HALF_SHAPE: f64 = 28.0;
pub(super) const LEAF_HEIGHT: f64 = 28.0;
pub(super) const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 14.0;
const ROW: f64 = BAND + 52.0;
const PADDING: f64 = 5.0;
const LEAST_ROW_LABELS: f64 = 48.0;

pub(super) type Point = (f64, f64);

pub(super) struct Plan {
    /// The middle of each figure's top.
    pub(super) tops: Vec<Point>,
    /// Who moves at each level, where that is the same all along it.
    pub(super) row_labels: Vec<(String, Point)>,
    /// The baseline of the caption.
    pub(super) foot: f64,
    pub(super) size: Point,
}

impl Plan {
    /// `least_width` leaves room for a caption.
    pub(super) fn new(Drawing { figures, key, .. }: &Drawing, least_width: f64) -> Self {
        let deepest = figures.iter().map(|figure| figure.depth).max().unwrap_or(0);
        let mut rows: Vec<Option<Option<Shape>>> = vec![None; deepest];
        for figure in figures.iter().filter(|figure| figure.value.is_none()) {
            let row = rows[figure.depth].get_or_insert(Some(figure.shape));
            *row = row.filter(|&shape| shape == figure.shape);
        }
        let label = |(depth, row): (usize, Option<Option<Shape>>)| {
            Some((row??.to_string(), (MARGIN, top(depth) + 33.0)))
        };
        let row_labels = Vec::from_iter(rows.into_iter().enumerate().filter_map(label));
        let label_widths = row_labels.iter().map(|(it, _)| width(it) + CHAR_WIDTH);
        let labels = label_widths.fold(LEAST_ROW_LABELS, f64::max);

        let xs = tidy_tree(figures, |figure| &figure.children, extent);
        let extents = || figures.iter().zip(&xs).map(|(figure, &x)| extent(figure).shifted(x));
        let left = extents().map(|extent| extent.left).fold(0.0, f64::min);
        let tree_width = extents().map(|extent| extent.right).fold(0.0, f64::max) - left;
        let inner = (labels + tree_width).max(least_width);
        let origin = MARGIN + labels + (inner - labels - tree_width) / 2.0 - left;
        let top_of = |(figure, x): (&Figure, &f64)| ((origin + x).round(), top(figure.depth));
        let tops = figures.iter().zip(&xs).map(top_of).collect();
        let foot = top(deepest) + BAND + MARGIN;
        let height = foot + if key.is_empty() { PADDING } else { 40.0 + MARGIN };
        Self { tops, row_labels, foot, size: ((inner + 2.0 * MARGIN).ceil(), height) }
    }
}

fn top(depth: usize) -> f64 {
    MARGIN + depth as f64 * ROW
}

pub(super) fn width(text: &str) -> f64 {
    text.width() as f64 * CHAR_WIDTH
}

pub(super) fn half_leaf(value: &str) -> f64 {
    (width(value) / 2.0 + PADDING).max(LEAF_HEIGHT / 2.0)
}

/// The corners of an inner node. A circle has none.
pub(super) fn corners(shape: Shape, (x, y): Point) -> Vec<Point> {
    let left = x - HALF_SHAPE;
    let right = x + HALF_SHAPE;
    let bottom = y + BAND;
    match shape {
        Shape::Max => vec![(x, y), (left, bottom), (right, bottom)],
        Shape::Min => vec![(x, bottom), (left, y), (right, y)],
        Shape::Player(_) => {
            vec![(x, y), (left, y + BAND / 2.0), (x, bottom), (right, y + BAND / 2.0)]
        }
        Shape::Chance => Vec::new(),
    }
}

/// Where an inner node's name stands, and whether that is its middle and not its end.
pub(super) fn name_place(figure: &Figure, (x, y): Point) -> (Point, bool) {
    match figure.shape {
        _ if !name_fits_inside(figure) => ((x - HALF_SHAPE, y + 33.0), false),
        Shape::Max => ((x, y + 45.0), true),
        Shape::Min => ((x, y + 21.0), true),
        Shape::Chance | Shape::Player(_) => ((x, y + 33.0), true),
    }
}

/// Where a line of an inner node's notes begins.
pub(super) fn note_place(line: usize, (x, y): Point) -> Point {
    (x + HALF_SHAPE + PADDING, y + 11.0 + line as f64 * LINE_HEIGHT)
}

/// Where an edge has its cross or its probability.
pub(super) fn on_edge(from: Point, to: Point) -> Point {
    let along = |from: f64, to: f64| (from + 0.6 * (to - from)).round();
    (along(from.0, to.0), along(from.1, to.1))
}

fn name_fits_inside(figure: &Figure) -> bool {
    figure.name.width() <= 3
}

fn extent(figure: &Figure) -> Extent {
    // Edges are closer together at their probabilities than at their ends.
    let least = figure.probability.as_deref().map_or(0.0, width) * 0.8;
    if let Some(value) = &figure.value {
        let half = half_leaf(value).max(width(&figure.name) / 2.0).max(least);
        return Extent { left: -half, right: half };
    }
    let name = if name_fits_inside(figure) { 0.0 } else { width(&figure.name) + CHAR_WIDTH };
    let notes = figure.notes.iter().map(|note| PADDING + width(&note.lead) + width(&note.last));
    Extent {
        left: -least.max(HALF_SHAPE + name),
        right: least.max(HALF_SHAPE + notes.fold(0.0, f64::max)),
    }
}
