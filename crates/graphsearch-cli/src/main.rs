//! The `graphsearch` program.

fn main() -> std::process::ExitCode {
    graphsearch_cli::main(std::env::args_os().collect()).into()
}
