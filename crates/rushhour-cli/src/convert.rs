//! `rushhour convert`.

use std::io::{self, Write};

use clap::Args;
use cli_support::{Failure, Status, Stdout, note};
use rushhour_model::{Converted, Format};

use crate::input::{Named, Selection};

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
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        if !self.to.holds_many() {
            let Named { puzzle, name, .. } = self.selection.one()?;
            write(out, &puzzle.convert(self.to, &name).map_err(Failure::new)?, None)?;
            return Ok(Status::Answered);
        }
        let file = self.selection.read()?;
        let convert = |named: Named| {
            named.puzzle.convert(self.to, &named.name).map_err(|error| file.error(&named, error))
        };
        // A first pass finds any failure, so that it leaves no part of a file.
        let count = file.check(|named| convert(named).map(drop))?;
        for (number, converted) in (1..).zip(file.puzzles().map(convert)) {
            write(out, &converted?, (count > 1).then_some(number))?;
            if out.is_closed() {
                break;
            }
        }
        Ok(Status::Answered)
    }
}

fn write(out: &mut Stdout, converted: &Converted, number: Option<usize>) -> io::Result<()> {
    if let Some(remark) = converted.remark() {
        note(number.map_or(remark.clone(), |number| format!("puzzle {number}: {remark}")));
    }
    out.write_all(converted.text.as_bytes())
}
