//! The files of a program that is given by a command alone, and not as a submission.
//!
//! They are the folder of each program that the command names. Where that folder is also the teacher's,
//! as the current one is, they are only the programs in it. The copy keeps every file's whole path, so
//! that a relative one leads where it did.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::start::is_implied;
use crate::confine::tools::installation_of;
use crate::folder::{SUBMISSION, Scratch, entries, has_ending, walk};
use crate::shell::{rewrite, words};
use crate::{Error, shell_word};

const PROGRAM_ENDINGS: [&str; 17] = [
    "c", "cc", "class", "cpp", "h", "hpp", "hs", "jar", "java", "js", "mjs", "pl", "py", "rb",
    "rs", "sh", "so",
];

/// Copies the files, and makes the commands' absolute paths lead to the copies.
pub(super) fn gather<'a>(
    commands: impl Iterator<Item = &'a mut String>,
    private: &[PathBuf],
) -> Result<(Arc<Scratch>, PathBuf), Error> {
    let here = fs::canonicalize(".")?;
    let mut own = BTreeSet::new();
    for command in commands {
        own.extend(words(command).iter().flat_map(|word| belongings(&word.text, &here, private)));
        *command = rewrite(command, |word| {
            let path = fs::canonicalize(&word.text).ok().filter(|_| word.text.starts_with('/'))?;
            let is_copied = own.iter().any(|it| path.starts_with(it));
            is_copied.then(|| format!("\"$HOME\"/work{}", shell_word(&path.to_string_lossy())))
        });
    }
    let copy = Scratch::new()?;
    let inside = |path: &Path| PathBuf::from_iter(path.components().skip(1));
    fs::create_dir_all(copy.work().join(inside(&here)))?;
    let mut allowance = SUBMISSION;
    for path in own.iter().filter(|path| !path.ancestors().skip(1).any(|it| own.contains(it))) {
        let copied = allowance.copy(path, &copy.work().join(inside(path)));
        copied.map_err(|error| Error::Unreadable(path.clone(), error))?;
    }
    Ok((Arc::new(copy), inside(&here)))
}

/// What comes with one word of a command.
fn belongings(word: &str, here: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    let word = word.trim_start_matches("$PWD/");
    let named = fs::canonicalize(word).ok().filter(|_| installation_of(Path::new(word)).is_none());
    let folder = match &named {
        Some(path) if path.is_dir() => path,
        Some(path) if is_program(path) => path.parent().unwrap_or(path),
        _ if programs_in(here).any(|file| is_implied(word, &file)) => here,
        _ => return Vec::new(),
    };
    if !private.iter().any(|it| it.starts_with(folder)) && check_size(folder).is_ok() {
        let has_program = walk(folder).flatten().any(|entry| is_program(entry.path()));
        return Vec::from_iter(has_program.then(|| folder.to_owned()));
    }
    let is_allowed =
        |it: &PathBuf| Some(it) == named.as_ref() || !private.iter().any(|own| own.starts_with(it));
    // Other executables are likelier to be other programs than parts of this one.
    let is_lone_executable = |it: &Path| it.is_file() && it.extension().is_none() && word != "make";
    match &named {
        Some(path) if is_lone_executable(path) => vec![path.clone()],
        _ => programs_in(folder).filter(is_allowed).collect(),
    }
}

/// The programs directly in a folder, with its packages of Python.
fn programs_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_wanted =
        |it: &PathBuf| !it.is_symlink() && (is_program(it) || it.join("__init__.py").is_file());
    entries(folder).unwrap_or_default().into_iter().filter(is_wanted)
}

pub(super) fn is_program(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    #[cfg(unix)]
    let is_executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0;
    #[cfg(not(unix))]
    let is_executable = false;
    // On some file systems every file is executable.
    let is_binary = is_executable && (path.extension().is_none() || has_ending(path, &["out"]));
    let is_makefile = is_implied("make", path);
    metadata.is_file() && (is_binary || is_makefile || has_ending(path, &PROGRAM_ENDINGS))
}

fn check_size(folder: &Path) -> io::Result<()> {
    let mut allowance = SUBMISSION;
    walk(folder).try_for_each(|entry| allowance.spend(entry?.metadata()?.len()))
}
