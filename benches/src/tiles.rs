//! Sliding-tile puzzles of up to 4x4, a board to a `u64`.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::Problem;

/// Four bits for each square, in reading order from the low end. The blank is 0.
pub type Board = u64;

/// The blank's move, as the difference between its new square and its old one.
pub type Slide = i8;

/// The puzzle whose goal is the blank and then the tiles in order.
#[derive(Clone, Debug)]
pub struct Tiles {
    goal: Board,
    /// The squares beside each square.
    beside: [Vec<u8>; 16],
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
            beside: std::array::from_fn(|a| {
                (0..squares).filter(|&b| apart(a as u8, b) == 1).collect()
            }),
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

    /// Every move, and the board after it.
    #[inline]
    pub fn slides(&self, board: Board) -> impl Iterator<Item = (Slide, Board)> + use<'_> {
        const ONES: u64 = u64::MAX / 15;
        let blank = (board.wrapping_sub(ONES) & !board & (ONES << 3)).trailing_zeros() / 4 % 16;
        self.beside[blank as usize].iter().map(move |&square| {
            let tile = (board >> (4 * square)) & 15;
            (square as i8 - blank as i8, board ^ (tile << (4 * square)) ^ (tile << (4 * blank)))
        })
    }

    /// The sum of the tiles' distances from home.
    #[inline]
    pub fn manhattan(&self, board: Board) -> u32 {
        let bytes = board.to_le_bytes().into_iter().zip(&self.distances);
        bytes.map(|(two, distances)| u32::from(distances[usize::from(two)])).sum()
    }

    /// The goal after a seeded walk of `moves` moves, none of which undoes the last.
    pub fn scrambled(&self, moves: usize, seed: u64) -> Board {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let walk = |(last, board): (Slide, Board), _| {
            let onward: Vec<_> = self.slides(board).filter(|&(slide, _)| slide != -last).collect();
            onward[random.random_range(0..onward.len())]
        };
        (0..moves).fold((0, self.goal), walk).1
    }
}

/// The board with these tiles, in reading order.
pub fn board(tiles: impl DoubleEndedIterator<Item = u8>) -> Board {
    tiles.rev().fold(0, |board, tile| (board << 4) | u64::from(tile))
}

impl Problem for Tiles {
    type State = Board;
    type Action = Slide;
    type Cost = u32;

    #[inline]
    fn successors(&self, &board: &Board, mut emit: impl FnMut(Slide, Board, u32)) {
        self.slides(board).for_each(|(slide, next)| emit(slide, next, 1));
    }

    #[inline]
    fn successors_after(
        &self,
        &board: &Board,
        last: &Slide,
        mut emit: impl FnMut(Slide, Board, u32),
    ) {
        let onward = self.slides(board).filter(|&(slide, _)| slide != -last);
        onward.for_each(|(slide, next)| emit(slide, next, 1));
    }

    #[inline]
    fn is_goal(&self, &board: &Board) -> bool {
        board == self.goal
    }
}
