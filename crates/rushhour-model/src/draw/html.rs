//! The page that plays a solution. Users' text goes into its markup, escaped, and never its script.

use text_support::{SCREEN_STYLE, html_text, player};

use super::Drawing;
use super::picture::{self, CELL};
use crate::{Axis, Metric};

pub(super) fn page(drawing: &Drawing<'_>) -> String {
    let Drawing { puzzle, moves, title, .. } = drawing;
    let mut items = String::new();
    for &mv in *moves {
        let sign = if mv.direction().is_forward() { "" } else { "-" };
        let axis = if mv.direction().axis() == Axis::Horizontal { "x" } else { "y" };
        let car = mv.car();
        let shift = mv.distance() * CELL;
        let text = html_text(&puzzle.spell(mv).to_string());
        items += &format!(
            "<li><button data-car=\"{car}\" data-{axis}=\"{sign}{shift}\">{text}</button></li>\n"
        );
    }
    let fault = drawing.flaw.map(|flaw| {
        let car = drawing.stuck_car().map_or(String::new(), |car| car.to_string());
        format!("<p id=\"fault\" data-car=\"{car}\">Fault: {}</p>\n", html_text(&flaw.to_string()))
    });
    let mut about = picture::describe(puzzle);
    if !moves.is_empty() {
        about += &format!(", slides: {}, steps: {}", moves.len(), Metric::Steps.cost(moves));
    }
    let title = if title.is_empty() { "Rush Hour" } else { title };
    let body = format!(
        include_str!("player.html"),
        title = html_text(title),
        about = html_text(&about),
        fault = fault.unwrap_or_default(),
        board = picture::start(drawing),
        hidden = if moves.is_empty() { " hidden" } else { "" },
        player = player(moves.len(), [1400, 700, 200], include_str!("player.js")),
        solved = drawing.frames().last().is_some_and(|frame| frame.board.is_solved()),
        items = items,
    );
    text_support::page(title, &[SCREEN_STYLE, include_str!("player.css")], &body)
}
