//! `rushhour grade`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use cli_support::Column::{Free, Left, Right};
use cli_support::{
    Column, ConfinementFlags, Failure, MarkFlags, Status, Stdout, Table, bytes, cell,
    check_outputs, note, printable, seconds,
};
use rushhour_model::grade::coursework::{Commands, Harness, Marks, Student, Submission};
use rushhour_model::grade::{Exercise, Grade, Grader, Mark};
use rushhour_model::{Format, Options, json};

use crate::input::Choice;
use crate::options::{MetricOption, interruptible};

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

/// Run someone's solver, or a whole class's, on each puzzle, and mark the answers
#[derive(Args)]
#[command(after_help = "\
The command runs confined, in a fresh copy of its own folder, and must print a solution that `verify`
reads. The exit status is 0 if every answer is optimal, 1 if any is not, and otherwise 3.

Examples:
  rushhour grade jams.txt --to course --command 'python3 solver.py 2 {}'
  rushhour grade jams.txt --submissions class.zip --command 'python3 solver.py {}' --gradebook marks.csv")]
pub(crate) struct Arguments {
    /// The puzzle files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A shell command. {} stands for a file with one puzzle, which is on standard input too
    #[arg(long, value_name = "COMMAND")]
    command: String,
    /// A shell command that compiles each program, once
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Run the command in each student's folder. It may also be a zip file, or a download from Canvas
    #[arg(id = "class", long = "submissions", value_name = "DIR")]
    submissions: Option<PathBuf>,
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
    #[command(flatten)]
    confinement: ConfinementFlags,
    #[command(flatten)]
    marks: MarkFlags,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        check_outputs(&self.files, self.marks.outputs())?;
        let (names, exercises) = self.exercises()?;
        let limits = interruptible().time(self.search_time_limit).memory(self.search_memory_limit);
        let options = Options { metric: self.metric.metric, limits, ..Options::default() };
        let grader = Grader { exercises, time_limit: self.time_limit, options };
        let commands =
            Commands { build: self.build.clone(), run: self.command.clone(), supplied: &[] };
        let harness = Harness::new(
            commands,
            &self.confinement.confinement(self.files.iter().chain(&self.submissions)),
        )?;
        let class =
            self.submissions.as_ref().map(|path| self.marks.read(path, false, out)).transpose()?;
        let submissions: Vec<Option<&Submission>> =
            class.as_ref().map_or(vec![None], |class| class.submissions.iter().map(Some).collect());

        let widest = submissions
            .iter()
            .flatten()
            .map(|it| printable(&it.student.name).chars().count())
            .max();
        let student = widest.map(|widest| ("student", Left(widest.max(7) + 2)));
        let columns = Vec::from_iter(student.into_iter().chain(COLUMNS));
        let table = (!self.json).then(|| Table::begin(&columns, self.csv, out)).transpose()?;
        let mut totals = Totals::default();
        let mut marks = Vec::new();
        for submission in submissions {
            let student: Option<&Student> = submission.map(|it| &it.student);
            let student_name = student.map(|it| it.name.as_str());
            let mut items = Vec::new();
            for ((grade, name), number) in grader.grade(&harness, submission)?.zip(&names).zip(1..)
            {
                let grade = grade?;
                totals.add(&grade);
                items.push(grade.item(number));
                let cells =
                    student_name.map(String::from).into_iter().chain(row(&grade, name.clone()));
                match &table {
                    Some(table) => table.write(&Vec::from_iter(cells), out)?,
                    None => out.json(&json::grade(number, name, student_name, &grade))?,
                }
                out.flush()?;
            }
            marks.extend(student.map(|student| Marks::new(student.clone(), items)));
        }
        self.marks.write(marks)?;
        Ok(totals.report())
    }

    /// Each puzzle's place and name, and the puzzle as it is set.
    fn exercises(&self) -> Result<(Vec<String>, Vec<Exercise>), Failure> {
        let mut all = Vec::new();
        for path in &self.files {
            let file = self.choice.read(path)?;
            file.check(|named| {
                let exercise = match self.to {
                    Some(to) => {
                        Exercise::converted(&named.puzzle, to).map_err(|it| file.error(&named, it))
                    }
                    None => Exercise::new(&named.record).map_err(|it| file.error(&named, it)),
                };
                let name = printable(format!("{} {}", file.place(&named), named.name).trim_end());
                exercise.map(|exercise| all.push((name, exercise)))
            })?;
        }
        Ok(all.into_iter().unzip())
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

    fn report(self) -> Status {
        let Self { puzzles, valid, optimal, unproven, time } = self;
        let seconds = time.as_secs_f64();
        note(format_args!("{valid} of {puzzles} valid, {optimal} optimal, {seconds:.3} s"));
        match puzzles - optimal {
            0 => Status::Answered,
            others if others == unproven => Status::Stopped,
            _ => Status::CheckFailed,
        }
    }
}

fn row(Grade { mark, verdict, shortest, time, .. }: &Grade, name: String) -> [String; 8] {
    let [valid, optimal] =
        [verdict.valid, verdict.optimal].map(|it| cell(it.map(|it| if it { "yes" } else { "no" })));
    let seconds = format!("{:.3}", time.as_secs_f64());
    let reason = cell(verdict.reason.as_ref());
    [mark.to_string(), valid, optimal, cell(verdict.count), cell(*shortest), seconds, name, reason]
}
