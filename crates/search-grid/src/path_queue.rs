//! Many requests for paths, answered within a time for each frame.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use search::budget::Instant;
use search::{Limits, StopReason};

use crate::query::{Request, path_of};
use crate::{Error, Grid, Method, Path, Progress, Query, UnitKind};

/// A thread's first request of a frame gets this long at least, so that no budget is too small to get on.
const LEAST_TIME: Duration = Duration::from_micros(20);
/// If building or repairing the hierarchy takes all of so many frames, a request does without it.
const MOST_IDLE_FRAMES: u32 = 4;

/// Names a request in a [`PathQueue`]. A later request has a greater ticket, even in another queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(u64);

/// Requests for paths, which are answered oldest first, within a time for each frame.
///
/// The map may be edited between frames. Each path is legal on the map as it is when the path is given,
/// though it may miss a short cut that was opened while it was being looked for. A start that has been
/// walled up [steps out](Query::step_out).
///
/// ```
/// use std::time::Duration;
/// use search_grid::{Grid, Method, PathQueue};
///
/// let grid = Grid::from_fn(100, 100, |x, y| x != 50 || y == 99)?;
/// let mut queue = PathQueue::new();
/// let ticket = queue.push(grid.query((0, 0), (99, 0)).method(Method::Approximate));
/// while !queue.is_empty() {
///     for (answered, path) in queue.work(&grid, Duration::from_millis(2)) {
///         assert!(answered == ticket && path?.is_some());
///     }
/// }
/// # Ok::<(), search_grid::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct PathQueue {
    waiting: BTreeMap<Ticket, Job>,
    /// The threads beside the caller's.
    helpers: usize,
}

#[derive(Debug)]
struct Job {
    request: Request,
    kind: Option<UnitKind>,
    limits: Limits,
    expanded: u64,
    /// The frames in a row in which it has expanded nothing.
    idle_frames: u32,
    /// Only the few that are under way have any.
    progress: Option<Box<Progress>>,
}

type Answer = (Ticket, Result<Option<Path>, Error>);

impl PathQueue {
    /// An empty queue that works on the caller's thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on this many threads, of which the caller's is one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { helpers: threads.saturating_sub(1), ..self }
    }

    /// Adds a query of a map, or of [one of its kinds of unit](Grid::for_unit). Its limits hold over all
    /// frames together, but for the one on time.
    pub fn push(&mut self, query: Query<'_>) -> Ticket {
        let Query { grid, request, limits, .. } = query.step_out();
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        let ticket = Ticket(ISSUED.fetch_add(1, Ordering::Relaxed));
        let job =
            Job { request, kind: grid.kind, limits, expanded: 0, idle_frames: 0, progress: None };
        self.waiting.insert(ticket, job);
        ticket
    }

    /// Drops a request, and says whether it was still waiting.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.waiting.remove(&ticket).is_some()
    }

    /// The number of requests that are waiting.
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether no request is waiting.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Searches until this time has passed or no request is left. It gives what [`Grid::path`] would for
    /// each request that it has finished, in the order of their tickets.
    pub fn work(
        &mut self,
        grid: &Grid,
        time: Duration,
    ) -> Vec<(Ticket, Result<Option<Path>, Error>)> {
        let helpers = self.helpers.min(self.len().saturating_sub(1));
        let frame =
            Frame { grid, start: Instant::now(), time, waiting: Mutex::new(&mut self.waiting) };
        let mut answers = thread::scope(|scope| {
            // If the system has no thread to give, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || frame.work()).ok();
            let helpers = Vec::from_iter((0..helpers).filter_map(spawn));
            let mut answers = frame.work();
            for helper in helpers {
                answers
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            answers
        });
        answers.sort_unstable_by_key(|&(ticket, _)| ticket);
        answers
    }

    /// The [path so far](Query::partial_path) of a request that is under way.
    pub fn partial_path(&self, grid: &Grid, ticket: Ticket) -> Option<Path> {
        let job = self.waiting.get(&ticket)?;
        job.query(grid).ok()?.partial_path(job.progress.as_ref()?)
    }
}

impl Job {
    fn query<'a>(&self, grid: &'a Grid) -> Result<Query<'a>, Error> {
        let grid = self.kind.map_or(Ok(grid), |kind| grid.for_unit(kind))?;
        Ok(Query {
            grid,
            prepared: None,
            request: self.request.clone(),
            limits: self.limits.clone(),
        })
    }

    fn advance(&mut self, grid: &Grid, time: Duration) -> Result<Option<Path>, Error> {
        if self.idle_frames == MOST_IDLE_FRAMES && self.request.method == Method::Approximate {
            self.request.method = Method::Auto;
        }
        let nodes = self.limits.max_nodes().map(|most| most.saturating_sub(self.expanded));
        let query = self.query(grid)?.limits(self.limits.clone().time(time).nodes(nodes));
        let progress = self.progress.get_or_insert_default();
        progress.outlasts_edits = true;
        let report = query.resume(progress)?;
        let is_idle = report.stats.expanded == self.expanded;
        self.idle_frames = if is_idle { self.idle_frames.saturating_add(1) } else { 0 };
        self.expanded = report.stats.expanded;
        path_of(report)
    }
}

/// What the threads of one call share.
struct Frame<'a> {
    grid: &'a Grid,
    start: Instant,
    time: Duration,
    waiting: Mutex<&'a mut BTreeMap<Ticket, Job>>,
}

impl<'a> Frame<'a> {
    fn work(&self) -> Vec<Answer> {
        let mut answers = Vec::new();
        let left = || self.time.checked_sub(self.start.elapsed());
        let first = left().unwrap_or_default().max(LEAST_TIME);
        for left in [first].into_iter().chain(std::iter::from_fn(left)) {
            let Some((ticket, mut job)) = self.lock().pop_first() else { break };
            match job.advance(self.grid, left) {
                Err(Error::Stopped(StopReason::Time)) => {
                    self.lock().insert(ticket, job);
                    break;
                }
                answer => answers.push((ticket, answer)),
            }
        }
        answers
    }

    fn lock(&self) -> MutexGuard<'_, &'a mut BTreeMap<Ticket, Job>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
