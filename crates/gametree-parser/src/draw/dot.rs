//! The Graphviz drawing.

use super::diagram::{CUT, Drawing, Figure, INK, Shape, Status};

/// Graphviz refuses a quoted string of over 16 KiB, and a node over 65,535 points wide. So a note
/// of more bytes than this is broken into lines, each in a string of its own.
const LONG_NOTE: usize = 4000;
const WORDS_IN_A_LINE: usize = 40;

pub(super) fn draw(diagram: &Drawing) -> String {
    let mut dot = format!(
        "digraph gametree {{\n  \
           graph [ordering=out, splines=line, ranksep=0.8, \
             fontname=monospace, fontsize=12, label=\"\\n{}\"];\n  \
           node [fontname=monospace, fontsize=11, margin=0];\n  \
           edge [arrowhead=none, tailport=s, headport=n, fontcolor=\"{CUT}\", fontsize=20];\n",
        escape(&diagram.caption)
    );
    for (index, figure) in diagram.figures.iter().enumerate() {
        dot += &format!("  n{index} [{}, {}];\n", contents(figure), outline(figure));
        for &below in &figure.children {
            let child = &diagram.figures[below];
            let cross = match &child.probability {
                Some(probability) => {
                    format!(", label=\" {probability}\", fontcolor=\"{INK}\", fontsize=11")
                }
                None if figure.cuts(child) => ", label=\"×\"".into(),
                None => String::new(),
            };
            dot += &format!("  n{index} -> n{below} [{}{cross}];\n", outline(child));
        }
    }
    dot + "}\n"
}

fn contents(figure: &Figure) -> String {
    let shape = match figure.shape {
        _ if figure.value.is_some() => "box, width=0.45, margin=0.06",
        Shape::Max => "triangle",
        Shape::Min => "invtriangle",
        Shape::Chance => "ellipse",
        Shape::Player(_) => "diamond",
    };
    let notes = figure.notes.iter().map(|note| wrap(format!("{}{}", note.lead, note.last)));
    let player = matches!(figure.shape, Shape::Player(_) if figure.value.is_none())
        .then(|| figure.shape.to_string());
    let notes = player.into_iter().chain(notes.filter(|note| !note.is_empty()));
    let lines = [escape(&figure.name)].into_iter().chain(figure.value.clone()).chain(notes);
    let label = lines.collect::<Vec<_>>().join("\\n");
    let fill = figure.fill();
    let ink = figure.ink();
    format!("label=\"{label}\", shape={shape}, fillcolor=\"{fill}\", fontcolor=\"{ink}\"")
}

fn wrap(note: String) -> String {
    let words = Vec::from_iter(note.split(' '));
    if note.len() <= LONG_NOTE {
        return note;
    }
    Vec::from_iter(words.chunks(WORDS_IN_A_LINE).map(|line| line.join(" "))).join("\\n\" + \"")
}

fn outline(figure: &Figure) -> String {
    let style = match figure.status {
        Status::Best => "style=filled, penwidth=3",
        Status::Visited => "style=filled",
        Status::Pruned => "style=dashed",
    };
    format!("color=\"{}\", {style}", figure.stroke())
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
