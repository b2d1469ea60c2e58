//! `rushhour show`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use cli_support::{
    Failure, Status, Stdout, check_outputs, is_standard_stream, note, output_file, write_file,
};
use rushhour_model::draw::Drawing;
use rushhour_model::json;

use crate::input::{Named, Selection, check_flaw, read_solution};
use crate::options::MetricOption;

/// Draw a puzzle, and a solution move by move
#[derive(Args)]
#[command(after_help = "\
A faulty solution is drawn up to the move that fails, and the exit status is 1.

Example:
  rushhour solve puzzle.txt | rushhour show puzzle.txt - --html player.html")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// A solution, or - for standard input
    solution: Option<PathBuf>,
    /// Write a page that plays the solution, and works offline
    #[arg(long, value_name = "OUT", value_parser = output_file(&["html", "htm"]))]
    html: Option<PathBuf>,
    /// Write a picture
    #[arg(long, value_name = "OUT", value_parser = output_file(&["svg", "xml"]))]
    svg: Option<PathBuf>,
    #[command(flatten)]
    metric: MetricOption,
    /// Print the board and the moves as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        self.check_usage()?;
        let solution = self.solution.as_deref().map(read_solution).transpose()?;
        let Named { puzzle, name, .. } = self.selection.one()?;
        let mut status = Ok(Status::Answered);
        let mut verdict = None;
        if let Some(input) = solution {
            let replayed = puzzle.replay(&input.text, self.metric.metric);
            let verdict = verdict.insert(replayed.map_err(|error| input.blame(&error))?);
            if verdict.valid.is_none() {
                note("the solution is -1, so there are no moves to show");
            }
            status = check_flaw(&input, verdict);
        }
        let mut drawing = Drawing::new(&puzzle).title(&name);
        if let Some(verdict) = &verdict {
            drawing = drawing.solution(verdict).map_err(Failure::new)?;
        }
        if !self.json && self.html.is_none() && self.svg.is_none() {
            let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
            write!(out, "{}", drawing.colour(io::stdout().is_terminal() && !is_plain))?;
            return status;
        }

        if let Some(path) = &self.html {
            write_file(path, drawing.html())?;
        }
        if let Some(path) = &self.svg {
            write_file(path, drawing.svg())?;
        }
        if self.json {
            out.json(&json::board(&name, &puzzle, verdict.as_ref()))?;
        }
        status
    }

    fn check_usage(&self) -> Result<(), Failure> {
        self.solution.iter().try_for_each(|path| self.selection.leaves_room_for(path))?;
        let drawings = || self.html.iter().chain(&self.svg);
        if self.json && drawings().any(|path| is_standard_stream(path)) {
            return Err(Failure::new("a drawing on standard output leaves no room for --json"));
        }
        check_outputs(self.solution.iter().chain([&self.selection.file]), drawings())
    }
}
