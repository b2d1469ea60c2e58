//! The frame round each program's `main`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Arg, Command, Parser, value_parser};
use clap_complete::Shell;
use miette::MietteHandlerOpts;

use crate::{Failure, Status};

/// Buffered standard output.
pub type Stdout = BufWriter<io::Stdout>;

/// Parses the arguments, runs `main`, reports a failure, and gives the exit code.
///
/// It also gives the program `--completions SHELL`.
pub fn run<A: Parser>(main: impl FnOnce(A, &mut Stdout) -> Result<Status, Failure>) -> ExitCode {
    // Unwrapped, a message stays on one line for editors and grep.
    let handler = || MietteHandlerOpts::new().wrap_lines(false).build();
    let _ = miette::set_hook(Box::new(move |_| Box::new(handler())));

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let mut command = A::command().arg(completions_flag());
    let result = match shell_asked_for() {
        Some(shell) => {
            let (name, mut script) = (command.get_name().to_owned(), Vec::new());
            clap_complete::generate(shell, &mut command, name, &mut script);
            out.write_all(&script).map(|()| Status::Answered).map_err(Failure::from)
        }
        None => {
            let arguments = A::from_arg_matches(&command.get_matches_mut());
            main(arguments.unwrap_or_else(|error| error.format(&mut command).exit()), &mut out)
        }
    };
    // A closed pipe must not turn a failed check into a success.
    let flushed = out.flush().or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    });
    let status = result.and_then(|status| Ok(flushed.map(|()| status)?));
    ExitCode::from(status.unwrap_or_else(Failure::report) as u8)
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
fn shell_asked_for() -> Option<Shell> {
    let alone = Command::new("program").arg(completions_flag());
    alone.try_get_matches().ok()?.get_one("completions").copied()
}

/// Calls `handler` on Ctrl-C in place of ending the program. Only the first handler is kept.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    // Without a handler Ctrl-C still ends the program, so a failure here is no reason to stop.
    let _ = ctrlc::set_handler(handler);
}
