//! Tests of the crate's public interface.

mod agreement;
mod any_angle;
mod crowds;
mod faults;
mod features;
mod limits;
mod maps;
mod model;
mod picture;
mod plain;
mod public;
#[cfg(target_os = "linux")]
mod refusal;
mod replanning;
mod wishes;
