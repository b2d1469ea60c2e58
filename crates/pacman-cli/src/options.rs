//! The flags that several commands share, and what they make.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, value_parser};
use cli_support::{Failure, end_interrupted, interrupted, on_interrupt, progress_bar, seconds};
use pacman_agents::external::Program;
use pacman_agents::{AgentChoice, AgentKind, Cancel, GhostChoice, Options, Player};
use pacman_engine::GhostKind;

const MAX_SEEDS: i64 = 10_000;

/// One game. Each command that takes these sets the default of `agent` with `mut_arg`.
#[derive(Debug, Args)]
#[command(about = None, long_about = None)]
pub(crate) struct GameOptions {
    /// A built-in map (open, classic, rooms, pillars), a file, or - for standard input
    #[arg(long, value_name = "NAME|FILE", default_value = "classic")]
    pub(crate) map: PathBuf,

    /// Who plays Pac-Man
    #[arg(long, value_name = "NAME", required = false, ignore_case = true)]
    pub(crate) agent: AgentKind,

    /// Pac-Man is this shell command: see `pacman starter`
    #[arg(long, value_name = "CMD", conflicts_with = "agent")]
    pub(crate) agent_command: Option<String>,

    /// Who plays the ghost
    #[arg(long, value_name = "NAME", default_value = "chaser", ignore_case = true)]
    pub(crate) ghost: GhostKind,

    /// The ghost is this shell command
    #[arg(long, value_name = "CMD", conflicts_with_all = ["ghost", "know_ghost"])]
    pub(crate) ghost_command: Option<String>,

    #[command(flatten)]
    pub(crate) programs: ProgramOptions,

    #[command(flatten)]
    pub(crate) options: Options,
}

impl GameOptions {
    pub(crate) fn agent_has_shield(&self) -> bool {
        self.agent_command.is_none() && self.agent != AgentKind::Planner
    }

    pub(crate) fn agent(&self) -> AgentChoice<'_> {
        match &self.agent_command {
            Some(command) => AgentChoice::own(|| self.programs.program(command, &self.options)),
            None => Player::BuiltIn(self.agent),
        }
    }

    pub(crate) fn ghost(&self) -> GhostChoice<'_> {
        match &self.ghost_command {
            Some(command) => GhostChoice::own(|| self.programs.program(command, &self.options)),
            None => Player::BuiltIn(self.ghost),
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct ProgramOptions {
    /// How long an outside program has for each answer, or `none` for no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = time_limit)]
    pub(crate) time_limit: Duration,
}

impl ProgramOptions {
    pub(crate) fn program(&self, command: &str, options: &Options) -> Program {
        Program::new(command).time_limit(self.time_limit).cancel(options.cancel.clone())
    }
}

pub(crate) fn seeds_parser() -> impl TypedValueParser<Value = u16> {
    value_parser!(u16).range(1..=MAX_SEEDS)
}

/// Shows how many games have been played, until this is dropped.
pub(crate) fn games_played() -> impl Fn(usize, usize) {
    let bar = progress_bar(0).with_message("games played");
    move |played, all| {
        bar.set_length(all as u64);
        bar.set_position(played as u64);
    }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    match text {
        "none" => Ok(Duration::MAX),
        _ => seconds(text).map_err(|expected| format!("{expected}, or none")),
    }
}

/// Runs `work` with Ctrl-C turned into `cancel`. A command has one such switch.
///
/// A second Ctrl-C does not wait for a long move to end. Outside programs go with this process.
pub(crate) fn interruptible<T>(
    cancel: &Cancel,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    let switch = cancel.clone();
    on_interrupt(move || {
        if switch.is_cancelled() {
            end_interrupted();
        }
        switch.cancel();
    });
    let result = work();
    if cancel.is_cancelled() { Err(interrupted()) } else { result }
}
