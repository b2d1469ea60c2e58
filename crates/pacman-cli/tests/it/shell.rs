//! The program among pipes, redirections and signals.

use cli_testing::conventions::Subject;
use cli_testing::{Shell, frozen, test_conventions};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pacman");

test_conventions!(Subject {
    program: PROGRAM,
    command: "pacman replay",
    input: "fixtures/pacman/format-1.json",
    other_flag: "--gif",
    too_large: "out of memory",
});

#[test]
fn each_release_keeps_its_outputs() {
    frozen::check(PROGRAM);
}

/// Plays an outside agent that runs `interlude` before its first answer. `$pacman` is its parent.
fn play_with(interlude: &str, flags: &str) -> String {
    let stays = r#"echo {}; while read x; do echo "{\"move\": \"stay\"}"; done"#;
    let agent = format!("pacman=$PPID; read x; {interlude}; {stays}");
    format!("pacman play --turns 3 {flags} --agent-command '{agent}'")
}

#[test]
fn ctrl_c_stays_ignored_if_the_parent_ignores_it() {
    let play = play_with("kill -INT $pacman; sleep 0.2", "--time-limit 300");
    Shell::new(PROGRAM).run(&format!("trap '' INT; {play}")).succeeds();
}

#[test]
fn time_spent_suspended_does_not_time_an_agent_out() {
    // The stop outlasts the limit, and the answer comes only once the program runs again.
    let interlude = "sleep 0.1; kill -STOP $pacman; sleep 6; kill -CONT $pacman; sleep 0.1";
    Shell::new(PROGRAM).run(&play_with(interlude, "--time-limit 5")).succeeds();
}

#[test]
fn a_signal_leaves_no_half_of_a_starter() {
    let shell = Shell::new(PROGRAM);
    let kib = room_for_half_a_starter();
    assert_ne!(shell.run(&format!("ulimit -c 0 -f {kib}; pacman starter python bot")).status, 0);
    assert_eq!(shell.run("ls -A bot").succeeds(), "");
}

#[test]
fn a_starter_is_written_whole_or_not_at_all() {
    let shell = Shell::new(PROGRAM);
    let kib = room_for_half_a_starter();
    let script = format!("trap '' XFSZ; ulimit -f {kib}; pacman starter python bot");
    shell.run(&script).ends(2, "cannot write bot/pacman_io.py");
    assert_eq!(shell.run("ls -A bot").succeeds(), "");
}

/// A limit in KiB that has room for the first file, but not for the second.
fn room_for_half_a_starter() -> usize {
    include_str!("../../starters/python/agent.py").len().div_ceil(1024)
}
