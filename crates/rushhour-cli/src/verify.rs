//! `rushhour verify`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use cli_support::{Failure, Status, Stdout};
use rushhour_model::{Puzzle, Verdict};

use crate::input::{Selection, check_flaw, read_solution};
use crate::options::SolverOptions;
use crate::solve::{finished, progress};

/// Replay a solution, and name its first illegal move
#[derive(Args)]
#[command(after_help = "\
The exit status is 0 if the solution holds, 1 if it does not, and 2 if it cannot be read.

Example:
  rushhour verify puzzle.txt solution.txt --optimal")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The solution, as the solver prints it, as car,move rows or as A+2 B-1, or - for standard input
    solution: PathBuf,
    /// Also check that no solution is shorter, or that a -1 is true
    #[arg(long)]
    optimal: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        self.selection.leaves_room_for(&self.solution)?;
        let puzzle = self.selection.one()?.puzzle;
        let (verdict, status) = self.judge(&puzzle).unwrap_or_else(|failure| {
            (Verdict::invalid(&failure, self.solver.counted.metric), Err(failure))
        });
        if self.json {
            out.json(&verdict)?;
        } else if status.is_ok() {
            let hint = if verdict.valid.is_none() { "; add --optimal" } else { "" };
            writeln!(out, "{verdict}{hint}")?;
        }
        status
    }

    fn judge(&self, puzzle: &Puzzle) -> Result<(Verdict, Result<Status, Failure>), Failure> {
        let input = read_solution(&self.solution)?;
        let metric = self.solver.counted.metric;
        let verdict = match self.optimal {
            true => puzzle.judge(&input.text, &self.solver.start(), progress()),
            false => puzzle.replay(&input.text, metric),
        };
        let verdict = verdict.map_err(|error| input.blame(&error))?;
        let status = match (&verdict.answer, verdict.optimal) {
            (_, Some(false)) => Err(input.error(&verdict).with_status(Status::CheckFailed)),
            (Some(answer), None) => finished(answer),
            _ => check_flaw(&input, &verdict),
        };
        Ok((verdict, status))
    }
}
