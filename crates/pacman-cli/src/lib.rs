//! The `pacman` program.

mod commands;
mod faults;
mod files;
mod options;
mod pictures;
mod scores;
mod summary;
mod watch;

use std::ffi::OsString;

use clap::Parser;

use crate::commands::Command;

/// Play, compare and replay Pac-Man agents
#[derive(Debug, Parser)]
#[command(name = "pacman", version, propagate_version = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  pacman play --agent fsm --ghost perfect --map rooms
  pacman tournament --ghost chaser,wary --csv
  pacman report --agent htn --out report.pdf

Exit status: 0 done, 1 a record breaks the rules, 2 bad usage or input or a faulty outside
program, 3 stopped by a time limit or Ctrl-C.";

/// Runs the program on a command line, and gives its exit status. It takes over the process's signals.
///
/// This serves the Python package, and makes no promise to other users.
pub fn main(words: Vec<OsString>) -> u8 {
    cli_support::run(words, |arguments: Arguments, out| arguments.command.run(out))
}
