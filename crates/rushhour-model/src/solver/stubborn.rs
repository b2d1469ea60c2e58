//! Stubborn sets: the pieces of which some shortest solution moves one first.
//!
//! The set begins with the target's escape. For each advance in it that is blocked, it gains the
//! ways of clearing one obstacle. For each that is free, it gains every move of that piece, and
//! every advance into a cell where the piece could stop. The first move of a solution that is in
//! the set is then legal now, and in the way of nothing before it, so it can go first.

use super::board::Board;
use super::layout::{Advance, Layout, Way};
use crate::Metric;

pub(super) struct Stubborn {
    /// For each way, the least distance that is in the set.
    least: [u8; Way::COUNT],
    pending: Vec<Advance>,
    pieces: Vec<usize>,
}

impl Stubborn {
    pub(super) fn new() -> Self {
        Self { least: [u8::MAX; Way::COUNT], pending: Vec::new(), pieces: Vec::new() }
    }

    /// The pieces whose moves are in the set last [built](Self::build).
    pub(super) fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    #[inline(never)]
    pub(super) fn build<const W: usize>(&mut self, board: &Board, layout: &Layout<W>) {
        self.least[..2 * board.pieces.len()].fill(u8::MAX);
        self.pieces.clear();
        let distance = board.goal as u8 - layout.position(board.target);
        self.add(layout, Advance { way: Way::new(board.target, true), distance });
        while let Some(Advance { way, distance }) = self.pending.pop() {
            if self.least[way.index()] < distance {
                continue;
            }
            let obstacles = (1..distance + 1).filter_map(|step| layout.obstacle(way, step));
            let growth =
                |outs: &[Advance]| outs.iter().filter(|&&out| self.is_new(layout, out)).count();
            match obstacles.min_by_key(|obstacle| growth(obstacle.ways_out())) {
                Some(obstacle) => obstacle.ways_out().iter().for_each(|&out| self.add(layout, out)),
                None => self.add_piece(board, layout, way.piece()),
            }
        }
    }

    #[inline]
    fn is_new<const W: usize>(
        &self,
        layout: &Layout<W>,
        Advance { way, distance }: Advance,
    ) -> bool {
        distance < self.least[way.index()] && distance <= layout.room(way)
    }

    #[inline]
    fn add<const W: usize>(&mut self, layout: &Layout<W>, advance: Advance) {
        if self.is_new(layout, advance) {
            self.least[advance.way.index()] = advance.distance;
            self.pending.push(advance);
        }
    }

    fn add_piece<const W: usize>(&mut self, board: &Board, layout: &Layout<W>, index: usize) {
        self.pieces.push(index);
        let piece = layout.piece(index);
        let longest = if board.metric == Metric::Steps { 1 } else { u8::MAX };
        for way in [Way::new(index, false), Way::new(index, true)] {
            self.least[way.index()] = 0;
            for step in 1..layout.room(way).min(longest) + 1 {
                if let Some(obstacle) = layout.obstacle(way, step) {
                    obstacle.ways_out().iter().for_each(|&out| self.add(layout, out));
                    break;
                }
                let cell = layout.entered(way, step);
                if let Some(next) = layout.ahead(way) {
                    self.add(layout, layout.onto(Way::new(next, !way.is_forward()), cell));
                }
                let (lane, at) = (piece.crossing(cell.into()), piece.across() as u8);
                for toward in layout.facing(lane, at) {
                    self.add(layout, layout.onto(toward, at));
                }
            }
        }
    }
}
