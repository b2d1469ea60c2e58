//! Every puzzle of a size, under the rules of Fogleman's database (2018).
//!
//! `worker` chooses the cars, `space` lays out their positions and clusters, `distances` finds each
//! cluster's hardest position, and `minimal` judges that.

mod distances;
mod lanes;
mod minimal;
mod shapes;
mod space;
mod tasks;
mod worker;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

use search::Cancel;

use self::lanes::MAX_SIZE;
use self::tasks::Tasks;
use self::worker::Worker;
use crate::{Options, Puzzle};

/// How many finished tasks may wait, for each thread, behind one that is slow.
const TASKS_AHEAD: usize = 32;

fn target_row(size: usize) -> usize {
    (size - 1) / 2
}

/// Goes through every board of a size.
///
/// A board has a target of two cells in its middle row, or the upper of two, and no other car along that row. Other cars are
/// 2 or 3 cells long, and no row or column is filled by its own cars. A *cluster* is a set of positions
/// that slides connect. A solvable cluster's puzzle is one of its positions that are farthest from a
/// goal, and is *minimal* if taking away any one car or wall shortens it.
///
/// ```
/// use std::ops::ControlFlow;
/// use rushhour_model::Enumeration;
///
/// let mut puzzles = Vec::new();
/// let census = Enumeration { size: 4, ..Enumeration::default() }.run(|found| {
///     puzzles.extend(found.puzzles);
///     ControlFlow::Continue(())
/// })?;
/// assert!(puzzles.iter().all(|it| census.by_moves[it.moves as usize] > 0));
/// # Ok::<(), rushhour_model::EnumerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Enumeration {
    /// The cells along a side, from 3 to 6: 6 by default.
    pub size: usize,
    /// How many walls each board has.
    pub walls: usize,
    /// The fewest slides of a puzzle to list: 1 by default. `None` lists none, which is quicker.
    pub min_moves: Option<u32>,
    /// Which share to do, from 1, and of how many. The shares in order give what the whole does.
    pub part: (u64, u64),
    /// How many threads to use. By default there is one for each core. The results are the same.
    pub jobs: Option<usize>,
    /// It ends the enumeration from another thread.
    pub cancel: Cancel,
}

impl Default for Enumeration {
    fn default() -> Self {
        let cancel = Cancel::new();
        Self { size: 6, walls: 0, min_moves: Some(1), part: (1, 1), jobs: None, cancel }
    }
}

/// A minimal puzzle from an [`Enumeration`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enumerated {
    /// The puzzle, whose target is `A`.
    pub puzzle: Puzzle,
    /// The slides of its shortest solution.
    pub moves: u32,
    /// How many positions can be reached from it.
    pub cluster_size: u64,
}

/// What one piece of an [`Enumeration`]'s work found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instalment {
    /// Its minimal puzzles.
    pub puzzles: Vec<Enumerated>,
    /// How many pieces are done. They come in a scrambled order, so this grows about evenly with time.
    pub done: u64,
    /// How many pieces there are.
    pub total: u64,
}

/// How many boards an [`Enumeration`] went through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Census {
    /// All positions.
    pub positions: u64,
    /// All clusters.
    pub clusters: u64,
    /// The solvable clusters, by the slides that their hardest position takes, from 0.
    pub by_moves: Vec<u64>,
}

impl Census {
    fn count(&mut self, moves: usize, clusters: u64) {
        self.by_moves.resize(self.by_moves.len().max(moves + 1), 0);
        self.by_moves[moves] += clusters;
    }

    fn add(&mut self, other: &Self) {
        self.positions += other.positions;
        self.clusters += other.clusters;
        other.by_moves.iter().enumerate().for_each(|(moves, &count)| self.count(moves, count));
    }
}

/// Why an [`Enumeration`] did not end with a census.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum EnumerateError {
    #[error("expected a size from 3 to {MAX_SIZE}, found {0}; a larger one could never finish")]
    Size(usize),
    #[error("a board of that size can be enumerated with at most {most} walls")]
    TooManyWalls { most: usize },
    #[error("expected a part I/N with I from 1 to N, found {0}/{1}")]
    Part(u64, u64),
    #[error("the system refused a thread")]
    NoThread,
    #[error("the enumeration was stopped before its end")]
    Stopped,
}

impl Enumeration {
    /// Gives `each` the puzzles as they are found, always in the same order, on the calling thread.
    ///
    /// # Errors
    /// If the request is impossible or could never finish, if it is cancelled, or if `each` breaks.
    pub fn run(
        &self,
        mut each: impl FnMut(Instalment) -> ControlFlow<()>,
    ) -> Result<Census, EnumerateError> {
        if !(3..=MAX_SIZE).contains(&self.size) {
            return Err(EnumerateError::Size(self.size));
        }
        let contents = lanes::contents(self.size);
        let tasks = Tasks::new(self.size, self.walls, contents.len())?;
        let share = tasks.share(self.part)?;
        let total = share.end - share.start;
        let jobs = Options { jobs: self.jobs, ..Options::default() }.job_count();

        // Whoever takes a task also queues the channel for its findings, so those are read in order.
        let (queue, in_order) = sync_channel(TASKS_AHEAD * jobs);
        let left = Mutex::new((share, queue));
        let take = || {
            let (share, queue) = &mut *left.lock().ok()?;
            let (sender, receiver) = sync_channel(1);
            let index = share.next()?;
            queue.send(receiver).ok().map(|()| (tasks.get(index), sender))
        };
        let work = || {
            let mut worker = Worker::new(&contents, self.min_moves, &self.cancel);
            while take().is_some_and(|(task, sender)| sender.send(worker.run(&task)).is_ok()) {}
        };
        thread::scope(|scope| {
            let spawned =
                (0..jobs).filter(|_| thread::Builder::new().spawn_scoped(scope, work).is_ok());
            if spawned.count() == 0 {
                return Err(EnumerateError::NoThread);
            }
            let mut census = Census::default();
            for (done, receiver) in (1..=total).zip(in_order) {
                let found = receiver.recv().ok().filter(|_| !self.cancel.is_cancelled());
                let worker::Findings { census: own, puzzles } =
                    found.ok_or(EnumerateError::Stopped)?;
                census.add(&own);
                if each(Instalment { puzzles, done, total }).is_break() {
                    return Err(EnumerateError::Stopped);
                }
            }
            Ok(census)
        })
    }
}
