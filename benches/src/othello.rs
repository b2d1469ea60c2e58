//! Othello on bitboards, with an estimate from mobility and corners.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::game::{Game, Keyed, Player};

/// The move of a side that has no other. Squares are numbered from 0 to 63.
pub const PASS: u8 = 64;
/// The score of a win, by however many discs.
pub const WIN: i16 = i16::MAX;

/// Without the first and last columns, so that a line cannot wrap round the board.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The step to the next square along each kind of line, and the squares that it can cross.
const LINES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, u64::MAX), (9, INNER)];

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The discs of the side to move.
    own: u64,
    other: u64,
    /// The squares that it can play.
    legal: u64,
    is_black: bool,
}

impl Board {
    /// The board before the first move, which is Black's.
    pub fn start() -> Self {
        Self::new(0x0000_0008_1000_0000, 0x0000_0010_0800_0000, true)
    }

    /// A board after this many random moves, on which the game is not over.
    pub fn random(moves: usize, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        loop {
            let board = (0..moves).fold(Self::start(), |board, _| {
                let mut choices = Vec::new();
                board.moves(|mv| choices.push(mv));
                board.play(choices[rng.random_range(0..choices.len())])
            });
            if board.lead_at_end().is_none() {
                return board;
            }
        }
    }

    #[inline]
    fn new(own: u64, other: u64, is_black: bool) -> Self {
        Self { own, other, legal: legal(own, other), is_black }
    }

    /// 1 if Black is to move, and otherwise -1.
    #[inline]
    pub fn sign(&self) -> i16 {
        if self.is_black { 1 } else { -1 }
    }

    /// Emits the legal squares, corners first, or else a pass.
    #[inline]
    pub fn moves(&self, mut emit: impl FnMut(u8)) {
        if self.legal == 0 {
            emit(PASS);
        }
        for mut squares in [self.legal & CORNERS, self.legal & !CORNERS] {
            while squares != 0 {
                emit(squares.trailing_zeros() as u8);
                squares &= squares - 1;
            }
        }
    }

    /// The board after one of its moves.
    #[inline]
    #[must_use]
    pub fn play(&self, mv: u8) -> Self {
        let disc = 1_u64.checked_shl(mv.into()).unwrap_or(0);
        let mut flipped = 0;
        for (step, crossable) in LINES {
            let (up, down) = runs(disc, self.other & crossable, step);
            flipped |= if (up << step) & self.own != 0 { up } else { 0 };
            flipped |= if (down >> step) & self.own != 0 { down } else { 0 };
        }
        Self::new(self.other ^ flipped, self.own | flipped | disc, !self.is_black)
    }

    /// If neither side can move, the discs of the side to move less the other's.
    #[inline]
    pub fn lead_at_end(&self) -> Option<i16> {
        let is_over = self.legal == 0 && legal(self.other, self.own) == 0;
        is_over.then(|| lead(self.own, self.other))
    }

    /// A guess at how far the side to move is ahead.
    #[inline]
    pub fn estimate(&self) -> i16 {
        let own = self.own;
        let other = self.other;
        let open = CORNERS & !(own | other);
        let beside = ((open << 1) | (open >> 1)) & INNER;
        let diagonal = (beside << 8) | (beside >> 8);
        let edge = beside | (open << 8) | (open >> 8);
        let lead_on = |squares: u64| lead(own & squares, other & squares);
        10 * lead(self.legal, legal(other, own)) + 80 * lead_on(CORNERS)
            - 40 * lead_on(diagonal)
            - 15 * lead_on(edge)
    }

    /// A hash in which every bit is well mixed.
    #[inline]
    pub fn hash(&self) -> u64 {
        let mix = |word: u64| {
            let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        mix(mix(mix(self.own ^ 0x243f_6a88_85a3_08d3) ^ self.other) ^ u64::from(self.is_black))
    }
}

#[inline]
fn lead(own: u64, other: u64) -> i16 {
    own.count_ones() as i16 - other.count_ones() as i16
}

/// The unbroken runs of `through` that begin next to `from`, going up and going down.
#[inline]
fn runs(from: u64, through: u64, step: u32) -> (u64, u64) {
    let mut up = (from << step) & through;
    let mut down = (from >> step) & through;
    up |= (up << step) & through;
    down |= (down >> step) & through;
    let pairs_up = through & (through << step);
    let pairs_down = through & (through >> step);
    for _ in 0..2 {
        up |= (up << (2 * step)) & pairs_up;
        down |= (down >> (2 * step)) & pairs_down;
    }
    (up, down)
}

#[inline]
fn legal(own: u64, other: u64) -> u64 {
    let ends = LINES.into_iter().fold(0, |ends, (step, crossable)| {
        let (up, down) = runs(own, other & crossable, step);
        ends | (up << step) | (down >> step)
    });
    ends & !(own | other)
}

/// The game. Black is Max.
#[derive(Clone, Copy, Debug)]
pub struct Othello;

impl Othello {
    /// [`Board::estimate`], from Black's side.
    #[inline]
    pub fn evaluate(board: &Board) -> i16 {
        board.sign() * board.estimate()
    }
}

impl Game for Othello {
    type State = Board;
    type Move = u8;
    type Score = i16;

    #[inline]
    fn to_move(&self, board: &Board) -> Player {
        if board.is_black { Player::Max } else { Player::Min }
    }

    #[inline]
    fn moves(&self, board: &Board, emit: impl FnMut(u8)) {
        board.moves(emit);
    }

    #[inline]
    fn play(&self, board: &Board, &mv: &u8) -> Board {
        board.play(mv)
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<i16> {
        board.lead_at_end().map(|lead| board.sign() * lead.signum() * WIN)
    }
}

impl Keyed for Othello {
    type Key = u64;

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.hash()
    }

    #[inline]
    fn move_index(&self, &mv: &u8) -> Option<usize> {
        Some(mv.into())
    }
}

#[test]
fn the_numbers_of_games_of_each_length_are_the_known_ones() {
    fn count(board: Board, moves: u32) -> u64 {
        let mut games = u64::from(moves == 0);
        if moves > 0 {
            board.moves(|mv| games += count(board.play(mv), moves - 1));
        }
        games
    }
    let counts = [1, 2, 3, 4, 5, 6, 7, 8].map(|moves| count(Board::start(), moves));
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55_092, 390_216]);
}
