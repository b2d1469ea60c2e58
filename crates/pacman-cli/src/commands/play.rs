//! `pacman play`.

use std::io::Write;

use clap::Args;
use cli_support::{Failure, Stdout};
use pacman_agents::AgentKind;

use crate::options::GameOptions;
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
    options: GameOptions,
}

impl Play {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        if self.options.no_shield && !self.options.agent_has_shield() {
            let failure =
                Failure::new("--no-shield is for the six techniques; this agent has no shield");
            return Err(failure.with_help("name one of them, as in --agent fsm"));
        }
        let game = self.options.game()?;
        if self.watch {
            watch::check(game.map())?;
        }
        let (record, error) = self.options.play(&game)?;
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
            watch::watch(&replay, &self.options.cancel)?;
        }
        Ok(write_summary(out, &replay)?)
    }
}
