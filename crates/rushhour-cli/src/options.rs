//! Flags that several commands share.

use std::time::Duration;

use clap::Args;
use cli_support::{bytes, seconds, threads};
use rushhour_model::{Algorithm, Cancel, Limits, Metric, Options};

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitOptions {
    /// Stop a search after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stop a search that needs more memory than this, such as 500M or 8G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "4G")]
    memory_limit: usize,
}

impl LimitOptions {
    /// From now on Ctrl-C cancels the search, in place of ending the program.
    pub(crate) fn start(&self) -> Limits {
        interruptible().memory(self.memory_limit).time(self.time_limit)
    }
}

pub(crate) fn interruptible() -> Limits {
    let cancel = Cancel::new();
    let limits = Limits::none().cancel(cancel.clone());
    cli_support::on_interrupt(move || cancel.cancel());
    limits
}

#[derive(Args)]
pub(crate) struct MetricOption {
    /// Count each slide of a car, or each step of one cell
    #[arg(long, default_value = "slides", ignore_case = true)]
    pub(crate) metric: Metric,
}

#[derive(Args)]
pub(crate) struct SolverOptions {
    /// All give a shortest solution, and auto is the fastest. 0, 1 and 2 stand for the others
    #[arg(long, default_value = "auto", ignore_case = true)]
    algorithm: Algorithm,
    #[command(flatten)]
    pub(crate) counted: MetricOption,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    jobs: Option<usize>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl SolverOptions {
    /// As [`LimitOptions::start`].
    pub(crate) fn start(&self) -> Options {
        let Self { algorithm, jobs, .. } = *self;
        Options { algorithm, metric: self.counted.metric, jobs, limits: self.limits.start() }
    }
}
