//! Keeping a student's program to its own folder.

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
#[path = "elsewhere.rs"]
mod system;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[path = "linux/mod.rs"]
mod system;
pub(crate) mod tools;

use std::path::PathBuf;
use std::{env, fs};

pub(crate) use self::system::Cage;
#[cfg(unix)]
pub(crate) use self::system::Watch;

/// What a marked program may do.
///
/// It runs in a fresh copy of its own folder, and can read the system's tools and libraries. It cannot
/// read or change anything else, signal another program or open a connection, and nothing that it starts
/// outlives it. That takes Linux 6.12 or later with Landlock, on x86-64.
#[derive(Clone, Debug)]
pub struct Confinement {
    /// Lets it run with your own rights and environment, under the limits on time and output alone.
    pub unconfined: bool,
    /// The bytes of memory that all its processes may fill together: 2 GiB by default.
    pub memory: usize,
    /// More files and folders that it may read.
    pub readable: Vec<PathBuf>,
    /// What it may not read even among the tools or beside the program, such as the tests. Your home
    /// and the current folder are always so.
    pub private: Vec<PathBuf>,
}

impl Default for Confinement {
    fn default() -> Self {
        let memory = 2 << 30;
        Self { unconfined: false, memory, readable: Vec::new(), private: Vec::new() }
    }
}

impl Confinement {
    /// The true paths of all that is private. This program is too, as it could answer for a student.
    pub(crate) fn private_paths(&self) -> Vec<PathBuf> {
        let home = env::var_os("HOME").map(PathBuf::from);
        let always =
            [".".into(), env::temp_dir()].into_iter().chain(home).chain(env::current_exe());
        always.chain(self.private.clone()).flat_map(fs::canonicalize).collect()
    }
}

/// A limit that a confined program was killed for passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Excess {
    #[error("used more than {} MiB of memory", .0 >> 20)]
    Memory(usize),
    #[error("had more than {0} threads or processes")]
    Threads(usize),
    #[error("filled its folder with too many or too large files")]
    Disk,
}
