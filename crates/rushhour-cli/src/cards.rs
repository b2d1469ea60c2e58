//! `rushhour cards`.

use std::path::PathBuf;

use clap::Args;
use cli_support::{
    Failure, Status, check_outputs, interrupted, note, output_file, progress_bar, write_file,
};
use rushhour_model::draw::pack;
use rushhour_model::{Options, Outcome};

use crate::input::{Named, Selection};
use crate::options::{LimitOptions, MetricOption};

const MAX_CARDS: usize = 5000;

/// Write the puzzles of a file as cards to print, with an answer key
#[derive(Args)]
#[command(after_help = "\
The limits are for each puzzle. The key marks an answer that is unproven, and the exit status is
then 3.

Example:
  rushhour generate --count 12 --min-moves 8 --max-moves 14 | rushhour cards - --html pack.html")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The page to write, or - for standard output
    #[arg(long, value_name = "OUT", value_parser = output_file(&["html", "htm"]))]
    html: PathBuf,
    /// The heading of the pack
    #[arg(long, value_name = "TEXT", default_value = "Rush Hour")]
    title: String,
    /// Leave the puzzles' names off, as a name may give the answer's length away
    #[arg(long)]
    no_names: bool,
    #[command(flatten)]
    metric: MetricOption,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        check_outputs([&self.selection.file], [&self.html])?;
        let file = self.selection.read()?;
        let count = file.check(|named| match named.puzzle.has_fuel_limits() {
            true => Err(file.error(&named, "the puzzle has fuel limits, which a card cannot show")),
            false => Ok(()),
        })?;
        if count > MAX_CARDS {
            let message = format!("a pack may have {MAX_CARDS} cards, and the file has {count}");
            return Err(Failure::new(message));
        }
        let metric = self.metric.metric;
        let limits = self.limits.start();
        // On one thread, the same puzzles always get the same key.
        let options = Options { metric, jobs: Some(1), limits, ..Options::default() };
        let mut cards = Vec::new();
        let mut stopped = 0;
        let bar = progress_bar(count as u64);
        for (number, Named { puzzle, name, .. }) in (1..).zip(bar.wrap_iter(file.puzzles())) {
            let answer = puzzle.solve(&options, |_| {});
            if options.limits.is_cancelled() {
                return Err(interrupted());
            }
            match answer.outcome() {
                Outcome::Solved(_) => {}
                Outcome::Unsolvable => {
                    bar.suspend(|| note(format_args!("note: card {number} has no solution")));
                }
                Outcome::Stopped(_) => stopped += 1,
            }
            cards.push((if self.no_names { String::new() } else { name }, answer));
        }
        write_file(&self.html, pack(&self.title, &cards))?;
        if stopped == 0 {
            return Ok(Status::Answered);
        }
        note(format_args!("a limit left {stopped} of the {count} answers unproven"));
        Ok(Status::Stopped)
    }
}
