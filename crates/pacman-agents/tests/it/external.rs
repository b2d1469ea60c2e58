//! Outside programs, played by shell scripts.

use std::time::Duration;

use pacman_agents::Cancel;
use pacman_agents::external::Program;
use pacman_engine::{GhostKind, Move, PlayError, Record, Runner, from_fn};

use crate::{limited, usual};

const READY: &str = "read setup; echo {}";
const MAP: &str = "P.o.#G";

fn play(program: Program) -> Result<Record, PlayError> {
    Runner::new(&usual(MAP), program, GhostKind::Chaser).finish()
}

fn script(text: &str) -> Program {
    Program::new(text).time_limit(Duration::from_secs(300))
}

#[test]
fn a_program_reads_the_documented_lines() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let text = format!(
        r#"say() {{ read -r line && echo "$line" >> '{}' && echo "$1"; }}
        say '{{"design": {{"nodes": [{{"id": "go"}}]}}}}'
        while say '{{"move": "e", "why": "go", "extra": 1}}'; do :; done"#,
        log.display()
    );
    let runner =
        Runner::new(&limited(MAP, 3), script(&text), GhostKind::Wary).seed(9).know_ghost(true);
    let record = runner.finish().unwrap();
    assert_eq!((record.score, record.turns[0].why.as_str()), (4, "go"));
    assert_eq!(record.agent_design.unwrap().nodes[0].id, "go");

    let log = std::fs::read_to_string(log).unwrap();
    let lines: Vec<serde_json::Value> = log.lines().map(|line| line.parse().unwrap()).collect();
    let setup = serde_json::json!({
        "protocol": 1, "role": "pacman", "map": ["########", "#P o #G#", "########"], "seed": 9,
        "known_ghost": "wary",
        "rules": {"turns": 3, "power_turns": 15, "square_points": 1, "ghost_points": 100, "cut_corners": true},
    });
    let last = serde_json::json!({
        "turn": 3, "pacman": [3, 1], "ghost": [6, 1], "pill": null, "power": 15, "score": 3,
        "legal": ["E", "W", "stay"],
    });
    assert_eq!(lines[0], setup);
    assert_eq!(lines[1]["pill"], serde_json::json!([3, 1]));
    assert_eq!(lines[3], last);
}

#[test]
fn a_ghost_may_answer_with_windows_line_ends_and_a_byte_order_mark() {
    let text =
        r#"read x; printf '\357\273\277{}\r\n'; while read x; do printf '{"move":"W"}\r\n'; done"#;
    let idle = from_fn("idle", |_| Move::Stay);
    let record = Runner::new(&usual("P..G"), idle, script(text)).finish().unwrap();
    assert_eq!(record.replay().unwrap().frames().len(), 3);
}

#[test]
fn each_fault_is_named() {
    let answer = |line: &str| format!("{READY}; read turn; echo '{line}'; read turn");
    let cases = [
        ("exit 7".into(), "failed to start: the program ended without answering (exit status: 7)"),
        (
            format!("{READY}; read turn; kill -9 $$"),
            "turn 1: the program ended without answering (signal: 9",
        ),
        (format!("{READY}; sleep 1000 & exit 1"), "turn 1: the program ended without answering"),
        ("echo hello".into(), r#"answered "hello": expected {} or {"design": ...}"#),
        (r#"echo '{"move": "E"}'"#.into(), "not yet a move"),
        (r#"echo '{"design": {"edges": [{"from": "a", "to": "b"}]}}'"#.into(), r#""a" is used"#),
        (answer("E"), r#"turn 1: the program answered "E": expected a line like {"move""#),
        (answer(r#"{"move": "up"}"#), r#""up" is not a move; expected one of N, NE"#),
        (answer(r#"{"why": "x"}"#), "missing field `move`"),
        (answer(&format!(r#"{{"move": "E", "why": "{:201}"}}"#, "")), "at most 200 characters"),
        (r"printf '\033[2J\377\n'".into(), "answered \"\\u{1b}[2J\u{fffd}\""),
        ("yes | tr -d '\n'".into(), "more than 1 MiB on standard output"),
        (r#"echo {}; yes '{"move": "E"}'"#.into(), "when no answer was due"),
    ];
    for (text, expected) in cases {
        let fault = play(script(&text)).unwrap_err().to_string();
        assert!(fault.contains(expected), "{text}: {fault}");
    }
}

#[test]
fn silence_is_a_timeout_or_a_cancel() {
    for text in ["sleep 1000", "printf '{}'; sleep 1000", "exec >&-; sleep 1000"] {
        let error = play(Program::new(text).time_limit(Duration::from_millis(50))).unwrap_err();
        assert_eq!(error.cause.to_string(), "the program gave no answer in 0.05 s");
    }
    let cancel = Cancel::new();
    cancel.cancel();
    let error = play(script("sleep 1000").cancel(cancel)).unwrap_err();
    assert_eq!(error.cause.to_string(), "the program was cancelled");
}

#[test]
fn a_program_has_a_short_name_that_is_no_built_in_one() {
    let name = |command| pacman_engine::Agent::name(&Program::new(command)).to_owned();
    let commands =
        ["./fsm", "KEY=7 /usr/bin/python3 -u '/home/a b/bot/agent.py'", "java Agent.java", READY];
    assert_eq!(commands.map(name), ["fsm (program)", "bot", "Agent", "program"]);
}
