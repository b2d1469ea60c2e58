//! `rushhour generate`.

use std::io::Write;
use std::time::Duration;

use clap::{Args, value_parser};
use cli_support::{Failure, Status, Stdout, fresh_seed, seconds, spinner};
use rushhour_model::{ConvertError, Format, GenerateError, Generator, StopReason, json};

use crate::options::{MetricOption, interruptible};

const USUAL_MIN_MOVES: u32 = 15;

/// Make different puzzles that take some number of moves
#[derive(Args)]
#[command(after_help = "\
If it finds no such puzzle, it says how near it came and exits with 3.

Example:
  rushhour generate --size 6 --min-moves 25 --walls 1 --seed 7")]
pub(crate) struct Arguments {
    /// Cells along a side
    #[arg(long, value_name = "N", default_value_t = 6)]
    size: usize,
    /// The least length of the shortest solution [default: 15, or --max-moves if that is less]
    #[arg(long, alias = "moves", value_name = "N")]
    min_moves: Option<u32>,
    /// The greatest length of the shortest solution
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// How many walls
    #[arg(long, value_name = "N", default_value_t = 0)]
    walls: usize,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    metric: MetricOption,
    /// The format to write
    #[arg(long, alias = "to", default_value = "grid", ignore_case = true)]
    format: Format,
    /// Print a JSON object for each puzzle
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        if self.walls > 0 && !self.format.holds_walls() {
            return Err(Failure::new(ConvertError::Walls(self.format)));
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let Self { size, walls, metric: MetricOption { metric }, .. } = self;
        let max_moves = self.max_moves.unwrap_or(u32::MAX);
        let min_moves = self.min_moves.unwrap_or(USUAL_MIN_MOVES.min(max_moves));
        let limits = interruptible().time(self.time_limit);
        let generator = Generator { size, min_moves, max_moves, walls, metric, seed, limits };
        let mut puzzles = generator.puzzles();
        for number in 1..=self.count {
            let spinner = spinner().with_message(format!("puzzle {number} of {}", self.count));
            spinner.enable_steady_tick(Duration::from_millis(200));
            let Some(generated) = puzzles.next().transpose().map_err(failure)? else { break };
            drop(spinner);
            if self.json {
                out.json(&json::generated(&generated, seed))?;
            } else {
                let name = format!("{} {metric}", generated.cost);
                let converted = generated.puzzle.convert(self.format, &name);
                // Nothing else would show where one matrix ends.
                if self.format == Format::Matrix && number > 1 {
                    writeln!(out)?;
                }
                out.write_all(converted.map_err(Failure::new)?.text.as_bytes())?;
            }
            out.flush()?;
            if out.is_closed() {
                break;
            }
        }
        Ok(Status::Answered)
    }
}

fn failure(error: GenerateError) -> Failure {
    match error {
        GenerateError::Stopped { reason: StopReason::Cancelled, .. } => {
            Failure::new(error).with_status(Status::Stopped)
        }
        GenerateError::NoneLeft { .. } | GenerateError::Stopped { .. } => Failure::new(error)
            .with_status(Status::Stopped)
            .with_help("try fewer moves, another size or seed, or a longer --time-limit"),
        _ => Failure::new(error),
    }
}
