//! Classical search over traits.

mod budget;
mod limits;
mod stats;

pub use limits::{Cancel, Limits, StopReason};
pub use stats::Stats;
