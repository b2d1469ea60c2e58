use rushhour_model::{Metric, Move, Puzzle};

use crate::samples::{ANSWER, example};

fn verify(puzzle: &Puzzle, text: &str, metric: Metric) -> Result<Option<Vec<Move>>, String> {
    let verdict = puzzle.replay(text, metric).map_err(|error| format!("unreadable: {error}"))?;
    match verdict.flaw {
        Some(flaw) => Err(format!("{flaw} at {:?}", &text[flaw.place.span.clone()])),
        None => Ok(verdict.valid.and(Some(verdict.moves))),
    }
}

#[test]
fn a_solution_reads_the_same_in_every_form() {
    let moves = verify(&example(), ANSWER, Metric::Slides).unwrap().unwrap();
    let csv = String::from("car,move\nC,-1\nF,-4\nC,3\nD,2\nE,3\n");
    let texts = [
        ANSWER.replace('\n', "  \r\n"),
        ANSWER.to_lowercase(),
        format!("\u{feff}My answer\n\n{}", ANSWER.trim_end()),
        "5 C U 1, F L 4, C D 3, D down 2, E R 3 # from a batch".into(),
        "\"Move\";\"Car\"\n-1;C\n-4;F\n;\n+3;C\n2.0;D\n3;E".into(),
        ",car,move\n0,C,-1\n1,F,-4\n2,C,3\n3,D,2\n4,E,3\n".into(),
        csv.replace('-', "−"),
        csv.replace(',', " "),
        csv,
    ];
    for text in texts {
        assert_eq!(verify(&example(), &text, Metric::Slides), Ok(Some(moves.clone())), "{text}");
    }
    let in_steps = ANSWER.replacen('5', "13", 1);
    assert_eq!(verify(&example(), &in_steps, Metric::Steps), Ok(Some(moves)));
    for text in ["-1\n", "–1", "car,move\n# no solution\n"] {
        assert_eq!(verify(&example(), text, Metric::Slides), Ok(None));
    }
}

#[test]
fn each_flaw_is_named_and_located() {
    let puzzle: Puzzle = "oooB\nAAoB\noooo\nooox".parse().unwrap();
    let cases = [
        ("1\nA R 2", "move 1 (A R 2) is not legal: car B is in the way at \"A R 2\""),
        ("2\nA R 1\nB D 2", "move 2 (B D 2) is not legal: a wall is in the way at \"B D 2\""),
        ("1\nA L 1", "the car would leave the board"),
        ("car,move\nB,-99999999999999999999", "the car would leave the board"),
        ("1\nA D 1", "the car is horizontal, so it cannot go down"),
        ("1\nA R 0", "a move must go at least one cell"),
        ("1\nZ R 1", "move 1 (car Z) is not legal: the puzzle has no such car"),
        ("2\nA R 1", "the count is 2, but the number of slides listed is 1 at \"2\""),
        ("-1\nA R 1", "the count is -1"),
        ("1\nA R 1", "the target, car A, does not end on the outlet"),
        ("0", "the target, car A, does not end on the outlet"),
        ("", "unreadable: expected the number of moves"),
        ("A R 1", "unreadable: expected the number of moves"),
        ("1\nA Q 1", "or a car, then L, R, U or D, as in C U 1, found `A Q`"),
        ("1 move\nA R 1", "as in C U 1, found `move`"),
        ("1\nA R", "unreadable: expected a distance in cells, found nothing"),
        ("car,move\nA,far", "unreadable: expected a distance such as 2 or -1"),
    ];
    for (text, message) in cases {
        let flaw = verify(&puzzle, text, Metric::Slides).unwrap_err();
        assert!(flaw.contains(message), "{flaw}");
    }
}

#[test]
fn a_target_that_leaves_the_outlet_again_has_not_solved_it() {
    let text = format!("{}E L 1", ANSWER.replacen('5', "6", 1));
    let verdict = example().replay(&text, Metric::Slides).unwrap();
    assert_eq!((verdict.valid, verdict.moves.len()), (Some(false), 6));
}
