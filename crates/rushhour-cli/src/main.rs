//! The `rushhour` program.

fn main() -> std::process::ExitCode {
    rushhour_cli::main(std::env::args_os().collect()).into()
}
