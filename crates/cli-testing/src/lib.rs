//! What the tests of the programs share: a shell to run them in, the outputs frozen at each
//! release, and the conventions that all must keep.
//!
//! Set `PROGRAMS` to a folder of other builds, such as an old release, to test those instead.

#![cfg(unix)]

pub mod conventions;
pub mod frozen;
mod shell;

pub use shell::{Run, Shell};

/// Makes the programs that are started from now on heed Ctrl-C, even if the tests run as a script's
/// background job. A child inherits an ignored signal, but gets the default for a handled one.
pub fn heed_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
