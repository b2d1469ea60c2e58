//! `rushhour compare`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use cli_support::Column::{Free, Left, Right};
use cli_support::{Column, Failure, Status, Stdout, Table, cell, interrupted};
use rushhour_model::{Algorithm, Outcome, Stats, Study, Trial, json};

use crate::input::{Named, Selection};
use crate::options::{LimitOptions, MetricOption};

const COLUMNS: [(&str, Column); 7] = [
    ("algorithm", Left(9)),
    ("depth", Right(6)),
    ("expanded", Right(10)),
    ("generated", Right(11)),
    ("branching", Right(10)),
    ("ms", Right(10)),
    ("puzzle", Free),
];

/// Compare the heuristics in one textbook A*, on each puzzle of a file
#[derive(Args)]
#[command(after_help = "\
A* takes the node of least g + h, and of equals the one queued first. It ends when it takes a goal.
Any other node is expanded, and generates a node for every legal move. bfs has the heuristic 0.

Each search has the limits to itself. A depth of >=N is the bound of one that was stopped.

Example:
  rushhour compare jams.txt --csv > table.csv")]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    metric: MetricOption,
    /// Run the solver's own modes 0, 1 and 2, which skip moves in different ways
    #[arg(long)]
    solver: bool,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Print the table as CSV, with no totals
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Arguments {
    pub(crate) fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let file = self.selection.read()?;
        let count = file.check_for_study()?;
        let metric = self.metric.metric;
        let limits = self.limits.start();
        let mut status = Status::Answered;
        let mut totals = [(Algorithm::Auto, Stats::default(), Duration::ZERO); 3];
        let table = (!self.json).then(|| Table::begin(&COLUMNS, self.csv, out)).transpose()?;
        for (number, Named { puzzle, name, .. }) in (1_u64..).zip(file.puzzles()) {
            out.flush()?;
            if out.is_closed() {
                break;
            }
            let study = Study::new(&puzzle).metric(metric).limits(limits.clone());
            let trials = if self.solver { study.compare_solvers() } else { study.compare() };
            let label = if name.is_empty() && count > 1 { &number.to_string() } else { &name };
            for (trial, total) in trials.iter().zip(&mut totals) {
                *total =
                    (trial.algorithm, total.1.then(trial.answer.stats()), total.2 + trial.time);
                if let Outcome::Stopped(_) = trial.answer.outcome() {
                    status = Status::Stopped;
                }
                table.iter().try_for_each(|table| table.write(&trial_row(trial, label), out))?;
            }
            if self.json {
                out.json(&json::comparison(&name, &trials))?;
            }
            if limits.is_cancelled() {
                return Err(interrupted());
            }
        }
        if let Some(table) = table.filter(|_| count > 1 && !self.csv) {
            totals.into_iter().try_for_each(|total| table.write(&row(total, "total"), out))?;
        }
        Ok(status)
    }
}

fn trial_row(Trial { algorithm, answer, time, .. }: &Trial, name: &str) -> [String; 7] {
    let [algorithm, _, expanded, generated, _, ms, name] =
        row((*algorithm, answer.stats(), *time), name);
    let depth = match (answer.outcome(), answer.cost()) {
        (Outcome::Stopped(stopped), _) => format!(">={}", stopped.lower_bound),
        (_, cost) => cost.map_or(-1, i64::from).to_string(),
    };
    let branching = cell(answer.branching_factor().map(|factor| format!("{factor:.3}")));
    [algorithm, depth, expanded, generated, branching, ms, name]
}

/// A row with no depth or branching factor.
fn row((algorithm, stats, time): (Algorithm, Stats, Duration), name: &str) -> [String; 7] {
    let expanded = stats.expanded.to_string();
    let generated = stats.generated.to_string();
    let ms = format!("{:.2}", time.as_secs_f64() * 1e3);
    [algorithm.to_string(), String::new(), expanded, generated, String::new(), ms, name.into()]
}
