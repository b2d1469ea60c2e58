//! `rushhour convert`.

use std::io::Write;

use clap::Args;
use cli_support::{Failure, Status, Stdout, note};
use rushhour_model::{Converted, Format};

use crate::input::{Named, Selection};
use crate::options::{FORMATS, choice};

/// Write puzzles in another format
#[derive(Args)]
#[command(after_help = "\
Labels change only where the format demands it, and the changes go to standard error. A grid or jams
file takes all the puzzles, and the other formats take one.

Example:
  rushhour convert Rushhour6x6_1.csv --to course > puzzle.txt")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = choice(&FORMATS))]
    to: Format,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        // Nothing is printed until all is converted, so a failure leaves no part of a file.
        let all = if self.to.holds_many() {
            let input = self.selection.read()?;
            let convert = |named: Result<_, Failure>| {
                let Named { puzzle, name, line } = named?;
                let blame = |error| Failure::new(format_args!("{}:{line}: {error}", input.name));
                puzzle.convert(self.to, &name).map_err(blame)
            };
            self.selection.all(&input).map(convert).collect::<Result<_, _>>()?
        } else {
            let Named { puzzle, name, .. } = self.selection.one()?;
            vec![puzzle.convert(self.to, &name).map_err(Failure::new)?]
        };
        for (number, converted) in (1..).zip(&all) {
            if !converted.relabelled.is_empty() {
                let pairs = converted.relabelled.iter().map(|(old, new)| format!("{old} -> {new}"));
                let which = if all.len() > 1 { format!(" puzzle {number}") } else { String::new() };
                note(format_args!("relabelled{which}: {}", pairs.collect::<Vec<_>>().join(", ")));
            }
            write_puzzle(out, converted)?;
        }
        Ok(Status::Answered)
    }
}

pub(crate) fn write_puzzle(out: &mut Stdout, converted: &Converted) -> Result<(), Failure> {
    if let Some(size) = converted.unwritten_size {
        note(format_args!(
            "CSV does not hold the board's size: put {size}x{size} in the file's name, or read it with --size {size}"
        ));
    }
    Ok(out.write_all(converted.text.as_bytes())?)
}
