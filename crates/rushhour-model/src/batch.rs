//! Solving a stream of puzzles on several threads, with the results in order.
//!
//! A worker takes the next record and, under the same lock, queues a slot for its line. The caller's
//! thread prints the slots in turn. So no worker waits for another, and the bounded queue keeps
//! memory flat when a puzzle is slow or the output is not being read.

use std::fmt;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Duration;

use search::{Limits, Outcome, Stats};

use crate::solver::capped_memory;
use crate::{Algorithm, Answer, Metric, ParseError, Record, Solver};

/// How far each job may run ahead of the printing.
const SLOTS_PER_JOB: usize = 512;
/// How long the printer lets lines gather. Waking it for each would cost a tenth of an easy solve.
const NAP: Duration = Duration::from_millis(5);
/// How often an idle printer looks for a cancel.
const POLL: Duration = Duration::from_millis(100);

/// Solves many puzzles, and writes a line for each as soon as those before it are written.
///
/// ```
/// use rushhour_model::{Batch, BatchItem, Reader};
///
/// let records = Reader::new().records("AAooooooo easy\nAAxoooooo\nAAo\n".as_bytes());
/// let mut out = Vec::new();
/// let summary = Batch::new().jobs(2).run(records, BatchItem::to_string, &mut out)?;
/// assert!(out.starts_with(b"1 A R 1 # easy\n-1\nerror line 3: the grid is not square"));
/// assert_eq!((summary.solved, summary.unsolvable, summary.invalid), (1, 1, 1));
/// # Ok::<(), rushhour_model::BatchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    algorithm: Algorithm,
    metric: Metric,
    limits: Limits,
    jobs: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self::new()
    }
}

impl Batch {
    /// The most threads that a batch runs.
    pub const MAX_JOBS: usize = 1024;

    /// One job, with the defaults of [`Solver::new`].
    pub fn new() -> Self {
        let (algorithm, metric) = (Algorithm::default(), Metric::default());
        Self { algorithm, metric, limits: Limits::none(), jobs: 1 }
    }

    /// As [`Solver::algorithm`].
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// As [`Solver::metric`].
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Time and nodes are for each puzzle. Memory is shared equally among the jobs. A cancel stops
    /// the puzzles under way, and no more are read.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Solves this many puzzles at once, from 1 to [`MAX_JOBS`](Self::MAX_JOBS).
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.clamp(1, Self::MAX_JOBS), ..self }
    }

    /// Solves every record. `describe` makes its line, without the newline.
    ///
    /// The records are `'static` so that a cancel or a write error can return at once, leaving
    /// behind a worker that is waiting for input. It ends when that wait does.
    ///
    /// # Errors
    /// If reading or writing fails. A bad puzzle is an item like any other.
    pub fn run(
        &self,
        records: impl Iterator<Item = io::Result<Record>> + Send + 'static,
        describe: impl Fn(&BatchItem) -> String + Send + Sync + 'static,
        out: &mut impl Write,
    ) -> Result<BatchSummary, BatchError> {
        let (slots, queue) = sync_channel(SLOTS_PER_JOB * self.jobs);
        let source = Mutex::new(Source { records: (1..).zip(records.fuse()), slots });
        let shared = Arc::new(Shared { source, describe, batch: self.for_each_job() });
        let mut workers = Vec::new();
        for _ in 0..self.jobs {
            let (shared, printer) = (Arc::clone(&shared), thread::current());
            let worker = thread::Builder::new().spawn(move || work(shared, &printer));
            workers.push(worker.map_err(BatchError::Spawn)?);
        }
        drop(shared);

        let mut summary = BatchSummary::default();
        while let Some(slot) = receive(&queue, out, || self.limits.is_cancelled())? {
            let (line, tally) = receive(&slot, out, || false)?.ok_or(BatchError::Panicked)??;
            out.write_all(line.as_bytes()).map_err(BatchError::Write)?;
            summary = summary.then(tally);
        }
        out.flush().map_err(BatchError::Write)?;
        if !self.limits.is_cancelled() && workers.into_iter().any(|worker| worker.join().is_err()) {
            return Err(BatchError::Panicked);
        }
        Ok(summary)
    }

    fn solver(&self) -> Solver {
        Solver::new().algorithm(self.algorithm).metric(self.metric).limits(self.limits.clone())
    }

    /// The same batch, with the limits of one job.
    fn for_each_job(&self) -> Self {
        let limit = self.limits.max_memory();
        match capped_memory(limit).or(limit) {
            Some(bytes) => self.clone().limits(self.limits.clone().memory(bytes / self.jobs)),
            None => self.clone(),
        }
    }
}

type Finished = Result<(String, BatchSummary), BatchError>;

struct Shared<I, F> {
    source: Mutex<Source<I>>,
    describe: F,
    batch: Batch,
}

struct Source<I> {
    records: I,
    slots: SyncSender<Receiver<Finished>>,
}

impl<I: Iterator> Source<I> {
    /// The next record, and the slot for its line. `None` also if the printer has gone.
    fn take(&mut self) -> Option<(I::Item, SyncSender<Finished>)> {
        let record = self.records.next()?;
        let (filler, slot) = sync_channel(1);
        self.slots.send(slot).ok().map(|()| (record, filler))
    }
}

fn work<I, F>(shared: Arc<Shared<I, F>>, printer: &Thread)
where
    I: Iterator<Item = (usize, io::Result<Record>)>,
    F: Fn(&BatchItem) -> String,
{
    let Shared { source, describe, batch } = &*shared;
    let mut solver = batch.solver();
    let take = || source.lock().ok().filter(|_| !batch.limits.is_cancelled())?.take();
    while let Some(((number, record), slot)) = take() {
        let finished = record.map_err(BatchError::Read).map(|record| {
            let answer = record.puzzle().map(|puzzle| {
                let report = solver.solve(&puzzle);
                Answer::new(puzzle, batch.metric, report)
            });
            let item = BatchItem { number, name: record.name(), answer };
            (describe(&item) + "\n", BatchSummary::of(&item))
        });
        // It fails only if the printer has gone, which the next `take` finds too.
        let _ = slot.send(finished);
    }
    // The last worker to let go closes the queue, which the printer must see when it wakes.
    drop(shared);
    printer.unpark();
}

/// The next value, or `None` if none will come. What is written goes out before any wait.
fn receive<T>(
    channel: &Receiver<T>,
    out: &mut impl Write,
    gives_up: impl Fn() -> bool,
) -> Result<Option<T>, BatchError> {
    match channel.try_recv() {
        Err(TryRecvError::Empty) => out.flush().map_err(BatchError::Write)?,
        received => return Ok(received.ok()),
    }
    thread::park_timeout(NAP);
    loop {
        match channel.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if !gives_up() => {}
            received => return Ok(received.ok()),
        }
    }
}

/// The result for one record of a [`Batch`].
///
/// Its `Display` is one line: the count, `-1`, `limit` or `error`, then the moves or the reason,
/// then the name as a comment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchItem {
    /// Its place in the input, counted from 1.
    pub number: usize,
    /// Its [name](Record::name).
    pub name: String,
    /// What the solver said, or why the record is not a puzzle.
    pub answer: Result<Answer, ParseError>,
}

impl fmt::Display for BatchItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.answer {
            Ok(answer) => answer.write_line(f)?,
            Err(error) => write!(f, "error line {}: {error}", error.line())?,
        }
        if self.name.is_empty() { Ok(()) } else { write!(f, " # {}", self.name) }
    }
}

/// How many records of a [`Batch`] ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchSummary {
    /// Solved, with proof that the solution is a shortest one.
    pub solved: u64,
    /// Proven to have no solution.
    pub unsolvable: u64,
    /// Stopped by a limit.
    pub stopped: u64,
    /// Not a valid puzzle.
    pub invalid: u64,
    /// The work of all the searches, as [`Stats::then`] adds it.
    pub stats: Stats,
}

impl BatchSummary {
    fn of(item: &BatchItem) -> Self {
        let stats = item.answer.as_ref().map(Answer::stats).unwrap_or_default();
        let none = Self { stats, ..Self::default() };
        match item.answer.as_ref().map(Answer::outcome) {
            Ok(Outcome::Solved(_)) => Self { solved: 1, ..none },
            Ok(Outcome::Unsolvable) => Self { unsolvable: 1, ..none },
            Ok(Outcome::Stopped(_)) => Self { stopped: 1, ..none },
            Err(_) => Self { invalid: 1, ..none },
        }
    }

    fn then(self, later: Self) -> Self {
        Self {
            solved: self.solved + later.solved,
            unsolvable: self.unsolvable + later.unsolvable,
            stopped: self.stopped + later.stopped,
            invalid: self.invalid + later.invalid,
            stats: self.stats.then(later.stats),
        }
    }
}

/// Why a [`Batch`] could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum BatchError {
    #[error("cannot read the puzzles: {0}")]
    Read(io::Error),
    #[error("cannot write the results: {0}")]
    Write(io::Error),
    #[error("cannot start a thread: {0}")]
    Spawn(io::Error),
    #[error("a worker thread panicked")]
    Panicked,
}
