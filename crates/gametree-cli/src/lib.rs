//! `minimax_a_b`: minimax and alpha-beta on a game tree in a file.

mod answer;
mod arguments;
mod exam;
mod marking;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use cli_support::{Failure, Status, Stdout, check_outputs, is_standard_stream, write_file};
use gametree_parser::{DrawError, Drawing, Reading, Trace, parse_names};

use answer::{Answer, Check, unreadable_check};
use arguments::Arguments;

/// Runs the program on a command line, and gives its exit status. It takes over the process's signals.
///
/// This serves the Python package, and makes no promise to other users.
pub fn main(words: Vec<OsString>) -> u8 {
    cli_support::run(words, |arguments: Arguments, out| {
        check_usage(&arguments)?;
        let Arguments { random, sheet, key, .. } = &arguments;
        let is_exam =
            random.is_some() || sheet.is_some() || key.is_some() || arguments.is_marking();
        if is_exam { exam::run(&arguments, out) } else { solve_all(&arguments, out) }
    })
}

/// A file that cannot be read is reported, and the others are still solved.
fn solve_all(arguments: &Arguments, out: &mut Stdout) -> Result<Status, Failure> {
    let names = arguments.check.as_deref().map(parse_names).transpose();
    let names = names.or_else(|error| {
        if arguments.json {
            out.json(&unreadable_check(&error))?;
        }
        Err(Failure::new(format_args!("--check: {error}")))
    })?;
    let mut status = Status::Answered;
    let mut printed = false;
    for path in &arguments.files {
        let (file, Reading { tree, rules, .. }) = match arguments.read(path) {
            Ok(read) => read,
            Err(failure) => {
                out.flush()?;
                status = status.max(failure.report());
                continue;
            }
        };
        let trace = tree.trace(rules);
        draw(arguments, &trace)?;
        let answer = Answer {
            file: (arguments.files.len() > 1).then_some(file),
            solution: tree.solve(rules),
            algorithm: trace.algorithm(),
            trace: arguments.trace.then_some(trace),
            check: names.as_ref().map(|names| Check::new(trace.check(names))),
        };
        if answer.check.as_ref().is_some_and(|check| !check.correct) {
            status = status.max(Status::CheckFailed);
        }
        if arguments.json {
            out.json(&answer)?;
        } else if !arguments.blank && !arguments.outputs().any(|path| is_standard_stream(path)) {
            write!(out, "{}{answer}", if printed { "\n" } else { "" })?;
        }
        printed = true;
    }
    Ok(status)
}

fn draw(arguments: &Arguments, trace: &Trace<'_>) -> Result<(), Failure> {
    let write = |path: Option<&Path>, text: fn(&Drawing) -> Result<String, DrawError>| {
        let Some(path) = path else { return Ok(()) };
        let drawing = if arguments.blank { trace.blank_drawing() } else { trace.drawing() };
        write_file(path, drawing.and_then(|it| text(&it)).map_err(Failure::new)?)
    };
    // The one that holds the fewest nodes goes first, so that a refusal leaves every file as it was.
    write(arguments.tikz.as_deref(), Drawing::tikz)?;
    write(arguments.svg.as_deref(), |drawing| Ok(drawing.svg()))?;
    write(arguments.dot.as_deref(), |drawing| Ok(drawing.dot()))
}

/// Refuses flags under which one output would spoil another, or the input.
fn check_usage(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { files, json, trace, check, svg, dot, tikz, random, seed, .. } = arguments;
    let prints_more = *json || *trace || check.is_some();
    let draws = svg.is_some() || dot.is_some() || tikz.is_some();
    let mistake = if files.len() > 1 && (draws || check.is_some()) {
        "--svg, --dot, --tikz and --check take one tree at a time"
    } else if prints_more && arguments.outputs().any(|path| is_standard_stream(path)) {
        "a drawing on standard output leaves no room for --json, --trace or --check"
    } else if random.is_some() && *json && !arguments.is_marking() {
        "a practice tree is not printed as JSON"
    } else if random.is_some()
        && arguments.mark.is_some()
        && arguments.command.is_none()
        && seed.is_none()
    {
        "--mark needs the --seed that the trees were made with"
    } else {
        return check_outputs(files, arguments.outputs().chain(arguments.marks.outputs()));
    };
    Err(Failure::new(mistake))
}
