//! `rushhour batch`.

use std::io::BufReader;
use std::thread::available_parallelism;
use std::time::Instant;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use cli_support::{Failure, Status, Stdout, note};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rushhour_model::{Batch, BatchError, BatchItem, BatchSummary};
use serde::Serialize;

use crate::input::Source;
use crate::json::{JsonAnswer, JsonStats};
use crate::options::{AlgorithmOption, LimitOptions, MetricOption};
use crate::solve::note_stats;

/// Solve every puzzle of a file or a stream, one line each, in order
#[derive(Args)]
#[command(after_help = "\
A line starts with the move count, -1, limit or error. The time limit is for each puzzle, and the
jobs share the memory limit. The exit status is 2 after any error, or else 3 after any limit.

Example:
  rushhour batch puzzles.txt --jobs 4 > answers.txt")]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    algorithm: AlgorithmOption,
    #[command(flatten)]
    metric: MetricOption,
    /// How many puzzles to solve at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=Batch::MAX_JOBS as u64))]
    jobs: Option<usize>,
    /// Also report totals, and with --json each puzzle's nodes and memory
    #[arg(long)]
    stats: bool,
    /// Print a JSON object on each line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let (name, bytes) = cli_support::open(&self.source.file)?;
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        let records = self.source.reader().records(BufReader::with_capacity(1 << 16, text));
        let limits = self.limits.start();
        let batch = Batch::new()
            .algorithm(self.algorithm.algorithm)
            .metric(self.metric.metric)
            .limits(limits.clone())
            .jobs(self.jobs.unwrap_or_else(|| available_parallelism().map_or(1, usize::from)));

        let (start, Self { json, stats, .. }) = (Instant::now(), self);
        let describe = move |item: &_| if json { json_line(item, stats) } else { item.to_string() };
        let summary = batch.run(records, describe, out).map_err(|error| match error {
            BatchError::Write(error) => error.into(),
            error => Failure::new(format_args!("{name}: {error}")),
        })?;

        let BatchSummary { solved, unsolvable, stopped, invalid, .. } = summary;
        let totals = format!(
            "{solved} solved, {unsolvable} unsolvable, {stopped} stopped, {invalid} invalid"
        );
        if stats {
            note_stats(summary.stats, start.elapsed());
        }
        if limits.is_cancelled() {
            return Err(
                Failure::new(format_args!("cancelled after {totals}")).with_status(Status::Stopped)
            );
        }
        if stats || stopped + invalid > 0 {
            note(totals);
        }
        Ok(match (invalid, stopped) {
            (0, 0) => Status::Answered,
            (0, _) => Status::Stopped,
            _ => Status::BadInput,
        })
    }
}

#[derive(Serialize)]
struct Line<'a> {
    number: usize,
    name: &'a str,
    #[serde(flatten)]
    result: LineResult<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LineResult<'a> {
    Answer(JsonAnswer<'a>),
    Error { status: &'static str, line: usize, reason: String },
}

fn json_line(item: &BatchItem, stats: bool) -> String {
    let result = match &item.answer {
        Ok(answer) => {
            LineResult::Answer(JsonAnswer::new(answer, stats.then(|| JsonStats::new(answer, None))))
        }
        Err(error) => {
            LineResult::Error { status: "error", line: error.line(), reason: error.to_string() }
        }
    };
    let line = Line { number: item.number, name: &item.name, result };
    serde_json::to_string(&line).expect("strings and numbers always serialise")
}
