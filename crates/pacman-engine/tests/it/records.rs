use pacman_engine::Move::{E, N, Stay};
use pacman_engine::{End, GhostKind, Record, Runner, from_fn};
use proptest::prelude::*;

/// Pac-Man walks east into the ghost on turn 3.
pub(crate) fn short_record() -> Record {
    Runner::new(&crate::game("P....G"), from_fn("east", |_| E), GhostKind::Chaser).finish().unwrap()
}

fn refusal(tamper: impl FnOnce(&mut Record)) -> String {
    let mut record = short_record();
    tamper(&mut record);
    record.replay().unwrap_err().to_string()
}

#[test]
fn a_tampered_record_is_refused_by_turn() {
    let cases = [
        (refusal(|r| r.turns[1].pacman = N), "turn 2: Pac-Man moves N from (2, 1), but a wall"),
        (refusal(|r| r.turns[1].ghost = Some(Stay)), "turn 2: the chaser ghost moves W here"),
        (refusal(|r| r.turns[0].ghost = None), "turn 1: the ghost's move is missing"),
        (refusal(|r| r.turns[2].ghost = Some(E)), "turn 3: the ghost moves after the game"),
        (refusal(|r| r.turns.truncate(1)), "turn 2: the game is not over"),
        (refusal(|r| r.turns.push(r.turns[0].clone())), "turn 4: the game is over"),
        (refusal(|r| r.rules.turns = 2), "turn 3: the game is over"),
        (refusal(|r| r.score += 1), "turn 3: the final score is 4, but the record says 5"),
        (refusal(|r| r.end = End::Turns), "turn 3: the game ends as `caught`"),
        (
            refusal(|r| (r.ghost, r.turns[0].ghost) = ("mine".into(), Some(E))),
            "turn 1: the ghost moves E from (6, 1), but a wall",
        ),
    ];
    for (message, start) in cases {
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_record_is_replayed_on_its_own_map() {
    let replay = short_record().replay_on(&crate::game("PG")).unwrap();
    assert_eq!(replay.states().map(|state| state.score()).collect::<Vec<_>>(), [1, 2, 3, 4]);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_replay_has_the_frames_of_the_game(game in crate::small_game(5), seed: u64) {
        for &ghost in GhostKind::ALL {
            let agent = from_fn("erratic", |view| {
                pacman_engine::Move::ALL[(seed >> view.state().turn()) as usize % 9]
            });
            let mut runner = Runner::new(&game, agent, ghost).seed(seed);
            let frames: Vec<_> = std::iter::from_fn(|| runner.step().unwrap()).collect();
            let replay = runner.finish().unwrap().replay().unwrap();
            prop_assert_eq!(replay.frames(), frames);
        }
    }
}
