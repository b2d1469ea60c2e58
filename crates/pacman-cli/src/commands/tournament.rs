//! `pacman tournament`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use cli_support::{
    ConfinementFlags, Failure, MarkFlags, Stdout, check_outputs, is_standard_stream, note,
    numbered, output_file, printable, write_file,
};
use pacman_agents::external::Entry;
use pacman_agents::external::coursework::{Class, Marks};
use pacman_agents::{AgentKind, Options, Outcome, Standing, Tournament};
use pacman_engine::{Agent, GhostKind, Map};
use pacman_report::Leaderboard;

use crate::files::{load_game, map_name};
use crate::options::{self, ProgramOptions, games_played};
use crate::{faults, scores};

const EXAMPLES: &str = "\
Examples:
  pacman tournament --agent fsm,htn --map classic --seeds 30
  pacman tournament --agents-in class.zip --seeds 3 --html ranking.html --gradebook marks.csv";

/// Play agents x ghosts x maps x seeds, and show the mean, the spread and the captures
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("ranking").args(["leaderboard", "class"]).multiple(true))]
pub(crate) struct TournamentCommand {
    /// The agents [default: all, unless there is an --agent-command or --agents-in]
    #[arg(long, alias = "agents", value_name = "NAME,...")]
    #[arg(value_delimiter = ',', ignore_case = true)]
    agent: Vec<AgentKind>,

    /// An agent that is another program; may be repeated
    #[arg(long, value_name = "CMD")]
    agent_command: Vec<String>,

    /// Rank the agent in each student's folder. It may also be a zip file, or a download from Canvas
    #[arg(id = "class", long = "agents-in", value_name = "DIR")]
    agents_in: Option<PathBuf>,

    /// Rank the agents by mean score. Each is confined. One that fails forfeits, and the rest go on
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

    #[command(flatten)]
    confinement: ConfinementFlags,

    #[command(flatten)]
    marks: MarkFlags,
}

impl TournamentCommand {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let mut tournament = self.without_outside_agents()?;
        if self.leaderboard || self.agents_in.is_some() {
            return self.rank(tournament, out);
        }
        for (command, name) in self.agent_command.iter().zip(self.names(&self.agent_command, None))
        {
            let Self { programs, options, .. } = &self;
            tournament =
                tournament.own_agent(move || programs.program(command, options).named(&name));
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

    fn rank<'a>(&'a self, tournament: Tournament<'a>, out: &mut Stdout) -> Result<(), Failure> {
        let page_takes_stdout = self.html.as_deref().is_some_and(is_standard_stream);
        if page_takes_stdout && (self.csv || self.json) {
            let message = "only one of --html, --csv and --json can have standard output";
            return Err(Failure::new(message));
        }
        check_outputs(self.maps(), self.html.iter().chain(self.marks.outputs()))?;
        let class =
            self.agents_in.as_ref().map(|path| self.marks.read(path, false, out)).transpose()?;
        let (standings, upper_bound) = options::interruptible(&self.options.cancel, || {
            let tournament = self.with_entries(tournament, class.as_ref())?;
            let standings =
                tournament.standings(games_played()).map_err(faults::tournament_failure)?;
            Ok((standings, tournament.upper_bound()))
        })?;
        for Standing { name, forfeit, .. } in &standings {
            forfeit.iter().for_each(|why| note(printable(&format!("{name} forfeits: {why}"))));
        }
        if let Some(class) = &class {
            self.marks.write(marks(class, &standings, upper_bound))?;
        }
        let leaderboard = Leaderboard::new(standings);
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

    /// A different name for each command, and then for each student.
    fn names(&self, commands: &[String], class: Option<&Class>) -> Vec<String> {
        let programs = commands
            .iter()
            .map(|it| Agent::name(&self.programs.program(it, &self.options)).to_owned());
        let students =
            class.iter().flat_map(|it| &it.submissions).map(|it| it.student.name.clone());
        numbered(programs.chain(students))
    }

    /// Enters the commands, and then the class.
    fn with_entries<'a>(
        &'a self,
        mut tournament: Tournament<'a>,
        class: Option<&Class>,
    ) -> Result<Tournament<'a>, Failure> {
        let cancel = &self.options.cancel;
        let confinement =
            self.confinement.confinement(self.maps().chain(self.agents_in.as_deref()));
        let commands =
            self.agent_command.iter().map(|it| Entry::of_command(it, &confinement, cancel));
        let mut entries = commands.collect::<Result<Vec<_>, _>>()?;
        if let Some(class) = class {
            entries.extend(Entry::all_in(class, &confinement, cancel)?);
        }
        for (entry, name) in entries.into_iter().zip(self.names(&self.agent_command, class)) {
            tournament = tournament
                .own_agent(move || entry.agent(&name, self.programs.time_limit, cancel.clone()));
        }
        Ok(tournament)
    }

    fn without_outside_agents(&self) -> Result<Tournament<'_>, Failure> {
        let Self { options, programs, .. } = self;
        let has_own_agents = !self.agent_command.is_empty() || self.agents_in.is_some();
        let mut tournament = Tournament::with(Options { jobs: self.jobs, ..options.clone() })
            .agents(named_or_all(&self.agent, has_own_agents, AgentKind::ALL))
            .ghosts(named_or_all(&self.ghost, !self.ghost_command.is_empty(), GhostKind::ALL))
            .seeds(options.seeds(self.seeds));
        for (command, name) in self.ghost_command.iter().zip(self.names(&self.ghost_command, None))
        {
            tournament =
                tournament.own_ghost(move || programs.program(command, options).named(&name));
        }
        for map in self.maps() {
            tournament = tournament.map(map_name(map), load_game(map, options)?);
        }
        Ok(tournament)
    }
}

/// The students were entered last, and in their order.
fn marks(class: &Class, standings: &[Standing], upper_bound: f64) -> Vec<Marks> {
    let mut entered = Vec::from_iter(standings);
    entered.sort_by_key(|standing| standing.entrant);
    let own = entered.split_off(entered.len() - class.submissions.len());
    let pairs = class.submissions.iter().zip(own);
    pairs
        .map(|(it, standing)| Marks::new(it.student.clone(), vec![standing.item(upper_bound)]))
        .collect()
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
