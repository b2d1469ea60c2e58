//! Othello: the time to a fixed depth, and a match on the clock.

use std::time::{Duration, Instant};

use benches::othello::{Board, Othello};
use minimax::{
    IterativeOptions, IterativeSearch, ParallelOptions, ParallelSearch, Strategy as _, Winner,
};
use search::game::{Arena, Deepening, MatchResult, Strategy};
use search::{Error, Limits};

use crate::contest::{Contest, Result};

const DEPTH: u8 = 12;
/// Each side's table for a fixed depth.
const TABLE_BYTES: usize = 16 << 20;
/// Each side's in the match. It holds all of one move's search, and fits the processor's cache.
const MATCH_TABLE_BYTES: usize = 1 << 20;
const MOVE_TIME: Duration = Duration::from_millis(20);
pub(crate) const MATCH: &str = "200 games at 20 ms a move";

pub(crate) fn depth() -> Result<Contest> {
    Ok(contest(
        |boards| ours(boards, 1),
        |boards| {
            let options = peer_options(TABLE_BYTES).with_mtdf().with_double_step_increment();
            Ok(peer(boards, IterativeSearch::new(Peer, options), IterativeSearch::root_value))
        },
    ))
}

pub(crate) fn depth_threads() -> Result<Contest> {
    Ok(contest(
        |boards| ours(boards, 2),
        |boards| {
            let options = peer_options(TABLE_BYTES).with_double_step_increment();
            let threads = ParallelOptions::new().with_num_threads(2).with_serial_cutoff_depth(5);
            let search = ParallelSearch::new(Peer, options, threads);
            Ok(peer(boards, search, ParallelSearch::root_value))
        },
    ))
}

type Values = fn(&Vec<Board>) -> Result<Vec<f64>>;

fn contest(ours: Values, peer: Values) -> Contest {
    let boards = (0..10).map(|seed| Board::random(8 + 3 * seed, seed as u64)).collect();
    Contest::new(&format!("10 seeded positions to depth {DEPTH}"), boards, None, ours, peer)
}

fn ours(boards: &[Board], threads: usize) -> Result<Vec<f64>> {
    let search = Deepening::new(Othello::evaluate).depth(DEPTH.into()).table_size(TABLE_BYTES);
    let mut search = search.stride(2).aspiration(1).threads(threads);
    let value = |board: &Board| {
        let decision = search.solve(&Othello, *board)?.solution().ok_or("not solved")?;
        Ok(f64::from(board.sign() * decision.value))
    };
    boards.iter().map(value).collect()
}

fn peer<S: minimax::Strategy<Peer>>(
    boards: &[Board],
    mut search: S,
    value: fn(&S) -> i16,
) -> Vec<f64> {
    search.set_max_depth(DEPTH);
    let value = |board| {
        search.choose_move(board);
        f64::from(value(&search))
    };
    boards.iter().map(value).collect()
}

fn peer_options(table_bytes: usize) -> IterativeOptions {
    IterativeOptions::new().with_table_byte_size(table_bytes)
}

/// Our result, and by how much each of our moves overran its time, the least first.
pub(crate) fn play_match() -> Result<(MatchResult, Vec<Duration>)> {
    let search = Deepening::new(Othello::evaluate).limits(Limits::none().time(MOVE_TIME));
    let search = search.table_size(MATCH_TABLE_BYTES);
    let mut ours =
        Timed { strategy: search.keep_table(true).exact(false).futility(40), overruns: Vec::new() };
    let mut search = IterativeSearch::new(Peer, peer_options(MATCH_TABLE_BYTES).with_mtdf());
    search.set_timeout(MOVE_TIME);
    // The peer has no move if its thread was held up for the whole of its time, so it asks again.
    let mut peer = |board: &Board| loop {
        if let Some(mv) = search.choose_move(board) {
            break mv;
        }
    };
    let arena = Arena::new(0).pairs(100).opening_moves(8);
    let result = arena.play(&Othello, Board::start(), &mut ours, &mut peer)?;
    ours.overruns.sort();
    Ok((result, ours.overruns))
}

struct Timed<S> {
    strategy: S,
    overruns: Vec<Duration>,
}

impl<S: Strategy<Othello>> Strategy<Othello> for Timed<S> {
    fn choose(&mut self, game: &Othello, board: &Board) -> std::result::Result<Option<u8>, Error> {
        let start = Instant::now();
        let choice = self.strategy.choose(game, board);
        self.overruns.push(start.elapsed().saturating_sub(MOVE_TIME));
        choice
    }
}

#[derive(Clone)]
struct Peer;

impl minimax::Game for Peer {
    type S = Board;
    type M = u8;

    #[inline]
    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            board.moves(|mv| moves.push(mv));
            None
        })
    }

    #[inline]
    fn apply(board: &mut Board, mv: u8) -> Option<Board> {
        Some(board.play(mv))
    }

    #[inline]
    fn get_winner(board: &Board) -> Option<Winner> {
        board.lead_at_end().map(|lead| match lead {
            0 => Winner::Draw,
            1.. => Winner::PlayerToMove,
            _ => Winner::PlayerJustMoved,
        })
    }

    #[inline]
    fn zobrist_hash(board: &Board) -> u64 {
        board.hash()
    }

    fn table_index(mv: u8) -> u16 {
        mv.into()
    }

    fn max_table_index() -> u16 {
        benches::othello::PASS.into()
    }
}

impl minimax::Evaluator for Peer {
    type G = Self;

    #[inline]
    fn evaluate(&self, board: &Board) -> minimax::Evaluation {
        board.estimate()
    }
}
