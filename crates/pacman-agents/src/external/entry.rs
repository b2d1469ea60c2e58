//! Agents that are ranked, and so are confined: those that a class hands in, and commands.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use coursework::{Class, Commands, Confinement, Error, Fault, Harness, Prepared, Submission};
use search::Cancel;

use super::{Launch, PYTHON_IO, Program};

/// Our copy of `pacman_io.py` runs `agent.py` as a program, and then plays its `move` if that has not.
const PYTHON: &str = if cfg!(windows) {
    "python -B run_agent.py agent.py"
} else {
    "python3 -B run_agent.py agent.py"
};
const PYTHON_FILES: &[(&str, &str)] = &[("pacman_io.py", PYTHON_IO), ("run_agent.py", PYTHON_IO)];
const JAVAC: &str = "javac -encoding UTF-8 -Xmaxerrs 1 -proc:none -sourcepath . -d . Agent.java";

/// One author's agent, ready to be ranked. Each game starts from a fresh copy of its folder.
#[derive(Debug)]
pub struct Entry(Result<Arc<Prepared>, Fault>);

impl Entry {
    /// The agent of each submission, in their order. That is `agent.py` or `Agent.java`, as
    /// `pacman starter` writes them, at any depth. Java is compiled now.
    ///
    /// # Errors
    /// If Python or Java is needed and missing, programs cannot be confined, or on a cancel. A submission
    /// with no agent, or one that does not compile, is an entry that fails to start.
    pub fn all_in(
        class: &Class,
        confinement: &Confinement,
        cancel: &Cancel,
    ) -> Result<Vec<Self>, Error> {
        let languages = Vec::from_iter(class.submissions.iter().map(Language::of));
        let harness = |language: Language| {
            let is_needed = languages.contains(&Ok(language));
            is_needed.then(|| Harness::new(language.commands(), confinement)).transpose()
        };
        let harnesses = [harness(Language::Python)?, harness(Language::Java)?];
        let entry = |(submission, language): (&Submission, &Result<Language, Fault>)| {
            let harness = language.clone().map(|language| harnesses[language as usize].as_ref());
            match harness {
                Ok(Some(harness)) => Self::prepare(harness, Some(submission), cancel),
                other => Ok(Self(Err(other.err().unwrap_or_else(no_agent)))),
            }
        };
        class.submissions.iter().zip(&languages).map(entry).collect()
    }

    /// The agent that a command runs, from a copy of the files that it names.
    ///
    /// # Errors
    /// As [`all_in`](Self::all_in).
    pub fn of_command(
        command: &str,
        confinement: &Confinement,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let commands = Commands { run: command.into(), ..Commands::default() };
        Self::prepare(&Harness::new(commands, confinement)?, None, cancel)
    }

    fn prepare(
        harness: &Harness,
        submission: Option<&Submission>,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let program = harness.prepare(submission, &|| cancel.is_cancelled())?;
        Ok(Self(program.fault().cloned().map_or_else(|| Ok(Arc::new(program)), Err)))
    }

    /// A player with this name, and this long for each answer.
    ///
    /// What the program prints is not passed on, but an error quotes the line that seems to explain it.
    pub fn agent(&self, name: &str, time_limit: Duration, cancel: Cancel) -> Program {
        let mut program = Program::new("").named(name).time_limit(time_limit).cancel(cancel);
        program.launch = Launch::Entry(self.0.clone());
        program
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Python,
    Java,
}

impl Language {
    /// That of the agent nearest the top of a submission.
    fn of(submission: &Submission) -> Result<Self, Fault> {
        let files = submission.files()?;
        let depth = |name| {
            files.iter().filter(|it| it.ends_with(name)).map(|it: &PathBuf| it.iter().count()).min()
        };
        match (depth("agent.py"), depth("Agent.java")) {
            (None, None) => Err(no_agent()),
            (python, java) if python == java => {
                Err(Fault::Unusable("it has both agent.py and Agent.java".into()))
            }
            (Some(python), java) if java.is_none_or(|java| python < java) => Ok(Self::Python),
            _ => Ok(Self::Java),
        }
    }

    fn commands(self) -> Commands {
        match self {
            Self::Python => Commands { build: None, run: PYTHON.into(), supplied: PYTHON_FILES },
            Self::Java => Commands {
                build: Some(JAVAC.into()),
                run: "java -cp . Agent".into(),
                supplied: &[],
            },
        }
    }
}

fn no_agent() -> Fault {
    Fault::Unusable("it has no agent.py or Agent.java".into())
}
