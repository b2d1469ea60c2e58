//! Asking a process a line at a time, without ever being held up by it.
//!
//! Each of its streams has a thread, since any read or write can block for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use search::Cancel;
use subprocess::{Group, Stopwatch};

use super::{Program, ProgramError, protocol, start_of};

/// How often a wait looks for an exit, a flood or a cancel.
const POLL: Duration = Duration::from_millis(5);
/// How long a program has to finish once its input ends, and its last words have to come through.
const GRACE: Duration = Duration::from_millis(500);

/// The bytes of standard error that are kept, where it is not passed on.
const KEPT_ERRORS: usize = 16 << 10;

/// How to start a program.
#[derive(Clone, Debug, Default)]
pub(super) struct Launch {
    pub(super) command: String,
    pub(super) folder: Option<PathBuf>,
    /// Java's `CLASSPATH`.
    pub(super) classes: Option<PathBuf>,
    /// Where to keep the end of its standard error, in place of passing that on.
    pub(super) errors: Option<Arc<Mutex<Vec<u8>>>>,
}

impl Launch {
    /// Passes on what a program has said, or keeps the end of it.
    fn tell(&self, bytes: &[u8]) {
        let Some(errors) = &self.errors else { return drop(io::stderr().write_all(bytes)) };
        let mut kept = errors.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(bytes);
        let excess = kept.len().saturating_sub(KEPT_ERRORS);
        kept.drain(..excess);
    }
}

#[derive(Debug)]
pub(super) struct Process {
    group: Option<Group>,
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    /// The bytes on standard error since the last question.
    chatter: Arc<AtomicUsize>,
    /// Disconnects once all of standard error has been passed on.
    chatter_ended: Receiver<()>,
    /// Whether it answered the last question, and so deserves time to finish.
    responsive: bool,
}

impl Process {
    pub(super) fn spawn(launch: &Launch) -> io::Result<Self> {
        let mut group = Group::spawn_with(&launch.command, |shell| {
            launch.folder.iter().for_each(|folder| _ = shell.current_dir(folder));
            shell.envs(launch.classes.iter().map(|classes| ("CLASSPATH", classes)));
        })?;
        let child = group.leader();
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (questions, to_write) = mpsc::channel::<String>();
        let (read, answers) = mpsc::sync_channel(1);
        let (chattering, chatter_ended) = mpsc::channel();
        let chatter = Arc::new(AtomicUsize::new(0));
        let (count, launch) = (Arc::clone(&chatter), launch.clone());
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || read_lines(output, &read))?;
        thread::Builder::new().spawn(move || {
            pass_on(errors, &count, &launch);
            drop(chattering);
        })?;
        let (group, questions) = (Some(group), Some(questions));
        Ok(Self { group, questions, answers, chatter, chatter_ended, responsive: false })
    }

    /// Writes the first line, and reads up to a line of JSON. Other lines are treated as standard
    /// error, since a program may print before its own code has set its output aside for answers.
    pub(super) fn greet(
        &mut self,
        setup: String,
        launch: &Launch,
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, ProgramError> {
        self.write(setup);
        let (mut waited, mut stray, mut bytes) = (Stopwatch::start(), None, 0);
        loop {
            let line = match (self.next_line(&mut waited, time_limit, cancel), stray) {
                // The first stray line was probably meant as the answer.
                (Err(ProgramError::Exited(_) | ProgramError::Timeout(_)), Some(first)) => {
                    return Ok(first);
                }
                (line, first) => {
                    stray = first;
                    line?
                }
            };
            bytes += line.len();
            if !protocol::is_json(&line) && waited.read() > time_limit {
                return Ok(stray.unwrap_or(line));
            }
            if protocol::is_json(&line) || bytes > Program::MAX_OUTPUT {
                return self.accept(line, bytes);
            }
            launch.tell(&line);
            stray.get_or_insert(line);
        }
    }

    /// Writes one line and reads one.
    pub(super) fn ask(
        &mut self,
        question: String,
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, ProgramError> {
        self.responsive = false;
        if let Ok(line) = self.answers.try_recv() {
            return Err(ProgramError::Unasked(start_of(&line)));
        }
        self.write(question);
        let line = self.next_line(&mut Stopwatch::start(), time_limit, cancel)?;
        let bytes = line.len();
        self.accept(line, bytes)
    }

    fn write(&self, line: String) {
        if let Some(questions) = &self.questions {
            // If it has stopped reading, its exit or its silence says so better.
            let _ = questions.send(line + "\n");
        }
    }

    /// Takes a line as the answer, unless the program has written too many `bytes` for it.
    fn accept(&mut self, line: Vec<u8>, bytes: usize) -> Result<Vec<u8>, ProgramError> {
        if bytes > Program::MAX_OUTPUT {
            return Err(ProgramError::Flood("standard output"));
        }
        check_chatter(self.chatter.swap(0, Ordering::Relaxed))?;
        self.responsive = true;
        Ok(line)
    }

    fn next_line(
        &mut self,
        waited: &mut Stopwatch,
        time_limit: Duration,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, ProgramError> {
        let mut exited = None;
        loop {
            match (self.answers.recv_timeout(POLL), exited) {
                (Ok(line), _) => return Ok(line),
                (Err(RecvTimeoutError::Disconnected), Some((status, _))) => {
                    return Err(ProgramError::Exited(status));
                }
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL),
                // Something that it started holds its output open.
                (_, Some((status, at))) if waited.read() - at > GRACE => {
                    return Err(ProgramError::Exited(status));
                }
                _ => {}
            }
            check_chatter(self.chatter.load(Ordering::Relaxed))?;
            exited = exited.or_else(|| Some((self.exit_status()?, waited.read())));
            if cancel.is_cancelled() {
                return Err(ProgramError::Cancelled);
            }
            if exited.is_none() && waited.read() > time_limit {
                return Err(ProgramError::Timeout(time_limit));
            }
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.as_mut()?.leader().try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        let mut waited = Stopwatch::start();
        while self.responsive && self.exit_status().is_none() && waited.read() < GRACE {
            thread::sleep(POLL);
        }
        self.group = None;
        // So that a stack trace comes before the caller's own message.
        let _ = self.chatter_ended.recv_timeout(GRACE);
    }
}

fn check_chatter(bytes: usize) -> Result<(), ProgramError> {
    if bytes > Program::MAX_OUTPUT { Err(ProgramError::Flood("standard error")) } else { Ok(()) }
}

/// A line over the limit is cut just past it.
fn read_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read =
            output.by_ref().take(Program::MAX_OUTPUT as u64 + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

/// Does what inheriting standard error would, but counts the bytes and drops a flood.
fn pass_on(mut errors: impl Read, count: &AtomicUsize, launch: &Launch) {
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        if count.fetch_add(length, Ordering::Relaxed) <= Program::MAX_OUTPUT {
            launch.tell(&buffer[..length]);
        }
    }
}
