//! The frame round each program's `main`.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Arg, Command, Parser, value_parser};
use clap_complete::Shell;
use miette::MietteHandlerOpts;

use crate::stdout::is_closed_pipe;
use crate::{Failure, Status, Stdout};

/// Parses the words of a command line, runs `main`, reports a failure, and gives the exit code.
///
/// It also gives the program `--completions SHELL`.
pub fn run<A: Parser>(
    words: Vec<OsString>,
    main: impl FnOnce(A, &mut Stdout) -> Result<Status, Failure>,
) -> u8 {
    // Unwrapped, a message stays on one line for editors and grep.
    let handler = || MietteHandlerOpts::new().wrap_lines(false).build();
    let _ = miette::set_hook(Box::new(move |_| Box::new(handler())));

    let mut out = Stdout::new();
    let mut command = A::command().arg(completions_flag());
    let result = match shell_asked_for(&words) {
        Some(shell) => {
            let name = command.get_name().to_owned();
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, name, &mut script);
            out.write_all(&script).map(|()| Status::Answered).map_err(Failure::from)
        }
        None => match parse(&mut command, words) {
            Ok(arguments) => main(arguments, &mut out),
            Err(message) => print_usage(&message),
        },
    };
    let flushed = out.flush();
    let status = result.and_then(|status| Ok(flushed.map(|()| status)?));
    status.unwrap_or_else(Failure::report) as u8
}

fn parse<A: Parser>(command: &mut Command, words: Vec<OsString>) -> Result<A, clap::Error> {
    let matches = command.try_get_matches_from_mut(words)?;
    A::from_arg_matches(&matches).map_err(|error| error.format(command))
}

/// Prints help, the version or a mistake in the arguments. Clap's `exit` would hide a failed write.
fn print_usage(message: &clap::Error) -> Result<Status, Failure> {
    match message.print().and_then(|()| io::stdout().flush()) {
        _ if message.use_stderr() => Ok(Status::BadInput),
        Err(error) if !is_closed_pipe(&error) => Err(error.into()),
        _ => Ok(Status::Answered),
    }
}

fn completions_flag() -> Arg {
    Arg::new("completions")
        .long("completions")
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .exclusive(true)
        .help("Print a completion script for a shell")
}

/// Parsed apart from the program's own arguments, so that none of those is required.
fn shell_asked_for(words: &[OsString]) -> Option<Shell> {
    let alone = Command::new("program").arg(completions_flag());
    alone.try_get_matches_from(words).ok()?.get_one("completions").copied()
}
