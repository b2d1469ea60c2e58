//! A shell command that can be ended together with all that it started.

use std::io;
use std::process::{Child, Command, Stdio};

/// A running command with all three streams piped. Dropping it ends it and its descendants.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) leader: Child,
    #[cfg(unix)]
    watchdog: Child,
}

fn piped(shell: &mut Command) -> io::Result<Child> {
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

fn silent(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[cfg(unix)]
impl Group {
    /// The command leads a process group. A watchdog kills that group when its input closes, which
    /// the system sees to however this process ends, so no signal handler is needed.
    pub(super) fn spawn(command: &str) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        const WATCH: &str = r#"read group && { read end; kill -s KILL -- "-$group"; }"#;
        let mut watchdog =
            silent("/bin/sh").args(["-c", WATCH]).stdin(Stdio::piped()).process_group(0).spawn()?;
        let leader = piped(Command::new("/bin/sh").args(["-c", command]).process_group(0));
        let leader = leader.inspect_err(|_| drop(watchdog.wait()))?;
        let mut group = Self { leader, watchdog };
        if let Some(orders) = &mut group.watchdog.stdin {
            writeln!(orders, "{}", group.leader.id())?;
        }
        Ok(group)
    }

    fn end_descendants(&mut self) {
        // Waiting closes its input first.
        let _ = self.watchdog.wait();
    }
}

#[cfg(windows)]
impl Group {
    pub(super) fn spawn(command: &str) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        let leader = piped(Command::new("cmd").raw_arg(format!("/S /C \"{command}\"")))?;
        Ok(Self { leader })
    }

    fn end_descendants(&mut self) {
        let _ =
            silent("taskkill").args(["/T", "/F", "/PID", &self.leader.id().to_string()]).status();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end_descendants();
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}
