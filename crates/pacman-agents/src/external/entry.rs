//! A folder of agents, such as a class hands in.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use pacman_engine::{Agent, Decision, Design, PlayerError, View};
use search::Cancel;
use tempfile::TempDir;
use text_support::shortened;

use super::{Launch, Program, ProgramError};

/// `-B` keeps Python from writing its caches into the folder.
const PYTHON: &str = if cfg!(windows) { "python -B agent.py" } else { "python3 -B agent.py" };
const JAVA: &str = "java Agent";
/// It answers as an agent does, so that it can be run, timed and ended as one.
const JAVAC: &str = if cfg!(windows) {
    r#"javac -encoding UTF-8 -Xmaxerrs 1 -proc:none -sourcepath . -d "%CLASSPATH%" Agent.java && echo {}"#
} else {
    r#"javac -encoding UTF-8 -Xmaxerrs 1 -proc:none -sourcepath . -d "$CLASSPATH" Agent.java && echo {}"#
};
/// The compiler may take this long even if answers may not, since its speed is not the author's.
const COMPILE_TIME: Duration = Duration::from_secs(120);

/// One author's agent: a folder that holds `agent.py` or `Agent.java`, as `pacman starter` writes it.
///
/// The program runs in that folder with your own rights. **It is not sandboxed**, so it can read,
/// change or send anything that you can, the other entries included.
#[derive(Debug)]
pub struct Entry {
    folder: PathBuf,
    /// Java's classes, or why there are none. They are compiled once, for the first game.
    classes: OnceLock<Result<TempDir, String>>,
}

impl Entry {
    /// Every subfolder, in order of name. Those whose names start with `.` or `__`, which tools
    /// make, are left out.
    ///
    /// # Errors
    /// If the folder cannot be read.
    pub fn all_in(folder: &Path) -> io::Result<Vec<Self>> {
        let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        let folders = paths.into_iter().filter(|path| path.is_dir());
        let entries = folders.map(|folder| Self { folder, classes: OnceLock::new() });
        let is_from_tool =
            |entry: &Self| entry.name().starts_with('.') || entry.name().starts_with("__");
        Ok(entries.filter(|entry| !is_from_tool(entry)).collect())
    }

    fn name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// An agent named after the folder, with this long for each answer.
    ///
    /// A folder with no agent in it, or one that does not compile, fails to start. What the program
    /// prints is not passed on, but an error quotes the line that seems to explain it.
    pub fn agent(&self, time_limit: Duration, cancel: Cancel) -> impl Agent + use<'_> {
        let mut program = Program::new("").time_limit(time_limit).cancel(cancel);
        program.name = self.name();
        Entrant { entry: self, program }
    }

    /// A command that runs quietly in the folder.
    fn launch(&self, command: &str, classes: Option<&TempDir>) -> Launch {
        let classes = classes.map(|classes| classes.path().to_owned());
        let folder = Some(self.folder.clone());
        Launch { command: command.into(), folder, classes, is_quiet: true }
    }

    /// How to start the agent, which is compiled first if need be.
    fn prepare(&self, cancel: &Cancel) -> Result<Launch, String> {
        match ["agent.py", "Agent.java"].map(|file| self.folder.join(file).is_file()) {
            [true, false] => Ok(self.launch(PYTHON, None)),
            [false, true] => {
                let classes = self.classes.get_or_init(|| self.compile(cancel)).as_ref()?;
                Ok(self.launch(JAVA, Some(classes)))
            }
            [false, false] => Err("the folder has no agent.py or Agent.java directly in it".into()),
            [true, true] => Err("the folder has both agent.py and Agent.java; expected one".into()),
        }
    }

    fn compile(&self, cancel: &Cancel) -> Result<TempDir, String> {
        let classes =
            TempDir::new().map_err(|error| format!("cannot make a folder for classes: {error}"))?;
        let mut compiler = Program::new(JAVAC).time_limit(COMPILE_TIME).cancel(cancel.clone());
        compiler.launch = self.launch(JAVAC, Some(&classes));
        compiler.greet(String::new()).map(|()| classes).map_err(|error| match error {
            ProgramError::Exited(_, Some(cause)) => {
                format!("Agent.java does not compile: {}", shortened(&cause, 200))
            }
            _ => format!("Agent.java does not compile: {error}"),
        })
    }
}

struct Entrant<'a> {
    entry: &'a Entry,
    program: Program,
}

impl Agent for Entrant<'_> {
    fn start(&mut self, view: &View<'_>) -> Result<(), PlayerError> {
        self.program.launch = self.entry.prepare(&self.program.cancel)?;
        Agent::start(&mut self.program, view)
    }

    fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
        Agent::decide(&mut self.program, view)
    }

    fn name(&self) -> &str {
        &self.program.name
    }

    fn design(&self) -> Option<Design> {
        self.program.design.clone()
    }
}
