//! Talking to a program a line at a time, without ever being held up by it.
//!
//! Each of its streams has a thread, since any read or write can block for ever.

mod stopwatch;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use self::stopwatch::Stopwatch;
#[cfg(unix)]
use self::unix::Group;
#[cfg(windows)]
use self::windows::Group;
use crate::Excess;
use crate::confine::Cage;
use crate::folder::Scratch;

/// How often a wait looks for an exit or a cancel, which is also the precision of the times.
const POLL: Duration = Duration::from_millis(1);
/// How long a program has to finish once its input ends, and its last words have to come through.
const GRACE: Duration = Duration::from_millis(500);
/// The bytes that are kept from the end of standard error.
const KEPT_ERRORS: usize = 16 << 10;

/// The most bytes that a program may write on one stream in answer to one [message](Process::send).
pub const MAX_OUTPUT: usize = 1 << 20;

/// Why a program has no further line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It exited, and all that it wrote has been read.
    Exited(ExitStatus),
    /// It ran past the time limit.
    Timeout,
    /// It wrote more than [`MAX_OUTPUT`] on standard output.
    Flood,
    /// It was confined, and passed another limit.
    Excess(Excess),
    /// The caller gave up.
    Cancelled,
}

/// How to start a program.
pub(crate) struct Launch<'a> {
    pub(crate) command: &'a str,
    pub(crate) folder: Option<&'a Path>,
    /// What confines it, and the folder that it may write in.
    pub(crate) cage: Option<(&'a Cage, &'a Path)>,
}

impl Launch<'_> {
    fn prepare<'c>(&self, shell: &'c mut Command) -> &'c mut Command {
        if let Some(folder) = self.folder {
            shell.current_dir(folder);
        }
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
    }
}

/// Lines go between threads in batches, as one at a time is too slow to keep up with a flood.
type Lines = VecDeque<Vec<u8>>;

/// What has come on standard error.
#[derive(Debug)]
struct Errors {
    is_passed_on: bool,
    tail: Vec<u8>,
    /// Since the last message.
    bytes: usize,
}

impl Errors {
    fn add(&mut self, bytes: &[u8]) {
        if self.is_passed_on && self.bytes <= MAX_OUTPUT {
            let _ = io::stderr().write_all(bytes);
        }
        self.bytes += bytes.len();
        self.tail.extend_from_slice(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_ERRORS));
    }
}

/// A running shell command. Dropping it ends it, with all that it started.
#[derive(Debug)]
pub struct Process {
    /// There is none once the program has exited.
    group: Option<Group>,
    /// The folder of a marked program. It is removed after the group has ended.
    _home: Option<Arc<Scratch>>,
    exit: Option<(End, Duration)>,
    input: Option<Sender<String>>,
    lines: Receiver<Lines>,
    waiting: Lines,
    errors: Arc<Mutex<Errors>>,
    /// Disconnects at the end of standard error.
    errors_end: Receiver<()>,
    /// The time and the bytes of output since the last message.
    clock: Stopwatch,
    bytes: usize,
}

impl Process {
    /// Runs a command line in the system's shell, with your own rights. What it writes on standard
    /// error appears on ours.
    ///
    /// # Errors
    /// If the shell or a thread cannot be started.
    pub fn spawn(command: &str) -> io::Result<Self> {
        Self::launch(&Launch { command, folder: None, cage: None }, None)
    }

    /// A program that has a `home` is being marked, so its standard error is held back.
    pub(crate) fn launch(launch: &Launch<'_>, home: Option<Arc<Scratch>>) -> io::Result<Self> {
        let mut group = Group::spawn(launch)?;
        let child = group.shell();
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let (input, messages) = mpsc::channel::<String>();
        let write = move || messages.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        let (output, lines) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || read_lines(stdout, &output))?;
        let errors = Errors { is_passed_on: home.is_none(), tail: Vec::new(), bytes: 0 };
        let errors = Arc::new(Mutex::new(errors));
        let shared = Arc::clone(&errors);
        let (reading, errors_end) = mpsc::channel();
        thread::Builder::new().spawn(move || read_errors(stderr, &shared, reading))?;
        Ok(Self {
            group: Some(group),
            _home: home,
            exit: None,
            input: Some(input),
            lines,
            waiting: Lines::new(),
            errors,
            errors_end,
            clock: Stopwatch::start(),
            bytes: 0,
        })
    }

    /// Writes a message to the program, and starts its time and its counts of bytes afresh.
    pub fn send(&mut self, text: String) {
        self.clock = Stopwatch::start();
        self.bytes = 0;
        lock(&self.errors).bytes = 0;
        // If it has stopped reading, its exit or its silence says so better.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Ends the program's input.
    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// A line that has come already.
    pub fn waiting_line(&mut self) -> Option<Vec<u8>> {
        self.next_line(Duration::ZERO).ok()
    }

    fn next_line(&mut self, patience: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        if self.waiting.is_empty() {
            self.waiting = self.lines.recv_timeout(patience)?;
        }
        self.waiting.pop_front().ok_or(RecvTimeoutError::Timeout)
    }

    /// Waits for a line, with its ending, until `time_limit` after the last message.
    ///
    /// # Errors
    /// If none will come.
    pub fn line(
        &mut self,
        time_limit: Duration,
        gives_up: impl Fn(&Self) -> bool,
    ) -> Result<Vec<u8>, End> {
        loop {
            let now = self.clock.read();
            match self.exit {
                _ if gives_up(self) => return Err(End::Cancelled),
                None if now > time_limit => return Err(End::Timeout),
                // Something that left its group holds its output open.
                Some((end, at)) if now > at + GRACE => return Err(end),
                _ => {}
            }
            match (self.next_line(POLL), self.exit) {
                (Ok(line), _) => {
                    self.bytes += line.len();
                    return if self.bytes > MAX_OUTPUT { Err(End::Flood) } else { Ok(line) };
                }
                (Err(RecvTimeoutError::Disconnected), Some((end, _))) => return Err(end),
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            self.look_for_exit();
        }
    }

    fn look_for_exit(&mut self) {
        let Some(group) = &mut self.group else { return };
        if let Ok(Some(status)) = group.shell().try_wait() {
            let end = group.excess().map_or(End::Exited(status), End::Excess);
            self.exit = Some((end, self.clock.read()));
            self.group = None;
        }
    }

    /// The time from the last message until the program's exit, or until now.
    pub(crate) fn time(&mut self) -> Duration {
        self.exit.map_or_else(|| self.clock.read(), |(_, at)| at)
    }

    /// Whether it has written more than [`MAX_OUTPUT`] on standard error since the last message.
    pub fn floods_errors(&self) -> bool {
        lock(&self.errors).bytes > MAX_OUTPUT
    }

    /// Treats a line of its output as if it had come on standard error.
    pub fn set_aside(&self, line: &[u8]) {
        lock(&self.errors).add(line);
    }

    /// Ends its input, and gives it a moment to finish.
    pub fn dismiss(mut self) {
        self.close_input();
        self.clock = Stopwatch::start();
        while self.line(GRACE, |_| false).is_ok() {}
        self.kill();
    }

    /// Ends it at once, and gives the last line of standard error that seems to explain a failure.
    ///
    /// Python and Java indent their stack traces, and a compiler marks its message with `error:`.
    pub fn kill(mut self) -> Option<String> {
        self.group = None;
        // So that a stack trace comes before the caller's own message.
        let _ = self.errors_end.recv_timeout(GRACE);
        let errors = lock(&self.errors);
        let text = String::from_utf8_lossy(&errors.tail);
        let is_own = |line: &&str| !line.starts_with("Picked up JAVA_TOOL_OPTIONS");
        let is_unindented = |line: &&str| line.starts_with(|c: char| !c.is_whitespace());
        let mut lines = text.lines().rev().filter(is_own).filter(is_unindented);
        let line =
            lines.clone().find(|line| line.contains(": error: ")).or_else(|| lines.next())?;
        Some(line.trim_end().to_owned())
    }
}

fn lock(errors: &Mutex<Errors>) -> MutexGuard<'_, Errors> {
    errors.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A line over the limit is cut just past it.
fn read_lines(output: impl Read, lines: &SyncSender<Lines>) {
    let mut output = BufReader::new(output);
    let mut batch = Lines::new();
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_OUTPUT as u64 + 1).read_until(b'\n', &mut line);
        let Ok(1..) = read else { return };
        batch.push_back(line);
        let has_another = output.buffer().contains(&b'\n');
        if !has_another && lines.send(std::mem::take(&mut batch)).is_err() {
            return;
        }
    }
}

fn read_errors(mut stream: impl Read, errors: &Mutex<Errors>, _reading: Sender<()>) {
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        lock(errors).add(&buffer[..length]);
    }
}
