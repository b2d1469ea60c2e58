//! Chess against iterative deepening, with quiescence, evasions and draws by repetition.
//!
//! Play it with `cargo run --release --example chess`, and type a move such as `e4` or `Nf3`. To begin
//! from another position, give its FEN in quotes. You play the side that is to move.

mod rules;
#[path = "../terminal/mod.rs"]
mod terminal;

use std::io::{self, Write};
use std::time::Duration;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color, File, Rank, Square};
use search::Limits;
use search::game::{Deepening, Game, Strategy};

use self::rules::{Chess, MATE, estimate};

fn picture(board: &Board) -> String {
    let mut text = String::from("\n");
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.into());
        for square in File::ALL.map(|file| Square::new(file, rank)) {
            let letter = board.piece_on(square).map_or('.', char::from);
            let is_white = board.color_on(square) == Some(Color::White);
            text.extend([' ', if is_white { letter.to_ascii_uppercase() } else { letter }]);
        }
        text.push('\n');
    }
    text + "  a b c d e f g h\n"
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = match std::env::args().nth(1) {
        Some(fen) => {
            fen.parse().map_err(|error| format!("expected a FEN of six fields. {error}"))?
        }
        None => Board::startpos(),
    };
    let you = board.side_to_move();
    let mut chess = Chess::default();
    // The table is not kept, because each move adds to the positions that are draws.
    let mut engine = Deepening::new(estimate)
        .exact(false)
        .quiescence(8, Chess::is_noisy)
        .evasions(Chess::is_in_check)
        .limits(Limits::none().time(Duration::from_secs(1)));
    let mut out = io::stdout();
    while chess.outcome(&board).is_none() {
        let name = |&mv: &_| display_san_move(&board, mv).to_string();
        let mv = if board.side_to_move() == you {
            write!(out, "{}", picture(&board))?;
            let mut moves = Vec::new();
            chess.moves(&board, |mv| moves.push(mv));
            let Some(mv) = terminal::ask(moves, name)? else { return Ok(()) };
            mv
        } else {
            let mv = engine.choose(&chess, &board)?.ok_or("there was no move")?;
            writeln!(out, "The engine plays {}.", name(&mv))?;
            mv
        };
        chess.earlier.push(board.hash());
        board.play(mv);
    }
    let result = match chess.outcome(&board) {
        Some(MATE) => "White wins",
        Some(score) if score == -MATE => "Black wins",
        _ => "It is a draw",
    };
    Ok(writeln!(out, "{}{result}.", picture(&board))?)
}
