//! Scratch folders, and copying a student's files into one within limits.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// What one submission may hold.
pub(crate) const SUBMISSION: Allowance = Allowance::new(256, 20_000);

/// A private folder that is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(builder.prefix("coursework-").tempdir()?.keep()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Where a student's files go.
    pub(crate) fn work(&self) -> PathBuf {
        self.0.join("work")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if cfg!(unix) {
            // A program may leave folders that are locked, or too deep for `remove_dir_all`.
            let script = r#"exec 2>&-; PATH=/usr/bin:/bin:$PATH
                rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }"#;
            let _ =
                std::process::Command::new("/bin/sh").args(["-c", script]).arg(&self.0).output();
        } else {
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// How much more may be written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    bytes: u64,
    files: u64,
    limits: [u64; 2],
}

impl Allowance {
    pub(crate) const fn new(mib: u64, files: u64) -> Self {
        Self { bytes: mib << 20, files, limits: [mib, files] }
    }

    /// Counts one file or folder of this size.
    pub(crate) fn spend(&mut self, bytes: u64) -> io::Result<()> {
        let [mib, files] = self.limits;
        let too_much = || io::Error::other(format!("it has over {mib} MiB or {files} files"));
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(too_much)?;
        self.files = self.files.checked_sub(1).ok_or_else(too_much)?;
        Ok(())
    }

    /// Writes a new file. It is executable, since a download does not say which files were.
    pub(crate) fn write(&mut self, path: &Path, contents: impl Read) -> io::Result<File> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let mut file = options.write(true).create_new(true).open(path)?;
        self.spend(io::copy(&mut contents.take(self.bytes + 1), &mut file)?)?;
        Ok(file)
    }

    /// Copies a file or a folder. A link inside it is not followed, as it could lead to anyone's files.
    pub(crate) fn copy(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        if !from.is_dir() {
            return self.copy_file(from, to);
        }
        for entry in walk(from) {
            let entry = entry?;
            let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
            if entry.file_type().is_file() {
                self.copy_file(entry.path(), &target)?;
                continue;
            }
            self.spend(0)?;
            if entry.depth() == 0 || entry.file_type().is_dir() {
                fs::create_dir_all(&target)?;
            }
            #[cfg(unix)]
            if entry.depth() > 0 && entry.path_is_symlink() {
                std::os::unix::fs::symlink(fs::read_link(entry.path())?, &target)?;
            }
        }
        Ok(())
    }

    fn copy_file(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let source = File::open(from)?;
        // `make` goes by these times.
        self.write(to, &source)?.set_modified(source.metadata()?.modified()?)
    }
}

/// A folder and all below it, in order of name, less clutter.
pub(crate) fn walk(folder: &Path) -> impl Iterator<Item = io::Result<walkdir::DirEntry>> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries =
        entries.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()));
    entries.map(|entry| Ok(entry?))
}

/// Whether tools make a file of this name, and nobody hands it in on purpose.
pub(crate) fn is_clutter(name: &OsStr) -> bool {
    const NAMES: [&str; 6] =
        [".DS_Store", ".git", ".ipynb_checkpoints", "Thumbs.db", "__MACOSX", "__pycache__"];
    NAMES.iter().any(|it| name == *it) || name.as_encoded_bytes().starts_with(b"._")
}

/// What a folder holds, in order of name.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Whether a file's name has one of these endings, in either letter case.
pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
