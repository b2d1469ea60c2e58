//! Proves a puzzle unsolvable by counterexample-guided abstraction refinement (Clarke et al.,
//! 2000). The abstraction is a *subproblem* with only some of the cars, at first the target alone.
//! Whenever the subproblem's solution runs into a car that was left out, that car is added and the
//! search repeats.
//!
//! Invariant: removing cars never makes a puzzle harder. So a lower bound for a subproblem holds
//! for the puzzle, and an unsolvable subproblem proves the puzzle unsolvable without trying every
//! position of the other cars.
//!
//! Unlike the usual method, it only refutes. If a solution runs into no other car, it retires
//! and leaves solving to the other engines.

use std::sync::OnceLock;

use search::AStar;

use super::best_first::{BestFirst, Search};
use super::board::{Board, Piece};
use super::engine::{Engine, Spent, Step};
use super::heuristics::Advanced;
use super::lanes::Slide;
use super::layout::Layout;
use super::slices::Slices;

/// The weight of weighted A*. Any solution of a subproblem will do, and a high weight finds one
/// soonest.
const WEIGHT: f64 = 3.0;

/// A place for each subproblem, by its number of pieces. A search borrows its board, so the engine
/// cannot own them.
pub(super) type Boards = [OnceLock<Board>];

pub(super) fn boards(board: &Board) -> Box<Boards> {
    board.pieces.iter().map(|_| OnceLock::new()).collect()
}

pub(super) struct Subproblems<'a, const W: usize> {
    search: BestFirst<'a, W, Advanced<W>>,
    boards: &'a Boards,
    included: &'a Board,
}

impl<'a, const W: usize> Subproblems<'a, W> {
    pub(super) fn new(slices: Slices<'a>, boards: &'a Boards) -> Self {
        let board = slices.shared.board;
        let alone = || Board { pieces: vec![board.pieces[board.target]], target: 0, ..*board };
        let included = boards[0].get_or_init(alone);
        Self { search: BestFirst::new(slices, included, weighted(included)), boards, included }
    }

    fn include(&mut self, piece: Piece) {
        let pieces = [&self.included.pieces[..], &[piece]].concat();
        self.included =
            self.boards[pieces.len() - 1].get_or_init(|| Board { pieces, ..*self.included });
        self.search.replace(self.included, weighted(self.included));
    }
}

fn weighted<const W: usize>(board: &Board) -> Search<'_, W, Advanced<W>> {
    AStar::new(Advanced::new(board)).weight(WEIGHT)
}

impl<const W: usize> Engine for Subproblems<'_, W> {
    fn step(&mut self) -> Step {
        let shared = self.search.slices.shared;
        if shared.progress().best.is_some() {
            return Step::RETIRE;
        }
        let slice = self.search.slice();
        let Some(slides) = slice.solution else {
            return Step { lower_bound: slice.lower_bound, retires: slice.has_ended() };
        };
        let start = Layout::<W>::new(shared.board);
        let obstacle = first_collision(&start, &self.included.pieces, &slides);
        obstacle.into_iter().for_each(|piece| self.include(piece));
        Step { lower_bound: 0, retires: obstacle.is_none() }
    }

    fn spent(&self) -> Spent {
        self.search.spent()
    }
}

/// The first piece outside the subproblem that the slides of the `included` pieces run into.
fn first_collision<const W: usize>(
    start: &Layout<W>,
    included: &[Piece],
    slides: &[Slide],
) -> Option<Piece> {
    let mut positions: Vec<_> = included.iter().map(|piece| piece.start).collect();
    slides.iter().find_map(|slide| {
        let mover = included[usize::from(slide.piece)];
        let position = &mut positions[usize::from(slide.piece)];
        let from = std::mem::replace(position, position.wrapping_add_signed(slide.by.get()));
        let swept = from.min(*position)..from.max(*position) + mover.length;
        let hit = swept
            .filter_map(|cell| start.piece_at(mover.lane.into(), cell))
            .map(|piece| *start.piece(piece));
        let mut others = hit.filter(|other| included.iter().all(|piece| piece.car != other.car));
        if slide.by.is_positive() { others.next() } else { others.next_back() }
    })
}
