//! Confinement on Linux.
//!
//! Landlock, seccomp and capabilities all belong to a thread, and pass to what it starts. So a new thread
//! gives up its rights, starts a shell and ends, and no `unsafe` is needed between fork and exec.

mod readable;
mod syscalls;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, fs, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

pub(crate) use self::watch::Watch;
use super::Confinement;
use crate::Error;

/// The first version that keeps signals in, which came with Linux 6.12.
const LANDLOCK: ABI = ABI::V6;

/// The shell waits for a line until the thread that started it has ended, since a program may signal
/// any thread of its own Landlock domain. Then it closes the files that our own parent left open.
const GATE: &str = r#"read -r go && exec /bin/sh -c "$0" 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-"#;

/// The variables that are passed on, as they choose a tool.
const PASSED_ON: [&str; 3] = ["JAVA_HOME", "PYENV_VERSION", "VIRTUAL_ENV"];

const MAX_FILE_BYTES: u64 = 256 << 20;

/// All that is needed to start a confined program.
#[derive(Debug)]
pub(crate) struct Cage {
    readable: Vec<PathBuf>,
    /// The variable `PATH`.
    search_path: OsString,
    memory: usize,
}

impl Cage {
    /// `named` are the tools and other programs that the commands name.
    pub(crate) fn new(confinement: &Confinement, named: &[PathBuf]) -> Result<Self, Error> {
        let lacking = "it takes Linux 6.12 or later, with Landlock turned on";
        empty_ruleset().map_err(|_| Error::NoConfinement(lacking.into()))?;
        let readable = readable::paths(confinement, named)?;
        let search_path = readable::search_path(&readable);
        Ok(Self { readable, search_path, memory: confinement.memory })
    }

    /// Runs a command in `shell`, which joins the process group `group` and may write only under `home`.
    pub(crate) fn spawn(
        &self,
        mut shell: Command,
        command: &str,
        home: &Path,
        group: u32,
    ) -> io::Result<(Child, Watch)> {
        self.set_environment(shell.args(["-c", GATE, command]), home)?;
        let ruleset = self.ruleset(home).map_err(io::Error::other)?;
        let confined = thread::Builder::new().spawn(move || {
            ruleset.restrict_self().map_err(io::Error::other)?;
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            syscalls::restrict(group).map_err(io::Error::other)?;
            shell.spawn()
        })?;
        let mut shell = confined.join().map_err(|_| io::ErrorKind::Other)??;
        self.set_limits(Pid::from_child(&shell))?;
        let watch = Watch::start(group, self.memory, home.into())?;
        shell.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(b"\n")?;
        Ok((shell, watch))
    }

    fn ruleset(&self, home: &Path) -> Result<RulesetCreated, RulesetError> {
        let own = AccessFs::from_all(LANDLOCK) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        empty_ruleset()?
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules([home, Path::new("/dev/null")], own))
    }

    fn set_environment(&self, shell: &mut Command, home: &Path) -> io::Result<()> {
        let temporary = home.join("tmp");
        fs::create_dir_all(&temporary)?;
        // Java would size its heap by the whole machine, and pass the limit with mere garbage.
        let heap = (self.memory / 4 * 3) >> 20;
        let java =
            format!("-Xmx{heap}m -XX:-UsePerfData -Djava.io.tmpdir='{}'", temporary.display());
        shell
            .env_clear()
            .envs(PASSED_ON.iter().filter_map(|name| Some((name, env::var_os(name)?))))
            .env("PATH", &self.search_path)
            .env("HOME", home)
            .env("TMPDIR", temporary)
            .env("LANG", "C.UTF-8")
            .env("JAVA_TOOL_OPTIONS", java);
        Ok(())
    }

    /// The watch counts the memory that is filled. This stops a process that is too quick for it, and
    /// leaves room for memory that is asked for and never used.
    fn set_limits(&self, shell: Pid) -> io::Result<()> {
        let data = (self.memory as u64).saturating_mul(2);
        for (resource, most) in
            [(Resource::Data, data), (Resource::Fsize, MAX_FILE_BYTES), (Resource::Core, 0)]
        {
            let most = Some(getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
            prlimit(Some(shell), resource, Rlimit { current: most, maximum: most })?;
        }
        Ok(())
    }
}

/// It fails unless the kernel can enforce all of it.
fn empty_ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()
}
