//! `pacman play`.

use std::io::Write;

use clap::Args;
use cli_support::{Failure, Stdout, spinner};
use pacman_agents::{AgentKind, Played};

use crate::files::load_game;
use crate::options::{GameOptions, interruptible};
use crate::summary::write_summary;
use crate::{faults, watch};

/// Play one game, and show the path and the score
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  pacman play --agent goap --ghost random --seed 7 --json > game.json"
)]
#[command(mut_arg("agent", |agent| agent.default_value(AgentKind::Planner.name())))]
pub(crate) struct Play {
    /// Print the game's record, or as much as there is if a player fails
    #[arg(long)]
    json: bool,

    /// Animate the game in the terminal
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    #[command(flatten)]
    setup: GameOptions,
}

impl Play {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let GameOptions { map, options, .. } = &self.setup;
        if !options.shield && !self.setup.agent_has_shield() {
            let failure =
                Failure::new("--no-shield is for the six techniques; this agent has no shield");
            return Err(failure.with_help("name one of them, as in --agent fsm"));
        }
        let game = load_game(map, options)?;
        if self.watch {
            watch::check(game.map())?;
        }
        let Played { record, error, .. } = interruptible(&options.cancel, || {
            let spinner = spinner();
            let progress = |turn| spinner.set_message(format!("turn {turn}"));
            Ok(options.play(&game, &self.setup.agent(), &self.setup.ghost(), progress))
        })?;
        faults::warn_of_walls(&record);
        if let Some(error) = error {
            // The player's failure is the one to report, even if the output is closed.
            if self.json && error.turn.is_some() {
                let _ = writeln!(out, "{record}");
            } else {
                faults::keep(&record);
            }
            return Err(faults::play_failure(&error));
        }
        if self.json {
            return Ok(writeln!(out, "{record}")?);
        }
        let replay = record.replay_on(&game).map_err(Failure::new)?;
        if self.watch {
            watch::watch(&replay, &options.cancel)?;
        }
        Ok(write_summary(out, &replay)?)
    }
}
