//! A shell command that can be ended together with all that it started.
//!
//! It leads a process group on Unix, and has a job object on Windows.

use std::io;
use std::panic::AssertUnwindSafe;
use std::process::{Child, Command, Stdio};

use process_wrap::std::{StdChildWrapper, StdCommandWrap, StdCommandWrapper};

/// A running command with all three streams piped. Dropping it ends it and its descendants.
#[derive(Debug)]
pub(crate) struct Group {
    /// The box hides that a child is unwind-safe, which the public types that hold one promise to be.
    tree: AssertUnwindSafe<Box<dyn StdChildWrapper>>,
    /// Kills the group when its input closes. The system closes that however this process ends, so
    /// even SIGKILL leaves nothing running. Only Unix has one.
    watchdog: Option<Child>,
}

impl Group {
    /// Runs a command line in the system's shell.
    #[cfg(unix)]
    pub(crate) fn spawn(command: &str, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", command]);
        prepare(&mut shell);
        let mut group = Self::spawn_in(shell, process_wrap::std::ProcessGroup::leader())?;

        let watch = format!("read end; kill -s KILL -- -{}", group.leader().id());
        let mut watchdog = Command::new("/bin/sh");
        watchdog.args(["-c", &watch]).process_group(0);
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        group.watchdog = Some(watchdog.spawn()?);
        Ok(group)
    }

    #[cfg(windows)]
    pub(crate) fn spawn(command: &str, prepare: impl FnOnce(&mut Command)) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        let mut shell = Command::new("cmd");
        shell.raw_arg(format!("/S /C \"{command}\""));
        prepare(&mut shell);
        Self::spawn_in(shell, process_wrap::std::JobObject)
    }

    fn spawn_in(mut shell: Command, tree: impl StdCommandWrapper + 'static) -> io::Result<Self> {
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let tree = StdCommandWrap::from(shell).wrap(tree).spawn()?;
        Ok(Self { tree: AssertUnwindSafe(tree), watchdog: None })
    }

    /// The shell itself.
    pub(crate) fn leader(&mut self) -> &mut Child {
        self.tree.inner_mut()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.tree.start_kill();
        // Waiting closes its input first.
        let _ = self.watchdog.as_mut().map(Child::wait);
        // The shell may have left its own group.
        let _ = self.leader().kill();
        let _ = self.leader().wait();
    }
}
