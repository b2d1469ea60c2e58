//! Other courses' trees, and exams.

use serde_json::json;

use crate::run;

#[test]
fn each_kind_of_file_gives_its_value_and_child() {
    for (file, flags, value, child) in [
        ("edge-list.test", &[][..], json!(6.0), 1),
        ("chance.test", &[], json!(7), 2),
        ("none-value.txt", &[], json!(3), 2),
        ("dict.txt", &[], json!(6), 2),
        ("sexpr.txt", &[], json!(5), 1),
        ("named-leaves.txt", &[], json!(5), 2),
        ("players.txt", &["--players", "3"], json!([5, 4, 0]), 1),
        ("leaf-list.txt", &["--branching", "2"], json!(7), 1),
        ("leaf-list.txt", &["--branching", "2", "--levels", "max,chance,min"], json!(5), 2),
        ("same-name.txt", &[], json!(4), 2),
    ] {
        let ran = run(&[&[&format!("fixtures/gametree/{file}"), "--json"], flags].concat(), "");
        assert_eq!(ran.json()["minimax"]["value"], value, "{file}");
        assert_eq!(ran.json()["best_child"], json!(child), "{file}");
        assert_eq!(ran.err, "");
    }
}

#[test]
fn what_a_file_leaves_unclear_is_said() {
    let ran = |file: &str| run(&[&format!("fixtures/gametree/{file}")], "");
    assert!(ran("edge-list.test").out.ends_with("pruned (1): d\n"));
    assert!(ran("same-name.txt").out.contains("best move: go (child 2)"));
    let flat = ran("leaf-list.txt");
    let payoffs = ran("players.txt");
    assert!(flat.code == 2 && flat.out.is_empty() && flat.err.contains("--branching"));
    assert_eq!(payoffs.code, 2);
    assert!(payoffs.err.contains("players.txt:1:3") && payoffs.err.contains("--players"));
}

#[test]
fn a_practice_tree_is_read_back_as_it_was_meant() {
    for flags in [["--players", "2"], ["--levels", "max,chance"], ["--root", "min"]] {
        let written = run(&[&["--random", "2,2", "--seed", "1"], &flags[..]].concat(), "").out;
        let literal = written.split('#').next().unwrap();
        let meant = run(&[&["-", "--json"], &flags[..]].concat(), literal).json();
        assert_eq!(run(&["-", "--json"], &written).json(), meant);
    }
}

#[test]
fn a_key_is_never_html_under_the_name_of_a_pdf() {
    let ran = run(&["--random", "2,2", "--key", "k.pdf"], "");
    assert!(ran.code == 2 && ran.err.contains(".html"), "{}", ran.err);
}
