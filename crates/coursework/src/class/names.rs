//! Whose a file is, by the name that a learning platform gave it.

use std::path::Path;

use crate::Student;
use crate::folder::has_ending;

pub(super) const SOURCES: [&str; 10] =
    ["c", "cc", "cpp", "h", "jar", "java", "js", "py", "rs", "sh"];

/// Reads a name of Canvas: `STUDENT[_LATE]_USERID_FILEID_FILE`, or `STUDENT[_LATE]_USERID_text.html` for
/// text typed into the page. Under anonymous marking it begins `[LATE_]anon_ID`. It gives `FILE` too.
pub(super) fn canvas(name: &str) -> Option<(Student, String)> {
    let fields = Vec::from_iter(name.split('_'));
    let is_number = |field: &str| !field.is_empty() && field.bytes().all(|it| it.is_ascii_digit());
    let is_late = |field: &&str| field.eq_ignore_ascii_case("late");
    (1..fields.len()).find_map(|at| {
        let (before, id, after) = (&fields[..at], fields[at], &fields[at + 1..]);
        let is_anonymous = before.last() == Some(&"anon");
        let file = match after {
            _ if !is_number(id) && !is_anonymous => return None,
            [page @ ("text.html" | "link.html")] => page.to_string(),
            [file_id, file @ ..] if is_number(file_id) => file.join("_"),
            _ => return None,
        };
        let name = Vec::from_iter(before.iter().copied().filter(|it| !is_late(it))).join("_");
        let name = if is_anonymous { format!("anon_{id}") } else { name };
        let is_late = before.iter().any(is_late);
        let student = Student { id: Some(id.into()), is_late, ..Student::named(name) };
        (!["", ".", ".."].contains(&&*file)).then_some((student, file))
    })
}

/// Reads the name of a folder of Moodle: `STUDENT_ID_assignsubmission_file`.
pub(super) fn moodle(name: &str) -> Option<Student> {
    let (name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    Some(Student { id: Some(id.into()), ..Student::named(name) })
}

/// The name of a source file without the `-1` that Canvas, or the ` (1)` that a browser, adds to a second
/// upload. Other files are left alone, since `input-1.txt` may well be meant.
pub(super) fn as_first_uploaded(name: &str) -> Option<String> {
    let is_source = has_ending(Path::new(name), &SOURCES);
    let (stem, ending) = name
        .rsplit_once('.')
        .filter(|_| is_source)
        .or(name.to_ascii_lowercase().starts_with("makefile").then_some((name, "")))?;
    let without = |stem: &'_ str, open: &str, close: &str| {
        let (first, number) = stem.strip_suffix(close)?.rsplit_once(open)?;
        number.parse::<u8>().is_ok().then(|| first.to_owned())
    };
    let once = without(stem, "-", "");
    let first = without(once.as_deref().unwrap_or(stem), " (", ")").or(once)?;
    Some(if ending.is_empty() { first } else { format!("{first}.{ending}") })
}
