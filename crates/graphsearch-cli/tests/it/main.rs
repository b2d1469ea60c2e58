//! Runs the program as a user would.

#![cfg(unix)]

use std::path::PathBuf;
use std::{env, fs};

use cli_testing::conventions::Subject;
use cli_testing::{Shell, test_conventions};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_graphsearch");
const EXAMPLE: &str = "graphsearch fixtures/graph/example.txt";

test_conventions!(Subject {
    program: PROGRAM,
    command: "graphsearch",
    input: "fixtures/graph/romania.txt",
    other_flag: "--tikz",
    too_large: "over the limit of 4 MiB",
});

fn answer(shell: &Shell, script: &str) -> Value {
    shell.run(&format!("{script} --json")).succeeds().parse().unwrap()
}

#[test]
fn romania_goes_as_in_the_book() {
    let shell = Shell::new(PROGRAM);
    let found = answer(&shell, "graphsearch fixtures/graph/romania.txt --algorithm 'A*'");
    assert_eq!(found["expanded"], json!(["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]));
    assert_eq!((&found["cost"], &found["heuristic"]["is_consistent"]), (&json!(418), &json!(true)));
    let all = answer(&shell, "graphsearch fixtures/graph/romania.txt --depth 2");
    let costs =
        Value::from_iter(all["searches"].as_array().unwrap().iter().map(|it| it["cost"].clone()));
    assert_eq!(costs, json!([450, 450, null, 450, 418, 450, 418, 418]));
}

#[test]
fn berkeleys_tests_give_their_published_paths_and_orders() {
    let Some(public) = env::var_os("PUBLIC_DATA") else {
        return cli_support::note("skipped: PUBLIC_DATA is not set");
    };
    let shell = Shell::new(PROGRAM);
    let files = fs::read_dir(PathBuf::from(public).join("search/public/cs188")).unwrap();
    let tests = Vec::from_iter(
        files.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() == "test"),
    );
    assert_eq!(tests.len(), 19);
    for test in tests {
        let found = answer(&shell, &format!("graphsearch '{}'", test.display()));
        let published = fs::read_to_string(test.with_extension("solution")).unwrap();
        for (key, theirs) in [("actions", "solution"), ("expanded", "expanded_states")] {
            let words = Vec::from_iter(
                found[key].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
            );
            assert!(
                published.contains(&format!("\n{theirs}: \"{}\"", words.join(" "))),
                "{test:?}"
            );
        }
    }
}

#[test]
fn each_failure_has_its_status_and_names_the_way_out() {
    let shell = Shell::new(PROGRAM);
    let on =
        |text: &str, flags: &str| shell.run(&format!("printf '{text}' | graphsearch - {flags}"));
    on("S G 1", "--start S --goal G").ends(2, "--undirected");
    on("S -> G 1", "--goal G").ends(2, "see --start");
    on("S -> G 1", "--start S --goal X").ends(2, "X is not a node");
    on("S -> G -1", "").ends(2, "<stdin>:1:8: a cost or an estimate cannot be negative");
    let endless = on("S -- A\\nS -> G", "--start S --goal G --algorithm dfs --search tree --json")
        .ends(3, "never ends");
    assert!(endless.contains(r#""ending":"endless","path":null,"cost":null"#));
    shell.run(&format!("{EXAMPLE} --algorithm dls")).ends(2, "see --depth");
    shell.run(&format!("{EXAMPLE} --svg a.svg --tree-svg b.svg")).ends(2, "see --algorithm");
    shell.run("test ! -e a.svg").succeeds();
    assert!(
        shell
            .run(&format!("{EXAMPLE} --algorithm ucs --check 'S B'"))
            .ends(1, "")
            .contains("Node 2 is A")
    );
    shell.run(&format!("{EXAMPLE} --algorithm ucs --check 'S A B C'")).succeeds();
}

#[test]
fn a_sheet_is_set_answered_and_marked() {
    let shell = Shell::new(PROGRAM);
    let exam = "graphsearch --random 8 --seed 7 --algorithm bfs,astar --ties name";
    shell.run(&format!("{exam} --sheet exam.html --key key.tex && mkdir class")).succeeds();
    assert!(
        shell.read("exam.html").contains("ties go by name")
            && shell.read("key.tex").contains("Answer 1")
    );
    shell
        .run(&format!("{exam} | graphsearch - --algorithm bfs,astar --ties name > class/ada.txt"))
        .succeeds();
    shell.write("class/=bob.txt", "A* path: S G");
    shell.run(&format!("{exam} --mark class --gradebook marks.csv")).ends(1, "ada: 6 of 6 points");
    assert!(shell.read("marks.csv").contains("'=bob,,0,6,,\"Question 1: A*: The path is S "));
    shell.run("graphsearch --random 8 --mark class").ends(2, "--seed");
}
