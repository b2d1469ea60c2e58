//! Finding what is wrong with the teacher's machine before a student is blamed for it.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{fs, io};

use super::{BUILD_TIME, Prepared};
use crate::confine::Cage;
use crate::folder::Scratch;
use crate::shell::{COMPILERS, INTERPRETERS, find_on_path, words};
use crate::{Error, Fault, shell_word};

/// The tools that a command plainly needs: its first word, and the usual ones that it goes on to run.
///
/// # Errors
/// If one is missing. A relative path is the student's to provide.
pub(super) fn tools(command: &str) -> Result<Vec<String>, Error> {
    let is_usual = |name: &str| COMPILERS.contains(&name) || INTERPRETERS.contains(&name);
    // After `. venv/bin/activate`, the `PATH` is another one.
    let programs = words(command).into_iter().take_while(|word| !word.text.ends_with("activate"));
    let mut tools = Vec::new();
    for (place, word) in programs.filter(|word| word.starts_command).enumerate() {
        let name = word.text;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c));
        let is_function = command[word.span.end..].trim_start().starts_with('(');
        let is_there = if Path::new(&name).is_absolute() {
            Path::new(&name).exists()
        } else if is_usual(&name) {
            find_on_path(&name).is_some()
        } else if cfg!(unix) && place == 0 && is_plain && !is_function {
            is_known_to_shell(&name)?
        } else {
            continue;
        };
        if !is_there {
            return Err(Error::MissingTool(name));
        }
        tools.push(name);
    }
    Ok(tools)
}

fn is_known_to_shell(name: &str) -> io::Result<bool> {
    Ok(Command::new("/bin/sh")
        .args(["-c", r#"command -v -- "$0""#, name])
        .output()?
        .status
        .success())
}

/// Sees that the cage holds, and that Python and Java start in it, wherever they are installed.
pub(super) fn try_out(cage: &Arc<Cage>, tools: &[String]) -> Result<(), Error> {
    let fault_of = |command: String| -> Result<Option<Fault>, Error> {
        let empty = Scratch::new()?;
        fs::create_dir(empty.work())?;
        let files = Some((Arc::new(empty), "".into()));
        let trial = Prepared { command, cage: Some(Arc::clone(cage)), files, fault: None };
        Ok(trial.run("input", "", BUILD_TIME, &|| false)?.output.err())
    };
    let outside = Scratch::new()?;
    fs::write(outside.work(), "secret\n")?;
    let secret = shell_word(&outside.work().to_string_lossy());
    let escapes = format!("! (read -r line < {secret}) && ! (echo >> {secret}) && ! kill -0 $PPID");
    match fault_of(escapes) {
        Ok(None) => {}
        Ok(Some(fault)) => return Err(Error::NoConfinement(format!("in a trial, {fault}"))),
        Err(error) => return Err(Error::NoConfinement(error.to_string())),
    }
    for tool in tools {
        let arguments = match Path::new(tool).file_name().and_then(|name| name.to_str()) {
            Some(name) if name.starts_with("python") => "-c pass",
            Some("java" | "javac") => "-version",
            _ => continue,
        };
        if let Some(fault) = fault_of(format!("{} {arguments}", shell_word(tool)))? {
            return Err(Error::BrokenTool(tool.clone(), fault));
        }
    }
    Ok(())
}
