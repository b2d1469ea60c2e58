//! Peak memory, from a process for each side. A counting allocator would slow the timed runs, and
//! most of all for the side that allocates more.

use std::io::{self, Write};
use std::process::Command;

use crate::contest::Result;

/// Our peak and the peer's, in bytes, on a system that reports them.
pub(crate) fn peaks(workload: &str) -> Result<Option<[f64; 2]>> {
    if own_peak().is_none() {
        return Ok(None);
    }
    Ok(Some([peak_alone(workload, "ours")?, peak_alone(workload, "peer")?]))
}

fn peak_alone(workload: &str, side: &str) -> Result<f64> {
    let child =
        Command::new(std::env::current_exe()?).args([workload, "--alone", side]).output()?;
    if !child.status.success() {
        let message = String::from_utf8_lossy(&child.stderr);
        return Err(format!("{workload} --alone {side}: {}\n{message}", child.status).into());
    }
    Ok(String::from_utf8(child.stdout)?.trim().parse()?)
}

pub(crate) fn print_peak() -> Result<()> {
    let peak = own_peak().ok_or("this system does not report peak memory")?;
    Ok(writeln!(io::stdout(), "{peak}")?)
}

/// The most bytes that this process has had resident. Only Linux has the file.
fn own_peak() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
