//! The designs of the agent and of the ghost.

use pacman_engine::Design;

use super::Report;
use crate::draw::document::{Document, WIDTH};
use crate::draw::table::Table;
use crate::figures::diagram::{Diagram, MAX_EDGES, MAX_NODES};
use crate::words::{count, kind_name, name, technique};

const DIAGRAM_HEIGHT: f32 = 540.0;
/// Any smaller, and the words in a diagram could not be read on paper.
const LEAST_SCALE: f32 = 0.68;

pub(super) fn write(report: &Report, document: &mut Document) {
    let record = report.record();
    player(document, "agent", &record.agent, record.agent_design.as_ref());
    player(document, "ghost", &record.ghost, record.ghost_design.as_ref());
}

fn player(document: &mut Document, role: &str, player: &str, design: Option<&Design>) {
    document.heading(&format!("The {role}: {}", name(player)));
    let summary = design.map(|design| design.summary.trim()).filter(|text| !text.is_empty());
    summary.into_iter().for_each(|summary| document.paragraph(summary));
    let Some(design) = design.filter(|design| !design.nodes.is_empty()) else {
        return document.paragraph(&format!(
            "The {role} declares no states, branches or goals, so there is no diagram. Part 5 \
             shows any reasons that it gave for its moves."
        ));
    };
    document.keep_with_next();
    diagram(document, role, design);

    let mut table =
        Table::new(WIDTH).words("Part", 3.0).words("Kind", 1.7).words("What it does", 10.0);
    for node in design.nodes.iter().take(MAX_NODES) {
        table.row([node.id.clone(), kind_name(node.kind).to_owned(), node.description.clone()]);
    }
    let which =
        if design.nodes.len() > MAX_NODES { format!("first {MAX_NODES} ") } else { String::new() };
    document.table(&table, &format!("The {which}parts of the {role}'s design."));
}

fn diagram(document: &mut Document, role: &str, design: &Design) {
    let Some(diagram) = Diagram::new(design) else {
        return document.paragraph(&format!(
            "The design has {} and {}. A diagram holds at most {MAX_NODES} and {MAX_EDGES}.",
            count(design.nodes.len(), "part"),
            count(design.edges.len(), "arrow"),
        ));
    };
    let (method, how_to_read) = technique(design.technique);
    let mut caption =
        format!("The {role}'s design ({method}), drawn from the structure that it declares.");
    if !design.edges.is_empty() {
        caption = format!("{caption} {how_to_read}");
    }
    if diagram.has_repeats {
        caption += " A dashed box repeats a part that is drawn elsewhere.";
    }
    let (scene, scale) = diagram.fit(WIDTH, DIAGRAM_HEIGHT);
    if scale >= LEAST_SCALE {
        document.figure(scene.scaled(scale), &caption);
    } else {
        let number = document.sheet(scene, &caption);
        document.paragraph(&format!(
            "The diagram needs a larger page than this: it is figure {number}, at the end."
        ));
    }
}
