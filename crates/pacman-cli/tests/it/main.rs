//! The program as its users run it.

#[cfg(unix)]
mod outside;
mod play;
mod replay;
mod report;
#[cfg(unix)]
mod shell;
mod tournament;

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A small map on which a game is quick.
const YARD: &str = "########\n#P     #\n# ##   #\n# ## o #\n#     G#\n########\n";

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    #[track_caller]
    fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.out.parse().unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.errors);
        assert_says(&self.errors, message);
    }
}

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in {text}");
}

/// A scratch folder that holds these files, each a name and its text.
fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The program with these space-separated arguments, and all three streams piped.
fn pacman(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pacman"));
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // It may refuse its arguments before it reads anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Run { status, out: text(output.stdout), errors: text(output.stderr) }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut pacman(arguments), input)
}

fn run_in(folder: &TempDir, arguments: &str, input: &str) -> Run {
    finish(pacman(arguments).current_dir(folder), input)
}
