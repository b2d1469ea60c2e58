//! What a piece's slides cost in steps. A step *crosses* the boundary between two positions, and each
//! cost says that the piece crosses one boundary for the first time, or the second, and so on.
//!
//! Invariant: a solution makes as many costs true as it has steps, apart from those of slides that are
//! not described yet.
//!
//! A cost for each step of each slide would be simpler. But a core would then have to name every slide
//! that might make the step, and an open slide would go any distance for one step.

use batsat::Lit;

use super::formula::Formula;
use super::position::{Position, positions};
use crate::solver::board::Piece;

/// The boundary just below one position.
struct Boundary {
    above: i32,
    /// Literal `k` is true if the piece crosses it more than `k` times.
    costs: Vec<Lit>,
    /// Literal `k` is true if the slides that are described cross it at least `k` times.
    so_far: Vec<Lit>,
}

pub(super) struct Crossings(Vec<Boundary>);

impl Crossings {
    /// `first_visit` gives the literal which says that the piece ever reaches a position.
    pub(super) fn new(
        formula: &Formula<'_>,
        piece: &Piece,
        first_visit: impl Fn(i32) -> Option<Lit>,
    ) -> Self {
        let boundary = |above: i32| {
            let farther = if above > piece.start.into() { above } else { above - 1 };
            let costs = Vec::from_iter(first_visit(farther));
            Boundary { above, costs, so_far: vec![formula.constant(true)] }
        };
        Self(positions(piece).skip(1).map(boundary).collect())
    }

    /// The costs that the last call added.
    pub(super) fn newest_costs(&self) -> impl Iterator<Item = Lit> {
        self.0.iter().filter_map(|boundary| boundary.costs.last().copied())
    }

    /// Counts one more described slide, and adds the costs that the next may need.
    pub(super) fn add_slide(&mut self, formula: &mut Formula<'_>, from: &Position, to: &Position) {
        for Boundary { above, costs, so_far } in &mut self.0 {
            let [was_above, is_above] = [from, to].map(|it| it.at_least(*above));
            let earlier = std::mem::replace(so_far, vec![formula.constant(true)]);
            for (times, &cost) in costs.iter().enumerate() {
                let now = formula.reluctant_variable();
                formula.add([!earlier[times], was_above, !is_above, now]);
                formula.add([!earlier[times], !was_above, is_above, now]);
                earlier.get(times + 1).into_iter().for_each(|&before| formula.add([!before, now]));
                formula.add([!now, cost]);
                so_far.push(now);
            }
            let next = formula.variable();
            formula.add([!next].into_iter().chain(costs.last().copied()));
            costs.push(next);
        }
    }

    /// Charges the open slide and those after it, which begin at `rest`. They take at least one step,
    /// and go to each of the `destinations` whose literal holds.
    pub(super) fn add_open_slide(
        &self,
        formula: &mut Formula<'_>,
        piece: &Piece,
        (is_made, rest): (Lit, &Position),
        destinations: &[(Lit, i32)],
    ) {
        let crosses = Vec::from_iter(self.0.iter().map(|_| formula.reluctant_variable()));
        for (boundary, &crosses) in self.0.iter().zip(&crosses) {
            for (&so_far, &cost) in boundary.so_far.iter().zip(&boundary.costs) {
                formula.add([!crosses, !so_far, cost]);
            }
            let is_above = rest.at_least(boundary.above);
            for &(goes, to) in destinations {
                formula.add([
                    !goes,
                    if to >= boundary.above { is_above } else { !is_above },
                    crosses,
                ]);
            }
        }
        for (index, at) in positions(piece).enumerate() {
            let [low, high] = rest.exactly(at);
            let beside = crosses.iter().take(index + 1).skip(index.saturating_sub(1)).copied();
            formula.add([!is_made, !low, !high].into_iter().chain(beside));
        }
    }
}
