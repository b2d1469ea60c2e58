//! Sliding-tile puzzles of up to 4x4, a board to a `u64`.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::{Problem, Reversible};

/// Four bits for each square, in reading order from the low end. The blank is 0.
pub type Board = u64;

/// Which way the blank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slide {
    Up,
    Left,
    Right,
    Down,
}

const SLIDES: [Slide; 4] = [Slide::Up, Slide::Left, Slide::Right, Slide::Down];

/// The puzzle whose goal is the blank and then the tiles in order.
#[derive(Clone, Debug)]
pub struct Tiles {
    goal: Board,
    /// For each square, a bit for each slide that stays on the board.
    exits: [u8; 16],
    /// How many bits each slide moves the blank by.
    shifts: [i8; 4],
    /// The distance from home of the two tiles in each byte of a board.
    distances: [[u8; 256]; 8],
}

impl Tiles {
    /// The puzzle of `side` by `side` squares.
    pub fn new(side: u8) -> Self {
        let squares = side * side;
        let apart = |a: u8, b: u8| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
        let from_home = |square: usize, tile: usize| {
            if tile == 0 { 0 } else { apart(square as u8, tile as u8) }
        };
        Self {
            goal: board(0..squares),
            exits: std::array::from_fn(|square| {
                let (row, column) = (square as u8 / side, square as u8 % side);
                let open = [row > 0, column > 0, column + 1 < side, row + 1 < side];
                open.iter().rev().fold(0, |bits, &open| (bits << 1) | u8::from(open))
            }),
            shifts: [-4 * side as i8, -4, 4, 4 * side as i8],
            distances: std::array::from_fn(|byte| {
                std::array::from_fn(|two| {
                    from_home(2 * byte, two % 16) + from_home(2 * byte + 1, two / 16)
                })
            }),
        }
    }

    /// The solved board.
    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Every move but the one that undoes `last`, and the board after it.
    #[inline]
    pub fn slides(
        &self,
        board: Board,
        last: Option<Slide>,
    ) -> impl Iterator<Item = (Slide, Board)> + use<'_> {
        const ONES: u64 = u64::MAX / 15;
        let blank = (board.wrapping_sub(ONES) & !board & (ONES << 3)).trailing_zeros() & 60;
        let mut exits = self.exits[blank as usize / 4] & !last.map_or(0, |last| 8 >> last as u8);
        std::iter::from_fn(move || {
            let way = exits.trailing_zeros() as usize;
            let slide = *SLIDES.get(way)?;
            exits &= exits - 1;
            let from = blank.wrapping_add_signed(self.shifts[way].into());
            let tile = (board >> from) & 15;
            Some((slide, board ^ (tile << from) ^ (tile << blank)))
        })
    }

    /// The sum of the tiles' distances from home.
    #[inline]
    pub fn manhattan(&self, board: Board) -> u8 {
        let bytes = board.to_le_bytes().into_iter().zip(&self.distances);
        bytes.map(|(two, distances)| distances[usize::from(two)]).sum()
    }

    /// The goal after a seeded walk of `moves` moves, none of which undoes the last.
    pub fn scrambled(&self, moves: usize, seed: u64) -> Board {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let walk = |(last, board), _| {
            let onward: Vec<_> = self.slides(board, last).collect();
            let (slide, next) = onward[random.random_range(0..onward.len())];
            (Some(slide), next)
        };
        (0..moves).fold((None, self.goal), walk).1
    }
}

/// The board with these tiles, in reading order.
pub fn board(tiles: impl DoubleEndedIterator<Item = u8>) -> Board {
    tiles.rev().fold(0, |board, tile| (board << 4) | u64::from(tile))
}

impl Problem for Tiles {
    type State = Board;
    type Action = Slide;
    type Cost = u8;

    #[inline]
    fn successors(&self, &board: &Board, mut emit: impl FnMut(Slide, Board, u8)) {
        self.slides(board, None).for_each(|(slide, next)| emit(slide, next, 1));
    }

    #[inline]
    fn successors_after(
        &self,
        &board: &Board,
        last: &Slide,
        mut emit: impl FnMut(Slide, Board, u8),
    ) {
        self.slides(board, Some(*last)).for_each(|(slide, next)| emit(slide, next, 1));
    }

    #[inline]
    fn is_goal(&self, &board: &Board) -> bool {
        board == self.goal
    }
}

impl Reversible for Tiles {
    fn goals(&self, mut emit: impl FnMut(Board)) {
        emit(self.goal);
    }

    #[inline]
    fn predecessors(&self, &board: &Board, mut emit: impl FnMut(Board)) {
        self.slides(board, None).for_each(|(_, before)| emit(before));
    }
}
