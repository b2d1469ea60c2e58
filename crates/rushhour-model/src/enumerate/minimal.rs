//! Whether a puzzle is minimal: whether taking away any one car or wall shortens it.
//!
//! Invariant: taking a piece away never lengthens a puzzle. So one that moves in a shortest solution is
//! needed, and only the others are tried. Most puzzles fail with the first.
//!
//! The solver would do, but to set it up takes longer than most of these searches do.

use hashbrown::HashSet;

use super::lanes::{Cells, bits};
use crate::{Axis, Car, Cell};

/// A bit for each car, the target first, and then for each wall.
pub(super) type Pieces = u64;

/// A car's cells at position 0, with a byte for each row, and how far they shift with each step.
#[derive(Clone, Copy)]
struct Mover {
    cells: Cells,
    stride: u32,
}

/// The position of each mover, in three bits.
type Key = u64;

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    taken: Cells,
    /// The cells that the last slide swept.
    swept: Cells,
    last_mover: u8,
    moves: u8,
}

impl Node {
    /// Emits each slide of one car, if it covers a cell of `may_move`.
    #[inline]
    fn slide(&self, index: u8, mover: &Mover, may_move: Cells, mut emit: impl FnMut(Self)) {
        let from = mover.cells << ((self.key >> (3 * index) & 7) as u32 * mover.stride);
        if from & may_move == 0 || index == self.last_mover {
            return;
        }
        let others = self.taken ^ from;
        let unit: Key = 1 << (3 * index);
        for (shift, step) in [(mover.stride, unit), (u64::BITS - mover.stride, unit.wrapping_neg())]
        {
            let (mut to, mut key, mut swept) = (from, self.key, from);
            while to.rotate_left(shift) & others == 0 {
                to = to.rotate_left(shift);
                key = key.wrapping_add(step);
                swept |= to;
                if index > self.last_mover || swept & self.swept != 0 {
                    emit(Self {
                        key,
                        taken: others | to,
                        swept,
                        last_mover: index,
                        moves: self.moves + 1,
                    });
                }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Checker {
    movers: Vec<Mover>,
    seen: HashSet<Key>,
    queue: Vec<Node>,
}

/// A position that takes `moves`, with its exit on the right.
pub(super) struct Candidate<'a> {
    pub(super) size: usize,
    pub(super) cars: &'a [Car],
    pub(super) walls: &'a [Cell],
    pub(super) moves: u8,
}

/// The board lies one row and one column in, so that a border surrounds it.
fn bit(Cell { x, y }: Cell) -> Cells {
    1 << (8 * (y + 1) + x + 1)
}

impl Candidate<'_> {
    fn cells(&self, piece: usize) -> Cells {
        match self.cars.get(piece) {
            Some(car) => car.cells().map(bit).sum(),
            None => bit(self.walls[piece - self.cars.len()]),
        }
    }

    fn row(&self, y: usize) -> Cells {
        bit(Cell::new(0, y)) * ((1 << self.size) - 1)
    }
}

impl Checker {
    /// `moved` are the cars that one of its shortest solutions moves.
    pub(super) fn is_minimal(&mut self, puzzle: &Candidate<'_>, moved: Pieces) -> bool {
        let all = (1 << (puzzle.cars.len() + puzzle.walls.len())) - 1;
        bits(all & !moved).all(|piece| self.has_shorter_solution(puzzle, all & !(1 << piece)))
    }

    /// Whether the kept pieces alone take fewer moves than the puzzle.
    ///
    /// It is breadth-first search, cut off by the blocking heuristic. Of two slides that could be made
    /// in either order, the earlier car's comes first.
    fn has_shorter_solution(&mut self, puzzle: &Candidate<'_>, kept: Pieces) -> bool {
        let start = self.start(puzzle, kept);
        let row = puzzle.row(puzzle.cars[0].lane());
        let nose = Key::from(self.movers[0].cells.ilog2());
        let blocked = |node: &Node| node.taken & row & Cells::MAX << (nose + (node.key & 7) + 1);
        let estimate = |node: &Node| node.moves + blocked(node).count_ones() as u8 + 1;
        self.seen.clear();
        self.seen.insert(start.key);
        self.queue.clear();
        self.queue.extend(Some(start).filter(|it| estimate(it) < puzzle.moves));
        let mut done = 0;
        while let Some(&node) = self.queue.get(done) {
            done += 1;
            if blocked(&node) == 0 {
                return true;
            }
            // With no move to spare, only the cars in the target's way may move.
            let may_move =
                if estimate(&node) + 1 == puzzle.moves { blocked(&node) } else { Cells::MAX };
            for (index, mover) in (0..).zip(&self.movers) {
                node.slide(index, mover, may_move, |next| {
                    if estimate(&next) < puzzle.moves && self.seen.insert(next.key) {
                        self.queue.push(next);
                    }
                });
            }
        }
        false
    }

    /// Also lists the movers.
    fn start(&mut self, puzzle: &Candidate<'_>, kept: Pieces) -> Node {
        let board: Cells = (0..puzzle.size).map(|y| puzzle.row(y)).sum();
        let taken = bits(kept).fold(!board, |taken, piece| taken | puzzle.cells(piece));
        let mut key = 0;
        self.movers.clear();
        for car in bits(kept).filter_map(|piece| puzzle.cars.get(piece)) {
            key |= (car.position() as Key) << (3 * self.movers.len());
            let stride = if car.axis() == Axis::Horizontal { 1 } else { 8 };
            self.movers.push(Mover { cells: car.at(0).cells().map(bit).sum(), stride });
        }
        Node { key, taken, swept: Cells::MAX, last_mover: u8::MAX, moves: 0 }
    }
}
