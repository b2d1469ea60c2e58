//! Finding, building and running a submission's program.

use std::time::Duration;

use coursework::{Commands, Confinement, Error, Fault, Harness};

use crate::class_of;

fn harness(build: Option<&str>, run: &str) -> Result<Harness, Error> {
    let commands = Commands { build: build.map(String::from), run: run.into(), supplied: &[] };
    Harness::new(commands, &Confinement { unconfined: true, ..Confinement::default() })
}

fn outputs(harness: &Harness, files: &[(&str, &str)]) -> Vec<Result<String, Fault>> {
    let run = |submission| {
        let program = harness.prepare(Some(submission), &|| false).unwrap();
        program.run("input", "x", Duration::from_secs(300), &|| false).unwrap().output
    };
    class_of(files).submissions.iter().map(run).collect()
}

#[test]
fn the_command_runs_where_the_program_is() {
    let files = [
        ("a/run.sh", "cat $1"),
        ("a/old/run.sh", "echo old"),
        ("b/report.pdf", ""),
        ("b/hw 3/src/run.sh", "cat ../data"),
        ("b/hw 3/data", "deep"),
        ("c/one/run.sh", ""),
        ("c/two/run.sh", ""),
    ];
    let misnamed = outputs(&harness(None, "sh run.sh").unwrap(), &[("a/Run.sh", "")]);
    assert_eq!(misnamed[0].as_ref().unwrap_err().feedback(), "the submission has no run.sh");
    let unclear = Fault::Unusable("both one and two may hold the program".into());
    let found = outputs(&harness(None, "./run.sh {}").unwrap(), &files);
    assert_eq!(found, [Ok("x".into()), Ok("deep".into()), Err(unclear)]);
}

#[test]
fn a_build_is_kept_and_its_failure_is_the_students() {
    let files = [("a/make.sh", "echo 'echo built' > run"), ("b/make.sh", "echo oops >&2; exit 1")];
    let found = outputs(&harness(Some("sh make.sh"), "./run").unwrap(), &files);
    assert_eq!(found[0], Ok("built\n".into()));
    let fault = found[1].as_ref().unwrap_err();
    assert!(fault.to_string().ends_with("oops") && fault.feedback() == "it does not compile");
}

#[test]
fn a_compiler_after_cd_is_the_build() {
    let harness = harness(None, "cd src && cc -o solver main.c && ./solver").unwrap();
    let found = outputs(&harness, &[("a/src/main.c", "int main() {}"), ("b/src/main.c", "?")]);
    assert!(matches!(found[..], [Ok(_), Err(Fault::Build(_))]), "{found:?}");
}

#[test]
fn a_missing_tool_is_the_teachers_to_mend() {
    for command in ["no-such-tool solver.x {}", "/no/such/tool {}"] {
        assert!(matches!(harness(None, command), Err(Error::MissingTool(_))), "{command}");
    }
    for command in ["cd src && ./solver", "A=1 sh x", "f() { :; }; f", "case 1 in a|b) ;; esac"] {
        assert!(harness(None, command).is_ok(), "{command}");
    }
}
