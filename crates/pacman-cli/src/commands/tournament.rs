//! `pacman tournament`.

use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{Failure, Stdout, progress_bar};
use pacman_agents::{AgentKind, Cancel};
use pacman_engine::{Game, GhostKind, Map};

use crate::options::{self, ProgramOptions, RuleOptions};
use crate::scores;

/// Play agents x ghosts x maps x seeds, and show the mean, the spread and the captures
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pacman tournament --agent fsm,htn --map classic --seeds 30")]
pub(crate) struct Tournament {
    /// The agents [default: all, unless there is an --agent-command]
    #[arg(long, alias = "agents", value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = options::agent_parser())]
    agent: Vec<AgentKind>,

    /// An agent that is another program; may be repeated
    #[arg(long, value_name = "CMD")]
    agent_command: Vec<String>,

    /// The ghosts [default: all, unless there is a --ghost-command]
    #[arg(long, alias = "ghosts", value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = options::ghost_parser())]
    ghost: Vec<GhostKind>,

    /// A ghost that is another program; may be repeated
    #[arg(long, value_name = "CMD")]
    ghost_command: Vec<String>,

    /// The maps, built in or files
    #[arg(long, alias = "maps", value_name = "NAME|FILE,...", default_values = Map::BUILTIN)]
    map: Vec<PathBuf>,

    /// How many seeds to play each matchup with
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = options::seeds_parser())]
    seeds: u16,

    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Tell each agent which kind of ghost it faces
    #[arg(long)]
    know_ghost: bool,

    /// Let the six techniques make unsafe moves, to see what each does alone
    #[arg(long)]
    no_shield: bool,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,

    /// Print CSV, a row for each matchup
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print JSON, with the score of every game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    programs: ProgramOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

impl Tournament {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let cancel = Cancel::new();
        let tournament = self.tournament(&cancel)?;
        let matchups = options::interruptible(&cancel, || {
            let bar = progress_bar(tournament.game_count() as u64);
            tournament.run_observed(|| bar.inc(1)).map_err(options::tournament_failure)
        })?;
        let write = match (self.csv, self.json) {
            (true, _) => scores::write_csv,
            (_, true) => scores::write_json,
            _ => scores::write_table,
        };
        Ok(write(out, &matchups)?)
    }

    fn tournament<'a>(
        &'a self,
        cancel: &'a Cancel,
    ) -> Result<pacman_agents::Tournament<'a>, Failure> {
        let mut tournament = pacman_agents::Tournament::new()
            .agents_with_shield(
                named_or_all(&self.agent, &self.agent_command, AgentKind::ALL),
                !self.no_shield,
            )
            .ghosts(named_or_all(&self.ghost, &self.ghost_command, GhostKind::ALL))
            .seeds((0..self.seeds).map(|n| self.seed.wrapping_add(n.into())))
            .know_ghost(self.know_ghost)
            .cancel(cancel.clone());
        for command in &self.agent_command {
            tournament = tournament.own_agent(|| self.programs.program(command, cancel));
        }
        for command in &self.ghost_command {
            tournament = tournament.own_ghost(|| self.programs.program(command, cancel));
        }
        for map in self.map.iter().flat_map(|list| split_list(list)) {
            let game = Game::new(options::read_map(map)?, self.rules.rules());
            tournament = tournament.map(map.display().to_string(), game);
        }
        if let Some(jobs) = self.jobs {
            tournament = tournament.jobs(jobs);
        }
        Ok(tournament)
    }
}

fn named_or_all<K: Copy>(named: &[K], commands: &[String], all: &[K]) -> Vec<K> {
    if named.is_empty() && commands.is_empty() { all } else { named }.to_vec()
}

/// Splits at commas, unless they are part of a file's name.
fn split_list(list: &Path) -> Vec<&Path> {
    match list.to_str() {
        Some(names) if !list.exists() => names.split(',').map(Path::new).collect(),
        _ => vec![list],
    }
}
