//! `pacman starter`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use cli_support::{Failure, Hold, Stdout, printable, write_file};
use pacman_agents::external::PYTHON_IO;
use pacman_agents::external::coursework::shell_word;
use pacman_report::Notes;

use crate::files::make_folder;

/// Write an agent in another language, to edit, and notes to fill in for its report
#[derive(Debug, Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Starter {
    /// Python 3.9 or later, or Java 17 or later
    #[arg(ignore_case = true)]
    language: Language,

    /// The folder to write it in. No file there is replaced
    dir: PathBuf,

    /// The technique that it shows. Java has only the state machine
    #[arg(long, value_name = "NAME", default_value = "fsm", ignore_case = true)]
    technique: Technique,
}

const EXAMPLE: &str = "\
Example:
  pacman starter python bot --technique behavior-tree
  pacman play --agent-command 'python3 bot/agent.py'";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Language {
    Python,
    Java,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Technique {
    DecisionTree,
    Fsm,
    BehaviorTree,
    Gob,
    Goap,
    Htn,
}

/// A file's name and text.
type File = (&'static str, &'static str);

impl Starter {
    /// What runs it, and its files. The first is the one to edit and run.
    fn files(&self) -> Result<(&'static str, Vec<File>), Failure> {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let io = ("pacman_io.py", PYTHON_IO);
        let agent = match (self.language, self.technique) {
            (Language::Java, Technique::Fsm) => {
                let agent = include_str!("../../starters/java/Agent.java");
                return Ok(("java", vec![("Agent.java", agent)]));
            }
            (Language::Java, _) => {
                let why = "the Java starter is a state machine; the other techniques are in Python";
                return Err(Failure::new(why));
            }
            (_, Technique::Fsm) => {
                let agent = include_str!("../../starters/python/agent.py");
                return Ok((python, vec![("agent.py", agent), io]));
            }
            (_, Technique::DecisionTree) => include_str!("../../starters/python/decision_tree.py"),
            (_, Technique::BehaviorTree) => include_str!("../../starters/python/behavior_tree.py"),
            (_, Technique::Gob) => include_str!("../../starters/python/gob.py"),
            (_, Technique::Goap) => include_str!("../../starters/python/goap.py"),
            (_, Technique::Htn) => include_str!("../../starters/python/htn.py"),
        };
        let skills = ("skills.py", include_str!("../../starters/python/skills.py"));
        Ok((python, vec![("agent.py", agent), io, skills]))
    }

    pub(crate) fn run(self, out: &mut Stdout) -> Result<(), Failure> {
        let (interpreter, mut files) = self.files()?;
        let notes = self.dir.join("notes.md");
        // Notes that are there already serve for this agent too.
        if notes.symlink_metadata().is_err() {
            files.push(("notes.md", Notes::TEMPLATE));
        }
        let paths: Vec<_> = files.iter().map(|(name, _)| self.dir.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            let failure = Failure::new(format_args!("{} is already there", taken.display()));
            return Err(failure.with_help("name another folder, or move the file away"));
        }
        make_folder(&self.dir)?;
        let hold = Hold::begin();
        let written = paths.iter().zip(files).try_for_each(|(path, file)| write_file(path, file.1));
        // Half a starter would not run, and would be in the way of a second try.
        written.inspect_err(|_| paths.iter().for_each(|path| drop(fs::remove_file(path))))?;
        drop(hold);
        let main = paths[0].display().to_string();
        let dot = if main.starts_with('-') { "./" } else { "" };
        let command = format!("{interpreter} {dot}{}", shell_word(&main));
        let agent = format!("--agent-command {}", printable(&shell_word(&command)));
        let notes = printable(&format!("{dot}{}", shell_word(&notes.to_string_lossy())));
        writeln!(out, "Edit {}, and play it with\n  pacman play {agent}", printable(&main))?;
        writeln!(out, "Write your own words in {notes}, and make the report with")?;
        Ok(writeln!(out, "  pacman report {agent} --notes {notes} --out report.pdf")?)
    }
}
