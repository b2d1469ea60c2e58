//! Breadth-first search and A* with each heuristic, measured on one puzzle.

use std::time::Duration;

use search::Limits;
use search::run_core::Instant;

use crate::{Algorithm, Answer, Metric, Puzzle, Solver};

/// One algorithm's run. See [`compare`] and [`Study::compare`](crate::Study::compare).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What it found, and the nodes that took.
    pub answer: Answer,
    /// The wall time that it took.
    pub time: Duration,
}

/// Runs the [`Solver`]'s three algorithms in turn, each with `limits` to itself.
///
/// Each skips moves in its own way, so this shows which is fastest. To compare the heuristics
/// alone, use [`Study::compare`](crate::Study::compare).
///
/// ```
/// use rushhour_model::{Limits, Metric, compare};
///
/// for trial in compare(&"AAoBoooBoooooooo".parse()?, Metric::Slides, &Limits::none()) {
///     assert_eq!(trial.answer.cost(), Some(2));
/// }
/// # Ok::<(), rushhour_model::ParseError>(())
/// ```
pub fn compare(puzzle: &Puzzle, metric: Metric, limits: &Limits) -> [Trial; 3] {
    Trial::of_each(|algorithm| {
        let mut solver = Solver::new().algorithm(algorithm).metric(metric).limits(limits.clone());
        Answer::new(puzzle.clone(), metric, solver.solve(puzzle))
    })
}

impl Trial {
    pub(crate) fn of_each(solve: impl Fn(Algorithm) -> Answer) -> [Self; 3] {
        [Algorithm::BreadthFirst, Algorithm::Blocking, Algorithm::Advanced].map(|algorithm| {
            let start = Instant::now();
            let answer = solve(algorithm);
            Self { algorithm, answer, time: start.elapsed() }
        })
    }

    /// As [`Answer::branching_factor`].
    pub fn branching_factor(&self) -> Option<f64> {
        self.answer.branching_factor()
    }
}

pub(crate) fn branching_factor(nodes: f64, depth: u32) -> f64 {
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        let tree = (0..depth).fold(0.0, |below, _| middle * (1.0 + below));
        *(if tree < nodes { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_uniform_tree_gives_its_own_branching() {
        for (nodes, depth, expected) in [(3 + 9 + 27, 3, 3.0), (5, 5, 1.0), (7, 1, 7.0)] {
            assert!((super::branching_factor(nodes.into(), depth) - expected).abs() < 1e-9);
        }
    }
}
