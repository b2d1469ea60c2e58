//! Which engines each [`Algorithm`] runs, and why.
//!
//! No one method is best, and a board does not show which will be. So `Auto` first tries the two
//! that end soonest on an easy puzzle: breadth-first search if the board is small, and then a
//! moment of A*. After that it runs all of these side by side, in a [portfolio](super::portfolio):
//!
//! | Engine | Gives | Is best when |
//! |---|---|---|
//! | [`Exhaustive`] | Any answer | Few states can be reached |
//! | [`Deepening`] | Any answer | The solution is long and few cars are free |
//! | [`Novelty`] | Solutions | The same |
//! | `sat::Optimal` | Any answer | Many cars are free, as on most large boards |
//! | `sat::Parallel` | Solutions | The same |
//! | `sat::Optimal` with landmarks | Any answer in steps | Cars must go far to undo a deadlock |
//! | `sat::Neighbourhoods` | Solutions in steps | There is one to shorten |
//! | `sat::Pdr` | "No solution" | A few cars lock each other in |
//!
//! Those in `sat` need that feature. Without it, [`Subproblems`] stands in for the last.
//! In `Advanced` every solution and bound comes from the two that are A*, and only the search for
//! "no solution" runs beside them. The other algorithms are one search each.

use search::{AStar, BreadthFirst, Stats};

use super::best_first::BestFirst;
use super::breadth_first::Exhaustive;
use super::deepening::Deepening;
use super::engine::{MILLISECOND, Work};
use super::heuristics::Blocking;
use super::lanes::{InOrder, LaneProblem};
use super::novelty::Novelty;
use super::portfolio::{Portfolio, Role};
use super::resources::capped_memory;
#[cfg(feature = "sat")]
use super::sat;
use super::shared::Shared;
use super::slices::Slices;
use super::slots::SlotProblem;
use super::subproblem::{self, Subproblems};
use super::{Algorithm, Observer, Options};

/// Boards up to this size have so few states that a heuristic costs more than it saves.
const SMALL_BOARD: usize = 6;
/// Breadth-first search has a small board to itself for this long. One that is full of one-cell
/// cars needs more.
const SMALL_BOARD_WORK: Work = 100 * MILLISECOND;
/// A* settles most puzzles in this long, sooner than threads and formulas can be set up.
const EASY_WORK: Work = 8 * MILLISECOND;
/// In `Advanced`, plain A* has the puzzle to itself for this long.
const PLAIN_WORK: Work = 200 * MILLISECOND;
/// The allocator may set this much address space aside for each thread, which counts under a cap.
const THREAD_BYTES: usize = 128 << 20;

/// Each formula sets some megabytes aside that are not counted, and the engines for steps add four.
#[cfg(feature = "sat")]
const ROOM_FOR_STEPS: usize = 64 << 20;

/// An engine's part of the time, and of the memory limit in sixteenths.
#[derive(Clone, Copy)]
struct Allowance {
    role: Role,
    sixteenths: usize,
}

const fn complete(share: u64, sixteenths: usize) -> Allowance {
    Allowance { role: Role { share, is_complete: true }, sixteenths }
}

const fn partial(share: u64, sixteenths: usize) -> Allowance {
    Allowance { role: Role { share, is_complete: false }, sixteenths }
}

const ALONE: Allowance = complete(1, 16);

// The parts of `Auto`. Breadth-first search has about half of the time until it gives way, so that
// a small space takes about twice as long as it must on one thread, and no longer on two.
const EXHAUSTIVE: Allowance = complete(24, 4);
const DEEPENING: Allowance = complete(2, 6);
const NOVELTY: Allowance = partial(1, 1);
const REFUTATION: Allowance = partial(2, 1);
#[cfg(feature = "sat")]
const OPTIMAL: Allowance = complete(4, 2);
#[cfg(feature = "sat")]
const PARALLEL: Allowance = partial(6, 2);

// In steps, these take the place of those two. Landmarks have the most time, as they are slow to take
// the lead even where they raise the bound much further.
#[cfg(feature = "sat")]
const STEPS_OPTIMAL: Allowance = complete(6, 1);
#[cfg(feature = "sat")]
const LANDMARKS: Allowance = complete(14, 1);
#[cfg(feature = "sat")]
const STEPS_PARALLEL: Allowance = partial(2, 1);
#[cfg(feature = "sat")]
const NEIGHBOURHOODS: Allowance = partial(5, 1);

// The parts of `Advanced`, beside `NOVELTY` and `REFUTATION`.
const MOSTLY_DEEPENING: Allowance = complete(3, 14);

/// The arguments of one solve, to be run once the number of words in a state is known.
pub(super) struct Strategy<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) options: &'a Options,
    pub(super) small_search: &'a mut BreadthFirst<SlotProblem>,
    pub(super) observer: Observer<'a>,
}

impl Strategy<'_> {
    pub(super) fn run<const W: usize>(self) -> Stats {
        let Self { shared, options, small_search, observer } = self;
        let board = shared.board;
        let boards = subproblem::boards(shared.board);
        let limit = shared.limits.max_memory();
        // To ask the system would take a noticeable part of a small board's search.
        let capped = (board.size > SMALL_BOARD).then(|| capped_memory(limit)).flatten();
        let jobs = options.job_count().min(capped.map_or(usize::MAX, |bytes| bytes / THREAD_BYTES));
        let portfolio = Portfolio::new(shared);
        let mut engines = Engines::<W> { shared, memory: capped.or(limit), portfolio, observer };
        match options.algorithm {
            Algorithm::BreadthFirst => engines.add_exhaustive(ALONE, small_search),
            Algorithm::Blocking => {
                let search = AStar::new(Blocking);
                let engine = BestFirst::<W, _>::new(engines.slices(ALONE), board, search);
                engines.portfolio.add(engine, ALONE.role);
            }
            Algorithm::Advanced => engines.advanced(&boards),
            Algorithm::Auto => engines.auto(jobs, small_search, &boards),
        }
        engines.run(Work::MAX, 1);
        engines.portfolio.stats()
    }
}

struct Engines<'a, const W: usize> {
    shared: &'a Shared<'a>,
    /// The limit for all of them together.
    memory: Option<usize>,
    portfolio: Portfolio<'a>,
    observer: Observer<'a>,
}

impl<'a, const W: usize> Engines<'a, W> {
    fn advanced(&mut self, boards: &'a subproblem::Boards) {
        self.add_deepening(MOSTLY_DEEPENING);
        if !self.run(PLAIN_WORK, 1) {
            self.add_novelty();
            self.add_refutation(boards);
        }
    }

    fn auto(
        &mut self,
        jobs: usize,
        small_search: &'a mut BreadthFirst<SlotProblem>,
        boards: &'a subproblem::Boards,
    ) {
        let mut unused_search = Some(small_search);
        if let Some(search) = unused_search.take_if(|_| self.shared.board.size <= SMALL_BOARD) {
            self.add_exhaustive(EXHAUSTIVE, search);
            if self.run(SMALL_BOARD_WORK, 1) {
                return;
            }
        }
        self.add_deepening(DEEPENING);
        if self.run(EASY_WORK, 1) {
            return;
        }

        // Breadth-first search would use up a limit on nodes at once, and threads would race for
        // the last of them, though such a limit is meant to be repeatable.
        let counts_nodes = self.shared.limits.max_nodes().is_some();
        if let Some(search) = unused_search.filter(|_| !counts_nodes) {
            self.add_exhaustive(EXHAUSTIVE, search);
        }
        self.add_novelty();
        #[cfg(feature = "sat")]
        self.add_sat();
        self.add_refutation(boards);
        if !self.run(Work::MAX, if counts_nodes { 1 } else { jobs }) {
            self.one_by_one();
        }
    }

    /// Each complete engine has filled its part of the memory, but one may manage with all of it.
    fn one_by_one(&mut self) {
        #[cfg(feature = "sat")]
        {
            self.portfolio.dismiss();
            self.portfolio.add(sat::Optimal::new(self.shared, self.memory), ALONE.role);
            self.run(Work::MAX, 1);
        }
        self.portfolio.dismiss();
        self.add_deepening(ALONE);
    }

    fn run(&mut self, work: Work, jobs: usize) -> bool {
        self.portfolio.run(work, jobs, self.observer)
    }

    fn memory(&self, allowance: Allowance) -> Option<usize> {
        self.memory.map(|limit| limit / 16 * allowance.sixteenths)
    }

    fn slices(&self, allowance: Allowance) -> Slices<'a> {
        Slices::new(self.shared, self.memory(allowance))
    }

    fn add_exhaustive(&mut self, allowance: Allowance, kept: &'a mut BreadthFirst<SlotProblem>) {
        let board = self.shared.board;
        let slices = self.slices(allowance);
        let gives_way = allowance.sixteenths < ALONE.sixteenths;
        if let Some(slots) = SlotProblem::new(board) {
            let engine = Exhaustive::new(slices, slots, board.start(), kept);
            self.portfolio.add(engine.gives_way(gives_way), allowance.role);
        } else {
            let lanes = InOrder(LaneProblem::<W> { board });
            let engine = Exhaustive::new(slices, lanes, board.start(), BreadthFirst::new());
            self.portfolio.add(engine.gives_way(gives_way), allowance.role);
        }
    }

    fn add_deepening(&mut self, allowance: Allowance) {
        self.portfolio.add(Deepening::<W>::new(self.slices(allowance)), allowance.role);
    }

    fn add_novelty(&mut self) {
        self.portfolio.add(Novelty::<W>::new(self.slices(NOVELTY)), NOVELTY.role);
    }

    #[cfg(feature = "sat")]
    fn add_sat(&mut self) {
        let shared = self.shared;
        let is_cramped = self.memory.is_some_and(|memory| memory < ROOM_FOR_STEPS);
        if shared.board.metric == crate::Metric::Slides || is_cramped {
            self.portfolio.add(sat::Optimal::new(shared, self.memory(OPTIMAL)), OPTIMAL.role);
            self.portfolio.add(sat::Parallel::new(shared, self.memory(PARALLEL)), PARALLEL.role);
            return;
        }
        let memory = self.memory(STEPS_OPTIMAL);
        self.portfolio.add(sat::Optimal::new(shared, memory), STEPS_OPTIMAL.role);
        let memory = self.memory(LANDMARKS);
        self.portfolio.add(sat::Optimal::with_landmarks(shared, memory), LANDMARKS.role);
        let memory = self.memory(STEPS_PARALLEL);
        self.portfolio.add(sat::Parallel::new(shared, memory), STEPS_PARALLEL.role);
        let memory = self.memory(NEIGHBOURHOODS);
        self.portfolio.add(sat::Neighbourhoods::new(shared, memory), NEIGHBOURHOODS.role);
    }

    fn add_refutation(&mut self, boards: &'a subproblem::Boards) {
        #[cfg(feature = "sat")]
        self.portfolio.add(sat::Pdr::new(self.shared, self.memory(REFUTATION)), REFUTATION.role);
        if !cfg!(feature = "sat") {
            let engine = Subproblems::<W>::new(self.slices(REFUTATION), boards);
            self.portfolio.add(engine, REFUTATION.role);
        }
    }
}
