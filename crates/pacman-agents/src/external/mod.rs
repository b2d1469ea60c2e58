//! Players that are other programs, in any language.
//!
//! A [`Program`] is started for each game. It reads lines of JSON on its standard input, and
//! answers each with one line on its standard output. Squares are `[column, row]`.
//!
//! ```text
//! > {"protocol":1,"role":"pacman","map":["#####","#P G#","#####"],"rules":{...},"seed":0,"known_ghost":null}
//! < {}                     or {"design": {...}}, a `Design` as JSON
//! > {"turn":1,"pacman":[1,1],"ghost":[3,1],"pill":null,"power":0,"score":1,"legal":["E","stay"]}
//! < {"move":"E","why":"explore"}
//! ```
//!
//! Its input ends when the game does. What it writes on standard error is passed on, and so is
//! any line before its first answer that does not start with `{`.

mod entry;
mod protocol;

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

pub use coursework;
use coursework::{End, Fault, MAX_OUTPUT, Prepared, Process, short_name};
use pacman_engine::{Agent, Decision, Design, Ghost, GhostKind, PlayerError, Side, View};
use search::Cancel;
use text_support::shortened;

pub use self::entry::Entry;
pub use self::protocol::transcript;
use crate::AgentKind;

/// The text of `pacman_io.py`, which speaks the protocol for an agent in Python.
pub const PYTHON_IO: &str = include_str!("pacman_io.py");

/// An [`Agent`] or a [`Ghost`] that is another program. It has your own rights, unless it is an [`Entry`].
///
/// When it fails or is dropped, the program is ended with all that it started. On Unix that holds
/// even if this process is killed, but not for a process that has left the program's process group.
///
/// ```
/// use pacman_agents::external::Program;
/// use pacman_engine::{Game, GhostKind, Rules, Runner};
///
/// # if cfg!(unix) {
/// let east = r#"read setup; echo {}; while read turn; do echo '{"move": "E"}'; done"#;
/// let game = Game::new("P..#G".parse()?, Rules::default().turns(5));
/// assert_eq!(Runner::new(&game, Program::new(east), GhostKind::Chaser).finish()?.score, 3);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Program {
    launch: Launch,
    name: String,
    time_limit: Duration,
    cancel: Cancel,
    process: Option<Process>,
    design: Option<Design>,
}

/// How to start a program.
#[derive(Debug)]
enum Launch {
    Command(String),
    /// Its standard error is held back, in place of being passed on.
    Entry(Result<Arc<Prepared>, Fault>),
}

/// What a [`Program`] did wrong. It is the cause in a [`PlayError`](pacman_engine::PlayError).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// The system could not run the shell.
    #[error("cannot run the program: {0}")]
    Spawn(#[from] io::Error),
    /// It was asked for a move before it was started, or after it failed.
    #[error("the program is not running")]
    NotRunning,
    /// It ended before the game did. If its standard error was held back, this has the line that seems
    /// to say why.
    #[error("the program ended without answering ({0}){cause}", cause = after_colon(.1))]
    Exited(ExitStatus, Option<String>),
    /// It gave no whole line in this time.
    #[error("the program gave no answer in {} s", .0.as_secs_f64())]
    Timeout(Duration),
    /// It wrote more than 1 MiB on this stream for one answer.
    #[error("the program wrote more than {} MiB on {} for one answer", MAX_OUTPUT >> 20, .0)]
    Flood(&'static str),
    /// It wrote this line, of which the start is kept, when no answer was due.
    #[error(
        "the program wrote \"{0}\" when no answer was due; expected one line for each line read"
    )]
    Unasked(String),
    /// Its answer is not what the protocol asks for.
    #[error("the program answered \"{line}\": {fault}")]
    #[non_exhaustive]
    Nonsense {
        /// The start of the answer.
        line: String,
        /// What is wrong with it.
        fault: String,
    },
    /// It is an [`Entry`] that cannot start, or that passed a limit of its confinement.
    #[error(transparent)]
    Fault(Fault),
    /// Its [`Cancel`] was cancelled.
    #[error("the program was cancelled")]
    Cancelled,
}

impl Program {
    /// A command line for the system's shell. Nothing runs until a game starts.
    ///
    /// Records give the player the command's [`short_name`].
    pub fn new(command: impl Into<String>) -> Self {
        let command = command.into();
        let name = short_name(&command);
        // Results would mistake it for the built-in player, and hold a ghost to that one's policy.
        let taken = name.parse::<GhostKind>().is_ok() || name.parse::<AgentKind>().is_ok();
        let name = if taken { format!("{name} (program)") } else { name };
        let launch = Launch::Command(command);
        let time_limit = Duration::from_secs(10);
        Self { launch, name, time_limit, cancel: Cancel::new(), process: None, design: None }
    }

    /// Gives it another name in records and results.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Allows this long for each answer, in place of ten seconds. The first includes the time that it takes to start.
    ///
    /// Time in which this process is suspended does not count. `Duration::MAX` is no limit.
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.time_limit = time_limit;
        self
    }

    /// Stops waiting for an answer once `cancel` is cancelled.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    fn greet(&mut self, setup: String) -> Result<(), ProgramError> {
        self.dismiss();
        self.design = None;
        self.process = Some(match &self.launch {
            Launch::Command(command) => Process::spawn(command)?,
            Launch::Entry(entry) => entry.clone().map_err(ProgramError::Fault)?.start()?,
        });
        self.design = self.exchange(setup, Self::first_answer, protocol::design)?;
        Ok(())
    }

    fn ask(&mut self, turn: String) -> Result<Decision, ProgramError> {
        if let Some(line) = self.process.as_mut().and_then(Process::waiting_line) {
            self.process.take().map(Process::kill);
            return Err(ProgramError::Unasked(start_of(&line)));
        }
        self.exchange(turn, Self::next_line, protocol::decision)
    }

    /// Writes one line and reads the answer. After any error, the process is gone.
    fn exchange<T>(
        &mut self,
        question: String,
        answer: fn(&Self, &mut Process) -> Result<Vec<u8>, ProgramError>,
        read: fn(&[u8]) -> Result<T, ProgramError>,
    ) -> Result<T, ProgramError> {
        let mut process = self.process.take().ok_or(ProgramError::NotRunning)?;
        process.send(question + "\n");
        match answer(self, &mut process).and_then(|line| read(&line)) {
            Ok(answer) => {
                self.process = Some(process);
                Ok(answer)
            }
            Err(error) => Err(
                match (error, process.kill().filter(|_| matches!(self.launch, Launch::Entry(_)))) {
                    (ProgramError::Exited(status, _), cause) => ProgramError::Exited(status, cause),
                    (error, _) => error,
                },
            ),
        }
    }

    /// Reads up to a line of JSON. Other lines are treated as standard error, since a program may print
    /// before its own code has set its output aside for answers.
    fn first_answer(&self, process: &mut Process) -> Result<Vec<u8>, ProgramError> {
        let mut stray = None;
        loop {
            match self.next_line(process) {
                Ok(line) if !protocol::is_json(&line) => {
                    process.set_aside(&line);
                    stray.get_or_insert(line);
                }
                // The first stray line was probably meant as the answer.
                Err(error @ (ProgramError::Exited(..) | ProgramError::Timeout(_))) => {
                    return stray.ok_or(error);
                }
                last => return last,
            }
        }
    }

    fn next_line(&self, process: &mut Process) -> Result<Vec<u8>, ProgramError> {
        match process.line(self.time_limit, |it| self.cancel.is_cancelled() || it.floods_errors()) {
            Err(End::Flood) => Err(ProgramError::Flood("standard output")),
            _ if process.floods_errors() => Err(ProgramError::Flood("standard error")),
            Ok(line) => Ok(line),
            Err(End::Exited(status)) => Err(ProgramError::Exited(status, None)),
            Err(End::Timeout) => Err(ProgramError::Timeout(self.time_limit)),
            Err(End::Excess(excess)) => Err(ProgramError::Fault(Fault::Excess(excess))),
            Err(End::Cancelled) => Err(ProgramError::Cancelled),
        }
    }

    fn dismiss(&mut self) {
        self.process.take().into_iter().for_each(Process::dismiss);
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.dismiss();
    }
}

macro_rules! plays_as {
    ($player:ident, $side:expr) => {
        impl $player for Program {
            fn start(&mut self, view: &View<'_>) -> Result<(), PlayerError> {
                let setup = protocol::setup($side, view.game(), view.seed(), view.known_ghost());
                Ok(self.greet(setup)?)
            }

            fn decide(&mut self, view: &View<'_>) -> Result<Decision, PlayerError> {
                Ok(self.ask(protocol::turn($side, view.game(), view.state()))?)
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn design(&self) -> Option<Design> {
                self.design.clone()
            }
        }
    };
}

plays_as!(Agent, Side::Pacman);
plays_as!(Ghost, Side::Ghost);

fn after_colon(cause: &Option<String>) -> String {
    cause.as_ref().map_or(String::new(), |cause| format!(": {}", shortened(cause, 200)))
}

/// Enough of a line to recognise it in a message.
fn start_of(line: &[u8]) -> String {
    shortened(&String::from_utf8_lossy(line.trim_ascii_end()), 60)
}
