//! A class's work as it arrives: a folder for each student, or the download of a learning platform.

mod archive;
mod names;
mod submission;

use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

pub use self::submission::Submission;
use crate::Error;
use crate::folder::{Allowance, Scratch, entries, has_ending, is_clutter};

/// What the zip file of a whole class may hold.
const DOWNLOAD: Allowance = Allowance::new(8192, 500_000);

/// Who handed something in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// The name of their folder or file.
    pub name: String,
    /// Their id on the learning platform.
    pub id: Option<String>,
    /// Whether the platform says that the work was late.
    pub is_late: bool,
    /// For the teacher: each of their files that was renamed, not unpacked or found twice.
    pub remarks: Vec<String>,
}

impl Student {
    /// One of whom nothing more is known.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// How to tell whose each file is.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    /// The name of the one student whose work all of it is.
    pub student: Option<String>,
    /// Whether a plain file is a whole submission, as a written answer is.
    pub takes_loose_files: bool,
}

/// Every student's submission.
#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// For the teacher: each file that was left out, and each student's own remarks.
    pub remarks: Vec<String>,
}

/// Each student, by name and id, with each of their files or folders and its path in the submission.
type Pieces = IndexMap<(String, Option<String>), (Student, Vec<(PathBuf, PathBuf)>)>;

impl Class {
    /// Reads a folder or a zip file, which is left as it is.
    ///
    /// Each folder or zip file in it is one student's, and so are the files that Canvas names after one.
    /// If it has only other files, they are together one submission.
    ///
    /// # Errors
    /// If it cannot be read, or is empty.
    pub fn read(path: &Path, intake: &Intake) -> Result<Self, Error> {
        let unreadable = |error| Error::Unreadable(path.into(), error);
        let unpacked = Scratch::new()?;
        let is_zip = path.is_file() && has_ending(path, &["zip"]);
        if is_zip {
            archive::unpack(path, &unpacked.work(), &mut { DOWNLOAD }).map_err(unreadable)?;
        }
        let mut remarks = Vec::new();
        let top = if is_zip { &unpacked.work() } else { path };
        let found = contents(top, is_zip, intake, &mut remarks).map_err(unreadable)?;

        let (owned, unowned): (Vec<_>, Vec<_>) = found
            .into_iter()
            .map(|it| (owner(&it, intake), it))
            .partition(|(owner, _)| owner.is_some());
        let mut pieces = Pieces::new();
        let mut add = |student: Student, from: PathBuf, to: PathBuf| {
            let key = (student.name.clone(), student.id.clone());
            pieces.entry(key).or_insert((student, Vec::new())).1.push((from, to));
        };
        let is_one_submission = owned.is_empty();
        for (owner, from) in owned.into_iter().chain(unowned) {
            match owner {
                Some((student, to)) => add(student, from, to),
                None if is_one_submission => {
                    let whole = std::path::absolute(path).map_err(unreadable)?;
                    add(Student::named(stem(&whole)), from.clone(), name(&from).into());
                }
                None => remarks
                    .push(format!("{} is left out, as it is in no student's folder", name(&from))),
            }
        }
        if pieces.is_empty() {
            return Err(Error::NoSubmissions(path.into()));
        }
        pieces.sort_keys();
        let gather = |(mut student, mut own): (Student, Vec<_>)| {
            restore_names(&mut own, &mut student.remarks);
            Submission::gather(student, &own)
        };
        let submissions: Vec<_> = pieces.into_values().map(gather).collect::<Result<_, _>>()?;
        for Submission { student, .. } in &submissions {
            remarks.extend(student.remarks.iter().map(|it| format!("{}: {it}", student.name)));
        }
        Ok(Self { submissions, remarks })
    }
}

/// What lies at the top, below any folder that only wraps the class.
fn contents(
    top: &Path,
    is_zip: bool,
    intake: &Intake,
    remarks: &mut Vec<String>,
) -> io::Result<Vec<PathBuf>> {
    if !top.metadata()?.is_dir() {
        return Ok(vec![top.into()]);
    }
    let mut found = entries(top)?;
    found.retain(|path| {
        let is_hidden = name(path).starts_with('.') && intake.student.is_none();
        let is_kept =
            !is_hidden && !is_clutter(name(path).as_ref()) && (path.is_dir() || path.is_file());
        if !is_kept {
            remarks.push(format!("{} is left out, as it is no student's work", name(path)));
        }
        is_kept
    });
    let [only] = &found[..] else { return Ok(found) };
    let inside = entries(only).unwrap_or_default();
    let is_from_platform =
        |it: &PathBuf| names::canvas(&name(it)).is_some() || names::moodle(&name(it)).is_some();
    let are_folders = inside.iter().filter(|it| !name(it).starts_with('.')).all(|it| it.is_dir());
    let is_wrapper =
        is_zip || inside.iter().any(is_from_platform) || (are_folders && inside.len() > 3);
    if intake.student.is_none() && only.is_dir() && is_wrapper {
        return contents(only, false, intake, remarks);
    }
    Ok(found)
}

/// Whose a file or folder is, and its path in their submission.
fn owner(path: &Path, intake: &Intake) -> Option<(Student, PathBuf)> {
    let name = name(path);
    if let Some(student) = &intake.student {
        return Some((Student::named(student), name.into()));
    }
    if let Some((student, file)) = names::canvas(&name) {
        return Some((student, file.into()));
    }
    if path.is_dir() {
        return Some((names::moodle(&name).unwrap_or(Student::named(name)), PathBuf::new()));
    }
    let is_archive = has_ending(path, &["7z", "gz", "rar", "tar", "tgz", "zip"]);
    (intake.takes_loose_files || is_archive).then(|| (Student::named(stem(path)), name.into()))
}

/// Gives the last upload of a file its first name, unless another file has that name.
fn restore_names(pieces: &mut [(PathBuf, PathBuf)], remarks: &mut Vec<String>) {
    let mut uploads = IndexMap::<_, Vec<_>>::new();
    for (_, to) in pieces {
        let first = names::as_first_uploaded(&to.to_string_lossy());
        uploads.entry(first.map_or(to.clone(), PathBuf::from)).or_default().push(to);
    }
    for (first, mut all) in uploads {
        all.sort_by_key(|it| (**it == first, it.as_os_str().len(), it.to_path_buf()));
        let Some(last) = all.pop() else { continue };
        let new = first.display();
        for other in all.iter().filter(|it| ***it != first) {
            remarks.push(format!("{} is not taken as {new}, as another file is", other.display()));
        }
        if *last != first {
            remarks.push(format!("{} is taken as {new}", last.display()));
            last.clone_from(&first);
        }
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
