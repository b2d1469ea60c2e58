//! Each flag, and each way to misuse one.

use std::fs;

use serde_json::json;

use crate::{finish, run, spawn};

const EXAMPLE: &str = "fixtures/gametree/example.txt";
const LOPSIDED: &str = "fixtures/gametree/lopsided.txt";
const TIE: &str = "[A, [B, (D, 3)], [C, (E, 3), (F, 0)]]";

#[test]
fn the_conventions_can_be_changed() {
    assert!(run(&["-"], TIE).out.ends_with("pruned (1): F\n"));
    assert!(run(&["-", "--strict"], TIE).out.ends_with("pruned (0):\n"));
    assert_eq!(run(&[EXAMPLE, "--root", "min", "--json"], "").json()["alpha_beta"]["value"], 5);
}

#[test]
fn several_files_are_headed_and_a_bad_one_spoils_no_other() {
    let ran = run(&[EXAMPLE, "-", LOPSIDED], "['A',");
    assert_eq!(ran.code, 2);
    assert!(ran.out.starts_with(&format!("==> {EXAMPLE} <==\nMinimax\n")));
    assert!(ran.out.contains(&format!("\n\n==> {LOPSIDED} <==\nMinimax\n  value: 4\n")));
    assert!(ran.err.contains("<stdin>:1:1"));

    let lines = run(&[EXAMPLE, LOPSIDED, "--json"], "").out;
    let file = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["file"].clone();
    assert!(lines.lines().map(file).eq([EXAMPLE, LOPSIDED]));
}

#[test]
fn a_check_sets_the_exit_status() {
    assert_eq!(run(&["-", "--check", "A B D C E"], TIE).code, 0);
    let wrong = run(&["-", "--check", "A B D C E F", "--json"], TIE);
    assert_eq!((wrong.code, &wrong.json()["check"]["index"]), (1, &json!(5)));
    assert_eq!(run(&["-", "--check", "A 'B"], TIE).code, 2);
}

#[test]
fn a_closed_pipe_does_not_pass_a_failed_check() {
    let mut child = spawn(&["-", "--check", "A"]);
    drop(child.stdout.take());
    let ran = finish(child, TIE);
    assert_eq!((ran.code, ran.err.as_str()), (1, ""));
}

#[test]
fn a_practice_tree_can_be_had_again_from_the_seed_shown() {
    let fresh = run(&["--random", "3,3"], "");
    let seed = fresh.err.strip_prefix("seed ").unwrap().trim_end();
    assert_eq!(run(&["--random", "3,3", "--seed", seed], "").out, fresh.out);
}

#[test]
fn the_trace_is_in_the_json_too() {
    let json = run(&["-", "--json", "--trace"], TIE).json();
    let cut = json["trace"].as_array().unwrap().iter().find(|step| step["step"] == "cut");
    let expected = json!({
        "node": "C", "index": 3, "depth": 1, "step": "cut", "alpha": 3, "beta": 3, "pruned": ["F"],
    });
    assert_eq!(cut, Some(&expected));
    assert_eq!(json["trace"][0]["alpha"], "-inf");
}

#[test]
fn a_tree_too_large_to_draw_is_refused_and_the_old_drawing_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.dot");
    let flags = ["-", "--dot", path.to_str().unwrap()];
    assert_eq!(run(&flags, TIE).code, 0);
    let old = fs::read_to_string(&path).unwrap();
    assert!(old.starts_with("digraph"));

    let refused = run(&flags, run(&["--random", "4,10"], "").out);
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("11111 nodes") && refused.err.contains("at most 5000"));
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
}

#[test]
fn a_drawing_never_replaces_the_tree() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.txt");
    fs::write(&path, TIE).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(run(&[name, "--svg", name], "").code, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), TIE);
}

#[test]
fn flags_that_cannot_be_obeyed_are_refused() {
    for flags in [
        &[][..],
        &["no-such-file"],
        &["--random", "3"],
        &["--random", "3,0"],
        &["--random", "99,99"],
        &["--random", "3,2", "--trace"],
        &[EXAMPLE, "--seed", "1"],
        &[EXAMPLE, LOPSIDED, "--svg", "-"],
        &[EXAMPLE, "--svg", "-", "--json"],
        &[EXAMPLE, "--svg", "-", "--dot", "-"],
        &[EXAMPLE, "--svg", "no/such/folder.svg"],
    ] {
        let ran = run(flags, "");
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{flags:?}");
    }
}
