//! A picture for LaTeX. It is in black and grey, for print, and needs only the package `tikz`.

use text_support::latex_text;

use super::geometry::between;
use super::{CHAR_WIDTH, Figure, Picture, Point};

/// The width of a character of LaTeX's typewriter font, in points.
const TYPEWRITER: f64 = 5.25;

impl Picture {
    /// The picture, and under it the caption. `scale` is the points in a pixel.
    pub(crate) fn scaled_tikz(&self, scale: f64) -> String {
        // TeX's lengths are too short to scale a wide picture after it is drawn, so the numbers are scaled.
        let point = |[x, y]: Point| format!("({:.2},{:.2})", x * scale, y * scale);
        let weight = |is_on_path| if is_on_path { "ultra thick" } else { "thin" };
        let text = |words: &str, at, style: &str| match words {
            "" => String::new(),
            _ => format!("\\node[{style}] at {} {{{}}};\n", point(at), latex_text(words)),
        };
        let size = scale * CHAR_WIDTH / TYPEWRITER;
        let mut tex = format!(
            "\\begin{{center}}\n\\begin{{tikzpicture}}[x=1pt, y=-1pt, every node/.style={{scale={size:.4}, font=\\ttfamily, inner sep=1pt}}]\n"
        );
        for arrow in &self.arrows {
            // This cubic curve is the same as the quadratic one.
            let [from, control, to] = arrow.curve;
            let [first, second] = [from, to].map(|end| point(between(end, control, 2.0 / 3.0)));
            tex += &format!(
                "\\draw[{}] {} .. controls {first} and {second} .. {};\n",
                weight(arrow.is_on_path),
                point(from),
                point(to)
            );
            tex.extend(
                arrow
                    .head
                    .map(|head| format!("\\fill {} -- cycle;\n", head.map(point).join(" -- "))),
            );
        }
        tex.extend(
            self.arrows.iter().map(|arrow| text(&arrow.label, arrow.label_at, "fill=white")),
        );
        for figure in &self.figures {
            let [x, y] = figure.at;
            let outline = |more: f64, style: &str| {
                let [across, down] = [figure.width / 2.0 + more, Figure::HEIGHT / 2.0 + more];
                let corners = [point([x - across, y - down]), point([x + across, y + down])]
                    .join(" rectangle ");
                format!(
                    "\\draw[{style}, rounded corners={:.2}pt] {corners};\n",
                    0.99 * down * scale
                )
            };
            tex += &outline(0.0, weight(figure.is_on_path));
            tex.extend(figure.is_goal.then(|| outline(4.0, "thin")));
            let [name, note, badge] = figure.text_places();
            tex += &text(&figure.name, name, "");
            tex += &text(&figure.note, note, "scale=0.85");
            tex += &text(
                &figure.badge,
                badge,
                "scale=0.85, fill=black!70, text=white, rounded corners=2pt, inner sep=2pt",
            );
        }
        // These spaces let a long line break.
        let caption =
            self.caption.iter().map(|line| format!("\n{}\n", latex_text(line).replace("\\ ", " ")));
        format!("{tex}\\end{{tikzpicture}}\n{}\\end{{center}}\n", String::from_iter(caption))
    }
}
