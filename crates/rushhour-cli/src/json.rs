//! The shapes that `--json` prints.

use std::io::{self, Write};
use std::time::Duration;

use rushhour_model::{Answer, Metric, Move, Outcome, Puzzle, StopReason};
use serde::Serialize;

/// Writes a value on a line of its own.
pub(crate) fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Serialize)]
pub(crate) struct JsonAnswer<'a> {
    status: &'static str,
    metric: Metric,
    count: Option<u32>,
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    moves: Option<Vec<JsonMove<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<JsonStats>,
}

impl<'a> JsonAnswer<'a> {
    pub(crate) fn new(answer: &'a Answer, stats: Option<JsonStats>) -> Self {
        let (status, reason) = match answer.outcome() {
            Outcome::Solved(_) => ("solved", None),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::Stopped(stopped) => ("limit", Some(reason(stopped.reason))),
        };
        let (metric, count, lower_bound) = (answer.metric(), answer.cost(), answer.lower_bound());
        let moves = answer.moves().map(|moves| JsonMove::list(answer.puzzle(), moves));
        Self { status, metric, count, lower_bound, reason, moves, stats }
    }
}

fn reason(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Memory => "memory",
        StopReason::Time => "time",
        StopReason::Cancelled => "cancelled",
        _ => "other",
    }
}

#[derive(Serialize)]
pub(crate) struct JsonMove<'a> {
    car: &'a str,
    direction: char,
    distance: usize,
}

impl<'a> JsonMove<'a> {
    pub(crate) fn list(puzzle: &'a Puzzle, moves: &[Move]) -> Vec<Self> {
        let describe = |mv: &Move| Self {
            car: &puzzle.labels()[mv.car()],
            direction: mv.direction().letter(),
            distance: mv.distance(),
        };
        moves.iter().map(describe).collect()
    }
}

#[derive(Serialize)]
pub(crate) struct JsonStats {
    expanded: u64,
    generated: u64,
    stored: u64,
    memory: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

impl JsonStats {
    pub(crate) fn new(answer: &Answer, time: Option<Duration>) -> Self {
        let rushhour_model::Stats { expanded, generated, stored, memory, .. } = answer.stats();
        Self { expanded, generated, stored, memory, seconds: time.map(|time| time.as_secs_f64()) }
    }
}
