//! `rushhour batch`.

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use cli_support::{Failure, Status, Stdout, is_standard_stream, note, printable};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rushhour_model::{Batch, BatchSummary, Limits, Reader, Record, json};

use crate::input::remedy;
use crate::options::SolverOptions;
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
    reader: Reader,
    /// Also report totals, and with --json each puzzle's nodes and memory
    #[arg(long)]
    stats: bool,
    /// Print a JSON object on each line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let (name, records) = self.records()?;
        let failure =
            |error| Failure::new(format_args!("{name}: cannot read the puzzles: {error}"));
        let options = self.solver.start();
        let start = Instant::now();
        let mut batch = Batch::start(records, &options).map_err(failure)?;
        let mut summary = BatchSummary::default();
        let mut help = None;
        while let Some(item) = batch.next().transpose().map_err(failure)? {
            summary.add(&item);
            help = help.or(item.answer.as_ref().err().and_then(remedy));
            match self.json {
                true => out.json(&json::batch_item(&item, self.stats))?,
                false => writeln!(out, "{item}")?,
            }
            if !batch.is_ready() {
                out.flush()?;
            }
            if out.is_closed() {
                return self.status_when_cut_short(summary, &options.limits);
            }
        }

        let BatchSummary { solved, unsolvable, stopped, invalid, .. } = summary;
        let totals = format!(
            "{solved} solved, {unsolvable} unsolvable, {stopped} stopped, {invalid} invalid"
        );
        if self.stats {
            note_stats(summary.stats, start.elapsed());
        }
        help.into_iter().for_each(note);
        if options.limits.is_cancelled() {
            let failure = Failure::new(format_args!("cancelled after {totals}"));
            return Err(failure.with_status(Status::Stopped));
        }
        if solved + unsolvable + stopped + invalid == 0 {
            note(format_args!("{}: the input is empty; it holds no puzzle", printable(&name)));
        } else if self.stats || stopped + invalid > 0 {
            note(totals);
        }
        Ok(status(summary))
    }

    fn records(
        &self,
    ) -> Result<(String, impl Iterator<Item = io::Result<Record>> + use<>), Failure> {
        let (name, bytes) = cli_support::open(&self.file)?;
        // Bytes that are not UTF-8 pass through, for the reader to name their line.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = Reader { file: Some(self.file.clone()), ..self.reader.clone() };
        Ok((name, reader.records(BufReader::with_capacity(1 << 16, text))))
    }

    /// Nobody reads the answers any more. A file is still checked to its end for a bad puzzle,
    /// which is quick. A stream may have no end, so it is judged by what has been printed of it.
    fn status_when_cut_short(
        &self,
        so_far: BatchSummary,
        limits: &Limits,
    ) -> Result<Status, Failure> {
        let is_file = !is_standard_stream(&self.file) && self.file.is_file();
        let is_bad = |record: io::Result<Record>| !record.is_ok_and(|it| it.puzzle().is_ok());
        if is_file && self.records()?.1.take_while(|_| !limits.is_cancelled()).any(is_bad) {
            return Ok(Status::BadInput);
        }
        Ok(if limits.is_cancelled() { Status::Stopped } else { status(so_far) })
    }
}

fn status(summary: BatchSummary) -> Status {
    match summary {
        BatchSummary { invalid: 1.., .. } => Status::BadInput,
        BatchSummary { stopped: 1.., .. } => Status::Stopped,
        _ => Status::Answered,
    }
}
