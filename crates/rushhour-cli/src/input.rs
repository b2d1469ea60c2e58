//! Reading puzzles and solutions, with errors that point into them.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use cli_support::{Failure, Input, Status, is_standard_stream};
use rushhour_model::{
    FlawKind, Metric, Options, ParseError, Puzzle, Reader, Record, Setting, Study, Verdict,
};

/// `batch` streams, and has no such limit.
const MAX_PUZZLES_MIB: u64 = 256;
const MAX_SOLUTION_MIB: u64 = 16;

/// How a file is read, and which of its puzzles are wanted.
#[derive(Args)]
pub(crate) struct Choice {
    #[command(flatten)]
    reader: Reader,
    /// Which puzzle of a file that holds several
    #[arg(long, value_name = "NUMBER|NAME")]
    puzzle: Option<String>,
}

impl Choice {
    pub(crate) fn read(&self, file: &Path) -> Result<PuzzleFile, Failure> {
        let input = Input::read(file, MAX_PUZZLES_MIB)?;
        let reader = Reader { file: Some(file.into()), ..self.reader.clone() };
        Ok(PuzzleFile { input, reader, wanted: self.puzzle.clone() })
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
        self.check(|named| match Study::with(&named.puzzle, &Options::default()) {
            Ok(_) => Ok(()),
            Err(error) => Err(self.error(&named, error)),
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
        let record = self.reader.pick(&self.input.text, self.wanted.as_deref());
        record.map_err(|error| self.blame(&error))
    }

    fn blame(&self, error: &ParseError) -> Failure {
        // A poor choice of puzzle is no fault at any place in the file.
        let is_choice = error.setting() == Some(Setting::Puzzle);
        let failure = if is_choice { self.input.error(error) } else { self.input.blame(error) };
        failure.with_help(remedy(error))
    }

    fn parse(&self, record: Record) -> Result<Named, Failure> {
        let puzzle = record.puzzle().map_err(|error| self.blame(&error))?;
        Ok(Named { puzzle, name: record.name(), record })
    }

    /// The file and the line at which a puzzle starts.
    pub(crate) fn place(&self, named: &Named) -> String {
        format!("{}:{}", self.input.name, named.record.line())
    }

    /// An error about one puzzle as a whole.
    pub(crate) fn error(&self, named: &Named, message: impl Display) -> Failure {
        Failure::new(format_args!("{}: {message}", self.place(named)))
    }
}

/// Names the flag that chooses among the readings of a puzzle.
pub(crate) fn remedy(error: &ParseError) -> Option<&'static str> {
    Some(match error.setting()? {
        Setting::Target => "--target LABEL names the target",
        Setting::Size => "--size N gives the size",
        Setting::Puzzle => "--puzzle takes a name, or a number from 1; `rushhour batch` solves all",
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
        let file = self.read()?;
        file.parse(file.pick()?)
    }

    /// Checks that a solution can be read beside the puzzle.
    pub(crate) fn leaves_room_for(&self, solution: &Path) -> Result<(), Failure> {
        if is_standard_stream(solution) && is_standard_stream(&self.file) {
            return Err(Failure::new("the puzzle and the solution cannot both be standard input"));
        }
        Ok(())
    }
}

pub(crate) fn read_solution(path: &Path) -> Result<Input, Failure> {
    Input::read(path, MAX_SOLUTION_MIB)
}

/// Fails if the solution in `input` has a flaw.
pub(crate) fn check_flaw(input: &Input, verdict: &Verdict) -> Result<Status, Failure> {
    let Some(flaw) = &verdict.flaw else { return Ok(Status::Answered) };
    let steps = i64::from(Metric::Steps.cost(&verdict.moves));
    let is_in_steps = matches!(flaw.kind, FlawKind::WrongCount { claimed, .. } if claimed == steps);
    let help = is_in_steps.then_some("if the count is in steps of one cell, add --metric steps");
    let failure = Failure::at(&input.name, &flaw.place, flaw);
    Err(failure.with_status(Status::CheckFailed).with_help(help))
}
