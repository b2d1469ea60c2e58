//! `pacman report`.

use std::path::PathBuf;

use clap::Args;
use cli_support::{
    Failure, Input, check_outputs, is_standard_stream, note, progress_bar, write_file,
};
use pacman_agents::AgentKind;
use pacman_engine::{Game, Rules};
use pacman_report::{ReportError, Study};

use crate::options::{self, GameOptions};
use crate::text::shell_word;

/// Some hundreds of pages.
const MAX_NOTES_MIB: u64 = 1;
/// The characters that fit on a line of the report's commands.
const COMMAND_WIDTH: usize = 90;

/// Write a PDF report on an agent: its design, its paths, and how well it plays
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  pacman report --agent fsm --author 'A. Student' --out report.pdf"
)]
#[command(mut_arg("agent", |agent| agent.default_value(AgentKind::BehaviorTree.name())))]
pub(crate) struct Report {
    /// Where to write the PDF, or - for standard output
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,

    /// The report's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Your name, for under the title
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// A text file of your own words, for a last part
    #[arg(long, value_name = "FILE")]
    notes: Option<PathBuf>,

    /// How many seeds to play each agent against each ghost with
    #[arg(long, value_name = "N", default_value_t = Study::SEEDS, value_parser = options::seeds_parser())]
    seeds: u16,

    /// The agents to compare with [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true, value_parser = options::agent_parser())]
    rivals: Vec<AgentKind>,

    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = options::jobs_parser())]
    jobs: Option<usize>,

    #[command(flatten)]
    options: GameOptions,
}

impl Report {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let inputs = || self.notes.iter().chain([&self.options.map]);
        if inputs().filter(|file| is_standard_stream(file)).count() > 1 {
            return Err(Failure::new("only one of --map and --notes can have standard input"));
        }
        check_outputs(inputs(), [&self.out])?;
        let game = self.options.game()?;
        let notes = self.notes.as_ref().map(|file| Input::read(file, MAX_NOTES_MIB)).transpose()?;
        let study = self.study(&game);
        let pdf = options::interruptible(&self.options.cancel, || {
            let bar = progress_bar(study.game_count() as u64).with_message("games played");
            let mut report = study
                .run_observed(|| bar.inc(1))
                .map_err(failure)?
                .map_name(self.options.map.file_name().unwrap_or_default().to_string_lossy())
                .command("To play the main game again:", self.play_command())
                .command("To make every figure in this report again:", self.report_command());
            if let Some(title) = &self.title {
                report = report.title(title);
            }
            if let Some(author) = &self.author {
                report = report.author(author);
            }
            if let Some(notes) = notes {
                report = report.notes(notes.text);
            }
            report.pdf().map_err(failure)
        })?;
        write_file(&self.out, &pdf.bytes)?;
        if let Some(&first) = pdf.missing_characters.first() {
            note(format_args!(
                "warning: the report's font cannot set {} of the characters in your text, so each \
                 is written as its number: {first:?} as [U+{:04X}]",
                pdf.missing_characters.len(),
                u32::from(first),
            ));
        }
        Ok(())
    }

    fn study(&self, game: &Game) -> Study<'_> {
        let options = &self.options;
        let mut study = Study::new(game)
            .agent(options.agent)
            .ghost(options.ghost)
            .seed(options.seed)
            .seeds(self.seeds)
            .know_ghost(options.know_ghost)
            .shield(!options.no_shield)
            .cancel(options.cancel.clone());
        if let Some(command) = &options.agent_command {
            study = study.own_agent(|| options.programs.program(command, &options.cancel));
        }
        if let Some(command) = &options.ghost_command {
            study = study.own_ghost(|| options.programs.program(command, &options.cancel));
        }
        if !self.rivals.is_empty() {
            study = study.rivals(self.rivals.iter().copied());
        }
        if let Some(jobs) = self.jobs {
            study = study.jobs(jobs);
        }
        study
    }

    fn play_command(&self) -> String {
        let mut flags = game_flags(&self.options);
        if self.options.no_shield && self.options.agent_has_shield() {
            flags.push("--no-shield".to_owned());
        }
        command_line("pacman play", flags)
    }

    fn report_command(&self) -> String {
        let mut flags = game_flags(&self.options);
        flags.extend(self.options.no_shield.then(|| "--no-shield".to_owned()));
        flags.push(format!("--seeds {}", self.seeds));
        if !self.rivals.is_empty() {
            let names: Vec<_> = self.rivals.iter().map(|rival| rival.name()).collect();
            flags.push(format!("--rivals {}", names.join(",")));
        }
        flags.push("--out report.pdf".to_owned());
        command_line("pacman report", flags)
    }
}

/// The flags that decide a game, however they were spelled, and no rule that is at its default.
fn game_flags(options: &GameOptions) -> Vec<String> {
    let player = |role, command: &Option<String>, builtin| match command {
        Some(command) => format!("--{role}-command {}", shell_word(command)),
        None => format!("--{role} {builtin}"),
    };
    let mut flags = vec![
        format!("--map {}", shell_word(&options.map.to_string_lossy())),
        player("agent", &options.agent_command, options.agent.name()),
        player("ghost", &options.ghost_command, options.ghost.name()),
        format!("--seed {}", options.seed),
    ];
    let (rules, usual) = (options.rules.rules(), Rules::default());
    let numbers = [
        ("--turns", rules.turns, usual.turns),
        ("--power-turns", rules.power_turns, usual.power_turns),
        ("--square-points", rules.square_points, usual.square_points),
        ("--ghost-points", rules.ghost_points, usual.ghost_points),
    ];
    let changed = numbers.into_iter().filter(|(_, value, usual)| value != usual);
    flags.extend(changed.map(|(flag, value, _)| format!("{flag} {value}")));
    flags.extend(options.know_ghost.then(|| "--know-ghost".to_owned()));
    flags.extend((!rules.cut_corners).then(|| "--no-cut-corners".to_owned()));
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
        ReportError::Games(error) => options::tournament_failure(error),
        _ => Failure::new(error),
    }
}
