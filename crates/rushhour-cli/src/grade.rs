//! `rushhour grade`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use cli_support::Column::{Free, Left, Right};
use cli_support::{
    Column, Failure, Status, Stdout, Table, cell, interrupted, note, printable, seconds,
};
use rushhour_model::grade::{Exercise, Grade, GradeError, Grader, Mark};
use rushhour_model::{Format, Options, json};

use crate::input::{Choice, Named, PuzzleFile};
use crate::options::{MetricOption, bytes, interruptible};

const COLUMNS: [(&str, Column); 8] = [
    ("result", Left(8)),
    ("valid", Right(5)),
    ("optimal", Right(7)),
    ("count", Right(5)),
    ("shortest", Right(8)),
    ("seconds", Right(8)),
    ("puzzle", Free),
    ("reason", Free),
];

/// Run someone's solver on each puzzle, and mark its answers
#[derive(Args)]
#[command(after_help = "\
The command runs with your rights, so run only programs that you trust, or confine them yourself.
It must print a solution that `verify` reads. The exit status is 0 if every answer is optimal, 1 if
any is not, and otherwise 3.

Example:
  rushhour grade jams.txt --to course --command 'python3 solver.py 2 {}' --csv > marks.csv")]
pub(crate) struct Arguments {
    /// The puzzle files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A shell command. {} stands for a file with one puzzle, which is on standard input too
    #[arg(long, value_name = "COMMAND")]
    command: String,
    /// Give the program each puzzle in this format [default: as its file has it]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    metric: MetricOption,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    choice: Choice,
    /// End the program after this long on one puzzle
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Limits")]
    time_limit: Duration,
    /// Stop our own search for the optimum after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, help_heading = "Limits")]
    search_time_limit: Duration,
    /// Stop our own search if it needs more memory than this, such as 500M or 8G
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = bytes, help_heading = "Limits")]
    search_memory_limit: usize,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let files = self.files.iter().map(|path| self.choice.read(path));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        for file in &files {
            file.check(|named| self.exercise(file, &named).map(drop))?;
        }
        let limits = interruptible().time(self.search_time_limit).memory(self.search_memory_limit);
        let options = Options { metric: self.metric.metric, limits, ..Options::default() };
        let grader = Grader { command: self.command.clone(), time_limit: self.time_limit, options };

        let table = (!self.json).then(|| Table::begin(&COLUMNS, self.csv, out)).transpose()?;
        let puzzles = files.iter().flat_map(|file| file.puzzles().map(move |named| (file, named)));
        let mut totals = Totals::default();
        for (file, named) in puzzles {
            out.flush()?;
            let exercise = self.exercise(file, &named)?;
            let grade = grader.grade(&exercise).map_err(|error| match error {
                GradeError::Cancelled => interrupted(),
                _ => Failure::new(error),
            })?;
            totals.add(&grade);
            let name = printable(format!("{} {}", file.place(&named), named.name).trim_end());
            match &table {
                Some(table) => table.write(&row(&grade, name), out)?,
                None => out.json(&json::grade(totals.puzzles, &name, &grade))?,
            }
        }
        out.flush()?;
        let Totals { puzzles, valid, optimal, unproven, time } = totals;
        let seconds = time.as_secs_f64();
        note(format_args!("{valid} of {puzzles} valid, {optimal} optimal, {seconds:.3} s"));
        Ok(match puzzles - optimal {
            0 => Status::Answered,
            others if others == unproven => Status::Stopped,
            _ => Status::CheckFailed,
        })
    }

    fn exercise(&self, file: &PuzzleFile, named: &Named) -> Result<Exercise, Failure> {
        match self.to {
            Some(to) => Exercise::converted(&named.puzzle, to).map_err(|it| file.error(named, it)),
            None => Exercise::new(&named.record).map_err(|it| file.error(named, it)),
        }
    }
}

#[derive(Default)]
struct Totals {
    puzzles: usize,
    valid: usize,
    optimal: usize,
    unproven: usize,
    time: Duration,
}

impl Totals {
    fn add(&mut self, grade: &Grade) {
        self.puzzles += 1;
        self.valid += usize::from(grade.verdict.valid == Some(true));
        self.optimal += usize::from(grade.mark == Mark::Optimal);
        self.unproven += usize::from(grade.mark == Mark::Unproven);
        self.time += grade.time;
    }
}

fn row(Grade { mark, verdict, shortest, time, .. }: &Grade, name: String) -> [String; 8] {
    let [valid, optimal] =
        [verdict.valid, verdict.optimal].map(|it| cell(it.map(|it| if it { "yes" } else { "no" })));
    let seconds = format!("{:.3}", time.as_secs_f64());
    let reason = cell(verdict.reason.as_ref());
    [mark.to_string(), valid, optimal, cell(verdict.count), cell(*shortest), seconds, name, reason]
}
