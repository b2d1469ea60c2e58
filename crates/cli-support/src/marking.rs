//! The flags of every command that marks a class.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use coursework::{Class, Confinement, Error, Intake, Marks, Student, gradebook};

use crate::{
    Failure, Stdout, bytes, check_outputs, interrupted, is_standard_stream, note, output_file,
    printable, write_file,
};

/// What a marked program may do.
#[derive(Debug, Args)]
#[command(about = None, long_about = None, next_help_heading = "Confinement")]
pub struct ConfinementFlags {
    /// Run the marked programs with all your rights. Only for code that you trust, or in a container
    #[arg(long, conflicts_with_all = ["memory_limit", "allow_read"])]
    unconfined: bool,
    /// End a marked program that fills more memory than this, such as 500M [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory_limit: Option<usize>,
    /// Let the marked programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
}

impl ConfinementFlags {
    /// `private` are the tests and the submissions.
    pub fn confinement(&self, private: impl IntoIterator<Item = impl AsRef<Path>>) -> Confinement {
        Confinement {
            unconfined: self.unconfined,
            memory: self.memory_limit.unwrap_or(Confinement::default().memory),
            readable: self.allow_read.clone(),
            private: private.into_iter().map(|it| it.as_ref().to_owned()).collect(),
        }
    }
}

/// Whose the work is, and where the marks go. The command names its flag for the work `class`.
#[derive(Debug, Args)]
#[command(about = None, long_about = None, next_help_heading = "Marks")]
pub struct MarkFlags {
    /// Write each student's points and feedback as CSV
    #[arg(long, value_name = "OUT.csv", requires = "class", value_parser = output_file(&["csv", "txt"]))]
    gradebook: Option<PathBuf>,
    /// Write Gradescope's results.json for one student, or a folder with one for each student
    #[arg(long, value_name = "OUT", requires = "class", value_parser = output_file(&["json"]))]
    gradescope: Option<PathBuf>,
    /// Scale the points, so that the whole is worth this many
    #[arg(long, value_name = "POINTS", requires = "class", value_parser = points)]
    out_of: Option<f64>,
    /// Take all that is handed in as the work of one student, who has this name
    #[arg(long, value_name = "NAME", requires = "class")]
    student: Option<String>,
}

impl MarkFlags {
    /// The files that are written.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.gradebook.iter().chain(self.gradescope.iter().filter(|it| !is_folder_of_results(it)))
    }

    /// Reads the submissions, and says what was left out. If the marks go to `out`, nothing else will.
    ///
    /// # Errors
    /// If they cannot be read, or their marks would have no place.
    pub fn read(
        &self,
        path: &Path,
        takes_loose_files: bool,
        out: &mut Stdout,
    ) -> Result<Class, Failure> {
        check_outputs(
            [path],
            self.gradebook.iter().chain(&self.gradescope).filter(|it| !it.is_dir()),
        )?;
        let path = if is_standard_stream(path) { Path::new("/dev/stdin") } else { path };
        let class =
            Class::read(path, &Intake { student: self.student.clone(), takes_loose_files })?;
        for remark in &class.remarks {
            note(format_args!("note: {}", printable(remark)));
        }
        let students = class.submissions.len();
        if students > 1 && self.gradescope.as_deref().is_some_and(|it| !is_folder_of_results(it)) {
            let message = format!("a results.json is for one student, and there are {students}");
            let help =
                "give --gradescope a folder, or --student NAME if it is all one student's work";
            return Err(Failure::new(message).with_help(help));
        }
        if self.outputs().any(|it| is_standard_stream(it)) {
            out.discard();
        }
        Ok(class)
    }

    /// Writes the files that were asked for, and each student's total on standard error.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write(&self, mut class: Vec<Marks>) -> Result<(), Failure> {
        for marks in &mut class {
            self.out_of.inspect(|&out_of| marks.scale_to(out_of));
            let name = printable(&marks.student.name);
            note(format_args!("{name}: {} of {} points", marks.points(), marks.out_of()));
        }
        if let Some(path) = &self.gradebook {
            write_file(path, gradebook(&class))?;
        }
        match (&self.gradescope, &class[..]) {
            (None, _) => Ok(()),
            (Some(path), [only]) if !path.is_dir() => write_file(path, only.gradescope()),
            (Some(path), _) => write_each(path, &class),
        }
    }
}

/// Whether it is, or could be made, a folder with the results of several students.
fn is_folder_of_results(path: &Path) -> bool {
    path.is_dir() || !(path.exists() || path.extension().is_some() || is_standard_stream(path))
}

fn write_each(top: &Path, class: &[Marks]) -> Result<(), Failure> {
    let plain = |marks: &Marks| {
        let Student { name, id, .. } = &marks.student;
        let name = id.as_ref().map_or(name.clone(), |id| format!("{name}_{id}"));
        name.replace(['/', '\\'], "_").trim_start_matches('.').to_owned()
    };
    for (marks, name) in class.iter().zip(numbered(class.iter().map(plain))) {
        let folder = top.join(name);
        fs::create_dir_all(&folder).map_err(|error| {
            Failure::new(format_args!("cannot make the folder {}: {error}", folder.display()))
        })?;
        write_file(&folder.join("results.json"), marks.gradescope())?;
    }
    Ok(())
}

/// The names, with a number after each that came before: `bot`, `bot (2)`.
pub fn numbered(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for name in names {
        let mut variants =
            [name.clone()].into_iter().chain((2..).map(|it| format!("{name} ({it})")));
        distinct.extend(variants.find(|it| !distinct.contains(it)));
    }
    distinct
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|it| (0.01..=1e6).contains(it));
    points.ok_or("expected a number of points from 0.01 to 1000000")
}

fn memory(text: &str) -> Result<usize, &'static str> {
    Some(bytes(text)?).filter(|&it| it >= 16 << 20).ok_or("expected at least 16M")
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let help = match error {
            Error::Cancelled => return interrupted(),
            Error::NoConfinement(_) => Some(
                "--unconfined runs them with all your rights, so use it in a container or a virtual machine",
            ),
            Error::BrokenTool(..) => {
                Some("--allow-read PATH lets it read the folder that it is installed in")
            }
            _ => None,
        };
        Self::new(error).with_help(help)
    }
}
