//! The SVG drawing.

use svg::node::element::{Circle, Group, Line, Path, Polygon, Rectangle, TSpan, Text, Title};
use svg::{Document, Node};

use super::diagram::{CUT, Drawing, FADED, Figure, INK, Status};
use super::geometry::{
    BAND, CHAR_WIDTH, HALF_SHAPE, LEAF_HEIGHT, MARGIN, Plan, Point, corners, half_leaf, name_place,
    note_place, on_edge, width,
};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
const FONT_SIZE: f64 = 13.0;

pub(super) fn draw(drawing: &Drawing, scale: f64) -> String {
    let Drawing { figures, caption, key } = drawing;
    let least_width = key.iter().map(|(words, _)| width(words)).fold(width(caption), f64::max);
    let Plan { tops, row_labels, foot, size } = Plan::new(drawing, least_width);

    let mut page = Document::new()
        .set("viewBox", (0, 0, size.0, size.1))
        .set("width", (size.0 * scale).round())
        .set("height", (size.1 * scale).round())
        .set("font-family", FONTS)
        .set("font-size", FONT_SIZE)
        .add(Title::new(caption))
        .add(Rectangle::new().set("width", size.0).set("height", size.1).set("fill", "#ffffff"));
    for (label, at) in row_labels {
        page.append(text(&label, at, FADED));
    }
    for (index, figure) in figures.iter().enumerate() {
        let (x, y) = tops[index];
        for &child in &figure.children {
            page.append(edge((x, y + BAND), tops[child], figure, &figures[child]));
        }
        page.append(match &figure.value {
            Some(value) => leaf(figure, value, (x, y)),
            None => inner_node(figure, (x, y)),
        });
    }
    page.append(text(caption, (MARGIN, foot), INK).set("font-weight", "bold"));
    let indent = key.get(1).map_or(0.0, |(words, _)| width(words)) + CHAR_WIDTH;
    let places = [(0.0, 20.0), (0.0, 38.0), (indent, 38.0)];
    for (&(words, color), (x, y)) in key.iter().zip(places) {
        page.append(text(words, (MARGIN + x, foot + y), color));
    }
    format!("{page}\n")
}

fn text(words: &str, (x, y): Point, color: &str) -> Text {
    Text::new(words).set("x", x).set("y", y).set("fill", color)
}

fn label(words: &str, at: Point, anchor: &str, figure: &Figure) -> Text {
    text(words, at, figure.ink()).set("text-anchor", anchor)
}

fn outlined<N: Node>(mut shape: N, figure: &Figure) -> N {
    shape.assign("fill", figure.fill());
    shape.assign("stroke", figure.stroke());
    shape.assign("stroke-width", if figure.status == Status::Best { 3.0 } else { 1.25 });
    shape.assign("stroke-linejoin", "round");
    if figure.status == Status::Pruned {
        shape.assign("stroke-dasharray", "4 3");
    }
    shape
}

fn cross((x, y): Point, reach: f64) -> Path {
    let left = x - reach;
    let right = x + reach;
    let top = y - reach;
    let bottom = y + reach;
    let strokes = format!("M{left} {top}L{right} {bottom}M{left} {bottom}L{right} {top}");
    Path::new().set("d", strokes).set("stroke", CUT).set("stroke-linecap", "round")
}

/// A light cross over a pruned node. It goes under the text, which stays readable.
fn crossed_out(group: Group, figure: &Figure, at: Point, reach: f64) -> Group {
    match figure.status {
        Status::Pruned => group.add(cross(at, reach).set("stroke-width", 1.5).set("opacity", 0.3)),
        _ => group,
    }
}

fn edge(from: Point, to: Point, parent: &Figure, child: &Figure) -> Group {
    let line = Line::new().set("x1", from.0).set("y1", from.1).set("x2", to.0).set("y2", to.1);
    let group = Group::new().add(outlined(line, child));
    let (x, y) = on_edge(from, to);
    if let Some(probability) = &child.probability {
        let back = Rectangle::new()
            .set("x", x - width(probability) / 2.0)
            .set("y", y - 8.0)
            .set("fill", "#ffffff");
        let back = back.set("width", width(probability)).set("height", 16);
        return group.add(back).add(label(probability, (x, y + 4.0), "middle", child));
    }
    if parent.cuts(child) { group.add(cross((x, y), 6.0).set("stroke-width", 3)) } else { group }
}

fn leaf(figure: &Figure, value: &str, (x, y): Point) -> Group {
    let half = half_leaf(value);
    let frame = Rectangle::new().set("x", x - half).set("y", y).set("rx", 3);
    let frame = frame.set("width", 2.0 * half).set("height", LEAF_HEIGHT);
    let group = Group::new().add(outlined(frame, figure));
    crossed_out(group, figure, (x, y + LEAF_HEIGHT / 2.0), LEAF_HEIGHT / 2.0)
        .add(label(value, (x, y + 19.0), "middle", figure).set("font-weight", "bold"))
        .add(label(&figure.name, (x, y + LEAF_HEIGHT + 16.0), "middle", figure))
}

fn inner_node(figure: &Figure, (x, y): Point) -> Group {
    let (at, is_middle) = name_place(figure, (x, y));
    let name = label(&figure.name, at, if is_middle { "middle" } else { "end" }, figure);
    let points =
        Vec::from_iter(corners(figure.shape, (x, y)).iter().map(|(x, y)| format!("{x},{y}")));
    let group = if points.is_empty() {
        let circle = Circle::new().set("cx", x).set("cy", y + BAND / 2.0).set("r", HALF_SHAPE);
        Group::new().add(outlined(circle, figure))
    } else {
        Group::new().add(outlined(Polygon::new().set("points", points.join(" ")), figure))
    };
    let group = crossed_out(group, figure, (x, y + BAND / 2.0), 22.0);
    let mut group = group.add(name.set("font-weight", "bold"));
    for (line, note) in figure.notes.iter().enumerate() {
        let at = note_place(line, (x, y));
        let last = TSpan::new(&note.last).set("fill", note.color).set("font-weight", "bold");
        group.append(text(&note.lead, at, INK).add(last));
    }
    group
}
