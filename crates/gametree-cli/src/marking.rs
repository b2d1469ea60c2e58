//! `--mark` and `--command`: the table of marks, and the gradebook.

use std::path::Path;

use cli_support::{Failure, Status, Stdout, note_sheet, on_interrupt, progress_bar};
use gametree_parser::coursework::{Commands, Harness};
use gametree_parser::{Cancel, Marked, Marker, Trace, sheet_code};

use crate::arguments::Arguments;

pub(crate) fn run(
    questions: &[Trace<'_>],
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Status, Failure> {
    let files = arguments.files.iter().map(|it| it.to_string_lossy().into()).collect();
    let marker = Marker { questions, files, each: arguments.each.map(|it| it as usize) };
    let class = match (&arguments.command, &arguments.mark) {
        (Some(command), _) => programs(&marker, command, arguments, out)?,
        (None, Some(path)) => answers(&marker, path, arguments, out)?,
        (None, None) => Vec::new(),
    };
    arguments.marks.report(&class, arguments.json, arguments.csv, out)
}

fn answers(
    marker: &Marker<'_>,
    path: &Path,
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Vec<Marked>, Failure> {
    let class = marker.answers(&arguments.marks.read(path, true, out)?)?;
    note_sheet(&sheet_code(marker.questions), marker.questions.len(), &class);
    Ok(class)
}

fn programs(
    marker: &Marker<'_>,
    command: &str,
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Vec<Marked>, Failure> {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    on_interrupt(move || switch.cancel());
    let commands = Commands { build: arguments.build.clone(), run: command.into(), supplied: &[] };
    let confinement =
        arguments.confinement.confinement(arguments.files.iter().chain(&arguments.mark));
    let harness = Harness::new(commands, &confinement)?;
    let class =
        arguments.mark.as_ref().map(|path| arguments.marks.read(path, false, out)).transpose()?;
    let submissions =
        class.as_ref().map_or(vec![None], |it| it.submissions.iter().map(Some).collect());
    let bar = progress_bar(submissions.len() as u64).with_message("programs marked");
    let mark = |submission| marker.program(&harness, submission, arguments.time_limit, &cancel);
    Ok(bar.wrap_iter(submissions.into_iter()).map(mark).collect::<Result<_, _>>()?)
}
