//! A shell in which the programs are installed.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::{manual, root};

/// Builds the programs, and gives a `PATH` that starts with them.
pub(crate) fn path_with_programs() -> OsString {
    // Naming a test makes Cargo pick the features of `cargo test --workspace`, so that under that
    // command there is nothing left to build.
    let build = Command::new(env!("CARGO"))
        .args(["build", "--workspace", "--bins", "--test", "docs", "--message-format=json"])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .current_dir(root())
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));

    let program = serde_json::Deserializer::from_slice(&build.stdout)
        .into_iter::<Value>()
        .map(Result::unwrap)
        .find(|message| message["target"]["name"] == "rushhour")
        .expect("Cargo names each program that it builds");
    let folder = Path::new(program["executable"].as_str().unwrap()).parent().unwrap();
    let inherited = env::var_os("PATH").unwrap_or_default();
    env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&inherited))).unwrap()
}

pub(crate) fn scratch_with_fixtures() -> TempDir {
    let scratch = TempDir::new().unwrap();
    let copy =
        Command::new("cp").arg("-R").arg(manual().join("fixtures")).arg(scratch.path()).status();
    assert!(copy.unwrap().success());
    scratch
}

pub(crate) fn run(command: &str, folder: &Path, path: &OsStr) -> Output {
    Command::new("sh").args(["-c", command]).current_dir(folder).env("PATH", path).output().unwrap()
}
