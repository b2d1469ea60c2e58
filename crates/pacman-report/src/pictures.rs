//! Figures that stand alone, as SVG.

use pacman_engine::{Design, Replay};

use crate::draw::svg;
use crate::figures::board;
use crate::figures::diagram::Diagram;
use crate::words::{count, name};

/// The paths of Pac-Man and of the ghost, with the pill, the meal, the capture and the squares
/// missed.
pub fn paths_svg(replay: &Replay) -> String {
    let record = replay.record();
    let title = format!("{} against {}", name(&record.agent), name(&record.ghost));
    let result = format!(
        "{}, {} of {}, {} turn {}",
        count(record.score as usize, "point"),
        replay.last().visited().len(),
        count(record.map.square_count(), "square"),
        record.end.phrase(),
        record.turns.len(),
    );
    svg::write(&board::poster(replay, &title, &result), &title)
}

/// A design as boxes and arrows.
///
/// There is no picture of a design with no nodes, or with over 200 nodes or 600 edges.
pub fn design_svg(design: &Design) -> Option<String> {
    decision_svg(design, "")
}

/// As [`design_svg`], with a heavy line round each node that a move's `why` names.
pub fn decision_svg(design: &Design, why: &str) -> Option<String> {
    let (scene, _) = Diagram::new(design)?.mark(design.nodes_for(why)).fit(640.0, 480.0);
    Some(svg::write(&scene.padded(10.0, 10.0), &design.summary))
}
