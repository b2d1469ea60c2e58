//! The `pacman` program.

fn main() -> std::process::ExitCode {
    pacman_cli::main(std::env::args_os().collect()).into()
}
