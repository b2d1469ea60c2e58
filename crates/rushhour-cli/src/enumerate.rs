//! `rushhour enumerate`.

use std::io::Write;
use std::ops::ControlFlow;

use clap::Args;
use cli_support::{Failure, Status, Stdout, note, progress_bar, threads};
use rushhour_model::{Census, Enumerated, Enumeration, Format, json};

/// List every minimal puzzle of a size, or count the boards
#[derive(Args)]
#[command(after_help = "\
A line has the slides of a shortest solution, the grid, and the number of positions that can be
reached. A puzzle is minimal if taking away any one car or wall shortens it. 5x5 takes under a
second, and 6x6 minutes.

Examples:
  rushhour enumerate --size 5 --min-moves 18
  rushhour enumerate --size 6 --part 3/100 > part-3.txt")]
pub(crate) struct Arguments {
    /// Cells along a side, from 3 to 6
    #[arg(long, value_name = "N")]
    size: usize,
    /// How many walls each board has
    #[arg(long, value_name = "K", default_value_t = 0)]
    walls: usize,
    /// List only the puzzles that take at least this many slides
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "summary")]
    min_moves: u32,
    /// Count the clusters by their hardest position, in place of listing puzzles
    #[arg(long)]
    summary: bool,
    /// Do only this share of the work. The shares in order give what the whole does
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = part)]
    part: (u64, u64),
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    jobs: Option<usize>,
    /// Print a JSON object for each puzzle, or one for the summary
    #[arg(long)]
    json: bool,
}

fn part(text: &str) -> Result<(u64, u64), &'static str> {
    let read =
        |(part, parts): (&str, &str)| part.trim().parse().ok().zip(parts.trim().parse().ok());
    text.split_once('/').and_then(read).ok_or("expected a share such as 3/100")
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let Self { size, walls, part, jobs, .. } = self;
        let min_moves = (!self.summary).then_some(self.min_moves);
        let enumeration = Enumeration { size, walls, min_moves, part, jobs, ..Default::default() };
        let cancel = enumeration.cancel.clone();
        cli_support::on_interrupt(move || cancel.cancel());
        let bar = progress_bar(0);
        let mut printed = Ok(());
        let mut is_empty = true;
        let census = enumeration.run(|found| {
            if !found.puzzles.is_empty() {
                is_empty = false;
                printed = bar.suspend(|| self.print(&found.puzzles, out));
            }
            let left = bar.elapsed().mul_f64((found.total - found.done) as f64 / found.done as f64);
            bar.set_length(found.total);
            bar.set_position(found.done);
            bar.set_message(format!("about {} left", in_words(left.as_secs())));
            if printed.is_err() || out.is_closed() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        drop(bar);
        printed?;
        match census {
            Ok(census) if self.summary && self.json => out.json(&census)?,
            Ok(census) if self.summary => summarise(&census, out)?,
            Ok(_) if is_empty => note("there is no such puzzle"),
            Err(_) if enumeration.cancel.is_cancelled() => return Err(cli_support::interrupted()),
            Err(error) if !out.is_closed() => return Err(Failure::new(error)),
            _ => {}
        }
        Ok(Status::Answered)
    }

    fn print(&self, puzzles: &[Enumerated], out: &mut Stdout) -> Result<(), Failure> {
        for found in puzzles {
            if self.json {
                out.json(&json::enumerated(found))?;
            } else {
                let grid = found.puzzle.convert(Format::Grid, "").map_err(Failure::new)?.text;
                writeln!(out, "{} {} {}", found.moves, grid.trim_end(), found.cluster_size)?;
            }
        }
        Ok(out.flush()?)
    }
}

fn in_words(seconds: u64) -> String {
    match seconds {
        ..120 => format!("{seconds} s"),
        120..7200 => format!("{} min", seconds / 60),
        _ => format!("{} h", seconds / 3600),
    }
}

fn summarise(census: &Census, out: &mut Stdout) -> std::io::Result<()> {
    let Census { positions, clusters, by_moves, .. } = census;
    let solvable: u64 = by_moves.iter().sum();
    writeln!(out, "positions: {positions}\nclusters: {clusters}\nsolvable: {solvable}")?;
    writeln!(out, "\nhardest  clusters")?;
    (0..).zip(by_moves).try_for_each(|(moves, count)| writeln!(out, "{moves:7}  {count:8}"))
}
