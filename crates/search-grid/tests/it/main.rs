//! Tests of the crate's public interface.

mod agreement;
mod any_angle;
mod faults;
mod limits;
mod maps;
mod picture;
mod plain;
mod public;
#[cfg(target_os = "linux")]
mod refusal;
mod replanning;
