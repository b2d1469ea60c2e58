//! `rushhour analyse`.

use std::io::Write;

use clap::Args;
use cli_support::{Failure, Status, Stdout, interrupted};
use rushhour_model::{Stopped, Study, json};

use crate::input::{Named, Selection};
use crate::options::{LimitOptions, MetricOption};

/// Count the reachable states by distance from a goal, and show the hardest
#[derive(Args)]
#[command(after_help = "\
It analyses each puzzle of the file. Each has the limits to itself, and the exit status is 3 if any
was stopped.

Example:
  rushhour analyse jams.txt --puzzle Jam-40")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    metric: MetricOption,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let file = self.selection.read()?;
        let count = file.check_for_study()?;
        let limits = self.limits.start();
        let mut status = Status::Answered;
        for (number, Named { puzzle, name, .. }) in (1_u64..).zip(file.puzzles()) {
            let study = Study::new(&puzzle).metric(self.metric.metric).limits(limits.clone());
            let analysis = study.analyse();
            if analysis.is_err() {
                status = Status::Stopped;
            }
            if self.json {
                out.json(&json::analysis(&name, &analysis))?;
            } else {
                if count > 1 {
                    let gap = if number > 1 { "\n" } else { "" };
                    writeln!(out, "{gap}{}", format!("# puzzle {number} {name}").trim_end())?;
                }
                match &analysis {
                    Ok(analysis) => write!(out, "{analysis}")?,
                    Err(Stopped { reason, lower_bound: found, .. }) => {
                        writeln!(out, "the analysis {reason}: there are at least {found} states")?;
                    }
                }
            }
            out.flush()?;
            if limits.is_cancelled() {
                return Err(interrupted());
            } else if out.is_closed() {
                break;
            }
        }
        Ok(status)
    }
}
