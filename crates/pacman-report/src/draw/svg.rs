//! A scene as SVG.

use svg::node::element::{self, Rectangle, Text, Title};
use svg::{Document, Node};
use text_support::is_unprintable;

use super::palette::Color;
use super::scene::{Path, Point, Scene, Segment, Shape};
use super::text::{Face, spell_out};

const PIXELS_PER_POINT: f32 = 1.5;

pub(crate) fn write(scene: &Scene, title: &str) -> String {
    let mut document = Document::new()
        .set("viewBox", (0, 0, round(scene.width), round(scene.height)))
        .set("width", (scene.width * PIXELS_PER_POINT).round())
        .set("height", (scene.height * PIXELS_PER_POINT).round())
        .set("font-family", "'DejaVu Sans Condensed', Arial, Helvetica, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(for_xml(title)))
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "#fff"));
    for shape in &scene.shapes {
        match shape {
            Shape::Path { path, fill, pen } => {
                let fill = fill.map_or("none".to_owned(), hex);
                let mut node = element::Path::new().set("d", data(path)).set("fill", fill);
                if let Some(pen) = pen {
                    node = node.set("stroke", hex(pen.color)).set("stroke-width", round(pen.width));
                    if let Some(dash) = pen.dash() {
                        node.assign("stroke-dasharray", round(dash));
                    }
                }
                document.append(node);
            }
            Shape::Text { at, text, style } => document.append(
                Text::new(for_xml(text))
                    .set("x", round(at.0))
                    .set("y", round(at.1))
                    .set("font-size", round(style.size))
                    .set("font-weight", if style.face == Face::Bold { "bold" } else { "normal" })
                    .set("text-anchor", ["start", "middle", "end"][style.align as usize])
                    .set("fill", hex(style.color)),
            ),
            // Only notes have images, and they are never written as SVG.
            Shape::Image { .. } => {}
        }
    }
    format!("{document}\n")
}

/// Escapes only the characters that XML forbids, since an SVG viewer has its own fonts for the
/// rest.
fn for_xml(text: &str) -> String {
    spell_out(text, |c| !is_unprintable(c))
}

fn data(path: &Path) -> String {
    let point = |(x, y): Point| format!("{} {}", round(x), round(y));
    let command = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(a, b, to) => format!("C{} {} {}", point(a), point(b), point(to)),
        Segment::Close => "Z".to_owned(),
    };
    path.0.iter().map(command).collect()
}

fn round(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

fn hex(Color([red, green, blue]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
