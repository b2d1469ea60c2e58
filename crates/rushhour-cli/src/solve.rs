//! `rushhour 0|1|2` and `rushhour solve`.

use std::io::Write;
use std::time::{Duration, Instant};

use clap::Args;
use cli_support::{Failure, Status, Stdout, note, spinner};
use rushhour_model::{
    Algorithm, Answer, Expansion, Options, Outcome, Progress, Puzzle, Stats, StopReason, Study,
    json,
};
use serde::Serialize;

use crate::input::Selection;
use crate::options::{LimitOptions, SolverOptions};

/// A search that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// The expansions after which a trace stops.
const MAX_TRACE: u64 = 100_000;

#[derive(Args)]
#[command(after_help = "Example:\n  rushhour 2 puzzle.txt")]
pub(crate) struct Course {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Course {
    pub(crate) fn run(self, algorithm: Algorithm, out: &mut Stdout) -> Result<Status, Failure> {
        let puzzle = self.selection.one()?.puzzle;
        let options = Options { algorithm, limits: self.limits.start(), ..Options::default() };
        let answer = puzzle.solve(&options, progress());
        match answer.outcome() {
            // Whoever reads this form's output takes it for the optimum.
            Outcome::Stopped(stopped) if stopped.best.is_some() => {
                note(answer.to_string().trim_end());
            }
            _ => write!(out, "{answer}")?,
        }
        finished(&answer)
    }
}

/// Solve one puzzle, with a choice of method, metric and output
#[derive(Args)]
#[command(after_help = "\
Stopped by a limit or Ctrl-C, it prints its best solution, marked unproven, and exits with 3.

Example:
  rushhour solve jams.txt --puzzle Jam-40 --metric steps --stats")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Also report nodes, memory and time
    #[arg(long)]
    stats: bool,
    /// Run textbook A*, and first print each expansion with its g, h and f
    #[arg(long, conflicts_with = "csv")]
    trace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the moves as car,move rows
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let puzzle = self.selection.one()?.puzzle;
        let start = Instant::now();
        let options = self.solver.start();
        let (answer, trace) = match self.trace {
            true => self.trace(&puzzle, options, out)?,
            false => (puzzle.solve(&options, progress()), None),
        };
        let time = start.elapsed();
        if self.json && self.stats {
            out.json(&Traced { answer: json::answer_with_stats(&answer, Some(time)), trace })?;
        } else if self.json {
            out.json(&Traced { answer: json::answer(&answer), trace })?;
        } else {
            out.write_all(if self.csv { answer.csv() } else { answer.to_string() }.as_bytes())?;
            if self.stats {
                out.flush()?;
                note_stats(answer.stats(), time);
            }
        }
        finished(&answer)
    }

    /// Solves by textbook A*, and prints the expansions or, for JSON, gives them.
    fn trace(
        &self,
        puzzle: &Puzzle,
        options: Options,
        out: &mut Stdout,
    ) -> Result<(Answer, Option<Vec<impl Serialize + use<>>>), Failure> {
        let options = Options { limits: options.limits.nodes(MAX_TRACE), ..options };
        let study = Study::with(puzzle, &options).map_err(Failure::new)?;
        let estimate = |position: &Puzzle| options.algorithm.estimate(position, options.metric);
        if self.json {
            let mut trace = Vec::new();
            let answer = study.trace(estimate, |expansion| trace.push(json::expansion(expansion)));
            return Ok((answer, Some(trace)));
        }
        let mut written = writeln!(out, "{}", Expansion::HEADER);
        let answer = study.trace(estimate, |expansion| {
            if written.is_ok() {
                written = writeln!(out, "{expansion}");
            }
        });
        written?;
        writeln!(out)?;
        Ok((answer, None))
    }
}

#[derive(Serialize)]
struct Traced<A, T> {
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<T>,
}

/// Shows a search's progress on a terminal, until this is dropped.
pub(crate) fn progress() -> impl Fn(&Progress) {
    let spinner = spinner();
    move |progress| {
        if spinner.elapsed() > QUIET_TIME {
            spinner.set_message(progress.to_string());
            spinner.tick();
        }
    }
}

/// A failure that says what was proven, if the search was stopped.
pub(crate) fn finished(answer: &Answer) -> Result<Status, Failure> {
    let Outcome::Stopped(stopped) = answer.outcome() else { return Ok(Status::Answered) };
    let failure = Failure::new(answer.shortfall().unwrap_or_default()).with_status(Status::Stopped);
    Err(match stopped.reason {
        StopReason::Memory => {
            failure.with_help("--memory-limit SIZE allows more, if the system has it")
        }
        StopReason::Nodes => failure.with_help(&*format!("a trace ends after {MAX_TRACE} nodes")),
        _ => failure,
    })
}

pub(crate) fn note_stats(stats: Stats, time: Duration) {
    let Stats { expanded, generated, stored, memory, .. } = stats;
    let mib = memory as f64 / f64::from(1 << 20);
    note(format_args!(
        "{expanded} expanded, {generated} generated, {stored} stored, {mib:.1} MiB, {:.3} s",
        time.as_secs_f64()
    ));
}
