//! Each run of each side has a fresh process. In a shared one, a side would inherit an allocator
//! that the runs before it had warmed or fragmented, and their peak of memory.

use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::contest::{Contest, Result, Side};

/// A short workload is repeated for this long, however few rounds were asked for.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Each side's best, ours first.
pub(crate) struct Figures {
    pub(crate) seconds: [f64; 2],
    /// The peak of resident memory, on a system that reports it.
    pub(crate) bytes: Option<[f64; 2]>,
    /// The seconds of our preparation, if there is one.
    pub(crate) preparation: Option<f64>,
}

/// What a process prints: its seconds, its peak bytes, its answers and its seconds of preparation.
type Printed = (f64, Option<f64>, Vec<f64>, Option<f64>);

/// Runs the row called `name`, and checks every answer. The sides take turns at going first.
pub(crate) fn measure(name: &str, contest: &mut Contest, rounds: u32) -> Result<Figures> {
    let mut seconds = [f64::INFINITY; 2];
    let mut bytes = [None; 2];
    let mut preparation = None;
    let mut order = [Side::Ours, Side::Peer];
    let start = Instant::now();
    for _ in (0..).take_while(|&round| round < rounds || start.elapsed() < LEAST_TIME) {
        for side in order {
            let (time, peak, answers, prepared) = spawn(name, side)?;
            contest.check(side, &answers)?;
            seconds[side as usize] = seconds[side as usize].min(time);
            bytes[side as usize] = bytes[side as usize].into_iter().chain(peak).reduce(f64::min);
            preparation = preparation.into_iter().chain(prepared).reduce(f64::min);
        }
        order.reverse();
    }
    Ok(Figures { seconds, bytes: bytes[0].zip(bytes[1]).map(Into::into), preparation })
}

fn spawn(name: &str, side: Side) -> Result<Printed> {
    let side = format!("{side:?}").to_lowercase();
    let child = Command::new(std::env::current_exe()?).args([name, "--alone", &side]).output()?;
    if !child.status.success() {
        let message = String::from_utf8_lossy(&child.stderr);
        return Err(format!("--alone {side}: {}\n{message}", child.status).into());
    }
    Ok(serde_json::from_slice(&child.stdout)?)
}

/// What the process that [`spawn`] starts does.
pub(crate) fn run_alone(contest: &mut Contest, side: Side) -> Result<()> {
    let preparation = contest.prepare(side)?;
    let (seconds, answers) = contest.run(side)?;
    let printed: Printed = (seconds, own_peak(), answers, preparation);
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&printed)?)?)
}

/// The most bytes that this process has had resident. Only Linux has the file.
fn own_peak() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
