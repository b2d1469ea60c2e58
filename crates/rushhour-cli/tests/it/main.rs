//! The program as users run it, from the folder of sample puzzles.

mod batch;
mod course;
mod other_courses;
#[cfg(unix)]
mod shell;
mod teaching;
mod tools;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_rushhour");
const GRID: &str = "ooooooooooooAAoooooooooooooooooooooo";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/rushhour");

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

/// Fifteen moves on a board so open that breadth-first search cannot finish.
fn open_road() -> String {
    (2..16).fold("16\nh 2 0 7 1\n".into(), |text, x| format!("{text}v 2 {x} 7 0\n"))
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn spawn(arguments: &str) -> Child {
    spawn_in(FIXTURES, &Vec::from_iter(arguments.split_whitespace()))
}

fn spawn_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Child {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    /// The output of a run that must have succeeded.
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    /// The output of a run that must have ended with this status and message.
    #[track_caller]
    fn failure(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.err.contains(message), "{self:?}");
        self.out
    }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = spawn(arguments);
    // A run that is refused may never read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    Run::of(child)
}

#[track_caller]
fn assert_lines_start(text: &str, starts: &[&str]) {
    assert_eq!(text.lines().count(), starts.len(), "{text}");
    assert!(text.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{text}");
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
