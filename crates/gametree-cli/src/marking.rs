//! `--mark` and `--command`: the table of marks, and the gradebook.

use std::path::Path;

use cli_support::Column::{Free, Left, Right};
use cli_support::{
    Failure, Status, Stdout, Table, cell, note, on_interrupt, printable, progress_bar, widest,
};
use gametree_parser::coursework::{Commands, Harness};
use gametree_parser::{Cancel, Marked, Marker, Row, Trace, sheet_code};
use serde::Serialize;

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
    let lines =
        Vec::from_iter(class.iter().flat_map(|it| it.rows.iter().map(|row| Line::new(it, row))));
    if arguments.json {
        out.json(&lines)?;
    } else {
        write_table(&lines, arguments.csv, out)?;
    }
    std::io::Write::flush(out)?;
    arguments.marks.write(class.iter().map(|it| it.marks.clone()).collect())?;
    Ok(if lines.iter().all(|line| line.result == "right") {
        Status::Answered
    } else {
        Status::CheckFailed
    })
}

fn answers(
    marker: &Marker<'_>,
    path: &Path,
    arguments: &Arguments,
    out: &mut Stdout,
) -> Result<Vec<Marked>, Failure> {
    let class = marker.answers(&arguments.marks.read(path, true, out)?).map_err(|error| {
        Failure::new(error).with_help(
            "give the same trees, in the same order, and the same flags as for the sheet",
        )
    })?;
    let all = marker.questions.len();
    let due = class.first().map_or(all, |it| it.marks.items.len());
    let share = if all > 1 {
        format!(", with {due} of its {all} questions for each student (see --each)")
    } else {
        String::new()
    };
    note(format_args!("note: this is sheet {}{share}", sheet_code(marker.questions)));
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

/// One line of the table of marks.
#[derive(Serialize)]
struct Line {
    file: String,
    name: Option<String>,
    question: Option<usize>,
    result: &'static str,
    checked: Vec<&'static str>,
    first_mistake: Option<String>,
    student: String,
    points: Option<f64>,
    out_of: Option<f64>,
}

impl Line {
    fn new(Marked { marks, .. }: &Marked, row: &Row) -> Self {
        let student = &marks.student.name;
        let is_named_after_student = Path::new(&row.file).with_extension("") == Path::new(student);
        let file = match &row.file {
            file if file.is_empty() => student.clone(),
            file if is_named_after_student => file.clone(),
            file => format!("{student}/{file}"),
        };
        let mark = row.mark.as_ref().ok();
        Self {
            file: printable(&file),
            name: row.name.as_deref().map(printable),
            question: row.question,
            result: mark.map_or("unreadable", |mark| mark.result()),
            checked: mark.map_or(Vec::new(), |mark| mark.checked.clone()),
            first_mistake: row
                .mark
                .as_ref()
                .map_or_else(|why| Some(why.clone()), |it| it.first_mistake()),
            student: printable(student),
            points: mark.map(|mark| mark.points),
            out_of: mark.map(|mark| mark.out_of),
        }
    }
}

fn write_table(lines: &[Line], is_csv: bool, out: &mut Stdout) -> std::io::Result<()> {
    let start = |line: &Line| {
        vec![line.file.clone(), cell(line.name.as_ref()), cell(line.question), line.result.into()]
    };
    if is_csv {
        let titles = [
            "file",
            "name",
            "question",
            "result",
            "checked",
            "first mistake",
            "student",
            "points",
            "out_of",
        ];
        Table::Csv.write(&titles, out)?;
        return lines.iter().try_for_each(|line| {
            let Line { checked, first_mistake, student, points, out_of, .. } = line;
            let rest = vec![
                checked.join(", "),
                cell(first_mistake.as_ref()),
                student.clone(),
                cell(*points),
                cell(*out_of),
            ];
            Table::Csv.write(&[start(line), rest].concat(), out)
        });
    }
    let cells = |line: &Line| {
        let points =
            line.points.zip(line.out_of).map(|(points, out_of)| format!("{points}/{out_of}"));
        [start(line), vec![cell(points), cell(line.first_mistake.as_ref())]].concat()
    };
    let rows = Vec::from_iter(lines.iter().map(cells));
    let columns = [
        ("file", Left(widest(&rows, 0).max(4))),
        ("name", Right(widest(&rows, 1).max(4) + 1)),
        ("question", Right(9)),
        ("result", Right(11)),
        ("points", Right(7)),
        ("first mistake", Free),
    ];
    let table = Table::begin(&columns, false, out)?;
    rows.iter().try_for_each(|row| table.write(row, out))
}
