//! Solving a stream of puzzles on several threads, with the results in order.
//!
//! A worker takes the next record and, under the same lock, queues a slot for its result. The caller
//! empties the slots in turn. So no worker waits for another, and the bounded queue keeps memory flat
//! when a puzzle is slow or the results are not being taken.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Duration;
use std::{fmt, io};

use search::{Limits, Outcome, Stats};

use crate::solver::capped_memory;
use crate::{Answer, Options, ParseError, Record, Solver};

/// How far each job may run ahead of the caller.
const SLOTS_PER_JOB: usize = 512;
/// How long the caller lets results gather. Waking it for each would cost a tenth of an easy solve.
const NAP: Duration = Duration::from_millis(5);
/// How often a caller that waits for input looks for a cancel.
const POLL: Duration = Duration::from_millis(100);

type Finished = io::Result<BatchItem>;

/// The results of many puzzles, in order, each as soon as it is there. An error is one in reading the
/// input: a bad puzzle is an item like any other.
///
/// ```
/// use rushhour_model::{Batch, Options, Reader};
///
/// let records = Reader::default().records("AAooooooo easy\nAAxoooooo\n".as_bytes());
/// let items = Batch::start(records, &Options::default())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!([0, 1].map(|at| items[at].to_string()), ["1 A R 1 # easy", "-1"]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    slots: Receiver<Receiver<Finished>>,
    /// The slot of the next result, and that result, as far as they have been taken.
    slot: Option<Receiver<Finished>>,
    ready: Option<Finished>,
    limits: Limits,
}

impl Batch {
    /// Starts to solve [`jobs`](Options::jobs) puzzles at once, which share the memory limit. Time and
    /// nodes are for each puzzle. A cancel stops the puzzles under way, and no more are read.
    ///
    /// The records are `'static` so that a batch can end at once, leaving behind a worker that is
    /// waiting for input. It ends when that wait does.
    ///
    /// # Errors
    /// If a thread cannot be started.
    pub fn start(
        records: impl Iterator<Item = io::Result<Record>> + Send + 'static,
        options: &Options,
    ) -> io::Result<Self> {
        let jobs = options.job_count();
        let limits = options.limits.clone();
        let memory = capped_memory(limits.max_memory()).or(limits.max_memory());
        let share = limits.clone().memory(memory.map(|bytes| bytes / jobs));
        let (queue, slots) = sync_channel(SLOTS_PER_JOB * jobs);
        let source = Arc::new(Mutex::new(Source { records: (1..).zip(records.fuse()), queue }));
        for _ in 0..jobs {
            let options = Options { jobs: Some(1), limits: share.clone(), ..*options };
            let source = Arc::clone(&source);
            let caller = thread::current();
            thread::Builder::new().spawn(move || work(source, &options, &caller))?;
        }
        Ok(Self { slots, slot: None, ready: None, limits })
    }

    /// Whether the next result is there. If not, this is the time to flush what has been printed.
    pub fn is_ready(&mut self) -> bool {
        if self.ready.is_none() {
            self.slot = self.slot.take().or_else(|| self.slots.try_recv().ok());
            self.ready = self.slot.as_ref().and_then(|slot| slot.try_recv().ok());
        }
        self.ready.is_some()
    }
}

impl Iterator for Batch {
    type Item = Finished;

    fn next(&mut self) -> Option<Finished> {
        if !self.is_ready() {
            thread::park_timeout(NAP);
        }
        let slot = self.slot.take().or_else(|| {
            loop {
                match self.slots.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) if !self.limits.is_cancelled() => {}
                    received => break received.ok(),
                }
            }
        })?;
        let lost = |_| Err(io::Error::other("a worker thread panicked"));
        self.ready.take().or_else(|| Some(slot.recv().unwrap_or_else(lost)))
    }
}

struct Source<I> {
    records: I,
    queue: SyncSender<Receiver<Finished>>,
}

impl<I: Iterator> Source<I> {
    /// The next record, and the slot for its result. `None` also if the caller has gone.
    fn take(&mut self) -> Option<(I::Item, SyncSender<Finished>)> {
        let record = self.records.next()?;
        let (filler, slot) = sync_channel(1);
        self.queue.send(slot).ok().map(|()| (record, filler))
    }
}

fn work<I>(source: Arc<Mutex<Source<I>>>, options: &Options, caller: &Thread)
where
    I: Iterator<Item = (usize, io::Result<Record>)>,
{
    let mut solver = Solver::with(options.clone());
    let take = || source.lock().ok().filter(|_| !options.limits.is_cancelled())?.take();
    while let Some(((number, record), slot)) = take() {
        let finished = record.map(|record| {
            let answer = record.puzzle().map(|puzzle| solver.answer(puzzle, &mut |_| {}));
            BatchItem { number, name: record.name(), answer }
        });
        // It fails only if the caller has gone, which the next `take` finds too.
        let _ = slot.send(finished);
    }
    // The last worker to let go closes the queue, which the caller must see when it wakes.
    drop(source);
    caller.unpark();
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
            Err(error) => write!(f, "error line {}: {error}", error.place().line)?,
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
    /// Counts one more result.
    pub fn add(&mut self, item: &BatchItem) {
        self.stats = self.stats.then(item.answer.as_ref().map(Answer::stats).unwrap_or_default());
        match item.answer.as_ref().map(Answer::outcome) {
            Ok(Outcome::Solved(_)) => self.solved += 1,
            Ok(Outcome::Unsolvable) => self.unsolvable += 1,
            Ok(Outcome::Stopped(_)) => self.stopped += 1,
            Err(_) => self.invalid += 1,
        }
    }
}
