//! The `minimax_a_b` program.

fn main() -> std::process::ExitCode {
    gametree_cli::main(std::env::args_os().collect()).into()
}
