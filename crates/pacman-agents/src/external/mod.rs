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
mod process;
mod protocol;

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use pacman_engine::{Agent, Decision, Design, Ghost, GhostKind, PlayerError, Side, View};
use search::Cancel;

pub use self::entry::Entry;
use self::process::{Launch, Process};
pub use self::protocol::transcript;
use crate::AgentKind;

/// An [`Agent`] or a [`Ghost`] that is another program.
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
    /// It ended before the game did.
    #[error("the program ended without answering ({0})")]
    Exited(ExitStatus),
    /// It gave no whole line in this time.
    #[error("the program gave no answer in {} s", .0.as_secs_f64())]
    Timeout(Duration),
    /// It wrote more than [`Program::MAX_OUTPUT`] on this stream for one answer.
    #[error("the program wrote more than {} MiB on {} for one answer", Program::MAX_OUTPUT >> 20, .0)]
    Flood(&'static str),
    /// It wrote this line, of which the start is kept, when no answer was due.
    #[error("the program wrote {0:?} when no answer was due; expected one line for each line read")]
    Unasked(String),
    /// Its answer is not what the protocol asks for.
    #[error("the program answered {line:?}: {fault}")]
    #[non_exhaustive]
    Nonsense {
        /// The start of the answer.
        line: String,
        /// What is wrong with it.
        fault: String,
    },
    /// Its [`Cancel`] was cancelled.
    #[error("the program was cancelled")]
    Cancelled,
}

impl Program {
    /// How long a program has for each answer, unless [`time_limit`](Self::time_limit) says otherwise.
    pub const TIME_LIMIT: Duration = Duration::from_secs(10);

    /// The most bytes in one answer, and on standard error between two answers.
    pub const MAX_OUTPUT: usize = 1 << 20;

    /// The most characters in a `why`.
    pub const MAX_WHY: usize = 200;

    /// A command line for the system's shell. Nothing runs until a game starts.
    ///
    /// The command is also the name that records give the player.
    pub fn new(command: impl Into<String>) -> Self {
        let command = command.into();
        // Results would mistake it for the built-in player, and hold a ghost to that one's policy.
        let taken = command.parse::<GhostKind>().is_ok() || command.parse::<AgentKind>().is_ok();
        let name = if taken { format!("{command} (program)") } else { command.clone() };
        let (time_limit, cancel) = (Self::TIME_LIMIT, Cancel::new());
        let launch = Launch { command, ..Launch::default() };
        Self { launch, name, time_limit, cancel, process: None, design: None }
    }

    /// Allows this long for each answer. The first includes the time that it takes to start.
    ///
    /// Time in which this process is suspended does not count. `Duration::MAX` is no limit.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Stops waiting for an answer once `cancel` is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Starts the process. After any error, here or in [`ask`](Self::ask), it is gone.
    fn greet(&mut self, setup: String) -> Result<(), ProgramError> {
        (self.process, self.design) = (None, None);
        let mut process = Process::spawn(&self.launch)?;
        let answer = process.greet(setup, &self.launch, self.time_limit, &self.cancel)?;
        self.design = protocol::design(&answer)?;
        self.process = Some(process);
        Ok(())
    }

    fn ask(&mut self, turn: String) -> Result<Decision, ProgramError> {
        let mut process = self.process.take().ok_or(ProgramError::NotRunning)?;
        let decision = protocol::decision(&process.ask(turn, self.time_limit, &self.cancel)?)?;
        self.process = Some(process);
        Ok(decision)
    }
}

macro_rules! plays_as {
    ($player:ident, $side:expr) => {
        impl $player for Program {
            fn start(&mut self, view: &View<'_>) -> Result<(), PlayerError> {
                Ok(self.greet(protocol::setup(
                    $side,
                    view.game(),
                    view.seed(),
                    view.known_ghost(),
                ))?)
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

/// Enough of a line to recognise it in a message.
fn start_of(line: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text = String::from_utf8_lossy(line.trim_ascii_end());
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    text.chars().take(SHOWN).chain(more.chars()).collect()
}
