//! Partial-order reduction by strong stubborn sets (see Wehrle and Helmert, 2014). In each state it
//! finds a subset of the pieces such that some shortest solution starts by moving one of them, so
//! A* need not move the others.
//!
//! The set starts with the target's advance to the outlet. For each blocked advance in it, the
//! advances that clear one obstacle are added: a necessary enabling set. For each unblocked
//! advance, every move of its piece is added, and so is every advance into a cell where that piece
//! could stop: the interfering moves.
//!
//! Invariant: in any solution, the first move that belongs to the set is legal now and obstructs no
//! move before it, so it can be made first.
//!
//! Unlike in the paper, the set holds [advances](Advance) rather than single operators, and
//! interference is judged in the current state rather than computed in advance.

use super::board::Board;
use super::layout::{Advance, Heading, Layout};
use crate::Metric;

pub(super) struct StubbornSet {
    /// For each heading, the least distance that is in the set.
    least: [u8; Heading::COUNT],
    pending: Vec<Advance>,
    pieces: Vec<usize>,
}

impl StubbornSet {
    pub(super) fn new() -> Self {
        Self { least: [u8::MAX; Heading::COUNT], pending: Vec::new(), pieces: Vec::new() }
    }

    /// The pieces whose moves are in the set last [built](Self::build).
    pub(super) fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    #[inline(never)]
    pub(super) fn build<const W: usize>(&mut self, board: &Board, layout: &Layout<W>) {
        self.least[..2 * board.pieces.len()].fill(u8::MAX);
        self.pieces.clear();
        self.add(layout, layout.to_outlet(board));
        while let Some(Advance { heading, distance }) = self.pending.pop() {
            if self.least[heading.index()] < distance {
                continue;
            }
            let obstacles = (1..distance + 1).filter_map(|step| layout.obstacle(heading, step));
            let growth = |clearances: &[Advance]| {
                clearances.iter().filter(|&&clearance| self.is_new(layout, clearance)).count()
            };
            match obstacles.min_by_key(|obstacle| growth(obstacle.clearances())) {
                Some(obstacle) => {
                    obstacle.clearances().iter().for_each(|&clearance| self.add(layout, clearance));
                }
                None => self.add_piece(board, layout, heading.piece()),
            }
        }
    }

    #[inline]
    fn is_new<const W: usize>(
        &self,
        layout: &Layout<W>,
        Advance { heading, distance }: Advance,
    ) -> bool {
        distance < self.least[heading.index()] && distance <= layout.room(heading)
    }

    #[inline]
    fn add<const W: usize>(&mut self, layout: &Layout<W>, advance: Advance) {
        if self.is_new(layout, advance) {
            self.least[advance.heading.index()] = advance.distance;
            self.pending.push(advance);
        }
    }

    fn add_piece<const W: usize>(&mut self, board: &Board, layout: &Layout<W>, index: usize) {
        self.pieces.push(index);
        let piece = layout.piece(index);
        let longest = if board.metric == Metric::Steps { 1 } else { u8::MAX };
        for heading in [Heading::new(index, false), Heading::new(index, true)] {
            self.least[heading.index()] = 0;
            for step in 1..layout.room(heading).min(longest) + 1 {
                if let Some(obstacle) = layout.obstacle(heading, step) {
                    obstacle.clearances().iter().for_each(|&clearance| self.add(layout, clearance));
                    break;
                }
                let cell = layout.entered(heading, step);
                if let Some(next) = layout.ahead(heading) {
                    self.add(layout, layout.onto(Heading::new(next, !heading.is_forward()), cell));
                }
                let lane = piece.crossing(cell.into());
                let at = piece.across() as u8;
                for toward in layout.facing(lane, at) {
                    self.add(layout, layout.onto(toward, at));
                }
            }
        }
    }
}
