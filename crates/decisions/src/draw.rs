//! A design in the languages of Graphviz and Mermaid.

use hashbrown::HashSet;

use crate::{Design, Node, NodeKind};

/// The colours of the path.
const FILL: &str = "#ffe08a";
const LINE: &str = "#b35900";

impl Design {
    /// The graph in Graphviz's DOT language, with the path in bold and colour.
    pub fn dot(&self) -> String {
        let mut text = "digraph {\n  ordering=out\n".to_owned();
        let path: HashSet<_> = self.path.iter().collect();
        for (index, node) in self.nodes.iter().enumerate() {
            let label = dot_text(&caption(node));
            let shape = shapes(node.kind).0;
            text += &format!("  n{index} [label=\"{label}\", shape={shape}");
            if path.contains(&index) {
                text += &format!(", style=\"filled,bold\", fillcolor=\"{FILL}\", color=\"{LINE}\"");
            }
            text += "]\n";
        }
        for edge in &self.edges {
            text +=
                &format!("  n{} -> n{} [label=\"{}\"", edge.from, edge.to, dot_text(&edge.label));
            if edge.taken {
                text += &format!(", penwidth=3, color=\"{LINE}\"");
            }
            text += "]\n";
        }
        text + "}\n"
    }

    /// The graph as a Mermaid flowchart, with the path in bold and colour.
    pub fn mermaid(&self) -> String {
        let mut text = "flowchart TD\n".to_owned();
        let path: HashSet<_> = self.path.iter().collect();
        for (index, node) in self.nodes.iter().enumerate() {
            let label = mermaid_text(&caption(node));
            let (_, open, close) = shapes(node.kind);
            let class = if path.contains(&index) { ":::path" } else { "" };
            text += &format!("  n{index}{open}\"{label}\"{close}{class}\n");
        }
        for edge in &self.edges {
            let arrow = if edge.taken { "==>" } else { "-->" };
            let label = match edge.label.as_str() {
                "" => String::new(),
                label => format!("|\"{}\"|", mermaid_text(label)),
            };
            text += &format!("  n{} {arrow}{label} n{}\n", edge.from, edge.to);
        }
        text + &format!("  classDef path fill:{FILL},stroke:{LINE},stroke-width:3px,color:#000\n")
    }
}

/// A node's id, after the usual sign of a behaviour tree's composite.
fn caption(node: &Node) -> String {
    let sign = match node.kind {
        NodeKind::Selector => "? ",
        NodeKind::Sequence => "→ ",
        NodeKind::Parallel => "⇉ ",
        NodeKind::Undefined => "undefined: ",
        _ => "",
    };
    format!("{sign}{}", node.id)
}

/// The name of a shape in DOT, and the brackets that make it in Mermaid.
fn shapes(kind: NodeKind) -> (&'static str, &'static str, &'static str) {
    match kind {
        NodeKind::Condition | NodeKind::State | NodeKind::Goal => ("ellipse", "([", "])"),
        NodeKind::Decorator | NodeKind::Method => ("hexagon", "{{", "}}"),
        NodeKind::Task | NodeKind::Group => ("box3d", "[[", "]]"),
        _ => ("box", "[", "]"),
    }
}

fn dot_text(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace(char::is_control, " ")
}

/// Mermaid reads HTML, Markdown and its own directives inside a label, so most punctuation is
/// written as a character code.
fn mermaid_text(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".to_owned(),
        _ if c.is_ascii_punctuation() && !"?,'".contains(c) => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    if text.is_empty() { " ".to_owned() } else { text.chars().map(escape).collect() }
}
