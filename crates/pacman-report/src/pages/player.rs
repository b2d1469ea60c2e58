//! A page that plays a game back.

use pacman_engine::{Frame, Move, Replay, Square, State};
use serde_json::{Value, json};
use text_support::{html_text, player};

use super::page;
use crate::words::{count, name};

/// A web page that plays a game back, with the reason for each move.
pub fn player_html(replay: &Replay) -> String {
    let record = replay.record();
    let map = replay.game().map();
    // The seed is written as text, since a number in JavaScript holds only 53 of its 64 bits.
    let about = format!(
        "Seed {}. {}, {} turn {}.",
        record.seed,
        count(record.score as usize, "point"),
        record.end.phrase(),
        record.turns.len(),
    );
    let fault = record.failure.iter().map(|it| format!("<p id=\"fault\">{}</p>\n", html_text(it)));
    let cells = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x, y)));
    let walls = cells.filter(|&(x, y)| map.square_at(x, y).is_none());
    let frames = [None].into_iter().chain(replay.frames().iter().map(Some));
    let game = json!({
        "floor": map.squares().map(|square| map.coordinates(square)).collect::<Vec<_>>(),
        "pill": map.pill().map(Square::index),
        "states": replay.states().zip(frames).map(|(it, frame)| state(it, frame)).collect::<Vec<_>>(),
    });
    let body = format!(
        include_str!("player.html"),
        about = about,
        fault = fault.collect::<String>(),
        width = map.width(),
        height = map.height(),
        walls = walls.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect::<String>(),
        player = player(record.turns.len(), [400, 120, 20], include_str!("player.js")),
        // Without `<`, no reason can end the script element or open a comment in it.
        game = game.to_string().replace('<', "\\u003c"),
    );
    page(&format!("{} against {}", name(&record.agent), name(&record.ghost)), &body)
}

/// A state, with words for the turn that led to it.
fn state(state: &State, frame: Option<&Frame>) -> Value {
    let events = frame.into_iter().flat_map(|Frame { events, .. }| {
        [
            (events.pill, ", pill taken"),
            (events.meal(), ", ghost eaten"),
            (events.capture(), ", caught"),
        ]
    });
    let turn = frame.map(|frame| &frame.turn);
    json!({
        "pacman": state.pacman().index(),
        "ghost": state.ghost().index(),
        "pill": state.has_pill(),
        "power": state.power(),
        "score": state.score(),
        "events": events.filter(|it| it.0).map(|it| it.1).collect::<String>(),
        "move": turn.map(|it| words(it.pacman, it.blocked, &it.why)),
        "reply": turn.and_then(|it| Some(words(it.ghost?, it.ghost_blocked, &it.ghost_why))),
    })
}

fn words(step: Move, blocked: Option<Move>, why: &str) -> String {
    let step = blocked.map_or(step.to_string(), |asked| format!("{asked} into a wall"));
    if why.is_empty() { step } else { format!("{step} ({why})") }
}
