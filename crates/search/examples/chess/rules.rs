//! Chess as a game to search, on the move generator of `cozy-chess`. White is Max.

use cozy_chess::{Board, Color, Move, Piece};
use search::game::{Game, Keyed, Player};

/// Every mate scores this, which is above any estimate. `choose` takes the quickest.
pub(crate) const MATE: i16 = 30_000;
pub(crate) const PAWN: i16 = 100;
const DRAW: i16 = 0;

/// The rule of fifty moves is left out, as a position's key does not cover its clock.
#[derive(Default)]
pub(crate) struct Chess {
    /// The keys of the positions that have been played. Coming back to one is a draw.
    pub(crate) earlier: Vec<u64>,
}

impl Game for Chess {
    type State = Board;
    type Move = Move;
    type Score = i16;

    fn to_move(&self, board: &Board) -> Player {
        if board.side_to_move() == Color::White { Player::Max } else { Player::Min }
    }

    fn moves(&self, board: &Board, mut emit: impl FnMut(Move)) {
        board.generate_moves(|moves| {
            moves.into_iter().for_each(&mut emit);
            false
        });
    }

    fn play(&self, board: &Board, &mv: &Move) -> Board {
        let mut next = board.clone();
        next.play_unchecked(mv);
        next
    }

    fn outcome(&self, board: &Board) -> Option<i16> {
        if board.generate_moves(|_| true) {
            let is_dead = board.occupied() == board.pieces(Piece::King);
            return (is_dead || self.earlier.contains(&board.hash())).then_some(DRAW);
        }
        Some(match self.to_move(board) {
            _ if !self.is_in_check(board) => DRAW,
            Player::Max => -MATE,
            Player::Min => MATE,
        })
    }
}

impl Keyed for Chess {
    type Key = u64;

    fn key(&self, board: &Board) -> u64 {
        board.hash()
    }

    fn repetition_score(&self) -> Option<i16> {
        Some(DRAW)
    }

    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some(mv.from as usize * 64 + mv.to as usize)
    }
}

impl Chess {
    /// Whether a move captures a piece that stands on its square, or promotes.
    pub(crate) fn is_noisy(&self, board: &Board, mv: &Move) -> bool {
        board.colors(!board.side_to_move()).has(mv.to) || mv.promotion.is_some()
    }

    pub(crate) fn is_in_check(&self, board: &Board) -> bool {
        !board.checkers().is_empty()
    }
}

/// White's lead in material.
pub(crate) fn estimate(board: &Board) -> i16 {
    let pawns_worth = [
        (Piece::Pawn, 1),
        (Piece::Knight, 3),
        (Piece::Bishop, 3),
        (Piece::Rook, 5),
        (Piece::Queen, 9),
    ];
    let count = |color, piece| board.colored_pieces(color, piece).len() as i16;
    let lead = |(piece, pawns)| pawns * (count(Color::White, piece) - count(Color::Black, piece));
    PAWN * pawns_worth.into_iter().map(lead).sum::<i16>()
}
