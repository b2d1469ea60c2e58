//! The `rushhour` program. Each command has a module with its arguments and its printing.

mod analyse;
mod batch;
mod cards;
mod compare;
mod convert;
mod enumerate;
mod generate;
mod grade;
mod input;
mod options;
mod show;
mod solve;
mod verify;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use rushhour_model::Algorithm;

/// Finds shortest solutions of Rush Hour puzzles
#[derive(Parser)]
#[command(name = "rushhour", version, propagate_version = true)]
#[command(override_usage = "rushhour <0|1|2> <FILE>\n       rushhour <COMMAND> [OPTIONS]")]
#[command(after_help = "\
Examples:
  rushhour 2 puzzle.txt
  rushhour solve puzzle.txt | rushhour show puzzle.txt - --html player.html

A puzzle file is the board's size, then a line for each car: h or v, its length, its column and row
from 0, and 1 for the ice-cream car or else 0. Grids, jams files, CSV, ITB files and matrices of
numbers are read too.

Exit status: 0 answered, 1 a check failed, 2 bad usage or input, 3 stopped by a limit or Ctrl-C.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve by breadth-first search
    #[command(name = "0")]
    BreadthFirst(solve::Course),
    /// Solve by A* with the blocking heuristic
    #[command(name = "1")]
    Blocking(solve::Course),
    /// Solve by A* with the advanced heuristic
    #[command(name = "2")]
    Advanced(solve::Course),
    Solve(solve::Arguments),
    Batch(batch::Arguments),
    Verify(verify::Arguments),
    Show(show::Arguments),
    Compare(compare::Arguments),
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    Grade(grade::Arguments),
    Generate(generate::Arguments),
    Enumerate(enumerate::Arguments),
    Cards(cards::Arguments),
    Convert(convert::Arguments),
}

/// Runs the program on a command line, and gives its exit status. It takes over the process's signals.
///
/// This serves the Python package, and makes no promise to other users.
pub fn main(words: Vec<OsString>) -> u8 {
    cli_support::run(words, |Arguments { command }, out| match command {
        Command::BreadthFirst(course) => course.run(Algorithm::BreadthFirst, out),
        Command::Blocking(course) => course.run(Algorithm::Blocking, out),
        Command::Advanced(course) => course.run(Algorithm::Advanced, out),
        Command::Solve(arguments) => arguments.run(out),
        Command::Batch(arguments) => arguments.run(out),
        Command::Verify(arguments) => arguments.run(out),
        Command::Show(arguments) => arguments.run(out),
        Command::Compare(arguments) => arguments.run(out),
        Command::Analyse(arguments) => arguments.run(out),
        Command::Grade(arguments) => arguments.run(out),
        Command::Generate(arguments) => arguments.run(out),
        Command::Enumerate(arguments) => arguments.run(out),
        Command::Cards(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(out),
    })
}
