//! A shell command in a process group, so that it can be ended together with all that it started.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use super::Launch;
use crate::Excess;
use crate::confine::Watch;

/// A running command with all three streams piped. Dropping it ends it and its descendants.
#[derive(Debug)]
pub(super) struct Group {
    shell: Child,
    /// It is dropped before the watchdog, whose number the group has until then.
    watch: Option<Watch>,
    _watchdog: Watchdog,
}

impl Group {
    pub(super) fn spawn(launch: &Launch<'_>) -> io::Result<Self> {
        let watchdog = Watchdog::spawn()?;
        let group = watchdog.0.id();
        let mut shell = Command::new("/bin/sh");
        launch.prepare(&mut shell).process_group(group as i32);
        let (shell, watch) = match launch.cage {
            Some((cage, home)) => {
                let (shell, watch) = cage.spawn(shell, launch.command, home, group)?;
                (shell, Some(watch))
            }
            None => (shell.args(["-c", launch.command]).spawn()?, None),
        };
        Ok(Self { shell, watch, _watchdog: watchdog })
    }

    pub(super) fn shell(&mut self) -> &mut Child {
        &mut self.shell
    }

    /// The limit for which it was killed.
    pub(super) fn excess(&self) -> Option<Excess> {
        self.watch.as_ref()?.excess()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Unless it is confined, the shell may have begun a group of its own.
        let _ = kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}

/// Leads the group, and kills it when its input closes. The system closes that however this process
/// ends, so even SIGKILL leaves nothing running.
#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    fn spawn() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read end; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}
