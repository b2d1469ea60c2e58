//! The program among pipes, redirections and limits.

use cli_testing::conventions::Subject;
use cli_testing::{Shell, frozen, test_conventions};

const PROGRAM: &str = env!("CARGO_BIN_EXE_minimax_a_b");

test_conventions!(Subject {
    program: PROGRAM,
    command: "minimax_a_b",
    input: "fixtures/gametree/example.txt",
    other_flag: "--dot",
    too_large: "out of memory",
});

#[test]
fn each_release_keeps_its_outputs() {
    frozen::check(PROGRAM);
}

#[test]
fn a_closed_pipe_hides_no_failure_however_long_the_output() {
    let shell = Shell::new(PROGRAM);
    shell.run("minimax_a_b --random 5,8 --seed 1 > tree").succeeds();
    shell.run_unread("minimax_a_b tree --trace").succeeds();
    for flags in ["--trace", "--json"] {
        shell.run_unread(&format!("minimax_a_b tree --check A {flags}")).ends(1, "");
        shell.run_unread(&format!("minimax_a_b tree missing {flags}")).ends(2, "cannot read");
    }
}

#[test]
fn a_list_that_cannot_be_read_has_its_verdict_in_json() {
    let script = r#"minimax_a_b fixtures/gametree/example.txt --check "A 'B" --json"#;
    let out = Shell::new(PROGRAM).run(script).ends(2, "--check");
    let check = &out.parse::<serde_json::Value>().unwrap()["check"];
    assert!(check["correct"] == false && check["explanation"].is_string());
}

#[cfg(target_os = "linux")]
mod memory {
    use super::{PROGRAM, Shell};

    fn chain(depth: usize) -> String {
        format!("{}1{}", "[".repeat(depth), "]".repeat(depth))
    }

    #[test]
    fn a_tree_too_deep_for_the_memory_is_refused_while_it_is_read() {
        let shell = Shell::new(PROGRAM);
        shell.write("tree", chain(3_000_000));
        shell.run("ulimit -v 150000; minimax_a_b tree").ends(2, "not enough memory");
        shell.run("ulimit -v 150000; minimax_a_b --random 9000000,1").ends(2, "not enough memory");
    }

    #[test]
    fn brackets_that_cannot_be_closed_are_refused_at_once() {
        let shell = Shell::new(PROGRAM);
        for bracket in ["[", "("] {
            shell.write("tree", bracket.repeat(50_000_000));
            shell.run("ulimit -v 150000; minimax_a_b tree").ends(2, "tree:1:1025: expected fewer");
        }
    }

    #[test]
    fn under_any_limit_a_tree_is_solved_or_refused() {
        let shell = Shell::new(PROGRAM);
        shell.write("deep", chain(135_000));
        shell.write("wide", format!("[{}]", "1,".repeat(530_000)));
        for tree in ["deep", "wide"] {
            // The lowest limit at which the tree is accepted is the one that could prove too low.
            let run = |kib| shell.run(&format!("ulimit -v {kib}; minimax_a_b {tree} > /dev/null"));
            let mut runs = (20_000..500_000).step_by(2_000).map(run);
            runs.next().unwrap().ends(2, "memory");
            runs.find(|run| run.status != 2).unwrap().succeeds();
        }
    }
}
