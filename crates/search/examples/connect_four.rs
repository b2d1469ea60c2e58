//! Connect Four: a game too large to search to its end. Iterative deepening plays Monte Carlo tree
//! search, and the exact solver says who was winning halfway through.
//!
//! Run it with `cargo run --release --example connect_four`. Read `tic_tac_toe` first.

use std::io::{self, Write};
use std::time::Duration;

use search::Limits;
use search::game::{Deepening, Game, Keyed, MonteCarlo, Player, Solver};

/// A win is worth this less the stones on the board, which puts it above every estimate.
const WIN: i16 = 1000;
const CELLS: u32 = 42;

/// A bit for each cell. Bit `7 * column + row` is a cell, and the spare seventh row keeps lines
/// from wrapping into the next column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Board {
    max: u64,
    min: u64,
}

impl Board {
    fn stones(self) -> u32 {
        (self.max | self.min).count_ones()
    }

    fn height(self, column: u32) -> u32 {
        ((self.max | self.min) >> (7 * column)).trailing_ones()
    }
}

/// How many runs of `length` stones there are, in all four directions.
fn runs(stones: u64, length: u32) -> i16 {
    let starts = |step| (1..length).fold(stones, |run, n| run & (stones >> (n * step)));
    [1, 6, 7, 8].into_iter().map(|step| starts(step).count_ones() as i16).sum()
}

struct ConnectFour;

impl Game for ConnectFour {
    type State = Board;
    type Move = u32;
    type Score = i16;

    fn to_move(&self, board: &Board) -> Player {
        if board.stones() % 2 == 0 { Player::Max } else { Player::Min }
    }

    // Step 1: emit the likely best first. Nothing else speeds a search up so cheaply.
    fn moves(&self, board: &Board, emit: impl FnMut(u32)) {
        [3, 2, 4, 1, 5, 0, 6].into_iter().filter(|&column| board.height(column) < 6).for_each(emit);
    }

    fn play(&self, board: &Board, &column: &u32) -> Board {
        let stone = 1 << (7 * column + board.height(column));
        match self.to_move(board) {
            Player::Max => Board { max: board.max | stone, ..*board },
            Player::Min => Board { min: board.min | stone, ..*board },
        }
    }

    fn outcome(&self, board: &Board) -> Option<i16> {
        let win = WIN - board.stones() as i16;
        match self.to_move(board) {
            Player::Min if runs(board.max, 4) > 0 => Some(win),
            Player::Max if runs(board.min, 4) > 0 => Some(-win),
            _ => (board.stones() == CELLS).then_some(0),
        }
    }

    // Step 2, for the solver: no win can come sooner than with the next stone.
    fn score_bounds(&self, board: &Board) -> (i16, i16) {
        let soonest = WIN - board.stones() as i16 - 1;
        (-soonest, soonest)
    }
}

// Step 3: a key, so that a position reached by two orders of moves is searched once.
impl Keyed for ConnectFour {
    type Key = Board;

    fn key(&self, board: &Board) -> Board {
        *board
    }
}

// Step 4: a guess at an unfinished game, for where iterative deepening has to stop.
fn estimate(board: &Board) -> i16 {
    let strength = |stones| runs(stones, 2) + 4 * runs(stones, 3);
    strength(board.max) - strength(board.min)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = io::stdout();

    // Step 5: the players. Each is made once, and keeps its buffers from move to move. Monte Carlo
    // search needs no estimate, only to be told who has won.
    let clock = Limits::none().time(Duration::from_millis(50));
    let mut x = Deepening::new(estimate).keep_table(true).limits(clock);
    let mut o = MonteCarlo::new(|score: i16| score.signum().into()).playouts(20_000).seed(1);

    let mut board = Board::default();
    let mut history = Vec::new();
    while ConnectFour.outcome(&board).is_none() {
        // `best` is the answer, or else the best found when time ran out.
        let column = match ConnectFour.to_move(&board) {
            Player::Max => {
                x.solve(&ConnectFour, board)?.best().and_then(|d| d.best_move().copied())
            }
            Player::Min => {
                o.solve(&ConnectFour, board)?.best().and_then(|p| p.best_move().copied())
            }
        };
        history.push(board);
        board = ConnectFour.play(&board, &column.ok_or("there was no time to find a move")?);
    }
    for row in (0..6).rev() {
        let mark = |column: u32| match (
            board.max >> (7 * column + row) & 1,
            board.min >> (7 * column + row) & 1,
        ) {
            (1, _) => " X",
            (_, 1) => " O",
            _ => " .",
        };
        writeln!(out, "{}", (0..7).map(mark).collect::<String>())?;
    }

    // Step 6: the truth. If the solver is stopped, it still gives the bounds that it has proved.
    let halfway = history[history.len() / 2];
    let mut solver = Solver::new().limits(Limits::none().time(Duration::from_secs(3)));
    let proof = solver.solve(&ConnectFour, halfway)?.best().ok_or("nothing was proved")?;
    write!(out, "After {} stones, ", halfway.stones())?;
    match proof.value() {
        Some(0) => writeln!(out, "perfect play would have drawn.")?,
        Some(value @ 1..) => writeln!(out, "X could force a win by stone {}.", WIN - value)?,
        Some(value) => writeln!(out, "O could force a win by stone {}.", WIN + value)?,
        None => writeln!(out, "the value lay between {} and {}.", proof.lower, proof.upper)?,
    }
    Ok(())
}
