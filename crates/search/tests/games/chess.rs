//! The chess example's rules, on positions whose answers are known.

#[path = "../../examples/chess/rules.rs"]
mod rules;

use cozy_chess::{Board, Color};
use search::game::{Deepening, Game, Strategy};

use self::rules::{Chess, MATE, PAWN, estimate};

fn board(fen: &str) -> Board {
    format!("{fen} - - 0 1").parse().unwrap()
}

/// Lasker and Reichhelm's ending of 1901, from each side. Only one move wins a second pawn.
#[test]
fn an_inexact_search_with_repetition_wins_a_pawn_ending() {
    for (fen, sign, only_move) in [
        ("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", 1, "a1b1"),
        ("k7/8/8/p2p1p2/P2p1P2/3P4/K7/8 b", -1, "a8b8"),
    ] {
        let mut search = Deepening::new(estimate).exact(false);
        for depth in [20, 26, 34] {
            search = search.depth(depth);
            let decision = search.solve(&Chess::default(), board(fen)).unwrap().solution().unwrap();
            assert!(sign * decision.value >= PAWN, "{} at depth {depth}", decision.value);
            if depth == 34 {
                assert!(sign * decision.value >= 2 * PAWN);
                assert_eq!(decision.line[0].to_string(), only_move);
            }
        }
    }
}

/// The knight takes a pawn with check, and then the queen, as the king must move.
#[test]
fn quiescence_does_not_stand_pat_in_check() {
    let fork = board("q3k3/2p5/8/3N4/8/8/7P/6K1 w");
    let search = || Deepening::new(estimate).depth(1).quiescence(4, Chess::is_noisy);
    let value = |mut search: Deepening<Chess, _>| {
        search.solve(&Chess::default(), fork.clone()).unwrap().solution().unwrap().value
    };
    assert_eq!(value(search()), -5 * PAWN);
    assert_eq!(value(search().evasions(Chess::is_in_check)), 4 * PAWN);
}

fn children(board: &Board) -> Vec<Board> {
    let mut children = Vec::new();
    Chess::default().moves(board, |mv| children.push(Chess::default().play(board, &mv)));
    children
}

fn white_mates_within(board: &Board, moves: usize) -> bool {
    let mates = |child: &Board| white_mates_within(child, moves - 1);
    match Chess::default().outcome(board) {
        Some(score) => score == MATE,
        None if moves == 0 => false,
        None if board.side_to_move() == Color::White => children(board).iter().any(mates),
        None => children(board).iter().all(mates),
    }
}

/// All mates score alike, so only the search can bring this one nearer.
#[test]
fn every_move_brings_a_mate_nearer() {
    let length = |board: &Board| (0..=7).find(|&moves| white_mates_within(board, moves));
    let mut board = board("7k/8/8/4K3/8/8/8/6R1 w");
    let mut white = Deepening::new(estimate).depth(11).exact(false).keep_table(true);
    for moves_left in [6, 4, 2, 0] {
        board.play(white.choose(&Chess::default(), &board).unwrap().unwrap());
        assert_eq!(length(&board), Some(moves_left));
        board = children(&board).into_iter().max_by_key(length).unwrap_or(board);
    }
}
