//! One command to a file.

mod play;
mod replay;
mod report;
mod starter;
mod tournament;

use clap::Subcommand;
use cli_support::{Failure, Status, Stdout};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Tournament(tournament::TournamentCommand),
    Replay(replay::Replay),
    Report(report::Report),
    Starter(starter::Starter),
}

impl Command {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        match self {
            Self::Play(command) => command.run(out),
            Self::Tournament(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::Report(command) => command.run(),
            Self::Starter(command) => command.run(out),
        }?;
        Ok(Status::Answered)
    }
}
