//! Planning as satisfiability (Kautz and Selman, 1996) over [rounds](super::round). It adds rounds
//! until the target can reach the outlet, which takes few even when the solution is long. Then it
//! counts the slides with a totaliser, and asks again and again for fewer. When there is no shorter
//! solution in so many rounds, it starts afresh with more.
//!
//! Invariant: it reports solutions and nothing else. That none fits in some number of rounds says
//! nothing about the puzzle.
//!
//! It counts slides in either metric, since a count of steps would make a far larger formula. A
//! [trimmed](super::trim) solution with few slides has few steps too, and
//! [`Neighbourhoods`](super::Neighbourhoods) takes out more.

use batsat::Lit;

use super::CONFLICTS_PER_STEP;
use super::formula::Formula;
use super::position::{Contact, Position, contacts};
use super::round::round;
use super::slide::OptionalSlide;
use super::totaliser::totalise;
use super::trim::offer_trimmed;
use crate::Metric;
use crate::solver::engine::{Engine, Spent, Step};
use crate::solver::shared::Shared;

/// The rounds to add when no shorter solution fits. A shorter solution often needs more rounds.
const MORE_ROUNDS: usize = 2;

pub(in crate::solver) struct Parallel<'a> {
    shared: &'a Shared<'a>,
    memory: Option<usize>,
    contacts: Vec<Vec<(usize, Contact)>>,
    formula: Formula<'a>,
    rounds: Vec<Vec<OptionalSlide>>,
    /// The rounds that the formula is to have.
    horizon: usize,
    /// Literal `k` is true if there are more than `k` slides. It is empty until they are counted.
    more_slides_than: Vec<Lit>,
    /// The slides of its own best solution.
    fewest_slides: Option<usize>,
    /// What the formulas before this one cost.
    earlier: Spent,
}

impl<'a> Parallel<'a> {
    pub(in crate::solver) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        Self {
            shared,
            memory,
            contacts: contacts(shared.board),
            formula: Formula::new(shared, memory),
            rounds: Vec::new(),
            horizon: 1,
            more_slides_than: Vec::new(),
            fewest_slides: None,
            earlier: Spent::default(),
        }
    }

    fn add_round(&mut self) {
        let formula = &mut self.formula;
        let board = self.shared.board;
        let last = self.rounds.last();
        let from: Vec<_> = match last {
            Some(last) => last.iter().map(|slide| slide.to.clone()).collect(),
            None => board.pieces.iter().map(|piece| Position::start(formula, piece)).collect(),
        };
        let slides = round(formula, board, &self.contacts, from);
        // A piece that slides in two rounds running could wait a round between, or slide once.
        for (earlier, later) in last.into_iter().flatten().zip(&slides) {
            formula.add([!earlier.is_made, !later.is_made]);
        }
        self.rounds.push(slides);
    }

    /// The number of slides to beat, once it has found a solution of its own.
    fn slides_to_beat(&self) -> Option<usize> {
        let counts_slides = self.shared.board.metric == Metric::Slides;
        let best = self.shared.progress().best.filter(|_| counts_slides);
        Some(self.fewest_slides?.min(best.map_or(usize::MAX, |best| best as usize)))
    }

    fn search(&mut self) {
        let board = self.shared.board;
        let at_goal = self.rounds[self.horizon - 1][board.target].to.exactly(board.goal as i32);
        if let Some(to_beat) = self.slides_to_beat() {
            if self.more_slides_than.is_empty() {
                let by_piece = (0..board.pieces.len())
                    .flat_map(|piece| self.rounds.iter().map(move |round| round[piece].is_made));
                let slides: Vec<_> = by_piece.collect();
                self.more_slides_than = totalise(&mut self.formula, &slides, to_beat);
                at_goal.into_iter().for_each(|bound| self.formula.add([bound]));
            }
            let too_many = self.more_slides_than.get(to_beat.saturating_sub(1));
            too_many.inspect(|&&too_many| self.formula.add([!too_many]));
        }
        match self.formula.solve(&at_goal, CONFLICTS_PER_STEP) {
            Some(true) => {
                let slides = self.rounds.iter().flat_map(|round| round.iter().enumerate());
                let made = slides.filter_map(|(piece, slide)| slide.value(&self.formula, piece));
                self.fewest_slides = Some(offer_trimmed(self.shared, &made.collect::<Vec<_>>()));
            }
            Some(false) if self.fewest_slides.is_none() => self.horizon += 1,
            Some(false) => {
                self.earlier = self.earlier.then(self.formula.spent());
                self.formula = Formula::new(self.shared, self.memory);
                self.rounds.clear();
                self.more_slides_than.clear();
                self.horizon += MORE_ROUNDS;
            }
            None => {}
        }
    }
}

impl Engine for Parallel<'_> {
    fn step(&mut self) -> Step {
        if self.rounds.len() < self.horizon {
            self.add_round();
        } else {
            self.search();
        }
        // A solution fits in as many rounds as it has slides, so a shorter one would have been found.
        let is_done =
            self.slides_to_beat().is_some_and(|slides| self.horizon >= slides + MORE_ROUNDS);
        Step { lower_bound: 0, retires: is_done || self.formula.is_full() }
    }

    fn spent(&self) -> Spent {
        self.earlier.then(self.formula.spent())
    }
}
