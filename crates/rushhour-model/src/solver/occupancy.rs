//! Which cells are taken, as bitboards that can be read along any lane.

use super::board::{COLUMNS, LANES, Piece};

/// A set of cells.
pub(super) trait Occupancy: Clone + Send + Sync {
    /// What it works out once for each piece.
    type Stamp: Clone + Send + Sync;

    const EMPTY: Self;

    fn stamp(piece: &Piece) -> Self::Stamp;
    fn place(&mut self, piece: &Piece, stamp: &Self::Stamp, position: usize);
    /// Adds `count` cells of a piece's lane.
    fn fill(&mut self, piece: &Piece, from: usize, count: usize);
    /// A bit for each cell of a lane that is in the set.
    fn lane(&self, lane: u8) -> u32;
}

/// Boards up to 8x8: one word row by row, and one column by column.
#[derive(Clone, Copy)]
pub(super) struct Small([u64; 2]);

impl Small {
    pub(super) const MAX_SIZE: usize = 8;
    const FIRST_OF_EACH_BYTE: u64 = u64::MAX / 0xFF;

    #[inline]
    fn run(piece: &Piece, from: usize, count: usize) -> [u64; 2] {
        let along = ((1 << count) - 1) << (8 * piece.across() + from);
        let across = Self::FIRST_OF_EACH_BYTE >> (64 - 8 * count) << (8 * from + piece.across());
        if piece.is_vertical() { [across, along] } else { [along, across] }
    }

    #[inline]
    fn add(&mut self, [rows, columns]: [u64; 2]) {
        self.0 = [self.0[0] | rows, self.0[1] | columns];
    }
}

impl Occupancy for Small {
    /// The piece's cells at each position.
    type Stamp = [[u64; 2]; Self::MAX_SIZE];

    const EMPTY: Self = Self([0; 2]);

    fn stamp(piece: &Piece) -> Self::Stamp {
        std::array::from_fn(|position| Self::run(piece, position, piece.length.into()))
    }

    #[inline]
    fn place(&mut self, _: &Piece, stamp: &Self::Stamp, position: usize) {
        self.add(stamp[position % Self::MAX_SIZE]);
    }

    #[inline]
    fn fill(&mut self, piece: &Piece, from: usize, count: usize) {
        self.add(Self::run(piece, from, count));
    }

    #[inline]
    fn lane(&self, lane: u8) -> u32 {
        let word = if usize::from(lane) < COLUMNS { self.0[0] } else { self.0[1] };
        u32::from((word >> (lane % 8 * 8)) as u8)
    }
}

/// Boards of any size: a word for each lane.
#[derive(Clone)]
pub(super) struct Large([u32; LANES]);

impl Occupancy for Large {
    type Stamp = ();

    const EMPTY: Self = Self([0; LANES]);

    fn stamp(_: &Piece) {}

    #[inline]
    fn place(&mut self, piece: &Piece, (): &(), position: usize) {
        self.fill(piece, position, piece.length.into());
    }

    #[inline]
    fn fill(&mut self, piece: &Piece, from: usize, count: usize) {
        self.0[usize::from(piece.lane) % LANES] |= (((1_u64 << count) - 1) << from) as u32;
        for along in from..from + count {
            self.0[piece.crossing(along) % LANES] |= 1 << piece.across();
        }
    }

    #[inline]
    fn lane(&self, lane: u8) -> u32 {
        self.0[usize::from(lane) % LANES]
    }
}

/// A bit for each position that a piece can slide to, its own included, among the cells `taken`
/// of its lane.
#[inline]
pub(super) fn reach(piece: &Piece, position: usize, taken: u32) -> u32 {
    let ahead = u64::from(taken) >> (position + usize::from(piece.length));
    let last =
        position as u32 + (ahead | 1 << (usize::from(piece.last) - position)).trailing_zeros();
    let behind = u64::from(taken) & ((1 << position) - 1);
    let first = (behind << 1 | 1 << piece.first).ilog2();
    ((2_u64 << last) - (1 << first)) as u32
}
