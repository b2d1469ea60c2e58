//! `rushhour batch`.

use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use clap::Args;
use cli_support::{Failure, Status, Stdout, is_closed_pipe, is_standard_stream, note, printable};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rushhour_model::{
    Answer, Batch, BatchError, BatchItem, BatchSummary, Limits, Outcome, Record, Records,
};

use crate::input::{ReadOptions, remedy};
use crate::json;
use crate::options::{AlgorithmOption, JobsOption, LimitOptions, MetricOption};
use crate::solve::note_stats;

/// Solve every puzzle of a file or a stream, one line each, in order
#[derive(Args)]
#[command(after_help = "\
A line starts with the move count, -1, limit or error. The time limit is for each puzzle, and the
jobs share the memory limit. The exit status is 2 after any error, or else 3 after any limit.

Example:
  rushhour batch puzzles.txt --jobs 4 > answers.txt")]
pub(crate) struct Arguments {
    /// The puzzle file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: ReadOptions,
    #[command(flatten)]
    algorithm: AlgorithmOption,
    #[command(flatten)]
    metric: MetricOption,
    #[command(flatten)]
    jobs: JobsOption,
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
        let (name, records) = self.records()?;
        let limits = self.limits.start();
        let batch = Batch::new()
            .algorithm(self.algorithm.algorithm)
            .metric(self.metric.metric)
            .limits(limits.clone())
            .jobs(self.jobs.count());

        let (start, json, stats) = (Instant::now(), self.json, self.stats);
        let seen = Arc::new(Seen::default());
        let noted = Arc::clone(&seen);
        let describe = move |item: &BatchItem| {
            noted.note(item);
            if json { json_line(item, stats) } else { item.to_string() }
        };
        let summary = match batch.run(records, describe, out.strict()) {
            Ok(summary) => summary,
            Err(BatchError::Write(error)) if is_closed_pipe(&error) => {
                return self.status_when_cut_short(&seen, &limits);
            }
            Err(BatchError::Write(error)) => return Err(error.into()),
            Err(error) => return Err(Failure::new(format_args!("{name}: {error}"))),
        };

        let BatchSummary { solved, unsolvable, stopped, invalid, .. } = summary;
        let totals = format!(
            "{solved} solved, {unsolvable} unsolvable, {stopped} stopped, {invalid} invalid"
        );
        if stats {
            note_stats(summary.stats, start.elapsed());
        }
        seen.remedy.get().into_iter().for_each(note);
        if limits.is_cancelled() {
            return Err(
                Failure::new(format_args!("cancelled after {totals}")).with_status(Status::Stopped)
            );
        }
        if solved + unsolvable + stopped + invalid == 0 {
            note(format_args!("{}: the input is empty; it holds no puzzle", printable(&name)));
        } else if stats || stopped + invalid > 0 {
            note(totals);
        }
        Ok(seen.status())
    }

    fn records(&self) -> Result<(String, Records<impl BufRead + Send + use<>>), Failure> {
        let (name, bytes) = cli_support::open(&self.file)?;
        // Bytes that are not UTF-8 pass through, for the reader to name their line.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok((name, self.options.reader(&self.file).records(BufReader::with_capacity(1 << 16, text))))
    }

    /// Nobody reads the answers any more. A file is still checked to its end for a bad puzzle,
    /// which is quick. A stream may have no end, so it is judged by what has been read of it.
    fn status_when_cut_short(&self, seen: &Seen, limits: &Limits) -> Result<Status, Failure> {
        let is_file = !is_standard_stream(&self.file) && self.file.is_file();
        let is_bad = |record: io::Result<Record>| !record.is_ok_and(|it| it.puzzle().is_ok());
        if is_file && self.records()?.1.take_while(|_| !limits.is_cancelled()).any(is_bad) {
            return Ok(Status::BadInput);
        }
        Ok(if limits.is_cancelled() { Status::Stopped } else { seen.status() })
    }
}

/// The failures among the puzzles so far, whether or not their lines could be written.
#[derive(Default)]
struct Seen {
    invalid: AtomicBool,
    stopped: AtomicBool,
    /// For the first puzzle that can be read in two ways.
    remedy: OnceLock<&'static str>,
}

impl Seen {
    fn note(&self, item: &BatchItem) {
        match item.answer.as_ref().map(Answer::outcome) {
            Err(error) => {
                self.invalid.store(true, Relaxed);
                if let Some(remedy) = remedy(error) {
                    self.remedy.get_or_init(|| remedy);
                }
            }
            Ok(Outcome::Stopped(_)) => self.stopped.store(true, Relaxed),
            Ok(_) => {}
        }
    }

    fn status(&self) -> Status {
        match (self.invalid.load(Relaxed), self.stopped.load(Relaxed)) {
            (true, _) => Status::BadInput,
            (_, true) => Status::Stopped,
            _ => Status::Answered,
        }
    }
}

fn json_line(item: &BatchItem, stats: bool) -> String {
    let line = serde_json::to_string(&json::batch_item(item, stats));
    line.expect("strings and numbers always serialise")
}
