//! `pacman replay`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use cli_support::{Failure, Input, Status, Stdout, check_outputs};
use pacman_agents::Cancel;
use pacman_engine::Record;

use crate::faults::warn_of_walls;
use crate::pictures::Pictures;
use crate::summary::write_summary;
use crate::watch::watch;

/// Above the longest game with the longest reasons, indented.
const MAX_RECORD_MIB: u64 = 256;

/// Check a record against the rules, and show the game
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pacman play --json | pacman replay -")]
pub(crate) struct Replay {
    /// A record from `pacman play --json`, or - for standard input
    record: PathBuf,

    /// Print the record once it has been checked
    #[arg(long)]
    json: bool,

    /// Animate the game in the terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    #[command(flatten)]
    pictures: Pictures,
}

impl Replay {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let only_picture = self.pictures.take_stdout(self.json || self.watch)?;
        check_outputs([&self.record], self.pictures.files())?;
        let input = Input::read(&self.record, MAX_RECORD_MIB)?;
        let record = input.text.parse::<Record>().map_err(|e| input.blame(&e))?;
        let replay =
            record.replay().map_err(|e| input.error(e).with_status(Status::CheckFailed))?;
        warn_of_walls(&record);
        self.pictures.write(&replay)?;
        if only_picture {
            return Ok(());
        }
        if self.watch {
            watch(&replay, &Cancel::new())?;
        }
        if self.json {
            return Ok(writeln!(out, "{record}")?);
        }
        Ok(write_summary(out, &replay)?)
    }
}
