//! Systems on which confinement has not been built and tested.

use std::path::PathBuf;

use super::Confinement;
use crate::Error;

/// There is none.
#[derive(Debug)]
pub(crate) enum Cage {}

impl Cage {
    pub(crate) fn new(_: &Confinement, _: &[PathBuf]) -> Result<Self, Error> {
        Err(Error::NoConfinement("it takes Linux on x86-64".into()))
    }

    #[cfg(unix)]
    pub(crate) fn spawn(
        &self,
        _: std::process::Command,
        _: &str,
        _: &std::path::Path,
        _: u32,
    ) -> std::io::Result<(std::process::Child, Watch)> {
        match *self {}
    }
}

/// There is none.
#[cfg(unix)]
#[derive(Debug)]
pub(crate) enum Watch {}

#[cfg(unix)]
impl Watch {
    pub(crate) fn excess(&self) -> Option<super::Excess> {
        match *self {}
    }
}
