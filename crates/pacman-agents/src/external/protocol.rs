//! The lines that a program reads and writes.

use pacman_engine::{Decision, Design, Move, Side, View};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Program, ProgramError, start_of};

/// Later versions may add keys without changing this.
const VERSION: u32 = 1;

pub(super) fn setup(side: Side, view: &View<'_>) -> String {
    let setup = json!({
        "protocol": VERSION,
        "role": if side == Side::Pacman { "pacman" } else { "ghost" },
        "map": view.game().map(),
        "rules": view.game().rules(),
        "seed": view.seed(),
        "known_ghost": view.known_ghost(),
    });
    setup.to_string()
}

pub(super) fn turn(side: Side, view: &View<'_>) -> String {
    let (game, state) = (view.game(), view.state());
    let at = |square| game.map().coordinates(square);
    let me = if side == Side::Pacman { state.pacman() } else { state.ghost() };
    let turn = json!({
        "turn": u32::from(state.turn()) + 1,
        "pacman": at(state.pacman()),
        "ghost": at(state.ghost()),
        "pill": game.map().pill().filter(|_| state.has_pill()).map(at),
        "power": state.power(),
        "score": state.score(),
        "legal": game.exits(me).iter().map(|exit| exit.0).collect::<Vec<_>>(),
    });
    turn.to_string()
}

pub(super) fn design(line: &[u8]) -> Result<Option<Design>, ProgramError> {
    #[derive(Deserialize)]
    struct Ready {
        design: Option<Design>,
        #[serde(rename = "move")]
        step: Option<Move>,
    }
    const EXPECTED: &str = r#"{} or {"design": ...} in answer to the first line"#;
    match read(line, EXPECTED)? {
        Ready { design, step: None } => Ok(design),
        Ready { .. } => Err(nonsense(line, format!("expected {EXPECTED}, not yet a move"))),
    }
}

pub(super) fn decision(line: &[u8]) -> Result<Decision, ProgramError> {
    #[derive(Deserialize)]
    struct Answer {
        #[serde(rename = "move")]
        step: Move,
        why: Option<String>,
    }
    let Answer { step, why } = read(line, r#"a line like {"move": "NE", "why": "explore"}"#)?;
    let why = why.unwrap_or_default();
    if why.chars().count() > Program::MAX_WHY {
        let limit = Program::MAX_WHY;
        return Err(nonsense(line, format!("expected a `why` of at most {limit} characters")));
    }
    Ok(step.because(why))
}

fn read<T: DeserializeOwned>(line: &[u8], expected: &str) -> Result<T, ProgramError> {
    let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if !json.starts_with(b"{") {
        return Err(nonsense(line, format!("expected {expected}")));
    }
    serde_json::from_slice(json).map_err(|error| {
        // The message may quote the line at any length.
        let fault = error.to_string().replace(" at line 1 column ", " at column ");
        nonsense(line, fault.chars().take(200).collect())
    })
}

fn nonsense(line: &[u8], fault: String) -> ProgramError {
    ProgramError::Nonsense { line: start_of(line), fault }
}
