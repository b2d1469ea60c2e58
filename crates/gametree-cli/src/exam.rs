//! Work on a set of trees: making practice trees, writing sheets, and marking answers.

use std::io::Write;
use std::path::{Path, PathBuf};

use cli_support::{Failure, Input, Status, Stdout, Table, cell, fresh_seed, printable, write_file};
use gametree_parser::{Answer, DrawError, Exam, Level, Rules, Sheet, Trace, Tree};
use serde::Serialize;

use crate::arguments::{Arguments, Root};
use crate::input;

const MAX_ANSWER_MIB: u64 = 16;

pub(crate) fn run(arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let trees = match arguments.random {
        Some(shape) => practice_trees(shape, arguments)?,
        None => {
            let read =
                |path: &PathBuf| input::read(path, arguments).map(|(_, tree, rules)| (tree, rules));
            arguments.files.iter().map(read).collect::<Result<_, _>>()?
        }
    };
    let questions = Vec::from_iter(trees.iter().map(|(tree, rules)| tree.trace(*rules)));
    if let Some(path) = &arguments.mark {
        return mark_all(path, &questions, arguments, out);
    }
    write_sheet(arguments.sheet.as_deref(), || Sheet::questions(&questions))?;
    write_sheet(arguments.key.as_deref(), || Sheet::key(&questions))?;
    if arguments.outputs().next().is_none() {
        for (mut tree, _) in trees {
            // The tree must say so itself, to be read back as it was meant.
            if arguments.root == Some(Root::Min) {
                tree = tree.with_levels(&[Level::Min, Level::Max]).map_err(Failure::new)?;
            }
            writeln!(out, "{tree}")?;
        }
    }
    Ok(Status::Answered)
}

fn practice_trees(
    (depth, branching): (usize, usize),
    arguments: &Arguments,
) -> Result<Vec<(Tree, Rules)>, Failure> {
    let (rules, levels) =
        (arguments.rules(Rules::new()), Some(&arguments.levels[..]).filter(|it| !it.is_empty()));
    let exam = levels.into_iter().fold(Exam::new(depth, branching), Exam::levels);
    let exam = arguments.players.into_iter().fold(exam, Exam::players);
    let exam =
        arguments.cutoffs.into_iter().fold(exam, |exam, cutoffs| exam.cutoffs(cutoffs, rules));
    let trees = exam.trees(arguments.count as usize, arguments.seed.unwrap_or_else(fresh_seed));
    Ok(trees.map_err(Failure::new)?.into_iter().map(|tree| (tree, rules)).collect())
}

fn write_sheet(
    path: Option<&Path>,
    sheet: impl FnOnce() -> Result<Sheet, DrawError>,
) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let (sheet, is_latex) = (
        sheet().map_err(Failure::new)?,
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tex")),
    );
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

/// An answer that cannot be read gets a row that says why, and the others are still marked.
fn mark_all(
    path: &Path,
    questions: &[Trace<'_>],
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Status, Failure> {
    let rows = Vec::from_iter(answer_files(path)?.iter().map(|file| {
        let name = printable(
            &file
                .strip_prefix(path)
                .ok()
                .filter(|_| file != path)
                .unwrap_or(file)
                .display()
                .to_string(),
        );
        match mark(file, questions) {
            Ok((answer, first_mistake)) => {
                let result = if first_mistake.is_none() { "right" } else { "wrong" };
                Row {
                    file: name,
                    name: answer.name().map(printable),
                    question: answer.question(),
                    result,
                    checked: answer.parts(),
                    first_mistake,
                }
            }
            Err(failure) => Row {
                file: name,
                name: None,
                question: None,
                result: "unreadable",
                checked: Vec::new(),
                first_mistake: Some(failure.to_string()),
            },
        }
    }));
    if arguments.json {
        serde_json::to_writer(&mut *out, &rows).map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        let widest = |text: fn(&Row) -> String| {
            rows.iter().map(|row| text(row).chars().count()).fold(8, usize::max)
        };
        let (files, checked) =
            (widest(|row| row.file.clone()), widest(|row| row.checked.join(", ")) + 1);
        let columns = [
            ("file", files),
            ("name", widest(|row| cell(row.name.as_ref())) + 1),
            ("question", 9),
            ("result", 11),
            ("checked", checked),
            ("first mistake", 0),
        ];
        let table = Table::begin(columns, arguments.csv, out)?;
        for Row { file, name, question, result, checked, first_mistake } in &rows {
            table.write(
                [
                    file.clone(),
                    cell(name.as_ref()),
                    cell(*question),
                    result.to_string(),
                    checked.join(", "),
                    cell(first_mistake.as_ref()),
                ],
                out,
            )?;
        }
    }
    Ok(if rows.iter().all(|row| row.first_mistake.is_none()) {
        Status::Answered
    } else {
        Status::CheckFailed
    })
}

fn mark(file: &Path, questions: &[Trace<'_>]) -> Result<(Answer, Option<String>), Failure> {
    let input = Input::read(file, MAX_ANSWER_MIB)?;
    let answer =
        input.text.parse::<Answer>().map_err(|error| input.error_at(error.span(), error))?;
    let has_tree = answer.question().map_or(questions.len() == 1, |it| it <= questions.len());
    match answer.mark(questions) {
        Some(why) if !has_tree => Err(Failure::new(why)),
        mistake => Ok((answer, mistake)),
    }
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
