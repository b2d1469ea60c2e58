//! `pacman report`.

use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{Failure, check_outputs, is_standard_stream, note, output_file, write_file};
use pacman_agents::external::coursework::shell_word;
use pacman_agents::{AgentKind, Options};
use pacman_engine::Rules;
use pacman_report::{File, Remark, ReportError, ReportOptions, Study};
use serde_json::{Value, json};

use crate::faults;
use crate::files::{load_game, make_folder, map_name, read_font, read_notes};
use crate::options::{self, GameOptions};

/// The characters that fit on a line of the report's commands.
const COMMAND_WIDTH: usize = 90;

/// Write a PDF report on an agent: its design, its paths, and how well it plays
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  pacman report --agent fsm --name 'A. Student' --notes notes.md --out report.pdf"
)]
#[command(mut_arg("agent", |agent| agent.default_value(AgentKind::BehaviorTree.name())))]
pub(crate) struct Report {
    /// Where to write the PDF, or - for standard output
    #[arg(long, value_name = "FILE.pdf", value_parser = output_file(&["pdf"]))]
    out: PathBuf,

    /// The report's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Your name, for under the title
    #[arg(long, visible_alias = "name", value_name = "TEXT")]
    author: Option<String>,

    /// Your own words. In a .md file, a heading such as `# Design` puts them into that part
    #[arg(long, value_name = "FILE")]
    notes: Option<PathBuf>,

    /// A .ttf, .otf or .ttc file, for characters that the report's font lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    /// Also write one PDF for each part into this folder
    #[arg(long, value_name = "DIR")]
    parts: Option<PathBuf>,

    /// Also write each figure as SVG, and each table as CSV, into this folder
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,

    /// How many seeds to play each agent against each ghost with
    #[arg(long, value_name = "N", default_value_t = ReportOptions::default().seeds, value_parser = options::seeds_parser())]
    seeds: u16,

    /// The agents to compare with [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true)]
    rivals: Vec<AgentKind>,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = cli_support::threads())]
    jobs: Option<usize>,

    #[command(flatten)]
    setup: GameOptions,
}

impl Report {
    pub(crate) fn run(self) -> Result<(), Failure> {
        if self.inputs().filter(|file| is_standard_stream(file)).count() > 1 {
            let message = "only one of --map, --notes and --font can have standard input";
            return Err(Failure::new(message));
        }
        check_outputs(self.inputs(), [&self.out])?;
        let options = Options { jobs: self.jobs, ..self.setup.options.clone() };
        let game = load_game(&self.setup.map, &options)?;
        let report = self.report_options()?;
        let study =
            Study { game, agent: self.setup.agent(), ghost: self.setup.ghost(), options, report };
        self.parts.iter().chain(&self.figures).try_for_each(|folder| make_folder(folder))?;
        let (pdf, others) = options::interruptible(&study.options.cancel, || {
            let report = study.run_observed(options::games_played()).map_err(failure)?;
            Ok((report.pdf().map_err(failure)?, self.other_files(&report)?))
        })?;
        check_outputs(self.inputs(), others.iter().map(|(path, _)| path).chain([&self.out]))?;
        write_file(&self.out, &pdf.bytes)?;
        others.iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
        for remark in &pdf.remarks {
            match (remark, &self.notes) {
                (Remark::MissingCharacters(_), _) | (_, None) => {
                    note(format_args!("warning: {remark}; --font adds a font"));
                }
                (_, Some(file)) => note(format_args!(
                    "warning: {}: {remark}",
                    cli_support::printable(&file.to_string_lossy())
                )),
            }
        }
        Ok(())
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.notes.iter().chain(&self.font).chain([&self.setup.map])
    }

    fn report_options(&self) -> Result<ReportOptions, Failure> {
        Ok(ReportOptions {
            seeds: self.seeds,
            rivals: if self.rivals.is_empty() { AgentKind::ALL } else { &self.rivals }.to_vec(),
            title: self.title.clone(),
            author: self.author.clone(),
            map_name: self.setup.map.file_name().map(|name| name.to_string_lossy().into()),
            notes: self.notes.as_deref().map(read_notes).transpose()?.unwrap_or_default(),
            fonts: self.font.iter().map(|file| read_font(file)).collect::<Result<_, _>>()?,
            commands: vec![
                (
                    format!("To play the main game again{}:", variables(&self.setup)),
                    self.play_command(),
                ),
                ("To make every figure in this report again:".into(), self.report_command()),
            ],
        })
    }

    /// The path and the contents of each file that `--parts` and `--figures` ask for.
    fn other_files(
        &self,
        report: &pacman_report::Report,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let mut all = Vec::new();
        let mut add = |folder: &Path, files: Vec<File>| {
            all.extend(files.into_iter().map(|file| (folder.join(file.name), file.bytes)));
        };
        if let Some(folder) = &self.parts {
            add(folder, report.parts().map_err(failure)?);
        }
        if let Some(folder) = &self.figures {
            add(folder, report.figures());
        }
        Ok(all)
    }

    fn play_command(&self) -> String {
        command_line("pacman play", game_flags(&self.setup, self.setup.agent_has_shield()))
    }

    fn report_command(&self) -> String {
        // The rivals have shields even if the agent has none.
        let mut flags = game_flags(&self.setup, true);
        flags.push(format!("--seeds {}", self.seeds));
        if !self.rivals.is_empty() {
            let names: Vec<_> = self.rivals.iter().map(|rival| rival.name()).collect();
            flags.push(format!("--rivals {}", names.join(",")));
        }
        flags.push("--out report.pdf".to_owned());
        command_line("pacman report", flags)
    }
}

/// A report is handed in, so a variable stands for each command, which may show a path or a secret.
fn variables(setup: &GameOptions) -> &'static str {
    match (&setup.agent_command, &setup.ghost_command) {
        (Some(_), Some(_)) => ", with the players' commands in the variables AGENT and GHOST",
        (Some(_), None) => ", with the agent's command in the variable AGENT",
        (None, Some(_)) => ", with the ghost's command in the variable GHOST",
        (None, None) => "",
    }
}

/// The flags that decide a game, however they were spelled, and no rule that is at its default.
fn game_flags(setup: &GameOptions, has_shield: bool) -> Vec<String> {
    let player = |role: &str, command: &Option<String>, builtin| match command {
        Some(_) if cfg!(windows) => format!("--{role}-command \"%{}%\"", role.to_uppercase()),
        Some(_) => format!("--{role}-command \"${}\"", role.to_uppercase()),
        None => format!("--{role} {builtin}"),
    };
    let Options { seed, rules, know_ghost, fit, shield, .. } = setup.options;
    let mut flags = vec![
        format!("--map {}", shell_word(&map_name(&setup.map))),
        player("agent", &setup.agent_command, setup.agent.name()),
        player("ghost", &setup.ghost_command, setup.ghost.name()),
        format!("--seed {seed}"),
    ];
    let usual = json!(Rules::default());
    for (rule, value) in json!(rules).as_object().into_iter().flatten() {
        let flag = rule.replace('_', "-");
        match value {
            _ if *value == usual[rule] => {}
            Value::Bool(true) => flags.push(format!("--{flag}")),
            Value::Bool(false) => flags.push(format!("--no-{flag}")),
            _ => flags.push(format!("--{flag} {value}")),
        }
    }
    flags.extend(know_ghost.then(|| "--know-ghost".to_owned()));
    flags.extend(fit.then(|| "--fit".to_owned()));
    flags.extend((has_shield && !shield).then(|| "--no-shield".to_owned()));
    flags
}

/// Breaks lines between flags, so that the command still runs when it is copied from the page.
fn command_line(command: &str, flags: Vec<String>) -> String {
    let mut lines = vec![command.to_owned()];
    for flag in flags {
        match lines.last_mut().filter(|line| line.len() + flag.len() < COMMAND_WIDTH) {
            Some(line) => *line = format!("{line} {flag}"),
            None => lines.push(format!("  {flag}")),
        }
    }
    lines.join(if cfg!(windows) { " ^\n" } else { " \\\n" })
}

fn failure(error: ReportError) -> Failure {
    match error {
        ReportError::Games(error) => faults::tournament_failure(error),
        _ => Failure::new(error),
    }
}
