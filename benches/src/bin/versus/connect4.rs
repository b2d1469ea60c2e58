//! Exact scores of Connect Four positions.

use benches::connect4::{Board, CELLS, ConnectFour, Move, win_with};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use search::game::Solver;

use crate::contest::{Contest, Result};

const FILES: [&str; 2] = ["Test_L2_R1", "Test_L2_R2"];
/// Each side's table. The peer is fastest near this size, which fits the processor's cache.
const TABLE_BYTES: usize = 512 << 10;

pub(crate) fn contest() -> Result<Contest> {
    let read = |file| benches::public_data(&format!("search/public/connect4/{file}"));
    let Some(text) = FILES.into_iter().map(read).collect::<Option<Vec<_>>>() else {
        let boards = (0..1000).map(|seed| Board::random(15 + (seed % 14) as u8, seed)).collect();
        let input = "1000 seeded positions";
        return Ok(Contest::new(input, boards, None, |b: &Vec<_>| ours(b), |b| peer(b)));
    };
    let case = |line: &str| {
        let (columns, score) = line.trim().split_once(' ')?;
        Board::after(columns).zip(score.parse::<f64>().ok())
    };
    let lines = text.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
    let cases = lines.map(|line| case(line).ok_or(format!("expected `columns score`: {line}")));
    let (boards, scores): (Vec<_>, _) = cases.collect::<std::result::Result<_, _>>()?;
    Ok(Contest::new(&FILES.join(" and "), boards, Some(scores), |b| ours(b), |b| peer(b)))
}

fn ours(boards: &[Board]) -> Result<Vec<f64>> {
    let mut solver = Solver::new().table_size(TABLE_BYTES).keep_table(true);
    let score = |board: &Board| {
        let report = solver.solve(&ConnectFour, *board)?;
        let value = report.solution().and_then(|proof| proof.value()).ok_or("not solved")?;
        Ok(f64::from(board.sign() * value))
    };
    boards.iter().map(score).collect()
}

fn peer(boards: &[Board]) -> Result<Vec<f64>> {
    let options = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
    // One search serves every position, so that the peer fills its table with zeros only once.
    let mut search = IterativeSearch::new(Peer, options.with_mtdf().with_double_step_increment());
    let score = |board: &Board| {
        if board.is_lost() {
            return Ok(f64::from(-win_with(board.stones() + 2)));
        }
        search.set_max_depth(CELLS - 2 - board.stones());
        search.choose_move(board);
        let sign = search.root_value().signum() as i8;
        if sign == 0 {
            return Ok(0.0);
        }
        // The peer says who wins. How soon is the depth at which it stopped, given only as text.
        let stats = search.stats(&mut board.clone());
        let depth = stats.split_once("to depth ").and_then(|(_, rest)| rest.split_once('.'));
        let depth: u8 = depth.ok_or("no depth in the peer's statistics")?.0.parse()?;
        // It steps by two, and the loser is the side to move when the game is over.
        let length = depth - u8::from((depth % 2 == 1) != (sign > 0));
        Ok(f64::from(sign * win_with(board.stones() + length + 2)))
    };
    boards.iter().map(score).collect()
}

struct Peer;

impl minimax::Game for Peer {
    type S = Board;
    type M = Move;

    #[inline]
    fn generate_moves(board: &Board, moves: &mut Vec<Move>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            board.moves(|mv| moves.push(mv));
            None
        })
    }

    #[inline]
    fn apply(board: &mut Board, mv: Move) -> Option<Board> {
        Some(board.play(mv))
    }

    #[inline]
    fn get_winner(board: &Board) -> Option<Winner> {
        if board.is_lost() {
            Some(Winner::PlayerJustMoved)
        } else {
            board.is_drawn().then_some(Winner::Draw)
        }
    }

    /// The peer indexes by the low bits and checks the high ones, so both must be well mixed.
    #[inline]
    fn zobrist_hash(board: &Board) -> u64 {
        let product = u128::from(board.key() + 1) * 0x9e37_79b9_7f4a_7c15;
        let folded = (product >> 64) as u64 ^ product as u64;
        folded ^ (folded >> 32)
    }
}

impl minimax::Evaluator for Peer {
    type G = Self;

    #[inline]
    fn evaluate(&self, _: &Board) -> minimax::Evaluation {
        0
    }
}
