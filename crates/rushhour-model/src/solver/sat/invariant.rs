//! Checks a proof that there is no solution, apart from the search that found it.
//!
//! The proof is a list of [cubes](Cube). It is valid if the start is in none of them, every solved
//! state is in one, and no step of one piece leads from outside them all into one. Then the states
//! outside are an inductive invariant, and a slide is only a series of steps.
//!
//! The check shares no encoding with the search. It has its own formula, with a variable for each
//! piece at each position, and finds overlaps from the cells themselves.

use std::collections::BTreeMap;

use batsat::Lit;

use super::CONFLICTS_PER_STEP;
use super::formula::Formula;
use super::position::positions;
use crate::solver::board::Board;

/// A piece is at least, or at most, at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    pub(super) piece: usize,
    pub(super) at: i32,
    pub(super) is_lower: bool,
}

impl Bound {
    pub(super) fn admits(self, position: i32) -> bool {
        if self.is_lower { position >= self.at } else { position <= self.at }
    }

    pub(super) fn holds_start(self, board: &Board) -> bool {
        self.admits(board.pieces[self.piece].start.into())
    }

    fn implies(self, other: Self) -> bool {
        (self.piece, self.is_lower) == (other.piece, other.is_lower) && other.admits(self.at)
    }
}

/// The states that keep all of some bounds.
#[derive(Clone, Debug, Default)]
pub(super) struct Cube(pub(super) Vec<Bound>);

impl Cube {
    /// The goal is at one end of the target's range, so one bound says that it is there.
    pub(super) fn solved(board: &Board) -> Self {
        let is_lower = board.exits_forward;
        Self(vec![Bound { piece: board.target, at: board.goal as i32, is_lower }])
    }

    pub(super) fn holds_start(&self, board: &Board) -> bool {
        self.0.iter().all(|bound| bound.holds_start(board))
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        self.0.iter().all(|&bound| other.0.iter().any(|tighter| tighter.implies(bound)))
    }

    pub(super) fn restrict(&mut self, bound: Bound) {
        if !self.0.iter().any(|old| old.implies(bound)) {
            self.0.retain(|&old| !bound.implies(old));
            self.0.push(bound);
        }
    }
}

pub(super) struct Check<'a> {
    /// Its models are the states that have no overlap and are outside every cube.
    pub(super) formula: Formula<'a>,
    /// Each is a list of assumptions that no such state may meet.
    forbidden: Vec<Vec<Lit>>,
    excludes_start: bool,
}

impl<'a> Check<'a> {
    pub(super) fn new(board: &Board, mut formula: Formula<'a>, cubes: Vec<Cube>) -> Self {
        let cell = |piece: usize, along: i32| {
            let piece = &board.pieces[piece];
            let across = piece.across() as i32;
            if piece.is_vertical() { (across, along) } else { (along, across) }
        };
        let mut stands: Vec<BTreeMap<i32, Lit>> = Vec::new();
        let mut covering: BTreeMap<_, Vec<Lit>> = BTreeMap::new();
        for (index, piece) in board.pieces.iter().enumerate() {
            let here: BTreeMap<_, _> =
                positions(piece).map(|at| (at, formula.variable())).collect();
            formula.add(here.values().copied());
            at_most_one(&mut formula, here.values());
            for (&at, &literal) in &here {
                for along in at..at + i32::from(piece.length) {
                    covering.entry(cell(index, along)).or_default().push(literal);
                }
            }
            stands.push(here);
        }
        covering.values().for_each(|literals| at_most_one(&mut formula, literals));
        // Pieces in one lane keep their order, since no step can change it.
        for (behind, piece) in board.pieces.iter().enumerate() {
            let others = board.pieces.iter().zip(&stands);
            for (_, ahead) in
                others.filter(|(other, _)| other.lane == piece.lane && other.start > piece.start)
            {
                for (&at, &literal) in &stands[behind] {
                    formula.add(ahead.range(at..).map(|(_, &further)| further).chain([!literal]));
                }
            }
        }
        let breaking = |bound: Bound| {
            let outside = stands[bound.piece].iter().filter(move |(at, _)| !bound.admits(**at));
            outside.map(|(_, &literal)| literal)
        };
        cubes.iter().for_each(|cube| formula.add(cube.0.iter().copied().flat_map(breaking)));

        let mut forbidden = vec![vec![stands[board.target][&(board.goal as i32)]]];
        for cube in &cubes {
            // A step into a cube crosses one of its bounds, into a free cell, and keeps the others.
            for &Bound { piece, at, is_lower } in &cube.0 {
                let front = at + i32::from(board.pieces[piece].length) - 1;
                let (from, entered) = if is_lower { (at - 1, front) } else { (at + 1, at) };
                let (own, others): (Vec<Bound>, Vec<_>) =
                    cube.0.iter().partition(|bound| bound.piece == piece);
                let lands_inside =
                    stands[piece].contains_key(&at) && own.iter().all(|bound| bound.admits(at));
                if let Some(&stands_there) = stands[piece].get(&from).filter(|_| lands_inside) {
                    let obstructing = covering[&cell(piece, entered)].iter().copied();
                    let absent = others.into_iter().flat_map(breaking).chain(obstructing);
                    forbidden.push(absent.map(|literal| !literal).chain([stands_there]).collect());
                }
            }
        }
        let excludes_start = cubes.iter().any(|cube| cube.holds_start(board));
        Self { formula, forbidden, excludes_start }
    }

    /// Checks a little more, and gives the verdict once there is one.
    pub(super) fn step(&mut self) -> Option<bool> {
        let Some(assumptions) = self.forbidden.last() else { return Some(!self.excludes_start) };
        if self.formula.solve(assumptions, CONFLICTS_PER_STEP)? {
            return Some(false);
        }
        self.forbidden.pop();
        None
    }
}

fn at_most_one<'l>(formula: &mut Formula<'_>, literals: impl IntoIterator<Item = &'l Lit>) {
    let mut any_earlier = formula.constant(false);
    for &literal in literals {
        let any = formula.variable();
        formula.add([!literal, !any_earlier]);
        formula.add([!literal, any]);
        formula.add([!any_earlier, any]);
        any_earlier = any;
    }
}

#[cfg(test)]
mod tests {
    use search::Limits;

    use super::*;
    use crate::solver::shared::Shared;
    use crate::{Metric, Puzzle};

    #[test]
    fn no_false_proof_passes() {
        // The target is free to go, so nothing can prove this unsolvable.
        let puzzle: Puzzle = "AAoooooooooooooo".parse().unwrap();
        let board = &Board::new(&puzzle, Metric::Slides);
        let limits = &Limits::none();
        let shared = &Shared::new(&puzzle, board, limits);
        let from = |at| vec![Cube(vec![Bound { piece: 0, at, is_lower: true }])];
        // The first admits the goal, the second excludes the start, and a step leads into the others.
        for cubes in [Vec::new(), from(0), from(1), from(2)] {
            let mut check = Check::new(board, Formula::new(shared, None), cubes);
            assert_eq!(std::iter::repeat_with(|| check.step()).flatten().next(), Some(false));
        }
    }
}
