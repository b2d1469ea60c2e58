//! Tic-tac-toe: describe a game in four methods, and let it play itself.
//!
//! Run it with `cargo run --example tic_tac_toe`.

use std::io::{self, Write};

use search::game::{Game, Player, alpha_beta, minimax};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

// Step 1: a position. X is Max, and moves first.
type Board = [Option<Player>; 9];

fn empty_cells(board: &Board) -> impl Iterator<Item = usize> {
    (0..9).filter(|&cell| board[cell].is_none())
}

// Step 2: the rules. They have a type of their own, which could hold settings such as a size.
struct TicTacToe;

impl Game for TicTacToe {
    type State = Board;
    type Move = usize;
    type Score = i8;

    fn to_move(&self, board: &Board) -> Player {
        if empty_cells(board).count() % 2 == 1 { Player::Max } else { Player::Min }
    }

    fn moves(&self, board: &Board, emit: impl FnMut(usize)) {
        empty_cells(board).for_each(emit);
    }

    fn play(&self, board: &Board, &cell: &usize) -> Board {
        let mut next = *board;
        next[cell] = Some(self.to_move(board));
        next
    }

    // Scores are always from Max's side. An early win is worth more, or a player who is sure to
    // win would have no reason to get on with it.
    fn outcome(&self, board: &Board) -> Option<i8> {
        let has_won = |side| LINES.iter().any(|line| line.iter().all(|&c| board[c] == Some(side)));
        let empty = empty_cells(board).count() as i8;
        if has_won(Player::Max) {
            Some(1 + empty)
        } else if has_won(Player::Min) {
            Some(-1 - empty)
        } else {
            (empty == 0).then_some(0)
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = io::stdout();

    // Step 3: search. Both searches give the same answer, and the statistics show the saving.
    let full = minimax(&TicTacToe, [None; 9])?;
    let pruned = alpha_beta(&TicTacToe, [None; 9])?;
    assert_eq!(full.outcome, pruned.outcome);
    let many = full.stats.generated;
    let few = pruned.stats.generated;
    writeln!(out, "Minimax generates {many} positions, and alpha-beta {few}.")?;

    // Step 4: read the answer. Here X has taken a corner, and O has erred with the cell beside it.
    let mut board = [0, 1].iter().fold([None; 9], |board, cell| TicTacToe.play(&board, cell));
    let decision = alpha_beta(&TicTacToe, board)?.solution().ok_or("the search was stopped")?;
    writeln!(out, "After cells 0 and 1 the game is worth {} to X:", decision.value)?;
    for cell in &decision.line {
        board = TicTacToe.play(&board, cell);
        let marks = board.map(|cell| match cell {
            Some(Player::Max) => "X",
            Some(Player::Min) => "O",
            None => ".",
        });
        let rows: Vec<_> = marks.chunks(3).map(|row| row.concat()).collect();
        writeln!(out, "  {cell}: {}", rows.join(" / "))?;
    }
    Ok(())
}
