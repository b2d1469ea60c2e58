//! `pacman replay`.

use serde_json::{Value, json};

use crate::{YARD, run};

const PLAY: &str = "play --agent htn --map - --turns 12";

fn record() -> Value {
    run(&format!("{PLAY} --json"), YARD).json()
}

#[test]
fn a_record_shows_what_play_showed() {
    assert_eq!(run("replay -", format!("\u{feff}{:#}\r\n", record())), run(PLAY, YARD));
    assert_eq!(run("replay - --json", record().to_string()).json(), record());
}

#[test]
fn a_tampered_record_exits_1_and_names_the_turn() {
    let cases = [
        ("/turns/0/pacman", json!("N"), "turn 1: Pac-Man moves N from (1, 1), but a wall"),
        ("/turns/1/ghost", json!("stay"), "turn 2: the chaser ghost moves"),
        ("/score", json!(999), "turn 12: the final score is"),
        ("/end", json!("caught"), "turn 12: the game ends as `turns`"),
        ("/rules/turns", json!(13), "turn 13: the game is not over"),
        ("/rules/turns", json!(5), "turn 6: the game is over"),
    ];
    for (place, value, message) in cases {
        let mut record = record();
        *record.pointer_mut(place).unwrap() = value;
        run("replay -", record.to_string()).assert_fails(1, message);
    }
}

#[test]
fn a_file_cut_short_exits_2_and_names_the_turn() {
    let text = run(&format!("{PLAY} --json"), YARD).out;
    let (third_turn, _) = text.match_indices("{\"pacman\"").nth(2).unwrap();
    run("replay -", &text[..third_turn + 5]).assert_fails(2, "turn 3: the record is cut short");
}

#[test]
fn names_and_reasons_cannot_drive_the_terminal() {
    let mut record = record();
    record["agent"] = json!("a\u{1b}[2J");
    record["turns"][0]["why"] = json!("b\u{1b}[2J\n");
    let shown = run("replay -", record.to_string()).out;
    assert!(shown.contains(r"a\u{1b}[2J") && shown.contains(r"b\u{1b}[2J\n"), "{shown}");
}
