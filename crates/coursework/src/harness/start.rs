//! Finding the folder of a submission in which the commands are to run, however deep it lies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use text_support::shortened;

use crate::folder::{Scratch, has_ending};
use crate::shell::{Word, words};
use crate::{Fault, Submission};

/// The submission's files, and the folder that has most of what the commands name. Of several such
/// folders it is the one nearest the top.
pub(super) fn find<'a>(
    submission: &Submission,
    commands: impl Iterator<Item = &'a String>,
) -> Result<(Arc<Scratch>, PathBuf), Fault> {
    let files = submission.files()?;
    let words = BTreeSet::from_iter(commands.flat_map(|it| words(it)).map(|word| word.text));
    let mut matches = BTreeMap::<&Path, BTreeSet<&str>>::new();
    for file in files {
        for word in &words {
            if let Some(folder) = file.ancestors().find_map(|path| folder_from_which(word, path)) {
                matches.entry(folder).or_default().insert(word);
            }
        }
    }
    let merit = |folder: &Path| (matches[folder].len(), Reverse(folder.components().count()));
    let best = matches.keys().map(|folder| merit(folder)).max();
    let start = match Vec::from_iter(matches.keys().filter(|it| Some(merit(it)) == best))[..] {
        [] => common_folder(files),
        [only] => only,
        [first, second, ..] => {
            let [first, second] = [first, second].map(|it| shortened(&it.to_string_lossy(), 80));
            return Err(Fault::Unusable(format!("both {first} and {second} may hold the program")));
        }
    };
    Ok((Arc::clone(&submission.folder), start.into()))
}

/// Sees that the submission has the script that a command such as `python3 solver.py` runs.
pub(super) fn check_script(submission: &Submission, command: &str) -> Result<(), Fault> {
    let files = submission.files()?;
    let words = words(command);
    let Some(Word { text, .. }) = words.get(1) else { return Ok(()) };
    let script = Path::new(text);
    let is_own = has_ending(script, &["js", "py", "sh"]) && !text.contains(['$', '*', '/']);
    match is_own && !files.iter().any(|file| file.ends_with(script)) {
        true => Err(Fault::Missing(text.clone())),
        false => Ok(()),
    }
}

/// The folder from which `word` would name `path`.
fn folder_from_which<'a>(word: &str, path: &'a Path) -> Option<&'a Path> {
    let relative = Path::new(word.trim_start_matches("./"));
    if !word.is_empty() && path.ends_with(relative) {
        return path.ancestors().nth(relative.components().count());
    }
    path.parent().filter(|_| is_implied(word, path))
}

/// Whether a word stands for a file without being its name, as in `java Solver`, `cc *.c` and `make`.
pub(super) fn is_implied(word: &str, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_module =
        name.strip_prefix(word).is_some_and(|it| [".class", ".java", ".py"].contains(&it));
    let fits_pattern = word.strip_prefix('*').is_some_and(|ending| name.ends_with(ending));
    is_module || fits_pattern || (word == "make" && name.eq_ignore_ascii_case("makefile"))
}

fn common_folder(files: &[PathBuf]) -> &Path {
    let mut folders = files.first().into_iter().flat_map(|file| file.ancestors().skip(1));
    folders.find(|folder| files.iter().all(|it| it.starts_with(folder))).unwrap_or(Path::new(""))
}
