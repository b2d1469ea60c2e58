//! A shell command in a job object, so that it can be ended together with all that it started.

use std::io;
use std::os::windows::process::CommandExt;
use std::panic::AssertUnwindSafe;
use std::process::{Child, Command};

use process_wrap::std::{JobObject, StdChildWrapper, StdCommandWrap};

use super::Launch;
use crate::Excess;

/// A running command with all three streams piped. Dropping it ends it and its descendants.
///
/// The box hides that a child is unwind-safe, which the public types that hold one promise to be.
#[derive(Debug)]
pub(super) struct Group(AssertUnwindSafe<Box<dyn StdChildWrapper>>);

impl Group {
    pub(super) fn spawn(launch: &Launch<'_>) -> io::Result<Self> {
        if let Some((cage, _)) = launch.cage {
            match *cage {}
        }
        let mut shell = Command::new("cmd");
        launch.prepare(&mut shell).raw_arg(format!("/S /C \"{}\"", launch.command));
        Ok(Self(AssertUnwindSafe(StdCommandWrap::from(shell).wrap(JobObject).spawn()?)))
    }

    pub(super) fn shell(&mut self) -> &mut Child {
        self.0.inner_mut()
    }

    /// Only a confined program has such limits.
    pub(super) fn excess(&self) -> Option<Excess> {
        None
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.shell().wait();
    }
}
