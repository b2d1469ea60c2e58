//! A picture as SVG.

use text_support::html_text;

use super::{Arrow, CHAR_WIDTH, Figure, LINE_HEIGHT, MARGIN, Picture, Point, width};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
const INK: &str = "#1f2933";
const PATH: &str = "#0b7a3e";

impl Picture {
    pub(crate) fn scaled_svg(&self, scale: f64) -> String {
        let [left, top, across, down] = self.frame;
        let room = ((across - 2.0 * MARGIN) / CHAR_WIDTH).max(56.0) as usize;
        let caption = Vec::from_iter(self.caption.iter().flat_map(|line| wrapped(line, room)));
        let whole = caption.iter().map(|line| width(line) + 2.0 * MARGIN).fold(across, f64::max);
        let left = left - ((whole - across) / 2.0).round();
        let height =
            down + caption.len() as f64 * LINE_HEIGHT + if caption.is_empty() { 0.0 } else { 8.0 };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {whole} {height}\" width=\"{:.0}\" height=\"{:.0}\" \
             font-family=\"{FONTS}\" font-size=\"13\" fill=\"{INK}\" text-anchor=\"middle\">\n\
             <rect x=\"{left}\" y=\"{top}\" width=\"{whole}\" height=\"{height}\" fill=\"#fff\"/>\n",
            whole * scale,
            height * scale,
        );
        svg.extend(self.arrows.iter().map(line));
        svg.extend(self.arrows.iter().map(|arrow| tag(&arrow.label, arrow.label_at, "#fff", "")));
        svg.extend(self.figures.iter().map(figure));
        for (line, row) in caption.iter().zip(0..) {
            svg += &text(
                line,
                [left + MARGIN, top + down + 6.0 + f64::from(row) * LINE_HEIGHT],
                "text-anchor=\"start\"",
            );
        }
        svg + "</svg>\n"
    }
}

fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < room) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn stroke(is_on_path: bool) -> String {
    let (color, width) = if is_on_path { (PATH, 3.0) } else { (INK, 1.25) };
    format!("stroke=\"{color}\" stroke-width=\"{width}\"")
}

fn text(words: &str, [x, y]: Point, style: &str) -> String {
    format!("<text x=\"{x}\" y=\"{}\" {style}>{}</text>\n", y + 4.5, html_text(words))
}

/// A box with round ends.
fn pill([x, y]: Point, [width, height]: Point, style: &str) -> String {
    let [left, top] = [x - width / 2.0, y - height / 2.0];
    format!(
        "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height}\" rx=\"{}\" {style}/>\n",
        height / 2.0
    )
}

/// Words on a backing that hides what is behind them.
fn tag(words: &str, at: Point, fill: &str, style: &str) -> String {
    match words {
        "" => String::new(),
        _ => {
            pill(at, [width(words) + 9.0, 17.0], &format!("fill=\"{fill}\""))
                + &text(words, at, style)
        }
    }
}

fn line(Arrow { curve, head, is_on_path, .. }: &Arrow) -> String {
    let points = |points: &[Point; 3]| points.map(|[x, y]| format!("{x} {y}"));
    let [from, control, to] = points(curve);
    let head = head.as_ref().map(|head| {
        format!(
            "<path d=\"M{}z\" fill=\"{}\"/>\n",
            points(head).join("L"),
            if *is_on_path { PATH } else { INK }
        )
    });
    format!(
        "<path d=\"M{from}Q{control} {to}\" fill=\"none\" {}/>\n{}",
        stroke(*is_on_path),
        head.unwrap_or_default()
    )
}

fn figure(figure: &Figure) -> String {
    let fill = if figure.badge.is_empty() { "#fff" } else { "#dbeafe" };
    let outline = |more: f64, style: &str| {
        pill(figure.at, [figure.width + more, Figure::HEIGHT + more], style)
    };
    let ring = if figure.is_goal {
        outline(8.0, &format!("fill=\"none\" {}", stroke(false)))
    } else {
        String::new()
    };
    let [name, note, badge] = figure.text_places();
    let note = if figure.note.is_empty() {
        String::new()
    } else {
        text(&figure.note, note, "font-size=\"11\"")
    };
    outline(0.0, &format!("fill=\"{fill}\" {}", stroke(figure.is_on_path)))
        + &ring
        + &text(&figure.name, name, "font-weight=\"bold\"")
        + &note
        + &tag(&figure.badge, badge, "#2458b3", "fill=\"#fff\" font-size=\"11\"")
}
