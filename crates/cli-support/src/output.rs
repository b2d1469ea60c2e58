//! Writing files and diagnostics.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Failure, is_standard_stream};

/// Writes a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A user's text made safe for one line of a terminal: control characters are spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push(' '),
            c if c.is_control() => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe
}

/// Checks, before any work, that each output has a place and spoils nothing read or written.
///
/// # Errors
/// If an output is also an input, or another output, or its folder does not exist.
pub fn check_outputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    let file = |path: &Path| resolve(path).ok().filter(|_| !is_standard_stream(path));
    let read: Vec<_> = inputs.into_iter().filter_map(|path| file(path.as_ref())).collect();
    let mut written = Vec::new();
    for output in outputs {
        let (name, file) = (output.as_ref().display(), file(output.as_ref()));
        if file.as_ref().is_some_and(|file| read.contains(file)) {
            return Err(Failure::new(format_args!("{name} is an input, and would be overwritten")));
        }
        if file.as_deref().and_then(Path::parent).is_some_and(|folder| !folder.exists()) {
            return Err(cannot_write(output.as_ref(), &io::ErrorKind::NotFound.into()));
        }
        if written.contains(&file) {
            return Err(Failure::new(format_args!("two outputs cannot both go to {name}")));
        }
        written.push(file);
    }
    Ok(())
}

/// Writes a file whole or not at all, or standard output for `-`.
///
/// # Errors
/// If it cannot be written. A file that was there is then as it was.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if is_standard_stream(path) {
        let mut out = io::stdout().lock();
        out.write_all(contents.as_ref())?;
        return Ok(out.flush()?);
    }
    replace(path, contents.as_ref()).map_err(|error| cannot_write(path, &error))
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    // The kind alone, because the full text names the temporary file.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such folder".into(),
        kind => kind.to_string(),
    };
    Failure::new(format_args!("cannot write {}: {cause}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Devices and pipes must be written to, never replaced.
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = resolve(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |temp| fs::File::create_new(temp))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\u{1b}[2J\tb\n"), "a\\u{1b}[2J b\\n");
    }

    #[test]
    fn outputs_need_a_folder_and_must_differ_from_the_inputs_and_each_other() {
        assert!(check_outputs(["a", "-"], ["b", "-"]).is_ok());
        for outputs in [["b", "./a"], ["b", "./b"], ["-", "-"], ["b", "nowhere/c"]] {
            assert!(check_outputs(["a"], outputs).is_err(), "{outputs:?}");
        }
    }

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        write_file(&path, "old").unwrap();
        write_file(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_stays_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        write_file(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(write_file(&path, "new").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}
