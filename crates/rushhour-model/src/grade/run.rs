//! Running a program on one puzzle, to its end.

use std::fs;
use std::path::Path;
use std::time::Duration;

use subprocess::{End, MAX_OUTPUT, Process};
use text_support::shortened;

use super::{Exercise, GradeError, Grader, Mark};

/// What the program printed, or the mark and the reason if it did not end well.
type Output = Result<String, (Mark, String)>;

pub(super) fn run(grader: &Grader, exercise: &Exercise) -> Result<(Output, Duration), GradeError> {
    let folder = tempfile::tempdir().map_err(GradeError::File)?;
    let file = folder.path().join(exercise.file_name());
    fs::write(&file, &exercise.text).map_err(GradeError::File)?;

    let command = grader.command.replace("{}", &quoted(&file));
    let mut process = Process::spawn(&command, false, |_| {}).map_err(GradeError::Run)?;
    process.send(exercise.text.clone());
    process.close_input();
    let mut output = Vec::new();
    let end = loop {
        match process.line(grader.time_limit, |_| grader.options.limits.is_cancelled()) {
            Ok(line) => output.extend(line),
            Err(end) => break end,
        }
    };
    let time = process.time();
    let (mark, what) = match end {
        End::Exited(status) if status.success() => {
            return Ok((Ok(String::from_utf8_lossy(&output).into_owned()), time));
        }
        End::Exited(status) => {
            let cause = process.kill().map(|line| format!(": {}", shortened(&line, 200)));
            (Mark::Crash, format!("failed ({status}){}", cause.unwrap_or_default()))
        }
        End::Timeout => {
            (Mark::Timeout, format!("did not end in {} s", grader.time_limit.as_secs_f64()))
        }
        End::Flood => (Mark::Flood, format!("printed more than {} MiB", MAX_OUTPUT >> 20)),
        End::Cancelled => return Err(GradeError::Cancelled),
    };
    Ok((Err((mark, format!("the program {what}"))), time))
}

/// A path as one word of a command. A plain one is left bare, so that `"{}"` works too.
fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "/._-:".contains(c) || std::path::is_separator(c);
    match path.chars().all(is_plain) {
        true => path.into(),
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
