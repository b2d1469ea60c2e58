//! Connect Four on bitboards, for solving.
//!
//! Moves that lose at once are left out, and the rest come in order of promise. A game counts as
//! over once its result is plain: the side to move cannot avoid losing, or nobody can win.

use std::num::NonZeroU8;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use search::game::{Game, Keyed, Player};

/// The cells of the board.
pub const CELLS: u8 = 42;
/// A column takes 7 bits, the lowest cell first. The top bit stays empty, so lines cannot wrap.
const BOTTOM: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM * 0b11_1111;
/// The place of each column, from the edges to the centre.
const CENTRALITY: [u32; 7] = [1, 3, 5, 6, 4, 2, 0];

/// A position in which nobody has four in a row, and the side to move cannot make four.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The stones of the side to move.
    own: u64,
    all: u64,
    /// The cells that can be played without losing on the next move.
    safe: u64,
    stones: u8,
}

/// A move, with the threats that it leaves, which both ordering it and playing it need.
///
/// It takes 7 bytes, even in an `Option`, so that a table that stores moves keeps 16-byte entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    threats: [u8; 6],
    /// One more than the position of the new stone's bit.
    cell: NonZeroU8,
}

impl Move {
    #[inline]
    fn new(cell: u8, threats: u64) -> Self {
        let [threats @ .., _, _] = threats.to_le_bytes();
        Self { threats, cell: NonZeroU8::MIN.saturating_add(cell) }
    }

    #[inline]
    fn cell(self) -> u8 {
        self.cell.get() - 1
    }
}

impl Board {
    /// The board before the first move.
    pub const EMPTY: Self = Self { own: 0, all: 0, safe: BOTTOM, stones: 0 };

    /// The board after playing columns `1` to `7`, unless a move is illegal, four are in a row, or
    /// the side to move can make four.
    pub fn after(columns: &str) -> Option<Self> {
        let board = columns.chars().try_fold(Self::EMPTY, |board, digit| {
            let column = "1234567".find(digit)? as u8;
            let quiet = playable(board.all) & !threats(board.own, board.all);
            (quiet & cells_of(column) != 0).then(|| board.drop_in(column))
        })?;
        (threats(board.own, board.all) & playable(board.all) == 0).then_some(board)
    }

    /// A board with this many stones that is not yet over, reached by random safe moves.
    pub fn random(stones: u8, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut board = Self::EMPTY;
        while board.stones < stones {
            let column = rng.random_range(0..7);
            if board.safe & cells_of(column) != 0 {
                board = Some(board.drop_in(column))
                    .filter(|next| !next.is_lost())
                    .unwrap_or(Self::EMPTY);
            }
        }
        board
    }

    /// The stones played so far.
    #[inline]
    pub fn stones(&self) -> u8 {
        self.stones
    }

    /// Whether the opponent makes four after any move.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.safe == 0
    }

    /// Whether a game that is not lost has too few cells left for a win.
    #[inline]
    pub fn is_drawn(&self) -> bool {
        self.stones >= CELLS - 2
    }

    /// A number that no other board has.
    #[inline]
    pub fn key(&self) -> u64 {
        self.own + self.all
    }

    /// Emits the safe columns: first those that leave the most threats, and then the most central.
    #[inline]
    pub fn moves(&self, mut emit: impl FnMut(Move)) {
        if self.safe.is_power_of_two() {
            let cell = self.safe.trailing_zeros() as u8;
            return emit(Move::new(cell, threats(self.own | self.safe, self.all)));
        }
        // One bit for each move, placed so that the highest is the best: this sorts with no branch.
        let mut ranked = 0_u64;
        let mut left = self.safe;
        let mut cells = [0; 8];
        let mut made = [0; 8];
        while left != 0 {
            let cell = left & left.wrapping_neg();
            let place = CENTRALITY[(cell.trailing_zeros() / 7) as usize] as usize % 8;
            made[place] = threats(self.own | cell, self.all);
            cells[place] = cell.trailing_zeros() as u8;
            ranked |= 1 << (8 * made[place].count_ones().min(7) as usize + place);
            left ^= cell;
        }
        while let Some(best) = ranked.checked_ilog2() {
            let place = best as usize % 8;
            emit(Move::new(cells[place], made[place]));
            ranked ^= 1 << best;
        }
    }

    /// The board after a stone drops into a column, counted from 0.
    fn drop_in(&self, column: u8) -> Self {
        let cell = playable(self.all) & cells_of(column);
        self.play(Move::new(cell.trailing_zeros() as u8, threats(self.own | cell, self.all)))
    }

    /// The board after one of its moves.
    #[inline]
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        let [a, b, c, d, e, f] = mv.threats;
        let own = self.own ^ self.all;
        let all = self.all | (1 << mv.cell());
        let open = playable(all);
        let dangers = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
        let forced = open & dangers;
        let choices = match forced {
            0 => open,
            _ if forced & (forced - 1) == 0 => forced,
            _ => 0,
        };
        Self { own, all, safe: choices & !(dangers >> 1), stones: self.stones + 1 }
    }

    /// A guess at who leads: 1 or -1 for the side with more cells that would make four.
    pub fn estimate(&self) -> i8 {
        let count = |stones| threats(stones, self.all).count_ones() as i8;
        self.sign() * (count(self.own) - count(self.own ^ self.all)).signum()
    }

    /// 1 if the first player is to move, and otherwise -1.
    #[inline]
    pub fn sign(&self) -> i8 {
        1 - 2 * (self.stones % 2) as i8
    }
}

/// What a win is worth if it comes with this stone of the game: 22 less the winner's own stones.
#[inline]
pub fn win_with(stone: u8) -> i8 {
    22 - stone.div_ceil(2) as i8
}

#[inline]
fn cells_of(column: u8) -> u64 {
    0b11_1111 << (7 * column)
}

#[inline]
fn playable(all: u64) -> u64 {
    (all + BOTTOM) & BOARD
}

/// The empty cells that would give `stones` four in a row.
#[inline]
fn threats(stones: u64, all: u64) -> u64 {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for step in [6, 7, 8] {
        let before = |n| stones << (n * step);
        let after = |n| stones >> (n * step);
        cells |= before(1) & before(2) & (before(3) | after(1));
        cells |= after(1) & after(2) & (after(3) | before(1));
    }
    cells & BOARD & !all
}

/// The game. The first player is Max.
#[derive(Clone, Copy, Debug)]
pub struct ConnectFour;

impl Game for ConnectFour {
    type State = Board;
    type Move = Move;
    type Score = i8;

    #[inline]
    fn to_move(&self, board: &Board) -> Player {
        if board.sign() > 0 { Player::Max } else { Player::Min }
    }

    #[inline]
    fn moves(&self, board: &Board, emit: impl FnMut(Move)) {
        board.moves(emit);
    }

    #[inline]
    fn play(&self, board: &Board, &mv: &Move) -> Board {
        board.play(mv)
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<i8> {
        if board.is_lost() {
            Some(-board.sign() * win_with(board.stones + 2))
        } else {
            board.is_drawn().then_some(0)
        }
    }

    /// Each side wins with its second stone from now at the soonest.
    #[inline]
    fn score_bounds(&self, board: &Board) -> (i8, i8) {
        let soonest = |own_stones: u8| win_with(2 * (own_stones + 2));
        (-soonest(board.stones / 2), soonest(board.stones.div_ceil(2)))
    }
}

impl Keyed for ConnectFour {
    type Key = u64;

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key()
    }

    #[inline]
    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some(mv.cell().into())
    }
}

#[cfg(test)]
mod tests {
    use search::game::{alpha_beta, solve};

    use super::*;

    #[test]
    fn the_solver_agrees_with_plain_alpha_beta() {
        for board in (0..100).map(|seed| Board::random(28, seed)) {
            let proof = solve(&ConnectFour, board).unwrap().solution().unwrap();
            let decision = alpha_beta(&ConnectFour, board).unwrap().solution().unwrap();
            assert_eq!(proof.value(), Some(decision.value));
        }
    }

    #[test]
    fn an_open_three_wins_with_the_fourth_stone() {
        let board = Board::after("33445").unwrap();
        assert_eq!(ConnectFour.outcome(&board), Some(22 - 4));
        assert!(Board::after("334455").is_none() && Board::after("1111111").is_none());
    }
}
