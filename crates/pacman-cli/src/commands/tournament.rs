//! `pacman tournament`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use cli_support::{
    Failure, Stdout, check_outputs, is_standard_stream, note, output_file, write_file,
};
use pacman_agents::external::Entry;
use pacman_agents::{AgentKind, Options, Outcome, Tournament};
use pacman_engine::{GhostKind, Map};
use pacman_report::Leaderboard;

use crate::files::load_game;
use crate::options::{self, ProgramOptions, games_played};
use crate::{faults, scores};

const EXAMPLES: &str = "\
Examples:
  pacman tournament --agent fsm,htn --map classic --seeds 30
  pacman tournament --agents-in class --leaderboard --seeds 3 --html ranking.html";

/// Play agents x ghosts x maps x seeds, and show the mean, the spread and the captures
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("ranking").args(["leaderboard", "agents_in"]).multiple(true))]
pub(crate) struct TournamentCommand {
    /// The agents [default: all, unless there is an --agent-command or --agents-in]
    #[arg(long, alias = "agents", value_name = "NAME,...")]
    #[arg(value_delimiter = ',', ignore_case = true)]
    agent: Vec<AgentKind>,

    /// An agent that is another program; may be repeated
    #[arg(long, value_name = "CMD")]
    agent_command: Vec<String>,

    /// Rank each subfolder as an agent. They are not sandboxed: they run with all your rights
    #[arg(long, value_name = "DIR")]
    agents_in: Option<PathBuf>,

    /// Rank the agents by mean score. One that fails forfeits, and the rest go on
    #[arg(long)]
    leaderboard: bool,

    /// Also write the leaderboard as a web page
    #[arg(long, value_name = "OUT", requires = "ranking", value_parser = output_file(&["html", "htm"]))]
    html: Option<PathBuf>,

    /// The ghosts [default: all, unless there is a --ghost-command]
    #[arg(long, alias = "ghosts", value_name = "NAME,...")]
    #[arg(value_delimiter = ',', ignore_case = true)]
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

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = cli_support::threads())]
    jobs: Option<usize>,

    /// Print CSV, a row for each matchup or for each ranked agent
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print JSON, with the score of every game or a row for each ranked agent
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    programs: ProgramOptions,

    #[command(flatten)]
    options: Options,
}

impl TournamentCommand {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let entries = self.entries()?;
        let tournament = self.tournament(&entries)?;
        if self.leaderboard || self.agents_in.is_some() {
            return self.rank(&tournament, out);
        }
        let matchups = options::interruptible(&self.options.cancel, || {
            let played = tournament.run_with(games_played(), |_, record| Outcome::from(&record));
            played.map_err(faults::tournament_failure)
        })?;
        faults::warn_of_walls_in(&matchups);
        let write = match (self.csv, self.json) {
            (true, _) => scores::write_csv,
            (_, true) => scores::write_json,
            _ => scores::write_table,
        };
        Ok(write(out, &matchups)?)
    }

    fn rank(&self, tournament: &Tournament<'_>, out: &mut Stdout) -> Result<(), Failure> {
        let page_takes_stdout = self.html.as_deref().is_some_and(is_standard_stream);
        if page_takes_stdout && (self.csv || self.json) {
            let message = "only one of --html, --csv and --json can have standard output";
            return Err(Failure::new(message));
        }
        check_outputs(self.maps(), &self.html)?;
        let leaderboard = Leaderboard::new(options::interruptible(&self.options.cancel, || {
            tournament.standings(games_played()).map_err(faults::tournament_failure)
        })?);
        if let Some(file) = &self.html {
            write_file(file, leaderboard.html())?;
        }
        Ok(match (self.csv, self.json) {
            _ if page_takes_stdout => Ok(()),
            (true, _) => write!(out, "{}", leaderboard.csv()),
            (_, true) => writeln!(out, "{}", leaderboard.json()),
            _ => scores::write_leaderboard(out, &leaderboard),
        }?)
    }

    fn maps(&self) -> impl Iterator<Item = &Path> {
        self.map.iter().flat_map(|list| split_list(list))
    }

    fn entries(&self) -> Result<Vec<Entry>, Failure> {
        let Some(folder) = &self.agents_in else { return Ok(Vec::new()) };
        let name = folder.display();
        let entries = Entry::all_in(folder)
            .map_err(|error| Failure::new(format_args!("cannot read {name}: {error}")))?;
        if entries.is_empty() {
            let failure = Failure::new(format_args!("{name} has no subfolders"));
            let help = "give each agent a folder of its own, as `pacman starter` writes it";
            return Err(failure.with_help(help));
        }
        note("note: agents are not sandboxed; each runs with all your rights");
        Ok(entries)
    }

    fn tournament<'a>(&'a self, entries: &'a [Entry]) -> Result<Tournament<'a>, Failure> {
        let Self { options, programs, .. } = self;
        let has_own_agents = !(self.agent_command.is_empty() && entries.is_empty());
        let mut tournament = Tournament::with(Options { jobs: self.jobs, ..options.clone() })
            .agents(named_or_all(&self.agent, has_own_agents, AgentKind::ALL))
            .ghosts(named_or_all(&self.ghost, !self.ghost_command.is_empty(), GhostKind::ALL))
            .seeds(options.seeds(self.seeds));
        for command in &self.agent_command {
            tournament = tournament.own_agent(|| programs.program(command, options));
        }
        for entry in entries {
            tournament =
                tournament.own_agent(|| entry.agent(programs.time_limit, options.cancel.clone()));
        }
        for command in &self.ghost_command {
            tournament = tournament.own_ghost(|| programs.program(command, options));
        }
        for map in self.maps() {
            tournament = tournament.map(map.display().to_string(), load_game(map, options)?);
        }
        Ok(tournament)
    }
}

fn named_or_all<K: Copy>(named: &[K], has_own: bool, all: &[K]) -> Vec<K> {
    if named.is_empty() && !has_own { all } else { named }.to_vec()
}

/// Splits at commas, unless they are part of a file's name.
fn split_list(list: &Path) -> Vec<&Path> {
    match list.to_str() {
        Some(names) if !list.exists() => names.split(',').map(Path::new).collect(),
        _ => vec![list],
    }
}
