//! Marking a class.

use cli_testing::Shell;
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_minimax_a_b");
const EXAM: &str = "minimax_a_b --random 3,2 --count 4 --cutoffs 2 --seed 7";

fn column(rows: &str, key: &str) -> Value {
    rows.parse::<Value>().unwrap().as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn each_sample_answer_gets_its_mark() {
    let marks = "minimax_a_b fixtures/gametree/example.txt --mark fixtures/gametree/answers --json";
    let rows = Shell::new(PROGRAM).run(marks).ends(1, "value-only: 1 of 4 points");
    assert_eq!(column(&rows, "result"), json!(["right", "right", "right", "right", "incomplete"]));
}

#[test]
fn a_class_with_one_question_each_is_marked_against_its_sheet() {
    let shell = Shell::new(PROGRAM);
    let hand_in = format!(
        "mkdir class; code=$({EXAM} --sheet - | grep -om1 'Sheet: [-0-9A-Z]*')
         answer() {{ echo \"$code\"; echo Question $1; {EXAM} | sed -n $1p | minimax_a_b -; }}
         answer 3 > class/=ann.txt; answer 1 | grep -v move > class/bo_LATE_7_1_a.txt; : > class/cy.txt"
    );
    shell.run(&hand_in).succeeds();
    shell
        .run(&format!("{EXAM} --mark class --gradebook marks.csv --gradescope all"))
        .ends(1, "1 of its 4");
    let why = "cy.txt: It has no answer, such as value: 8 or visited: A B C.";
    let expected = [
        "'=ann,,4,4,,,",
        "bo,7,3,4,yes,Question 1: Missing: best move.,",
        &format!("cy,,0,4,,\"Question: No answer was read. {why}\",\"{why}\""),
    ];
    assert!(shell.read("marks.csv").lines().skip(1).eq(expected), "{}", shell.read("marks.csv"));
    assert!(shell.read("all/bo_7/results.json").contains("after_published"));
    let all_due =
        shell.run(&format!("{EXAM} --mark class --each 4 --out-of 100 --gradebook -")).ends(1, "");
    assert!(all_due.starts_with("student,") && all_due.contains("'=ann,,25,100,"), "{all_due}");

    shell
        .run(&format!("{EXAM} --strict --mark class --gradebook other.csv"))
        .ends(2, "the answers are to sheet");
    shell.run(&format!("{EXAM} --mark class --gradescope results.json")).ends(2, "for one student");
    shell.run("test ! -e other.csv -a ! -e results.json").succeeds();
}

#[test]
fn programs_are_marked_on_both_searches() {
    let shell = Shell::new(PROGRAM);
    let programs = [
        ("crashes", "echo secret >&2; exit 1"),
        ("json", "minimax_a_b $1 --json"),
        ("no-pruning", "minimax_a_b $1 --minimax"),
        ("ours", "minimax_a_b - --trace"),
        ("terse", "minimax_a_b $1 | grep -e value -e visited"),
    ];
    for (name, script) in programs {
        shell
            .run(&format!("mkdir -p class/{name}; echo '{script}' > class/{name}/run.sh"))
            .succeeds();
    }
    let marks = "minimax_a_b fixtures/gametree/example.txt --mark class --command 'sh run.sh {}' --unconfined";
    let rows = shell.run(&format!("{marks} --time-limit 300 --json --gradescope all")).ends(1, "");
    assert_eq!(column(&rows, "points"), json!([null, 4.0, 3.0, 4.0, 4.0]));
    assert!(rows.contains("secret") && !shell.read("all/crashes/results.json").contains("secret"));
}
