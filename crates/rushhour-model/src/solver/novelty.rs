//! Novelty pruning of width 2, as in best-first width search (Lipovetzky and Geffner, 2017). It
//! lets weighted A* find a solution quickly, by dropping the many states that differ only in cars
//! that do not matter.
//!
//! Invariant: every state kept, apart from the start and the goals, is *novel*: it has a pair of
//! piece positions that no earlier state with the same estimate had. The search is therefore small,
//! but neither complete nor optimal.
//!
//! Unlike in the paper, novelty only prunes and does not order the queue. Only pairs that include
//! the piece just moved are tested, and they are hashed into a fixed table of bits.

use search::{AStar, Context, Estimate, Expansion, Heuristic, Listed};

use super::best_first::{BestFirst, Effort, Search};
use super::board::{Board, Key};
use super::engine::{Engine, MILLISECOND, Spent, Step, Work};
use super::heuristics::Advanced;
use super::lanes::{LaneProblem, Slide};
use super::shared::Shared;
use super::slices::Slices;

/// Pairs are hashed to this many bits. A collision can only drop a state that was novel.
const HASH_BITS: u32 = 23;

/// The weights of successive searches. A high weight finds a solution sooner, and a low weight
/// finds a shorter one.
const WEIGHTS: [f64; 4] = [3.0, 2.0, 1.5, 1.0];
/// The work that a search may take. It doubles each time that every weight has been tried.
const FIRST_BUDGET: Work = 1000 * MILLISECOND;

/// Anytime weighted A* with novelty pruning, again and again, for ever shorter solutions.
pub(super) struct Novelty<'a, const W: usize> {
    search: BestFirst<'a, W, NoveltyPruning<W>>,
    searches: usize,
    /// The best solution when this search began.
    to_beat: Option<u32>,
    /// The searches in a row that came to their end with nothing gained. After one with each
    /// weight, more would only repeat them.
    fruitless: usize,
}

impl<'a, const W: usize> Novelty<'a, W> {
    pub(super) fn new(slices: Slices<'a>) -> Self {
        let shared = slices.shared;
        let to_beat = shared.progress().best;
        let search = BestFirst::new(slices, shared.board, anytime(shared, 0, to_beat));
        Self { search, searches: 0, to_beat, fruitless: 0 }
    }
}

fn anytime<'a, const W: usize>(
    shared: &Shared<'_>,
    index: usize,
    to_beat: Option<u32>,
) -> Search<'a, W, NoveltyPruning<W>> {
    let search = AStar::new(NoveltyPruning::new(shared.board));
    search.weight(WEIGHTS[index % WEIGHTS.len()]).anytime().cutoff(to_beat.unwrap_or(u32::MAX))
}

impl<const W: usize> Engine for Novelty<'_, W> {
    fn step(&mut self) -> Step {
        let shared = self.search.slices.shared;
        let slice = self.search.slice();
        slice.solution.iter().for_each(|slides| shared.offer(slides));
        let doublings = self.searches / WEIGHTS.len();
        let is_spent = self.search.slices.spent.work >> doublings.min(63) > FIRST_BUDGET;
        if slice.has_ended() || is_spent {
            let best = shared.progress().best;
            let is_fruitless = slice.has_ended() && best == self.to_beat;
            self.fruitless = if is_fruitless { self.fruitless + 1 } else { 0 };
            self.searches += 1;
            self.to_beat = best;
            self.search.replace(shared.board, anytime(shared, self.searches, best));
        }
        Step { lower_bound: 0, retires: self.fruitless == WEIGHTS.len() }
    }

    fn spent(&self) -> Spent {
        self.search.spent()
    }
}

/// The advanced heuristic, except that it reports a state that is not novel as a dead end.
struct NoveltyPruning<const W: usize> {
    advanced: Advanced<W>,
    /// A bit for each pair seen.
    seen: Vec<u64>,
}

impl<const W: usize> NoveltyPruning<W> {
    fn new(board: &Board) -> Self {
        Self { advanced: Advanced::new(board), seen: vec![0; (1 << HASH_BITS) / 64] }
    }

    /// Records each pair that includes the piece just moved, and says whether any was new.
    fn is_novel(&mut self, board: &Board, key: &Key<W>, moved: usize, estimate: u32) -> bool {
        let fact = |piece: usize| (piece << 5 | board.pieces[piece].position(key)) as u64;
        let moved = fact(moved);
        let mut unseen = 0;
        for other in (0..board.pieces.len()).map(fact) {
            let pair = u64::from(estimate) << 32 | moved.min(other) << 16 | moved.max(other);
            let hash = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS);
            let word = &mut self.seen[hash as usize / 64];
            let bit = 1 << (hash % 64);
            unseen |= bit & !*word;
            *word |= bit;
        }
        unseen != 0
    }
}

impl<const W: usize> Effort for NoveltyPruning<W> {
    fn work(&self) -> Work {
        self.advanced.work()
    }
}

impl<'a, const W: usize> Heuristic<LaneProblem<'a, W>> for NoveltyPruning<W> {
    fn estimate(
        &mut self,
        problem: &LaneProblem<'a, W>,
        key: &Key<W>,
        context: &Context<'_, LaneProblem<'a, W>>,
    ) -> Estimate<u32> {
        match (self.advanced.estimate(problem, key, context), context.parent()) {
            (Estimate::AtLeast(estimate @ 1..), Some(parent))
                if !self.is_novel(problem.board, key, parent.action.piece.into(), estimate) =>
            {
                Estimate::DeadEnd
            }
            (estimate, _) => estimate,
        }
    }

    fn successors(
        &mut self,
        problem: &LaneProblem<'a, W>,
        key: &Key<W>,
        expansion: &Expansion<'_, LaneProblem<'a, W>>,
        emit: impl FnMut(Slide, Key<W>, u32),
    ) -> Listed {
        self.advanced.successors(problem, key, expansion, emit)
    }
}
