//! Three in a row for three players, on a board of 4 by 4: you against max-n and paranoid search.
//!
//! Play it with `cargo run --release --example three_players`. You are X, and type a cell such as `b2`.

mod terminal;

use std::io::{self, Write};
use std::time::Duration;

use search::Limits;
use search::game::{Deepening, MaxN, Multiplayer, Paranoid, Strategy};

const MARKS: [&str; 3] = ["X", "O", "Z"];
const DRAW: [f64; 3] = [1.0 / 3.0; 3];

/// Each player's cells, as a bit for each. A row takes five bits, so that lines cannot wrap.
type Board = [u32; 3];

fn owner(board: &Board, cell: u32) -> Option<usize> {
    board.iter().position(|cells| (cells >> cell) & 1 == 1)
}

fn empty_cells(board: &Board) -> impl Iterator<Item = u32> {
    (0..20).filter(|&cell| cell % 5 < 4 && owner(board, cell).is_none())
}

struct ThreeInARow;

impl Multiplayer for ThreeInARow {
    type State = Board;
    type Move = u32;
    type Payoffs = [f64; 3];
    type Key = Board;

    fn to_move(&self, board: &Board) -> usize {
        board.iter().map(|cells| cells.count_ones() as usize).sum::<usize>() % 3
    }

    fn moves(&self, board: &Board, emit: impl FnMut(u32)) {
        empty_cells(board).for_each(emit);
    }

    fn play(&self, board: &Board, cell: &u32) -> Board {
        let mut next = *board;
        next[self.to_move(board)] |= 1 << cell;
        next
    }

    // The winner gets 1 and the others 0. A draw shares the point.
    fn outcome(&self, board: &Board) -> Option<[f64; 3]> {
        let has_line = |cells: u32| {
            [1, 4, 5, 6].iter().any(|step| cells & (cells >> step) & (cells >> (2 * step)) != 0)
        };
        let payoffs = board.map(|cells| f64::from(has_line(cells)));
        if payoffs.contains(&1.0) {
            Some(payoffs)
        } else {
            empty_cells(board).next().is_none().then_some(DRAW)
        }
    }

    fn key(&self, &board: &Board) -> Board {
        board
    }
}

fn name(cell: &u32) -> String {
    format!("{}{}", ["a", "b", "c", "d"][*cell as usize % 5], cell / 5 + 1)
}

fn picture(board: &Board) -> String {
    let mark = |cell| owner(board, cell).map_or(".", |player| MARKS[player]);
    let row = |row: u32| {
        format!("{} {}\n", row + 1, [0, 1, 2, 3].map(|column| mark(5 * row + column)).join(" "))
    };
    format!("\n  a b c d\n{}", String::from_iter((0..4).map(row)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = ThreeInARow;
    let mut out = io::stdout();
    let clock = Limits::none().time(Duration::from_millis(300));
    // O expects everyone to play for themselves. Z expects the other two to play against it.
    let mut o = MaxN::new().depth(usize::MAX, |_| DRAW).limits(clock.clone());
    let mut z = Deepening::new(|_| DRAW[2]).limits(clock).exact(false);

    let mut board = [0; 3];
    let payoffs = loop {
        if let Some(payoffs) = game.outcome(&board) {
            break payoffs;
        }
        let player = game.to_move(&board);
        let cell = match player {
            0 => {
                write!(out, "{}", picture(&board))?;
                terminal::ask(empty_cells(&board).collect(), name)?
            }
            1 => o.solve(&game, board)?.best().and_then(|it| it.best_move().copied()),
            _ => z.choose(&Paranoid::new(&game, 2), &board)?,
        };
        let Some(cell) = cell else { return Ok(()) };
        writeln!(out, "{} plays {}.", MARKS[player], name(&cell))?;
        board = game.play(&board, &cell);
    };
    let winner = payoffs.iter().position(|&payoff| payoff == 1.0).map_or("Nobody", |it| MARKS[it]);
    Ok(writeln!(out, "{}{winner} wins.", picture(&board))?)
}
