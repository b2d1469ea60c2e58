//! The flags that several commands share, and what they make.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, value_parser};
use cli_support::{Failure, end_interrupted, interrupted, on_interrupt, seconds, spinner};
use pacman_agents::external::Program;
use pacman_agents::{AgentKind, Cancel, Tournament};
use pacman_engine::{Agent, Game, Ghost, GhostKind, PlayError, Record, Rules, Runner};

use crate::files::read_map;

const MAX_SEEDS: i64 = 10_000;

/// One game. Each command that takes these sets the default of `agent` with `mut_arg`.
#[derive(Debug, Args)]
#[command(about = None, long_about = None)]
pub(crate) struct GameOptions {
    /// A built-in map (open, classic, rooms, pillars), a file, or - for standard input
    #[arg(long, value_name = "NAME|FILE", default_value = "classic")]
    pub(crate) map: PathBuf,

    /// Adapt a map that has several ghosts or pills, or no ghost
    #[arg(long)]
    pub(crate) fit: bool,

    /// Who plays Pac-Man
    #[arg(long, value_name = "NAME", required = false, ignore_case = true, value_parser = agent_parser())]
    pub(crate) agent: AgentKind,

    /// Pac-Man is this shell command: see `pacman starter`
    #[arg(long, value_name = "CMD", conflicts_with = "agent")]
    pub(crate) agent_command: Option<String>,

    /// Who plays the ghost
    #[arg(long, value_name = "NAME", default_value = "chaser", ignore_case = true, value_parser = ghost_parser())]
    pub(crate) ghost: GhostKind,

    /// The ghost is this shell command
    #[arg(long, value_name = "CMD", conflicts_with_all = ["ghost", "know_ghost"])]
    pub(crate) ghost_command: Option<String>,

    /// The seed of the players' chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,

    /// Tell the agent which kind of ghost it faces
    #[arg(long)]
    pub(crate) know_ghost: bool,

    /// Let the six techniques make unsafe moves, to see what each does alone
    #[arg(long)]
    pub(crate) no_shield: bool,

    #[command(flatten)]
    pub(crate) programs: ProgramOptions,

    #[command(flatten)]
    pub(crate) rules: RuleOptions,

    /// Stops the players that these options make.
    #[arg(skip)]
    pub(crate) cancel: Cancel,
}

impl GameOptions {
    pub(crate) fn game(&self) -> Result<Game, Failure> {
        Ok(Game::new(read_map(&self.map, self.fit)?, self.rules.rules()))
    }

    pub(crate) fn agent_has_shield(&self) -> bool {
        self.agent_command.is_none() && self.agent != AgentKind::Planner
    }

    pub(crate) fn new_agent(&self) -> Box<dyn Agent> {
        match &self.agent_command {
            Some(command) => Box::new(self.programs.program(command, &self.cancel)),
            None => self.agent.agent_with_shield(!self.no_shield),
        }
    }

    pub(crate) fn new_ghost(&self) -> Box<dyn Ghost> {
        match &self.ghost_command {
            Some(command) => Box::new(self.programs.program(command, &self.cancel)),
            None => Box::new(self.ghost),
        }
    }

    pub(crate) fn runner(&self, game: &Game) -> Runner<Box<dyn Agent>, Box<dyn Ghost>> {
        let runner = Runner::new(game, self.new_agent(), self.new_ghost());
        runner.seed(self.seed).know_ghost(self.know_ghost)
    }

    /// Plays the game until it ends, a player fails, or Ctrl-C. It gives the record so far, and the
    /// player's error if there was one.
    pub(crate) fn play(&self, game: &Game) -> Result<(Record, Option<PlayError>), Failure> {
        interruptible(&self.cancel, || {
            let (mut runner, progress) = (self.runner(game), spinner());
            let error = loop {
                match runner.step() {
                    Ok(Some(frame)) if !self.cancel.is_cancelled() => {
                        progress.set_message(format!("turn {}", frame.state.turn()));
                    }
                    last => break last.err(),
                }
            };
            Ok((runner.into_record(), error))
        })
    }
}

#[derive(Debug, Args)]
pub(crate) struct ProgramOptions {
    /// How long an outside program has for each answer, or `none` for no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = time_limit)]
    pub(crate) time_limit: Duration,
}

impl ProgramOptions {
    pub(crate) fn program(&self, command: &str, cancel: &Cancel) -> Program {
        Program::new(command).time_limit(self.time_limit).cancel(cancel.clone())
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleOptions {
    /// The game is over after this many turns
    #[arg(long, value_name = "N", default_value_t = Rules::default().turns)]
    turns: u16,

    /// Power lasts for the rest of the pill's turn and this many more
    #[arg(long, value_name = "N", default_value_t = Rules::default().power_turns)]
    power_turns: u16,

    /// Points for each square visited
    #[arg(long, value_name = "N", default_value_t = Rules::default().square_points)]
    square_points: u16,

    /// Points for eating the ghost
    #[arg(long, value_name = "N", default_value_t = Rules::default().ghost_points)]
    ghost_points: u16,

    /// Forbid a diagonal move that passes a wall
    #[arg(long)]
    no_cut_corners: bool,

    /// Spare Pac-Man when he eats the ghost on its own start, by sending it to his
    #[arg(long)]
    spare_on_start: bool,
}

impl RuleOptions {
    pub(crate) fn rules(&self) -> Rules {
        Rules::default()
            .turns(self.turns)
            .power_turns(self.power_turns)
            .square_points(self.square_points)
            .ghost_points(self.ghost_points)
            .cut_corners(!self.no_cut_corners)
            .spare_on_start(self.spare_on_start)
    }
}

pub(crate) fn agent_parser() -> impl TypedValueParser<Value = AgentKind> {
    let names = AgentKind::ALL.iter().map(|kind| kind.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<AgentKind>())
}

pub(crate) fn ghost_parser() -> impl TypedValueParser<Value = GhostKind> {
    let names = GhostKind::ALL.iter().map(|kind| kind.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<GhostKind>())
}

pub(crate) fn seeds_parser() -> impl TypedValueParser<Value = u16> {
    value_parser!(u16).range(1..=MAX_SEEDS)
}

pub(crate) fn jobs_parser() -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::from(1..=Tournament::MAX_JOBS as u64)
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
