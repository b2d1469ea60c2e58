//! The lines that a program reads and writes.

use pacman_engine::{
    Decision, Design, DesignJson, End, Game, GhostKind, Move, Replay, Side, State,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{ProgramError, start_of};

/// Later versions may add keys without changing this.
const VERSION: u32 = 1;
/// The most characters in a `why`.
const MAX_WHY: usize = 200;

/// The lines that Pac-Man's program was sent in a game, with the one for the turn on which the game
/// was stopped, if it was.
///
/// A program that reads these from a file goes through that game again with no time limit, which
/// suits a debugger.
pub fn transcript(replay: &Replay) -> String {
    let game = replay.game();
    let record = replay.record();
    let known_ghost = record.ghost_kind().filter(|_| record.know_ghost);
    let states = replay.states().take(record.turns.len() + usize::from(record.end == End::Stopped));
    let turns = states.map(|state| turn(Side::Pacman, game, state) + "\n");
    setup(Side::Pacman, game, record.seed, known_ghost) + "\n" + &turns.collect::<String>()
}

pub(super) fn setup(side: Side, game: &Game, seed: u64, known_ghost: Option<GhostKind>) -> String {
    let setup = json!({
        "protocol": VERSION,
        "role": if side == Side::Pacman { "pacman" } else { "ghost" },
        "map": game.map(),
        "rules": game.rules(),
        "seed": seed,
        "known_ghost": known_ghost,
    });
    setup.to_string()
}

pub(super) fn turn(side: Side, game: &Game, state: &State) -> String {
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
        design: Option<DesignJson>,
        #[serde(rename = "move")]
        step: Option<Move>,
    }
    const EXPECTED: &str = r#"{} or {"design": ...} in answer to the first line"#;
    match read(line, EXPECTED)? {
        Ready { design, step: None } => Ok(design.map(|it| it.0)),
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
    if why.chars().count() > MAX_WHY {
        return Err(nonsense(line, format!("expected a `why` of at most {MAX_WHY} characters")));
    }
    Ok(step.because(why))
}

pub(super) fn is_json(line: &[u8]) -> bool {
    trimmed(line).starts_with(b"{")
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

fn read<T: DeserializeOwned>(line: &[u8], expected: &str) -> Result<T, ProgramError> {
    if !is_json(line) {
        return Err(nonsense(line, format!("expected {expected}")));
    }
    serde_json::from_slice(trimmed(line)).map_err(|error| {
        // The message may quote the line at any length.
        let fault = error.to_string().replace(" at line 1 column ", " at column ");
        nonsense(line, fault.chars().take(200).collect())
    })
}

fn nonsense(line: &[u8], fault: String) -> ProgramError {
    ProgramError::Nonsense { line: start_of(line), fault }
}
