//! The table of a class's marks, with a line for each question in each file.

use std::path::Path;

use coursework::{Marked, Row, WrongSheet};
use serde::Serialize;

use crate::Column::{Free, Left, Right};
use crate::{Failure, MarkFlags, Status, Stdout, Table, cell, note, printable, widest};

impl MarkFlags {
    /// Prints the table, and writes the files that were asked for.
    ///
    /// # Errors
    /// If something cannot be written.
    pub fn report(
        &self,
        class: &[Marked],
        is_json: bool,
        is_csv: bool,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let lines = Vec::from_iter(
            class.iter().flat_map(|it| it.rows.iter().map(|row| Line::new(it, row))),
        );
        if is_json {
            out.json(&lines)?;
        } else {
            write_table(&lines, is_csv, out)?;
        }
        std::io::Write::flush(out)?;
        self.write(class.iter().map(|it| it.marks.clone()).collect())?;
        Ok(if lines.iter().all(|line| line.result == "right") {
            Status::Answered
        } else {
            Status::CheckFailed
        })
    }
}

/// Says which sheet was marked, and how many of its questions counted.
pub fn note_sheet(code: &str, questions: usize, class: &[Marked]) {
    let due = class.first().map_or(questions, |it| it.marks.items.len());
    let share = format!(", with {due} of its {questions} questions for each student (see --each)");
    note(format_args!("note: this is sheet {code}{}", if questions > 1 { &share } else { "" }));
}

impl From<WrongSheet> for Failure {
    fn from(error: WrongSheet) -> Self {
        let help =
            "give the same questions, in the same order, and the same flags as for the sheet";
        Self::new(error).with_help(help)
    }
}

/// One line of the table of marks.
#[derive(Serialize)]
struct Line {
    file: String,
    name: Option<String>,
    question: Option<usize>,
    result: &'static str,
    checked: Vec<String>,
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
