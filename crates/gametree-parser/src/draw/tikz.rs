//! The drawing for LaTeX. It is in black and grey, for print, and needs only the package `tikz`.

use text_support::latex_text;

use super::diagram::{Drawing, Figure, Status};
use super::geometry::{
    BAND, CHAR_WIDTH, HALF_SHAPE, LEAF_HEIGHT, Plan, Point, corners, half_leaf, name_place,
    note_place, on_edge,
};

/// The room for a picture on a page, in points.
const ROOM: Point = (720.0, 330.0);
/// The size of a pixel in a picture that has room to spare, in points.
const PIXEL: f64 = 0.9;
/// The width of a character of LaTeX's typewriter font, in points.
const TYPEWRITER: f64 = 5.25;

/// The picture, and under it the caption. Without the points in a pixel, it is fitted to the page.
pub(super) fn draw(drawing: &Drawing, scale: Option<f64>) -> String {
    let plan = Plan::new(drawing, 0.0);
    // TeX's lengths are too short to scale a wide tree after it is drawn, so the numbers are scaled.
    let scale = scale.unwrap_or(PIXEL.min(ROOM.0 / plan.size.0).min(ROOM.1 / plan.foot));
    let mut canvas = Canvas { tex: String::new(), scale };
    for (label, at) in &plan.row_labels {
        canvas.text(label, *at, "base west, gray");
    }
    for (figure, &(x, y)) in drawing.figures.iter().zip(&plan.tops) {
        for &child in &figure.children {
            canvas.edge(((x, y + BAND), plan.tops[child]), figure, &drawing.figures[child]);
        }
        canvas.node(figure, (x, y));
    }
    let size = scale * CHAR_WIDTH / TYPEWRITER;
    format!(
        "\\begin{{center}}\n\\begin{{tikzpicture}}[x=1pt, y=-1pt, \
         every node/.style={{scale={size:.4}, font=\\ttfamily, inner sep=1pt}}]\n\
         {}\\end{{tikzpicture}}\n\n{}\n\\end{{center}}\n",
        canvas.tex,
        latex_text(&drawing.caption)
    )
}

struct Canvas {
    tex: String,
    scale: f64,
}

impl Canvas {
    fn point(&self, (x, y): Point) -> String {
        format!("({:.2},{:.2})", x * self.scale, y * self.scale)
    }

    fn text(&mut self, words: &str, at: Point, style: &str) {
        self.tex +=
            &format!("\\node[anchor={style}] at {} {{{}}};\n", self.point(at), latex_text(words));
    }

    fn path(&mut self, status: Status, points: &[Point], end: &str) {
        let style = match status {
            Status::Best => "very thick",
            Status::Visited => "thin",
            Status::Pruned => "gray, dashed",
        };
        let points = Vec::from_iter(points.iter().map(|&point| self.point(point)));
        self.tex += &format!("\\draw[{style}, line join=round] {}{end};\n", points.join(" -- "));
    }

    fn edge(&mut self, (from, to): (Point, Point), parent: &Figure, child: &Figure) {
        self.path(child.status, &[from, to], "");
        let (x, y) = on_edge(from, to);
        if parent.cuts(child) {
            self.path(Status::Best, &[(x - 6.0, y - 6.0), (x + 6.0, y + 6.0)], "");
            self.path(Status::Best, &[(x - 6.0, y + 6.0), (x + 6.0, y - 6.0)], "");
        } else if let Some(probability) = &child.probability {
            self.text(probability, (x, y), "center, fill=white");
        }
    }

    fn node(&mut self, figure: &Figure, (x, y): Point) {
        let shade = if figure.status == Status::Pruned { ", gray" } else { "" };
        let style = |anchor| format!("{anchor}{shade}");
        if let Some(value) = &figure.value {
            let corner =
                format!(" rectangle {}", self.point((x + half_leaf(value), y + LEAF_HEIGHT)));
            self.path(figure.status, &[(x - half_leaf(value), y)], &corner);
            self.text(value, (x, y + 19.0), &style("base"));
            return self.text(&figure.name, (x, y + LEAF_HEIGHT + 16.0), &style("base"));
        }
        let circle = format!(" circle ({:.2})", HALF_SHAPE * self.scale);
        match &corners(figure.shape, (x, y))[..] {
            [] => self.path(figure.status, &[(x, y + BAND / 2.0)], &circle),
            corners => self.path(figure.status, corners, " -- cycle"),
        }
        let (at, is_middle) = name_place(figure, (x, y));
        self.text(&figure.name, at, &style(if is_middle { "base" } else { "base east" }));
        for (line, note) in figure.notes.iter().enumerate() {
            let words = format!("{}{}", note.lead, note.last);
            self.text(&words, note_place(line, (x, y)), "base west");
        }
    }
}
