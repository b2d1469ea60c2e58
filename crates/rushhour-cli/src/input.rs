//! Reading puzzles and solutions, with errors that point into them.

use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{Failure, Input, Status, is_standard_stream};
use rushhour_model::{
    Flaw, FlawKind, Format, Metric, ParseError, PickError, Puzzle, Reader, Record, Setting,
    Solution, Study,
};

use crate::options::{FORMATS, board_size, choice};

/// `batch` streams, and has no such limit.
const MAX_PUZZLES_MIB: u64 = 256;
const MAX_SOLUTION_MIB: u64 = 16;

#[derive(Args)]
pub(crate) struct ReadOptions {
    /// The file's format, if it is not recognised
    #[arg(long, ignore_case = true, value_parser = choice(&FORMATS), help_heading = "Input")]
    format: Option<Format>,
    /// The size of a CSV board [default: NxN in the file or its name]
    #[arg(long, value_name = "N", value_parser = board_size(), help_heading = "Input")]
    size: Option<usize>,
    /// The car that must reach the outlet, if that is in doubt
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    target: Option<String>,
}

impl ReadOptions {
    pub(crate) fn reader(&self, file: &Path) -> Reader {
        let reader = self.format.into_iter().fold(Reader::new().path(file), Reader::format);
        self.target.iter().fold(self.size.into_iter().fold(reader, Reader::size), Reader::target)
    }
}

/// How a file is read, and which of its puzzles are wanted.
#[derive(Args)]
pub(crate) struct Choice {
    #[command(flatten)]
    options: ReadOptions,
    /// Which puzzle of a file that holds several
    #[arg(long, value_name = "NUMBER|NAME", help_heading = "Input")]
    puzzle: Option<String>,
}

impl Choice {
    pub(crate) fn read(&self, file: &Path) -> Result<PuzzleFile, Failure> {
        let (reader, wanted) = (self.options.reader(file), self.puzzle.clone());
        Ok(PuzzleFile { input: Input::read(file, MAX_PUZZLES_MIB)?, reader, wanted })
    }
}

pub(crate) struct PuzzleFile {
    input: Input,
    reader: Reader,
    wanted: Option<String>,
}

pub(crate) struct Named {
    pub(crate) puzzle: Puzzle,
    pub(crate) name: String,
    pub(crate) record: Record,
}

impl PuzzleFile {
    pub(crate) fn name(&self) -> &str {
        &self.input.name
    }

    fn one(&self) -> Result<Named, Failure> {
        self.parse(self.pick()?)
    }

    /// Finds any bad puzzle before work begins, and counts the puzzles. It keeps none of them,
    /// but shows each to `check`.
    pub(crate) fn check(
        &self,
        mut check: impl FnMut(Named) -> Result<(), Failure>,
    ) -> Result<usize, Failure> {
        self.each().try_fold(0, |count, named| check(named?).map(|()| count + 1))
    }

    /// As [`check`](Self::check), for the commands that cannot obey fuel limits.
    pub(crate) fn check_for_study(&self) -> Result<usize, Failure> {
        self.check(|named| {
            let blame = |error| Failure::new(format_args!("{}: {error}", self.place(&named)));
            Study::accepts(&named.puzzle).map_err(blame)
        })
    }

    /// The chosen puzzle, or every puzzle if none was chosen, once they are [checked](Self::check).
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Named> {
        self.each().flatten()
    }

    fn each(&self) -> impl Iterator<Item = Result<Named, Failure>> {
        let mut records = self.reader.split(&self.input.text).peekable();
        let takes_all = self.wanted.is_none() && records.peek().is_some();
        let picked = (!takes_all).then(|| self.pick());
        let records = takes_all.then_some(records).into_iter().flatten();
        picked.into_iter().chain(records.map(Ok)).map(|record| self.parse(record?))
    }

    fn pick(&self) -> Result<Record, Failure> {
        let input = &self.input;
        self.reader.pick(&input.text, self.wanted.as_deref()).map_err(|error| match error {
            PickError::Empty => input.error_at(0..0, error),
            PickError::Several { .. } => input.error(error).with_help(
                "choose one with --puzzle NUMBER|NAME, or solve all with `rushhour batch`",
            ),
            _ => input.error(error).with_help("--puzzle also takes a number, counted from 1"),
        })
    }

    fn parse(&self, record: Record) -> Result<Named, Failure> {
        let puzzle = record.puzzle().map_err(|error| {
            let failure = self.input.error_at(error.span(), &error);
            remedy(&error).into_iter().fold(failure, Failure::with_help)
        })?;
        Ok(Named { puzzle, name: record.name(), record })
    }

    /// The file and the line at which a puzzle starts.
    pub(crate) fn place(&self, named: &Named) -> String {
        format!("{}:{}", self.name(), named.record.line())
    }
}

/// Names the flag that chooses among the readings of a puzzle.
pub(crate) fn remedy(error: &ParseError) -> Option<&'static str> {
    Some(match error.setting()? {
        Setting::Target => "--target LABEL names the target",
        Setting::Size => "--size N gives the size",
        _ => "--format FORMAT takes the file at its word",
    })
}

#[derive(Args)]
pub(crate) struct Selection {
    /// The puzzle file, or - for standard input
    pub(crate) file: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

impl Selection {
    pub(crate) fn read(&self) -> Result<PuzzleFile, Failure> {
        self.choice.read(&self.file)
    }

    pub(crate) fn one(&self) -> Result<Named, Failure> {
        self.read()?.one()
    }

    /// Checks that a solution can be read beside the puzzle.
    pub(crate) fn leaves_room_for(&self, solution: &Path) -> Result<(), Failure> {
        if is_standard_stream(solution) && is_standard_stream(&self.file) {
            return Err(Failure::new("the puzzle and the solution cannot both be standard input"));
        }
        Ok(())
    }
}

pub(crate) fn read_solution(path: &Path) -> Result<(Input, Solution), Failure> {
    let input = Input::read(path, MAX_SOLUTION_MIB)?;
    let solution = input.text.parse::<Solution>();
    let solution = solution.map_err(|error| input.error_at(error.span(), error))?;
    Ok((input, solution))
}

/// The failed check that a flaw in `input` amounts to.
pub(crate) fn flawed(input: &Input, flaw: &Flaw) -> Failure {
    let failure = input.error_at(flaw.span(), flaw).with_status(Status::CheckFailed);
    match *flaw.kind() {
        FlawKind::WrongCount { claimed, .. }
            if claimed == i64::from(Metric::Steps.cost(flaw.legal_moves())) =>
        {
            failure.with_help("if the count is in steps of one cell, add --metric steps")
        }
        _ => failure,
    }
}
