//! Limits on all of a program's processes together, which the kernel offers only to root.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, kill_process_group, setpriority_pgrp};
use walkdir::WalkDir;

use crate::Excess;
use crate::folder::{Allowance, entries};

const INTERVAL: Duration = Duration::from_millis(25);
/// A folder takes longer to measure, and longer to fill.
const LOOKS_BETWEEN_FOLDERS: usize = 10;
const MAX_THREADS: usize = 512;
/// A program with more threads gets the lowest priority, so that it cannot make another run out of time.
const MODEST_THREADS: usize = 48;
/// Room for the largest submission, and as much again.
const FOLDER: Allowance = Allowance::new(512, 40_000);

/// A thread that kills a process group when it passes a limit, until this is dropped.
#[derive(Debug)]
pub(crate) struct Watch {
    excess: Arc<OnceLock<Excess>>,
    /// The thread ends when the sender goes.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watch {
    pub(super) fn start(group: u32, memory: usize, home: PathBuf) -> io::Result<Self> {
        let leader = Pid::from_raw(group as i32).ok_or(io::ErrorKind::InvalidInput)?;
        let excess = Arc::new(OnceLock::new());
        let found = Arc::clone(&excess);
        let (alive, ended) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let mut looks = (1..)
                .take_while(|_| ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout));
            let excess = looks.find_map(|look: usize| {
                let usage = Usage::of_group(group);
                if usage.threads > MODEST_THREADS {
                    let _ = setpriority_pgrp(Some(leader), 19);
                }
                match usage {
                    Usage { threads, .. } if threads > MAX_THREADS => {
                        Some(Excess::Threads(MAX_THREADS))
                    }
                    Usage { bytes, .. } if bytes > memory => Some(Excess::Memory(memory)),
                    _ => (look % LOOKS_BETWEEN_FOLDERS == 0 && is_overfull(&home))
                        .then_some(Excess::Disk),
                }
            });
            if let Some(excess) = excess {
                found.get_or_init(|| excess);
                let _ = kill_process_group(leader, Signal::KILL);
            }
        })?;
        Ok(Self { excess, thread: Some((alive, thread)) })
    }

    /// The limit for which the group was killed.
    pub(crate) fn excess(&self) -> Option<Excess> {
        self.excess.get().copied()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.thread.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

#[derive(Default)]
struct Usage {
    threads: usize,
    /// Resident in memory.
    bytes: usize,
}

impl Usage {
    fn of_group(group: u32) -> Self {
        let mut total = Self::default();
        let is_process =
            |path: &PathBuf| path.to_string_lossy().ends_with(|c: char| c.is_ascii_digit());
        for process in
            entries(Path::new("/proc")).unwrap_or_default().into_iter().filter(is_process)
        {
            let Some(usage) = Self::of(&process, group) else { continue };
            // A process whose first thread has ended shows its memory only through the others.
            let through_others = || {
                let threads = entries(&process.join("task")).unwrap_or_default();
                threads.iter().filter_map(|it| Self::of(it, group)).map(|it| it.bytes).max()
            };
            total.threads += usage.threads;
            total.bytes +=
                if usage.bytes > 0 { usage.bytes } else { through_others().unwrap_or(0) };
        }
        total
    }

    /// Of a process or a thread, if it is in the group. The fields are numbered as in `proc_pid_stat(5)`.
    fn of(folder: &Path, group: u32) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        // The second field is a name, which may hold any bytes.
        let after_name = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
        let field =
            |number: usize| after_name.split_whitespace().nth(number - 3)?.parse::<usize>().ok();
        field(5).filter(|&own| own == group as usize)?;
        Some(Self { threads: field(20)?, bytes: field(24)? * rustix::param::page_size() })
    }
}

/// A part that cannot be measured could hide anything, and so counts as too much.
fn is_overfull(folder: &Path) -> bool {
    let mut allowance = FOLDER;
    WalkDir::new(folder).into_iter().any(|entry| match entry.and_then(|it| it.metadata()) {
        Ok(metadata) => allowance.spend(metadata.len()).is_err(),
        Err(error) => error.io_error().is_none_or(|it| it.kind() != io::ErrorKind::NotFound),
    })
}
