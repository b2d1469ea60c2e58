//! Heuristics as functions of a position, and the adapter that gives one to a search.

use search::{Context, Estimate, Heuristic, Problem};

use super::{Estimator, Study};
use crate::solver::MAX_WORDS;
use crate::solver::board::{Board, Key};
use crate::solver::heuristics::Advanced;
use crate::solver::lanes::LaneProblem;
use crate::{Algorithm, Car, Metric, Puzzle};

/// The estimate of a position that has no solution.
pub(super) const DEAD_END: u32 = u32::MAX;

impl Algorithm {
    /// What this algorithm's heuristic makes of a position: a count that no solution is below, or
    /// `u32::MAX` if it sees that there is none. Breadth-first search always gives 0, and `Auto`
    /// has the advanced heuristic.
    pub fn estimate(self, position: &Puzzle, metric: Metric) -> u32 {
        for_puzzle(self, position, metric)(position)
    }
}

/// A heuristic for the positions that can be reached from `puzzle`, and for no others.
pub(super) fn for_puzzle(
    algorithm: Algorithm,
    puzzle: &Puzzle,
    metric: Metric,
) -> Box<dyn FnMut(&Puzzle) -> u32> {
    match algorithm {
        Algorithm::BreadthFirst => Box::new(|_| 0),
        Algorithm::Blocking => Box::new(move |position| blocking(position, metric)),
        Algorithm::Advanced | Algorithm::Auto => {
            let board = Board::new(puzzle, metric);
            if board.is_outlet_unreachable() {
                return Box::new(|_| DEAD_END);
            }
            let mut advanced = Advanced::<MAX_WORDS>::new(&board);
            Box::new(move |position| {
                let problem = LaneProblem { board: &board };
                let key = board.key(position);
                match advanced.estimate(&problem, &key, &Context::none()) {
                    Estimate::AtLeast(moves) => moves,
                    Estimate::DeadEnd => DEAD_END,
                }
            })
        }
    }
}

/// The solver's own version assumes that the outlet can be reached. This one holds anywhere.
fn blocking(position: &Puzzle, metric: Metric) -> u32 {
    let target = position.cars()[position.target()];
    let path = match position.exit().is_forward() {
        true => target.end()..position.lane_length(target.axis()),
        false => 0..target.position(),
    };
    let blocks = |car: &&Car| match car.axis() == target.axis() {
        true => car.lane() == target.lane() && path.contains(&car.position()),
        false => path.contains(&car.lane()) && car.covers(target.lane_cell(car.lane())),
    };
    let own_moves = if metric == Metric::Steps { path.len() } else { path.len().min(1) };
    (own_moves + position.cars().iter().filter(blocks).count()) as u32
}

/// Unpacks each state for a function of a position.
pub(super) struct Unpacking<'a> {
    board: &'a Board,
    position: Puzzle,
    heuristic: Estimator<'a>,
}

impl<'a> Unpacking<'a> {
    pub(super) fn new(study: &'a Study<'_>, heuristic: Estimator<'a>) -> Self {
        Self { board: &study.board, position: study.puzzle.clone(), heuristic }
    }
}

impl<const W: usize, P: Problem<State = Key<W>, Cost = u32>> Heuristic<P> for Unpacking<'_> {
    fn estimate(&mut self, _: &P, key: &Key<W>, _: &Context<'_, P>) -> Estimate<u32> {
        self.board.unpack(key, &mut self.position);
        match (self.heuristic)(&self.position) {
            DEAD_END => Estimate::DeadEnd,
            moves => Estimate::AtLeast(moves),
        }
    }
}
