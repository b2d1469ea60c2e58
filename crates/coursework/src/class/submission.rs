//! What one student handed in.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names::SOURCES;
use super::{Student, archive};
use crate::folder::{SUBMISSION, Scratch, has_ending, walk};
use crate::{Error, Fault};

const MAX_TEXT_BYTES: u64 = 16 << 20;
const OTHER_ARCHIVES: [&str; 6] = ["7z", "bz2", "gz", "rar", "tar", "tgz"];
const DOCUMENTS: [&str; 8] = ["doc", "docx", "htm", "html", "odt", "pages", "pdf", "rtf"];

/// A copy of one student's files, under their first names and with their zip files unpacked.
#[derive(Debug)]
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    pub(crate) folder: Arc<Scratch>,
    files: Result<Vec<PathBuf>, Fault>,
}

impl Submission {
    /// Copies each file or folder to its path in the submission.
    pub(super) fn gather(
        mut student: Student,
        pieces: &[(PathBuf, PathBuf)],
    ) -> Result<Self, Error> {
        let folder = Scratch::new()?;
        let mut remark = |text: String| student.remarks.push(text);
        let files = match copy(pieces, &folder.work(), &mut remark) {
            Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error.into()),
            Ok(files) if files.is_empty() => Err(Fault::Unusable("it has no files".into())),
            files => files.map_err(|error| Fault::Unusable(error.to_string())),
        };
        Ok(Self { student, folder: Arc::new(folder), files })
    }

    /// The path of each file from the top of the submission, in order.
    ///
    /// # Errors
    /// If it is empty or too large, or could not be read.
    pub fn files(&self) -> Result<&[PathBuf], Fault> {
        self.files.as_deref().map_err(Fault::clone)
    }

    /// One of its [`files`](Self::files), as UTF-8 or as UTF-16 with a byte-order mark. A byte that is
    /// neither becomes the replacement character.
    ///
    /// # Errors
    /// If it is not plain text, or has over 16 MiB.
    pub fn text(&self, file: &Path) -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(self.folder.work().join(file))?
            .take(MAX_TEXT_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            return Err(io::Error::other("it is over the limit of 16 MiB"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.contains('\0') || text.starts_with("{\\rtf") || has_ending(file, &DOCUMENTS) {
            return Err(io::Error::other("it is not plain text"));
        }
        Ok(text.into())
    }
}

/// Gives the files that there are in the end.
fn copy(
    pieces: &[(PathBuf, PathBuf)],
    top: &Path,
    remark: &mut impl FnMut(String),
) -> io::Result<Vec<PathBuf>> {
    let mut allowance = SUBMISSION;
    std::fs::create_dir(top)?;
    for (from, to) in pieces {
        allowance.copy(from, &top.join(to))?;
    }
    for file in files_under(top)? {
        let folder = top.join(file.with_extension(""));
        if has_ending(&file, &OTHER_ARCHIVES) {
            remark(format!("{} is not unpacked; only zip files are", file.display()));
        } else if has_ending(&file, &["zip"]) {
            match archive::unpack(&top.join(&file), &folder, &mut allowance) {
                Ok(()) => std::fs::remove_file(top.join(file))?,
                Err(error) => remark(format!("{} is not unpacked: {error}", file.display())),
            }
        }
    }
    let files = files_under(top)?;
    let mut sources = Vec::from_iter(
        files.iter().filter(|it| has_ending(it, &SOURCES)).filter_map(|it| it.file_name()),
    );
    sources.sort_unstable();
    let repeated =
        sources.chunk_by(|a, b| a == b).filter(|it| it.len() > 1 && it[0] != "__init__.py");
    for same in repeated.take(5) {
        remark(format!("{} is in {} folders", same[0].to_string_lossy(), same.len()));
    }
    Ok(files)
}

/// Links are left out.
fn files_under(top: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walk(top) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.extend(entry.path().strip_prefix(top).map(PathBuf::from));
        }
    }
    Ok(files)
}
