//! `pacman report`.

use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{
    Failure, check_outputs, is_standard_stream, note, output_file, progress_bar, write_file,
};
use pacman_agents::AgentKind;
use pacman_engine::{Game, Rules};
use pacman_report::{File, ReportError, Study};

use crate::faults;
use crate::files::{Words, make_folder, read_font};
use crate::options::{self, GameOptions};
use crate::text::shell_word;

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
        if self.inputs().filter(|file| is_standard_stream(file)).count() > 1 {
            return Err(Failure::new(
                "only one of --map, --notes and --font can have standard input",
            ));
        }
        check_outputs(self.inputs(), [&self.out])?;
        let game = self.options.game()?;
        let notes = self.notes.as_deref().map(Words::read).transpose()?;
        let fonts = self.font.iter().map(|file| read_font(file)).collect::<Result<Vec<_>, _>>()?;
        self.parts.iter().chain(&self.figures).try_for_each(|folder| make_folder(folder))?;
        let study = self.study(&game);
        let (pdf, others) = options::interruptible(&self.options.cancel, || {
            let bar = progress_bar(study.game_count() as u64).with_message("games played");
            let report = self.describe(study.run_observed(|| bar.inc(1)).map_err(failure)?);
            let report = notes.into_iter().fold(report, |report, notes| notes.add_to(report));
            let report = fonts.into_iter().fold(report, pacman_report::Report::font);
            Ok((report.pdf().map_err(failure)?, self.other_files(&report)?))
        })?;
        check_outputs(self.inputs(), others.iter().map(|(path, _)| path).chain([&self.out]))?;
        write_file(&self.out, &pdf.bytes)?;
        others.iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
        if let Some(&first) = pdf.missing_characters.first() {
            note(format_args!(
                "warning: the report's font cannot set {} of the characters in your text, so each \
                 is written as its number: {first:?} as [U+{:04X}]; --font adds a font that can",
                pdf.missing_characters.len(),
                u32::from(first),
            ));
        }
        Ok(())
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.notes.iter().chain(&self.font).chain([&self.options.map])
    }

    /// Adds the names and the commands.
    fn describe(&self, report: pacman_report::Report) -> pacman_report::Report {
        let report = report
            .map_name(self.options.map.file_name().unwrap_or_default().to_string_lossy())
            .command("To play the main game again:", self.play_command())
            .command("To make every figure in this report again:", self.report_command());
        let report = self.title.iter().fold(report, |report, title| report.title(title));
        self.author.iter().fold(report, |report, author| report.author(author))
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
    flags.extend(rules.spare_on_start.then(|| "--spare-on-start".to_owned()));
    flags.extend(options.fit.then(|| "--fit".to_owned()));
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
