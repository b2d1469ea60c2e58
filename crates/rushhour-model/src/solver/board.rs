//! The solver's state encoding: each movable car's position is a bit field in a few machine words.
//!
//! A *lane* is the row or column that a car slides along, and a *piece* is a car that the search
//! tracks. Each car's range is first narrowed by constraint propagation, and a car with one
//! position left is treated as a wall.
//!
//! Invariant: a piece's range holds every position that it can ever reach, and no wall.

use crate::{Axis, Car, Metric, Puzzle};

/// Rows and then columns: a lane's index is its coordinate, plus [`COLUMNS`] for a column.
pub(super) const LANES: usize = 2 * Puzzle::MAX_SIZE;
pub(super) const COLUMNS: usize = Puzzle::MAX_SIZE;

/// Every car's position, packed into `W` words.
pub(super) type Key<const W: usize> = [u64; W];

/// A car that has more than one position, or is the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// Its index in the puzzle.
    pub(super) car: u8,
    pub(super) lane: u8,
    pub(super) length: u8,
    pub(super) start: u8,
    /// The least and the greatest position that it can ever have. No wall lies between.
    pub(super) first: u8,
    pub(super) last: u8,
    /// The bit field of a key that holds its position minus `first`.
    pub(super) word: u8,
    pub(super) shift: u8,
    pub(super) mask: u8,
}

impl Piece {
    #[inline]
    pub(super) fn is_vertical(&self) -> bool {
        usize::from(self.lane) >= COLUMNS
    }

    /// The lane that crosses this piece's own at `along`.
    #[inline]
    pub(super) fn crossing(&self, along: usize) -> usize {
        along + if self.is_vertical() { 0 } else { COLUMNS }
    }

    /// The row of a horizontal piece or the column of a vertical one, which is where crossing lanes
    /// meet it.
    #[inline]
    pub(super) fn across(&self) -> usize {
        usize::from(self.lane) % COLUMNS
    }

    #[inline]
    pub(super) fn position<const W: usize>(&self, key: &Key<W>) -> usize {
        let word = key[usize::from(self.word) % W];
        usize::from((word >> self.shift) as u8 & self.mask) + usize::from(self.first)
    }

    #[inline]
    pub(super) fn moved<const W: usize>(&self, mut key: Key<W>, by: i8) -> Key<W> {
        let word = &mut key[usize::from(self.word) % W];
        *word = word.wrapping_add_signed(i64::from(by) << self.shift);
        key
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    /// The longer side.
    pub(super) size: usize,
    pub(super) metric: Metric,
    /// In the puzzle's order.
    pub(super) pieces: Vec<Piece>,
    pub(super) target: usize,
    /// The target's position on the outlet.
    pub(super) goal: usize,
    /// Whether the exit is on the right or at the bottom.
    pub(super) exits_forward: bool,
}

impl Board {
    pub(super) fn new(puzzle: &Puzzle, metric: Metric) -> Self {
        let mut pieces = Vec::with_capacity(puzzle.cars().len());
        let mut target = 0;
        let mut bits = 0;
        for (index, (&car, (first, last))) in puzzle.cars().iter().zip(ranges(puzzle)).enumerate() {
            if index == puzzle.target() {
                target = pieces.len();
            } else if first == last {
                continue;
            }
            let width = (last - first + 1).next_power_of_two().ilog2().max(1) as usize;
            if bits % 64 + width > 64 {
                bits = usize::next_multiple_of(bits, 64);
            }
            pieces.push(Piece {
                car: index as u8,
                lane: lane(car) as u8,
                length: car.length() as u8,
                start: car.position() as u8,
                first: first as u8,
                last: last as u8,
                word: (bits / 64) as u8,
                shift: (bits % 64) as u8,
                mask: (1 << width) - 1,
            });
            bits += width;
        }
        let exits_forward = puzzle.exit().is_forward();
        let last = puzzle.lane_length(puzzle.exit().axis()) - usize::from(pieces[target].length);
        let goal = if exits_forward { last } else { 0 };
        Self { size: puzzle.size(), metric, pieces, target, goal, exits_forward }
    }

    /// The fewest words that hold a key.
    pub(super) fn words(&self) -> usize {
        self.pieces.last().map_or(1, |piece| usize::from(piece.word) + 1)
    }

    pub(super) fn start<const W: usize>(&self) -> Key<W> {
        self.pack(|piece| piece.start)
    }

    /// The key of a position that can be reached from this board's puzzle.
    pub(super) fn key<const W: usize>(&self, position: &Puzzle) -> Key<W> {
        self.pack(|piece| position.cars()[usize::from(piece.car)].position() as u8)
    }

    fn pack<const W: usize>(&self, position: impl Fn(&Piece) -> u8) -> Key<W> {
        let offset = |piece: &Piece| (position(piece) - piece.first) as i8;
        self.pieces.iter().fold([0; W], |key, piece| piece.moved(key, offset(piece)))
    }

    /// Puts the cars of a copy of this board's puzzle where `key` has them.
    pub(super) fn unpack<const W: usize>(&self, key: &Key<W>, position: &mut Puzzle) {
        for piece in &self.pieces {
            position.place(piece.car.into(), piece.position(key));
        }
    }

    /// Whether the target's range ends before the outlet, so that there is no solution.
    pub(super) fn is_outlet_unreachable(&self) -> bool {
        let Piece { first, last, .. } = self.pieces[self.target];
        !(first..=last).contains(&(self.goal as u8))
    }

    #[inline]
    pub(super) fn is_solved<const W: usize>(&self, key: &Key<W>) -> bool {
        self.pieces[self.target].position(key) == self.goal
    }
}

fn lane(car: Car) -> usize {
    car.lane() + if car.axis() == Axis::Vertical { COLUMNS } else { 0 }
}

/// Each car's least and greatest position. A cell that a car covers in every position acts as a
/// wall for the cars that cross it. That may narrow their ranges in turn, so this repeats until
/// nothing changes.
fn ranges(puzzle: &Puzzle) -> Vec<(usize, usize)> {
    let mut walls = [0_u32; LANES];
    let mut cars = [0_u32; LANES];
    for wall in puzzle.walls() {
        walls[wall.y] |= 1 << wall.x;
        walls[COLUMNS + wall.x] |= 1 << wall.y;
    }
    for &car in puzzle.cars() {
        cars[lane(car)] |= cells(car.position()..car.end());
    }
    loop {
        let range = |&car: &Car| {
            let walls = walls[lane(car)];
            let cars = cars[lane(car)];
            let start = (walls & cells(0..car.position())).checked_ilog2().map_or(0, |at| at + 1);
            let end = (walls & cells(car.end()..COLUMNS)).trailing_zeros() as usize;
            let start = start as usize;
            let end = end.min(puzzle.lane_length(car.axis()));
            let length = |span| (cars & cells(span)).count_ones() as usize;
            (start + length(start..car.position()), end - length(car.position()..end))
        };
        let ranges: Vec<_> = puzzle.cars().iter().map(range).collect();
        let before = walls;
        for (&car, &(first, last)) in puzzle.cars().iter().zip(&ranges) {
            let crossing = if car.axis() == Axis::Vertical { 0 } else { COLUMNS };
            (last..first + car.length()).for_each(|at| walls[crossing + at] |= 1 << car.lane());
        }
        if walls == before {
            return ranges;
        }
    }
}

fn cells(span: std::ops::Range<usize>) -> u32 {
    ((1_u64 << span.end) - (1 << span.start)) as u32
}
