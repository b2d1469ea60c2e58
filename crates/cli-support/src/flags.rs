//! What flags of the same name mean in every program.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use crate::note;

/// Parses the value of `--jobs`.
pub fn threads() -> RangedU64ValueParser<usize> {
    (1..=1024).into()
}

/// Parses the value of `--time-limit`.
///
/// # Errors
/// If it is not a number above 0.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds above 0, such as 30 or 0.5")
}

/// Parses a limit on memory.
///
/// # Errors
/// If it is not a size.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = bytes.map_err(|_| "expected a size such as 500M or 8G")?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}

/// A seed for a generator that was given no `--seed`. It is shown, so that the run can be repeated.
pub fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    note(format_args!("seed {seed}"));
    seed
}
