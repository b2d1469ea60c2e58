//! What to tell the author of an agent that fails, or that walks into walls.

use std::io::{self, Write};
use std::path::PathBuf;

use cli_support::{Failure, Status, note, printable};
use pacman_agents::external::ProgramError;
use pacman_agents::external::coursework::shell_word;
use pacman_agents::{Matchup, TournamentError};
use pacman_engine::{Move, PlayError, Record, Side, Turn};

pub(crate) fn play_failure(error: &PlayError) -> Failure {
    explain(Failure::new(error), error)
}

pub(crate) fn tournament_failure(error: TournamentError) -> Failure {
    match &error {
        TournamentError::Play { error: cause, record, .. } => {
            keep(record);
            explain(Failure::new(&error), cause)
        }
        _ => Failure::new(error).with_status(Status::Stopped),
    }
}

fn explain(failure: Failure, error: &PlayError) -> Failure {
    match error.cause.downcast_ref() {
        Some(ProgramError::Timeout(_)) => failure.with_status(Status::Stopped).with_help(
            "end each answer with a newline and flush it; --time-limit allows more time",
        ),
        Some(ProgramError::Nonsense { .. } | ProgramError::Unasked(_)) => {
            failure.with_help("standard output is for answers alone; print notes on standard error")
        }
        _ => failure,
    }
}

/// Saves a game that a player stopped after its first turn, and says where.
pub(crate) fn keep(record: &Record) {
    let save = || -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("pacman-").suffix(".json").tempfile()?;
        file.write_all(format!("{record}\n").as_bytes())?;
        Ok(file.keep()?.1)
    };
    match (!record.turns.is_empty()).then(save) {
        Some(Ok(file)) => {
            let file = printable(&shell_word(&file.to_string_lossy()));
            note(format_args!("note: the game so far is kept; see it with: pacman replay {file}"));
        }
        Some(Err(error)) => note(format_args!("warning: cannot keep the game so far: {error}")),
        None => {}
    }
}

pub(crate) fn warn_of_walls(record: &Record) {
    let warn = |side: Side, blocked: fn(&Turn) -> Option<Move>| {
        let mut all = (1..).zip(&record.turns).filter_map(|(n, turn)| Some((n, blocked(turn)?)));
        if let Some((turn, step)) = all.next() {
            note(format_args!(
                "warning: {side} walked into a wall, and so stayed, on {} of its turns; the first \
                 was {step} on turn {turn}",
                1 + all.count()
            ));
        }
    };
    warn(Side::Pacman, |turn| turn.blocked);
    warn(Side::Ghost, |turn| turn.ghost_blocked);
}

pub(crate) fn warn_of_walls_in(matchups: &[Matchup]) {
    for own in matchups.chunk_by(|a, b| a.agent == b.agent) {
        let blocked: usize = own.iter().flat_map(|it| &it.games).map(|game| game.blocked).sum();
        if blocked > 0 {
            let agent = printable(&own[0].agent);
            note(format_args!("warning: {agent} walked into a wall on {blocked} of its turns"));
        }
    }
}
