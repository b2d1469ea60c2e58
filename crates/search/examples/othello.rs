//! Othello against iterative deepening on a clock, with threads and a table that is kept.
//!
//! Play it with `cargo run --release --example othello`. You are X, and type a square such as `d3`.

mod terminal;

use std::io::{self, Write};
use std::time::Duration;

use search::Limits;
use search::game::{Deepening, Game, Keyed, Player};

/// A win is worth this and the lead in discs, which puts it above every estimate.
const WIN: i32 = 10_000;
const CORNERS: u64 = 0x8100_0000_0000_0081;
/// Without the first and last columns, so that a line cannot wrap round the board.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// A bit for each square, row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    /// The discs of the side to move.
    own: u64,
    other: u64,
    player: Player,
}

impl Board {
    fn passed(self) -> Self {
        Self { own: self.other, other: self.own, player: self.player.opponent() }
    }

    /// In each direction, the other side's discs that follow `from` unbroken, and the squares after.
    fn runs(self, from: u64) -> impl Iterator<Item = (u64, u64)> {
        [1, 7, 8, 9, -1, -7, -8, -9_i32].into_iter().map(move |step| {
            let shift = |bits: u64| if step > 0 { bits << step } else { bits >> -step };
            let through = if step.abs() == 8 { self.other } else { self.other & INNER };
            let run = (0..6).fold(0, |run, _| shift(run | from) & through);
            (run, shift(run) & !run)
        })
    }

    fn legal(self) -> u64 {
        self.runs(self.own).fold(0, |ends, (_, end)| ends | end) & !(self.own | self.other)
    }

    /// By how much Max has more of something than Min.
    fn lead(self, squares: impl Fn(Self) -> u64) -> i32 {
        let lead = squares(self).count_ones() as i32 - squares(self.passed()).count_ones() as i32;
        if self.player == Player::Max { lead } else { -lead }
    }
}

struct Othello;

impl Game for Othello {
    type State = Board;
    /// A square, or `None` to pass.
    type Move = Option<u8>;
    type Score = i32;

    fn to_move(&self, board: &Board) -> Player {
        board.player
    }

    fn moves(&self, board: &Board, mut emit: impl FnMut(Option<u8>)) {
        match board.legal() {
            0 => emit(None),
            legal => (0..64).filter(|square| (legal >> square) & 1 == 1).map(Some).for_each(emit),
        }
    }

    fn play(&self, &board: &Board, square: &Option<u8>) -> Board {
        let disc = square.map_or(0, |square| 1 << square);
        let closed = board.runs(disc).filter(|(_, end)| end & board.own != 0);
        let flipped = closed.fold(0, |flipped, (run, _)| flipped | run);
        Board { own: board.own | flipped | disc, other: board.other ^ flipped, ..board }.passed()
    }

    fn outcome(&self, board: &Board) -> Option<i32> {
        let is_over = board.legal() == 0 && board.passed().legal() == 0;
        is_over.then(|| board.lead(|side| side.own)).map(|lead| WIN * lead.signum() + lead)
    }
}

impl Keyed for Othello {
    type Key = Board;

    fn key(&self, &board: &Board) -> Board {
        board
    }

    // This lets the search learn which squares tend to be good.
    fn move_index(&self, square: &Option<u8>) -> Option<usize> {
        Some(square.map_or(64, usize::from))
    }
}

fn estimate(board: &Board) -> i32 {
    board.lead(Board::legal) + 10 * board.lead(|side| side.own & CORNERS)
}

fn name(square: &Option<u8>) -> String {
    square.map_or("pass".into(), |square| {
        format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
    })
}

fn picture(board: Board) -> String {
    let Board { own: x, other: o, .. } =
        if board.player == Player::Max { board } else { board.passed() };
    let mark =
        |square: u32| [" .", " X", " O"][(((x >> square) & 1) + 2 * ((o >> square) & 1)) as usize];
    let row =
        |row: u32| format!("{}{}\n", row + 1, String::from_iter((8 * row..8 * row + 8).map(mark)));
    format!("\n  a b c d e f g h\n{}", String::from_iter((0..8).map(row)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let clock = Limits::none().time(Duration::from_millis(500));
    let mut engine =
        Deepening::new(estimate).limits(clock).keep_table(true).exact(false).threads(2);
    let mut out = io::stdout();
    let mut board = Board { own: 0x0008_1000_0000, other: 0x0010_0800_0000, player: Player::Max };
    while Othello.outcome(&board).is_none() {
        let square = if board.player == Player::Max {
            write!(out, "{}", picture(board))?;
            let mut moves = Vec::new();
            Othello.moves(&board, |mv| moves.push(mv));
            let Some(square) = terminal::ask(moves, name)? else { return Ok(()) };
            square
        } else {
            let decision = engine.solve(&Othello, board)?.best().ok_or("there was no decision")?;
            let seen = decision.horizon.map_or("to the end".into(), |n| format!("{n} moves ahead"));
            writeln!(out, "O plays {}, having looked {seen}.", name(&decision.line[0]))?;
            decision.line[0]
        };
        board = Othello.play(&board, &square);
    }
    let lead = board.lead(|side| side.own);
    Ok(writeln!(out, "{}The game is over. Your lead in discs is {lead}.", picture(board))?)
}
