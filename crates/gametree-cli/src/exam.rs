//! Work on a set of trees: making practice trees, writing sheets, and marking answers.

use std::io::Write;
use std::path::{Path, PathBuf};

use cli_support::Column::{Free, Left, Right};
use cli_support::{
    Failure, Input, Status, Stdout, Table, cell, fresh_seed, printable, widest, write_file,
};
use gametree_parser::{Answer, DrawError, Exam, Mark, Reading, Sheet, Trace};
use serde::Serialize;

use crate::arguments::Arguments;

const MAX_ANSWER_MIB: u64 = 16;

pub(crate) fn run(arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let trees = match arguments.random {
        Some((depth, branching)) => {
            let seed = arguments.seed.unwrap_or_else(fresh_seed);
            let count = arguments.count as usize;
            let exam = Exam { depth, branching, count, cutoffs: arguments.cutoffs, seed };
            exam.trees(&arguments.reader()).map_err(Failure::new)?
        }
        None => {
            let read = |path: &PathBuf| arguments.read(path).map(|(_, reading)| reading);
            arguments.files.iter().map(read).collect::<Result<_, _>>()?
        }
    };
    let questions = Vec::from_iter(trees.iter().map(Reading::trace));
    if let Some(path) = &arguments.mark {
        return mark_all(path, &questions, arguments, out);
    }
    write_sheet(arguments.sheet.as_deref(), || Sheet::questions(&questions))?;
    write_sheet(arguments.key.as_deref(), || Sheet::key(&questions))?;
    if arguments.outputs().next().is_none() {
        trees.iter().try_for_each(|reading| writeln!(out, "{}", reading.tree))?;
    }
    Ok(Status::Answered)
}

fn write_sheet(
    path: Option<&Path>,
    sheet: impl FnOnce() -> Result<Sheet, DrawError>,
) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let sheet = sheet().map_err(Failure::new)?;
    let is_latex = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tex"));
    write_file(path, if is_latex { sheet.tikz() } else { sheet.html() })
}

/// One line of the table of marks.
#[derive(Serialize)]
struct Row {
    file: String,
    name: Option<String>,
    question: Option<usize>,
    /// `right`, `wrong` or `unreadable`.
    result: &'static str,
    checked: Vec<&'static str>,
    first_mistake: Option<String>,
}

impl Row {
    /// An answer that cannot be read gets a row that says why.
    fn new(file: String, marked: Result<(Answer, Mark), Failure>) -> Self {
        let (answer, result, first_mistake) = match marked {
            Ok((answer, Mark::Right)) => (answer, "right", None),
            Ok((answer, Mark::Wrong(mistake))) => (answer, "wrong", Some(mistake)),
            Err(failure) => (Answer::default(), "unreadable", Some(failure.to_string())),
        };
        let name = answer.name().map(printable);
        let question = answer.question();
        Self { file, name, question, result, checked: answer.parts(), first_mistake }
    }

    fn cells(&self) -> [String; 6] {
        let Self { file, name, question, result, checked, first_mistake } = self;
        [
            file.clone(),
            cell(name.as_ref()),
            cell(*question),
            result.to_string(),
            checked.join(", "),
            cell(first_mistake.as_ref()),
        ]
    }
}

fn mark_all(
    path: &Path,
    questions: &[Trace<'_>],
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Status, Failure> {
    let rows = Vec::from_iter(answer_files(path)?.iter().map(|file| {
        let name = file.strip_prefix(path).ok().filter(|_| file != path).unwrap_or(file);
        Row::new(printable(&name.to_string_lossy()), mark(file, questions))
    }));
    if arguments.json {
        out.json(&rows)?;
    } else {
        let cells = Vec::from_iter(rows.iter().map(Row::cells));
        let width = |column| widest(&cells, column).max(8);
        let columns = [
            ("file", Left(width(0))),
            ("name", Right(width(1) + 1)),
            ("question", Right(9)),
            ("result", Right(11)),
            ("checked", Right(width(4) + 1)),
            ("first mistake", Free),
        ];
        let table = Table::begin(&columns, arguments.csv, out)?;
        cells.iter().try_for_each(|row| table.write(row, out))?;
    }
    let are_right = rows.iter().all(|row| row.first_mistake.is_none());
    Ok(if are_right { Status::Answered } else { Status::CheckFailed })
}

fn mark(file: &Path, questions: &[Trace<'_>]) -> Result<(Answer, Mark), Failure> {
    let input = Input::read(file, MAX_ANSWER_MIB)?;
    let answer = input.text.parse::<Answer>().map_err(|error| input.blame(&error))?;
    let mark = answer.mark(questions).map_err(Failure::new)?;
    Ok((answer, mark))
}

/// The file itself, or what a folder holds, in order, less hidden files.
fn answer_files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return cli_support::open(path).map(|_| vec![path.into()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries = entries
        .map_err(|error| Failure::new(format_args!("cannot read {}: {error}", path.display())))?;
    let is_shown =
        |entry: &&std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::from_iter(entries.iter().filter(is_shown).map(std::fs::DirEntry::path));
    files.sort();
    if files.is_empty() {
        Err(Failure::new(format_args!("{} holds no answers", path.display())))
    } else {
        Ok(files)
    }
}
