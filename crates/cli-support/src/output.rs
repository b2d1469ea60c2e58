//! Writing files and diagnostics.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use crate::destination::{Destination, is_behind};
use crate::{Failure, Hold, Stdout, is_standard_stream};

/// Writes a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Checks, before any work, that each output has a place and spoils nothing read or written.
///
/// # Errors
/// If an output is also an input, or another output, or its folder does not exist.
pub fn check_outputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    let inputs: Vec<_> = inputs.into_iter().collect();
    let mut taken = Vec::new();
    for output in outputs {
        let name = output.as_ref().display();
        let output = output.as_ref();
        let destination = Destination::of(output).map_err(|error| cannot_write(output, &error))?;
        if inputs.iter().any(|input| is_same_file(input.as_ref(), output)) {
            return Err(Failure::new(format_args!("{name} is an input, and would be overwritten")));
        }
        if taken.iter().any(|other| destination.clashes_with(other)) {
            return Err(Failure::new(format_args!("two outputs cannot both go to {name}")));
        }
        taken.push(destination);
    }
    Ok(())
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    if is_standard_stream(output) || !output.is_file() {
        false
    } else if is_standard_stream(input) {
        is_behind(output, Handle::stdin)
    } else {
        matches!([input, output].map(fs::canonicalize), [Ok(input), Ok(output)] if input == output)
    }
}

/// Writes a file whole or not at all, or standard output for `-`.
///
/// A device, a pipe, or a file that the shell has opened for the program is added to instead.
///
/// # Errors
/// If it cannot be written. A file that was there is then as it was.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    let contents = contents.as_ref();
    let send = |out: &mut dyn Write| out.write_all(contents).and_then(|()| out.flush());
    let written = match Destination::of(path).map_err(|error| cannot_write(path, &error))? {
        Destination::Stdout => return Ok(send(&mut Stdout::new())?),
        Destination::Stderr => send(&mut io::stderr()),
        Destination::Device => fs::write(path, contents),
        Destination::Stream(_) => {
            File::options().append(true).open(path).and_then(|mut stream| send(&mut stream))
        }
        Destination::File(file) => replace(&file, contents),
    };
    written.map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    // The kind alone, because the full text names the temporary file.
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such folder".into(),
        io::ErrorKind::Other => error.to_string(),
        kind => kind.to_string(),
    };
    Failure::new(format_args!("cannot write {}: {cause}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // It outlives the temporary file, which a signal would otherwise leave behind.
    let _hold = Hold::begin();
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |temp| File::create_new(temp))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owner(file.as_file(), &old);
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Only root may give a file away, and only a member may give it to a group.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_need_a_folder_and_must_differ_from_the_inputs_and_each_other() {
        assert!(check_outputs(["README.md", "-"], ["b", "-"]).is_ok());
        for second in ["./README.md", "./b", "src/../b", "nowhere/c", "src", "c/"] {
            assert!(check_outputs(["README.md"], ["b", second]).is_err(), "{second}");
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
