//! What the benchmarks share.

pub mod connect4;
pub mod crowd;
pub mod grid;
#[cfg(doctest)]
mod manual;
pub mod maps;
pub mod othello;
pub mod rushhour_baseline;
pub mod tile_patterns;
pub mod tiles;

use std::path::PathBuf;
use std::time::Duration;

use criterion::Criterion;

/// A path in the folder that `PUBLIC_DATA` names, or `None`, with a note, without it.
#[expect(clippy::print_stderr, reason = "a skipped measurement must say so")]
pub fn public_path(file: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("PUBLIC_DATA") else {
        eprintln!("note: PUBLIC_DATA is not set, so {file} is not used");
        return None;
    };
    Some(PathBuf::from(folder).join(file))
}

/// The text of such a file.
///
/// # Panics
/// If the folder is named, and lacks the file.
pub fn public_data(file: &str) -> Option<String> {
    let text = std::fs::read_to_string(public_path(file)?);
    Some(text.unwrap_or_else(|error| panic!("{file}: {error}")))
}

/// The settings of every suite: short enough to keep `cargo bench` under five minutes.
///
/// Criterion's own flags override them.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
}
