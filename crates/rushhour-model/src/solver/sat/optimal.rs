//! Core-guided MaxSAT by OLL (Morgado, Dodaro and Marques-Silva, 2014) over
//! [partially ordered plans](super::partial_order).
//!
//! Every move is a *cost*, and the solver assumes that no cost is paid. If that cannot be, it names
//! a *core*: some costs of which at least one must be paid. The lower bound rises by one, and the
//! core gives way to a new cost, "two of these are paid", which gives way to "three", and so on.
//!
//! Invariant: a shortest solution costs at least the number of cores found. Nothing limits the
//! slides of a piece, so this bound holds for the puzzle.
//!
//! Unlike in the paper, the formula is a relaxation that grows. Whenever a model makes open slides,
//! those are described and the search goes on. New costs also wait for the next model, so that the
//! cores before it are disjoint and small.

use batsat::Lit;

use super::CONFLICTS_PER_STEP;
use super::formula::Formula;
use super::invariant::Bound;
use super::landmark::Landmarks;
use super::partial_order::PartialOrder;
use super::totaliser::totalise;
use super::trim::offer_trimmed;
use crate::solver::engine::{Engine, Spent, Step};
use crate::solver::shared::{Shared, UNSOLVABLE};

/// The conflicts spent on showing that a core does not need one of its costs. Small cores make the
/// later proofs shorter, but minimal ones are not worth their price.
const CONFLICTS_TO_SHRINK: u64 = 30;
/// How far the paid costs of one core are counted. Any beyond are free, which can only lower the
/// bound, and keeps a large core's totaliser small.
const MAX_COUNT: usize = 32;

/// A literal that costs one if it is true, and then those that take its place in turn, last first.
type Cost = Vec<Lit>;

pub(in crate::solver) struct Optimal<'a> {
    shared: &'a Shared<'a>,
    plan: PartialOrder<'a>,
    landmarks: Option<Landmarks<'a>>,
    /// The costs that are assumed not to be paid, and those that wait for the next model.
    assumed: Vec<Cost>,
    waiting: Vec<Cost>,
    /// The core that is being shrunk, as assumptions: those to keep, and those still to try without.
    needed: Vec<Lit>,
    untried: Vec<Lit>,
    lower_bound: u32,
}

fn unpaid(cost: &Cost) -> Lit {
    !cost[cost.len() - 1]
}

impl<'a> Optimal<'a> {
    pub(in crate::solver) fn new(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        let plan = PartialOrder::new(shared.board, Formula::new(shared, memory));
        let pieces = 0..shared.board.pieces.len();
        let assumed =
            pieces.flat_map(|piece| plan.newest_costs(piece)).map(|cost| vec![cost]).collect();
        let (waiting, needed, untried) = Default::default();
        Self { shared, plan, landmarks: None, assumed, waiting, needed, untried, lower_bound: 0 }
    }

    /// It answers a model with a [landmark](super::landmark) where it can, and describes a piece's
    /// later slides only where it cannot.
    pub(in crate::solver) fn with_landmarks(shared: &'a Shared<'a>, memory: Option<usize>) -> Self {
        let half = memory.map(|memory| memory / 2);
        Self { landmarks: Some(Landmarks::new(shared, half)), ..Self::new(shared, half) }
    }

    /// Rules out the solutions in which a piece makes more slides than this. Call it before any step.
    pub(super) fn limit_slides(&mut self, piece: usize, most: usize) {
        (0..most).for_each(|_| self.extend(piece));
        self.plan.formula.add([!self.plan.open_slide(piece)]);
    }

    /// Looks for a model or a core, and says whether there is more to look for.
    fn search(&mut self) -> bool {
        let mut assumptions: Vec<_> = self.assumed.iter().map(unpaid).collect();
        match self.plan.formula.solve(&assumptions, CONFLICTS_PER_STEP) {
            Some(true) => return self.refine(),
            Some(false) => {
                assumptions.retain(|&assumption| self.plan.formula.is_in_core(assumption));
                self.untried = assumptions;
                self.lower_bound =
                    if self.untried.is_empty() { UNSOLVABLE } else { self.lower_bound + 1 };
            }
            None => {}
        }
        self.lower_bound != UNSOLVABLE
    }

    /// Tightens the formula after a model, and says whether there was anything to tighten.
    fn refine(&mut self) -> bool {
        let is_open = |&piece: &usize| self.plan.formula.is_true(self.plan.open_slide(piece));
        let open: Vec<_> = (0..self.shared.board.pieces.len()).filter(is_open).collect();
        if open.is_empty() {
            offer_trimmed(self.shared, &self.plan.solution());
        }
        let goes_on = !open.is_empty() || !self.waiting.is_empty();
        self.assumed.append(&mut self.waiting);
        // A first slide rules out many shallow deadlocks at once, which would each need a landmark.
        let is_first = |piece: &usize| self.landmarks.is_some() && self.plan.described(*piece) == 0;
        let first = Vec::from_iter(open.iter().copied().filter(is_first));
        if !first.is_empty() {
            first.into_iter().for_each(|piece| self.extend(piece));
        } else if !open.is_empty() && self.add_landmark().is_none() {
            open.into_iter().for_each(|piece| self.extend(piece));
        }
        goes_on
    }

    fn extend(&mut self, piece: usize) {
        self.plan.extend(piece);
        self.assumed.extend(self.plan.newest_costs(piece).into_iter().map(|cost| vec![cost]));
    }

    /// Rules out the model, if no solution keeps to the positions that it reaches.
    fn add_landmark(&mut self) -> Option<()> {
        let landmarks = self.landmarks.as_mut()?;
        let plan = &mut self.plan;
        let fence = |piece: usize, step: i32| {
            let start = i32::from(self.shared.board.pieces[piece].start);
            let positions = (1..).map(|distance| start + step * distance);
            let mut visits = positions.map_while(|at| Some((at, plan.reaches(piece, at)?)));
            let (at, _) = visits.find(|&(_, reaches)| !plan.formula.is_true(reaches))?;
            Some(Bound { piece, at, is_lower: step > 0 })
        };
        let pieces = 0..self.shared.board.pieces.len();
        let fences = Vec::from_iter(pieces.flat_map(|it| [fence(it, -1), fence(it, 1)]).flatten());
        let landmark = landmarks.beyond(&fences)?;
        let clause = Vec::from_iter(landmark.iter().filter_map(|it| plan.reaches(it.piece, it.at)));
        plan.formula.add(clause);
        Some(())
    }

    /// Tries the core without one of its costs. After the last, it replaces the core.
    fn shrink(&mut self, without: Lit) {
        let formula = &mut self.plan.formula;
        let others = [&self.needed[..], &self.untried].concat();
        if formula.solve(&others, CONFLICTS_TO_SHRINK) == Some(false) {
            self.untried.retain(|&assumption| formula.is_in_core(assumption));
        } else {
            self.needed.push(without);
        }
        if !self.untried.is_empty() {
            return;
        }
        let core = std::mem::take(&mut self.needed);
        let (in_core, others): (Vec<_>, _) =
            self.assumed.drain(..).partition(|cost| core.contains(&unpaid(cost)));
        self.assumed = others;
        let paid: Vec<_> = in_core.iter().map(|cost| !unpaid(cost)).collect();
        let mut count = totalise(formula, &paid, MAX_COUNT);
        formula.add(count.first().copied());
        count.reverse();
        for mut cost in in_core.into_iter().chain([count]) {
            cost.pop();
            self.waiting.extend((!cost.is_empty()).then_some(cost));
        }
    }
}

impl Engine for Optimal<'_> {
    fn step(&mut self) -> Step {
        let goes_on = match self.untried.pop() {
            Some(without) => {
                self.shrink(without);
                true
            }
            None => self.search(),
        };
        Step { lower_bound: self.lower_bound, retires: !goes_on || self.plan.formula.is_full() }
    }

    fn spent(&self) -> Spent {
        let finding = self.landmarks.as_ref().map(Landmarks::spent).unwrap_or_default();
        self.plan.formula.spent().then(finding)
    }
}
