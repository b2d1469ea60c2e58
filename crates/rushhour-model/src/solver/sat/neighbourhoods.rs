//! Large neighbourhood search (Shaw, 1998). It lets each piece make as many slides as it does in the
//! best solution, and some pieces one more, and asks [`Optimal`] for the shortest such solution. With
//! no open slides to describe, that is quick.
//!
//! Invariant: it reports solutions and nothing else, as a bound under such limits says nothing about
//! the puzzle.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Optimal;
use crate::solver::engine::{Engine, MILLISECOND, Spent, Step, Work};
use crate::solver::shared::Shared;

/// The work after which a neighbourhood is given up.
const BUDGET: Work = 500 * MILLISECOND;
/// The chance that a piece gets one more slide, in tenths. It rises after each neighbourhood that is
/// searched to its end, and falls after each that is given up.
const FIRST_FREEDOM: u32 = 4;
const MOST_FREEDOM: u32 = 9;

pub(in crate::solver) struct Neighbourhoods<'a> {
    shared: &'a Shared<'a>,
    memory: Option<usize>,
    random: ChaCha8Rng,
    freedom: u32,
    search: Option<Optimal<'a>>,
    /// What the searches before this one cost.
    earlier: Spent,
}

impl<'a> Neighbourhoods<'a> {
    pub(in crate::solver) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        let random = ChaCha8Rng::seed_from_u64(0);
        Self {
            shared,
            memory,
            random,
            freedom: FIRST_FREEDOM,
            search: None,
            earlier: Spent::default(),
        }
    }

    fn next_search(&mut self) -> Option<Optimal<'a>> {
        let moves = self.shared.progress().moves?;
        let mut search = Optimal::new(self.shared, self.memory);
        for (index, piece) in self.shared.board.pieces.iter().enumerate() {
            let slides = moves.iter().filter(|mv| mv.car() == usize::from(piece.car)).count();
            let is_free = self.random.random_ratio(self.freedom, 10);
            search.limit_slides(index, slides + usize::from(is_free));
        }
        Some(search)
    }
}

impl Engine for Neighbourhoods<'_> {
    fn step(&mut self) -> Step {
        let Some(search) = &mut self.search else {
            self.search = self.next_search();
            // Waiting for a first solution must use up its turn.
            self.earlier.work += MILLISECOND;
            return Step::default();
        };
        let Step { lower_bound, retires } = search.step();
        let is_done =
            retires || self.shared.progress().best.is_some_and(|best| lower_bound >= best);
        if is_done || search.spent().work > BUDGET {
            self.earlier = self.earlier.then(search.spent());
            self.search = None;
            self.freedom =
                if is_done { self.freedom + 1 } else { self.freedom - 1 }.clamp(1, MOST_FREEDOM);
        }
        Step::default()
    }

    fn spent(&self) -> Spent {
        self.earlier.then(self.search.as_ref().map(Engine::spent).unwrap_or_default())
    }
}
