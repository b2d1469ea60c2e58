use serde_json::json;

use crate::{fixture, json, open_road, run, utf16};

#[test]
fn mode_0_prints_the_example_exactly() {
    let printed = run("0 example.txt", "");
    assert_eq!(printed.err, "");
    assert_eq!(printed.answer(), "5\nC U 1\nF L 4\nC D 3\nD D 2\nE R 3\n");
    let from_notepad = utf16(&fixture("example.txt").replace('\n', "\r\n"));
    assert_eq!(run("0 -", from_notepad).answer(), fixture("example.solution.txt"));
}

#[test]
fn every_mode_gives_a_legal_shortest_solution_of_every_sample() {
    for line in fixture("answers.txt").lines().filter(|line| !line.starts_with('#')) {
        let (file, counts) = line.split_once(' ').unwrap();
        for (number, count) in (1..).zip(counts.split(' ')) {
            for mode in ["0", "1", "2", "solve"] {
                let solution = run(&format!("{mode} {file} --puzzle {number}"), "").answer();
                assert_eq!(solution.lines().next(), Some(count));
                run(&format!("verify {file} - --puzzle {number} --optimal"), solution).answer();
            }
        }
    }
}

#[test]
fn a_solved_start_and_a_dead_end_are_answers() {
    assert_eq!(run("2 -", "2\nh 2 0 0 1").answer(), "0\n");
    assert_eq!(run("2 -", "3\nh 1 0 0 1\nv 3 1 0 0").answer(), "-1\n");
}

#[test]
fn bad_input_exits_2_and_says_where() {
    let cases = [
        ("2 -", "6\nh 2 0 2 1\nv 2 1 1 0", "<stdin>:3:1: car B overlaps car A"),
        ("2 -", "6\nh 2 0 -2 1", "<stdin>:2:7: expected a row y on the board"),
        ("2 -", "", "<stdin>:1:1: expected a puzzle"),
        ("2 .", "", "is a directory"),
        ("2 missing.txt", "", "cannot read missing.txt"),
        ("2 grids.txt", "", "expected one puzzle, found 5"),
        ("2 jams.txt --puzzle Sunday", "", "no puzzle Sunday"),
        ("3 example.txt", "", "rushhour <0|1|2> <FILE>"),
        ("solve example.txt --time-limit=-1", "", "expected a number of seconds"),
        ("solve example.txt --memory-limit lots", "", "expected a size"),
    ];
    for (arguments, input, message) in cases {
        assert_eq!(run(arguments, input).failure(2, message), "");
    }
}

#[test]
fn a_limit_exits_3_with_the_bound_and_no_answer() {
    let message = "reached the memory limit: a solution takes at least";
    assert_eq!(run("0 - --memory-limit 1M", open_road()).failure(3, message), "");
    let stopped = run("solve - --algorithm bfs --time-limit 0.05 --json", open_road());
    let stopped = json(&stopped.failure(3, "reached the time limit"));
    assert_eq!((&stopped["status"], &stopped["reason"]), (&json!("limit"), &json!("time")));
    assert!(stopped["lower_bound"].as_u64().unwrap() <= 15);
}

#[test]
fn solve_prints_other_metrics_and_forms() {
    let steps = run("solve example.txt --metric steps", "").answer();
    let verdict = run("verify example.txt - --metric steps --optimal", &steps).answer();
    assert_eq!(verdict, format!("valid and optimal, steps: {}\n", steps.lines().next().unwrap()));
    run("verify example.txt -", steps).failure(1, "add --metric steps");

    let csv = run("solve board6x6.csv --algorithm 0 --csv", "").answer();
    assert_eq!(csv, fixture("board6x6.solution.csv"));
    let answer = json(&run("solve example.txt --algorithm bfs --json --stats", "").answer());
    assert_eq!(answer["moves"][0], json!({"car": "C", "direction": "U", "distance": 1}));
    assert!(answer["count"] == 5 && answer["stats"]["expanded"].as_u64() > Some(0));
}
