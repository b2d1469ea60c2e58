//! The solver's learning of a move order, which needs larger games than the random graphs.

use search::Limits;
use search::game::{Game, Keyed, Player, Solver, alpha_beta};

const TURNS: u8 = 7;

/// Each move scores about as much as its number, so the best ones are listed last.
struct Bids {
    is_numbered: bool,
}

const NUMBERED: Bids = Bids { is_numbered: true };

/// The turns played, a number for the line of play, and Max's lead.
type State = (u8, u64, i32);

impl Game for Bids {
    type State = State;
    type Move = u8;
    type Score = i32;

    fn to_move(&self, &(turns, ..): &State) -> Player {
        if turns % 2 == 0 { Player::Max } else { Player::Min }
    }

    fn moves(&self, _: &State, emit: impl FnMut(u8)) {
        (0..6).for_each(emit);
    }

    fn play(&self, &(turns, line, lead): &State, &bid: &u8) -> State {
        let line = line * 6 + u64::from(bid);
        let gain = i32::from(bid) + (line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62) as i32;
        (turns + 1, line, if turns % 2 == 0 { lead + gain } else { lead - gain })
    }

    fn outcome(&self, &(turns, _, lead): &State) -> Option<i32> {
        (turns == TURNS).then_some(lead)
    }

    fn score_bounds(&self, _: &State) -> (i32, i32) {
        (-100, 100)
    }
}

impl Keyed for Bids {
    type Key = State;

    fn key(&self, &state: &State) -> State {
        state
    }

    fn move_index(&self, &bid: &u8) -> Option<usize> {
        self.is_numbered.then_some(bid.into())
    }
}

#[test]
fn numbered_moves_save_work_and_the_answer_stays_right() {
    let value = |state| alpha_beta(&NUMBERED, state).unwrap().solution().unwrap().value;
    for start in (0..8).map(|seed| (seed as u8 % 2, seed, 0)) {
        let [plain, learning] = [false, true].map(|is_numbered| {
            let report = Solver::new().solve(&Bids { is_numbered }, start).unwrap();
            let expanded = report.stats.expanded;
            let proof = report.solution().unwrap();
            assert_eq!(proof.value(), Some(value(start)));
            assert_eq!(value(NUMBERED.play(&start, &proof.best_move.unwrap())), value(start));
            expanded
        });
        assert!(learning < plain, "{learning} against {plain}");
    }
}

#[test]
fn a_solver_learns_the_same_when_it_is_stopped_or_used_again() {
    let mut solver = Solver::new();
    let whole = solver.solve(&NUMBERED, (0, 1, 0)).unwrap();
    solver.start((0, 1, 0));
    *solver.limits_mut() = Limits::none().nodes(1);
    for _ in 1..whole.stats.expanded {
        assert!(solver.resume(&NUMBERED).unwrap().solution().is_none());
    }
    *solver.limits_mut() = Limits::none();
    let stepped = solver.resume(&NUMBERED).unwrap();
    assert_eq!(stepped.stats.expanded, whole.stats.expanded);
    assert_eq!(stepped.solution(), whole.solution());
}
