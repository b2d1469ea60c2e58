use std::io::{BufRead, BufReader, Write};

use crate::{GRID, Run, assert_lines_start, fixture, json, open_road, run, spawn, utf16};

#[test]
fn each_kind_of_result_has_its_line_and_the_rest_go_on() {
    let easy = "3\nh 2 0 0 1\n";
    let stuck = "3\nh 1 0 0 1\nv 3 1 0 0\n";
    let arguments = "batch - --algorithm bfs --memory-limit 2M";
    let limited = format!("{easy}{stuck}{}", open_road());
    run(arguments, &limited).failure(3, "1 stopped");

    let input = format!("{limited}3\nh 9 0 0 1\nLast one\n{easy}");
    let out = run(arguments, &input).failure(2, "2 solved, 1 unsolvable, 1 stopped, 1 invalid");
    let starts =
        ["1 A R 1", "-1", "limit reached the memory", "error line 23: ", "1 A R 1 # Last one"];
    assert_lines_start(&out, &starts);

    let out = run(&format!("{arguments} --json"), input).out;
    let statuses: Vec<_> = out.lines().map(|line| json(line)["status"].clone()).collect();
    assert_eq!(statuses, ["solved", "unsolvable", "limit", "error", "solved"]);
}

#[test]
fn encodings_do_not_change_the_results() {
    let text = fixture("grids.txt");
    let clean = run("batch grids.txt", "").answer();
    assert_eq!(run("batch -", utf16(&text)).answer(), clean);
    assert_eq!(run("batch -", format!("\u{feff}{text}")).answer(), clean);
}

#[test]
fn each_answer_comes_before_the_next_puzzle_is_sent() {
    let line = format!("{GRID}\n");
    let plain = line.as_bytes();
    let wide = utf16(&line);
    for (first, later) in [(plain, plain), (&wide, &wide[2..])] {
        let mut child = spawn("batch - --jobs 2");
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for bytes in [first, later, later] {
            child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "1 A R 4");
        }
        Run::of(child).answer();
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly_though_input_is_still_open() {
    let mut child = spawn("batch -");
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{GRID}").unwrap();
    let ended = Run::of(child);
    assert_eq!((ended.status, &*ended.err), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_3_while_it_waits_for_input() {
    cli_testing::heed_ctrl_c();
    let mut child = spawn("batch -");
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{GRID}").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let kill = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    Run::of(child).failure(3, "cancelled after 1 solved");
}
