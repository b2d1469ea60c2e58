//! A picture as a list of shapes, in points, with `y` counting downwards.

use super::image::Image;
use super::palette::Color;
use super::text::Style;

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve(Point, Point, Point),
    Close,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Path(pub(crate) Vec<Segment>);

impl Path {
    pub(crate) fn line(points: impl IntoIterator<Item = Point>) -> Self {
        let segment = |(at, to)| if at == 0 { Segment::Move(to) } else { Segment::Line(to) };
        Self(points.into_iter().enumerate().map(segment).collect())
    }

    pub(crate) fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::line(points);
        path.0.push(Segment::Close);
        path
    }

    pub(crate) fn rectangle((x, y): Point, width: f32, height: f32) -> Self {
        Self::polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
    }

    pub(crate) fn rounded((x, y): Point, width: f32, height: f32, radius: f32) -> Self {
        use Segment::{Close, Curve, Line, Move};
        // Control points this far from the corner make a quarter circle.
        let r = radius;
        let c = radius * 0.4477;
        let (right, bottom) = (x + width, y + height);
        Self(vec![
            Move((x + r, y)),
            Line((right - r, y)),
            Curve((right - c, y), (right, y + c), (right, y + r)),
            Line((right, bottom - r)),
            Curve((right, bottom - c), (right - c, bottom), (right - r, bottom)),
            Line((x + r, bottom)),
            Curve((x + c, bottom), (x, bottom - c), (x, bottom - r)),
            Line((x, y + r)),
            Curve((x, y + c), (x + c, y), (x + r, y)),
            Close,
        ])
    }

    pub(crate) fn circle((x, y): Point, radius: f32) -> Self {
        Self::rounded((x - radius, y - radius), 2.0 * radius, 2.0 * radius, radius)
    }

    pub(crate) fn map(mut self, f: impl Fn(Point) -> Point) -> Self {
        for segment in &mut self.0 {
            match segment {
                Segment::Move(to) | Segment::Line(to) => *to = f(*to),
                Segment::Curve(a, b, to) => (*a, *b, *to) = (f(*a), f(*b), f(*to)),
                Segment::Close => {}
            }
        }
        self
    }
}

/// Shapes painted as one show no seams where they touch.
impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) color: Color,
    pub(crate) width: f32,
    pub(crate) dashed: bool,
}

impl Pen {
    pub(crate) const fn new(color: Color, width: f32) -> Self {
        Self { color, width, dashed: false }
    }

    pub(crate) const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// The length of a dash, and of the gap after it.
    pub(crate) fn dash(self) -> Option<f32> {
        self.dashed.then_some(self.width * 2.5)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Path {
        path: Path,
        fill: Option<Color>,
        pen: Option<Pen>,
    },
    /// One line, anchored on its baseline.
    Text {
        at: Point,
        text: String,
        style: Style,
    },
    /// Anchored at its top left.
    Image {
        at: Point,
        size: (f32, f32),
        image: Image,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) shapes: Vec<Shape>,
}

impl Scene {
    pub(crate) fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    /// Lines of text, aligned within `width`.
    pub(crate) fn lines(lines: &[String], style: Style, width: f32) -> Self {
        let mut scene = Self::new(width, style.line_height() * lines.len() as f32);
        for (row, line) in lines.iter().enumerate() {
            let y = style.line_height() * (row as f32 + 0.5);
            scene.text((width * style.align.share(), y), line, style);
        }
        scene
    }

    /// Text that is wrapped and aligned within `width`.
    pub(crate) fn wrapped(text: &str, style: Style, width: f32) -> Self {
        Self::lines(&style.wrap(text, width), style, width)
    }

    /// Lines of text, no wider than they need to be.
    pub(crate) fn tight(lines: &[String], style: Style) -> Self {
        Self::lines(lines, style, lines.iter().map(|line| style.width(line)).fold(0.0, f32::max))
    }

    /// Scenes side by side, their tops level.
    pub(crate) fn row(scenes: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        let mut row = Self::new(-gap, 0.0);
        for scene in scenes {
            let x = row.width + gap;
            row.width = x + scene.width;
            row.height = row.height.max(scene.height);
            row.place(scene, (x, 0.0));
        }
        row
    }

    /// Scenes one above another, centred.
    pub(crate) fn column(scenes: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        let scenes = Vec::from_iter(scenes);
        let mut column = Self::new(scenes.iter().map(|it| it.width).fold(0.0, f32::max), -gap);
        for scene in scenes {
            let at = ((column.width - scene.width) / 2.0, column.height + gap);
            column.height = at.1 + scene.height;
            column.place(scene, at);
        }
        column
    }

    pub(crate) fn padded(self, x: f32, y: f32) -> Self {
        let mut padded = Self::new(self.width + 2.0 * x, self.height + 2.0 * y);
        padded.place(self, (x, y));
        padded
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        let shapes = self.shapes.into_iter().map(|it| it.transformed(scale, (0.0, 0.0))).collect();
        Self { width: self.width * scale, height: self.height * scale, shapes }
    }

    pub(crate) fn place(&mut self, scene: Self, at: Point) {
        self.shapes.extend(scene.shapes.into_iter().map(|shape| shape.transformed(1.0, at)));
    }

    pub(crate) fn fill(&mut self, path: Path, color: Color) {
        self.paint(path, Some(color), None);
    }

    pub(crate) fn stroke(&mut self, path: Path, pen: Pen) {
        self.paint(path, None, Some(pen));
    }

    pub(crate) fn paint(&mut self, path: Path, fill: Option<Color>, pen: Option<Pen>) {
        if path.0.len() > 1 {
            self.shapes.push(Shape::Path { path, fill, pen });
        }
    }

    /// One line of text, whose middle is level with `y`.
    pub(crate) fn text(&mut self, (x, y): Point, text: impl Into<String>, style: Style) {
        let text = text.into();
        if !text.is_empty() {
            self.shapes.push(Shape::Text { at: (x, y + 0.34 * style.size), text, style });
        }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = (Point, &str, Style)> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { at, text, style } => Some((*at, text.as_str(), *style)),
            Shape::Path { .. } | Shape::Image { .. } => None,
        })
    }
}

impl Shape {
    fn transformed(self, scale: f32, (dx, dy): Point) -> Self {
        let moved = |(x, y): Point| (x * scale + dx, y * scale + dy);
        match self {
            Self::Path { path, fill, pen } => {
                let pen = pen.map(|pen| Pen { width: pen.width * scale, ..pen });
                Self::Path { path: path.map(moved), fill, pen }
            }
            Self::Text { at, text, style } => {
                Self::Text { at: moved(at), text, style: style.size(style.size * scale) }
            }
            Self::Image { at, size, image } => {
                Self::Image { at: moved(at), size: (size.0 * scale, size.1 * scale), image }
            }
        }
    }
}
