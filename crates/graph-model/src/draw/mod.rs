//! Pictures of a graph and of a search tree. Lengths are in pixels, and y runs down.

mod geometry;
mod graph;
mod layout;
mod svg;
mod tikz;
mod tree;

use unicode_width::UnicodeWidthStr;

pub(crate) use self::layout::places;

/// Text is monospaced, so that its width is known without the font.
const CHAR_WIDTH: f64 = 8.0;
/// Longer names are cut short.
const MAX_NAME_CHARS: usize = 20;
const MARGIN: f64 = 16.0;
const LINE_HEIGHT: f64 = 18.0;

type Point = [f64; 2];

/// A graph or a search tree is too large to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a drawing holds at most {most} {what}")]
pub struct TooLarge {
    most: usize,
    what: &'static str,
}

/// Nodes and edges at their places, to write out or to draw yourself.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Picture {
    /// The nodes. In a picture of a graph, they are in the order of its names.
    pub figures: Vec<Figure>,
    /// The edges, and an arrow into the start.
    pub arrows: Vec<Arrow>,
    /// The left, the top, the width and the height of all that.
    pub frame: [f64; 4],
    /// Lines that say what it shows.
    pub caption: Vec<String>,
}

/// A node, as a box with round ends.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Figure {
    /// Its middle.
    pub at: Point,
    /// Its width. Its height is [`HEIGHT`](Self::HEIGHT).
    pub width: f64,
    /// Its name, which may be cut short.
    pub name: String,
    /// A line under the name, such as its estimate.
    pub note: String,
    /// Its places in the order of expansion.
    pub badge: String,
    /// Whether it has a second outline.
    pub is_goal: bool,
    /// Whether it is on the path that was found.
    pub is_on_path: bool,
}

/// An edge, as a curve with its cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Arrow {
    /// The figures that it joins. The arrow into the start has none.
    pub ends: Option<[usize; 2]>,
    /// The start, the control point and the end of a quadratic Bézier curve.
    pub curve: [Point; 3],
    /// The corners of its head, if it goes one way.
    pub head: Option<[Point; 3]>,
    /// Its cost.
    pub label: String,
    /// The middle of the label.
    pub label_at: Point,
    /// Whether it is on the path that was found.
    pub is_on_path: bool,
}

impl Figure {
    /// The height of every figure.
    pub const HEIGHT: f64 = 48.0;

    fn new(name: &str, note: String) -> Self {
        let name = text_support::shortened(name, MAX_NAME_CHARS);
        let width = Self::HEIGHT.max(width(&name) + 20.0).max(0.85 * width(&note) + 20.0);
        Self { width, name, note, ..Self::default() }
    }

    /// The middles of its name, its note and its badge.
    fn text_places(&self) -> [Point; 3] {
        let [x, y] = self.at;
        let name = if self.note.is_empty() { y } else { y - 8.0 };
        [[x, name], [x, y + 9.0], [x + self.width / 2.0 - 6.0, y - Self::HEIGHT / 2.0 + 2.0]]
    }
}

fn width(text: &str) -> f64 {
    text.width() as f64 * CHAR_WIDTH
}

impl Picture {
    /// The nodes of a graph stand on a grid, whose cells are this many pixels wide.
    pub const CELL: f64 = 40.0;

    fn new(figures: Vec<Figure>, arrows: Vec<Arrow>, caption: Vec<String>) -> Self {
        let corners = figures.iter().flat_map(|figure| {
            let [x, y] = figure.at;
            let [across, down] =
                [(figure.width + width(&figure.badge)) / 2.0, Figure::HEIGHT / 2.0];
            [[x - across, y - down], [x + across, y + down]]
        });
        let on_arrows = arrows
            .iter()
            .flat_map(|it| [it.curve[0], geometry::along(&it.curve, 0.5), it.curve[2]]);
        let points = Vec::from_iter(corners.chain(on_arrows));
        let least = |axis: usize| {
            points.iter().map(|it| it[axis]).fold(f64::INFINITY, f64::min).floor() - MARGIN
        };
        let most = |axis: usize| {
            points.iter().map(|it| it[axis]).fold(f64::NEG_INFINITY, f64::max).ceil() + MARGIN
        };
        let frame = [least(0), least(1), most(0) - least(0), most(1) - least(1)];
        Self { figures, arrows, frame, caption }
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        self.scaled_svg(1.0)
    }

    /// A LaTeX document of one page, whose `tikzpicture` can be copied into another.
    pub fn tikz(&self) -> String {
        let [.., width, height] = self.frame;
        text_support::latex_document(
            &self.scaled_tikz((720.0 / width).min(400.0 / height).min(0.9)),
        )
    }
}
