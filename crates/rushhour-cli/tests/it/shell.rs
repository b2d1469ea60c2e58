//! The program among pipes, redirections and signals.

use cli_testing::conventions::Subject;
use cli_testing::{Shell, frozen, test_conventions};

use crate::{GRID, PROGRAM, assert_lines_start, json, open_road};

test_conventions!(Subject {
    program: PROGRAM,
    command: "rushhour show",
    input: "fixtures/rushhour/example.txt",
    other_flag: "--html",
    too_large: "out of memory",
});

#[test]
fn each_release_keeps_its_outputs() {
    frozen::check(PROGRAM);
}

#[test]
fn a_closed_pipe_hides_no_bad_puzzle() {
    let shell = Shell::new(PROGRAM);
    let good = format!("{GRID}\n").repeat(20_000);
    shell.write("first", format!("AAo\n{good}"));
    shell.write("last", format!("{good}AAo\n"));
    for input in ["first", "last", "- < first"] {
        shell.run_unread(&format!("rushhour batch {input} --jobs 1")).ends(2, "");
    }
}

#[test]
fn a_closed_pipe_hides_no_limit() {
    let shell = Shell::new(PROGRAM);
    shell.write("road", open_road());
    for command in ["batch", "solve --stats --csv"] {
        let script = format!("rushhour {command} road --algorithm bfs --memory-limit 2M");
        shell.run_unread(&script).ends(3, "");
    }
}

#[test]
fn a_closed_pipe_ends_work_that_has_no_end() {
    let shell = Shell::new(PROGRAM);
    shell.run_unread(&format!("rushhour batch - < <(yes {GRID})")).succeeds();
    shell.run_unread("rushhour generate --min-moves 2 --count 1000000000000 --seed 1").succeeds();
}

#[test]
fn an_answer_that_cannot_be_read_has_its_verdict_in_json() {
    let shell = Shell::new(PROGRAM);
    for answer in [&b"five\nmoves"[..], b"", b"5\nC U \xff"] {
        shell.write("answer", answer);
        let run = shell.run("rushhour verify fixtures/rushhour/example.txt answer --json");
        let verdict = json(&run.ends(2, "answer:"));
        assert_eq!(verdict["valid"], false);
        assert!(verdict["reason"].as_str().unwrap().contains("expected"));
    }
}

#[test]
fn a_line_that_is_not_utf8_is_one_bad_line() {
    let shell = Shell::new(PROGRAM);
    let grid = GRID.as_bytes();
    let bad = "error line 2: expected UTF-8 text";
    let grids = |start: &[u8], line: &[u8]| [start, grid, b"\n", line, b"\n", grid].concat();
    let cases: [(Vec<u8>, &[&str]); 5] = [
        (grids(b"", b"\xff\xfe"), &["1 A R 4", bad, "1 A R 4"]),
        (grids(b"\xef\xbb\xbf", b"\xff"), &["1 A R 4", bad, "1 A R 4"]),
        (grids(b"", &[grid, b" caf\xe9"].concat()), &["1 A R 4", bad, "1 A R 4"]),
        // These are Latin-1's no-break spaces. The car must not pass for the next puzzle's title.
        (b"3\nh 1 0 0 1\nv\xa03\xa01\xa00\xa00\n3\nh 2 0 0 1".into(), &["error line 3", "1 A R 1"]),
        (grids(b"# caf\xe9\n", b"AAo"), &["1 A R 4", "error line 3: the grid", "1 A R 4"]),
    ];
    for (input, starts) in cases {
        shell.write("puzzles", input);
        let out = shell.run("rushhour batch puzzles").ends(2, "1 invalid");
        assert_lines_start(&out, starts);
    }
}

#[test]
fn a_batch_with_no_puzzle_says_so() {
    for input in ["", r"\n# a comment\n"] {
        let run = Shell::new(PROGRAM).run(&format!("printf '{input}' | rushhour batch -"));
        assert_eq!(run.ends(0, "the input is empty"), "");
    }
}

#[test]
fn ctrl_c_stays_ignored_if_the_parent_ignores_it() {
    let script = format!(
        "mkfifo in out; trap '' INT PIPE; rushhour batch - < in > out & exec 3> in 4< out
        for _ in 1 2 3; do echo {GRID} >&3; read -r <&4; kill -INT $!; done
        exec 3>&-; wait $!"
    );
    Shell::new(PROGRAM).run(&script).succeeds();
}

#[test]
#[cfg(target_os = "linux")]
fn converting_many_puzzles_keeps_none_in_memory() {
    let shell = Shell::new(PROGRAM);
    shell.write("many", "AAooooooo\n".repeat(300_000));
    let lines = shell.run("ulimit -v 40000; rushhour convert many --to grid | wc -l").succeeds();
    assert_eq!(lines.trim(), "300000");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_too_long_for_the_memory_is_refused() {
    let shell = Shell::new(PROGRAM);
    shell.write("answer", format!("5\n{}", "A R 1\n".repeat(2_500_000)));
    let script = "ulimit -v 150000; rushhour verify fixtures/rushhour/example.txt answer";
    shell.run(script).ends(2, "not enough memory");
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_memory_stops_a_search_with_its_best_solution() {
    let capped = |arguments: &str| {
        let command = format!("rushhour solve fixtures/rushhour/{arguments} --metric steps --json");
        Shell::new(PROGRAM).run(&format!("ulimit -v 100000; {command}"))
    };
    let answer = json(&capped("crowded.txt --algorithm advanced").ends(3, "unproven"));
    assert!(answer["count"].as_u64() > answer["lower_bound"].as_u64());
    // The SAT engines must stay under the cap too, as they cannot recover from a failed allocation.
    assert_eq!(json(&capped("loose.txt").ends(0, ""))["count"], 53);
}
