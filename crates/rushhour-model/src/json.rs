//! The shapes that the `rushhour` program prints as JSON, for any front end to share.
//!
//! They name cars by their labels. A later release may add keys, and keeps those that are here.
//! [`Puzzle`] and [`Verdict`] serialise as they are.

use std::time::Duration;

use search::{Outcome, Stats, StopReason, Stopped};
use serde::Serialize;

use crate::diagram::one_line;
#[cfg(feature = "grade")]
use crate::grade::{Grade, Mark};
use crate::{
    Analysis, Answer, BatchItem, Expansion, Generated, Metric, Move, Puzzle, Trial, Verdict,
};

/// `status`, `metric`, `count`, `lower_bound` and `moves`, and after a limit its `reason`.
pub fn answer(answer: &Answer) -> impl Serialize {
    AnswerShape::new(answer, None)
}

/// An [`answer`] with its `stats`, and among them any `seconds`.
pub fn answer_with_stats(answer: &Answer, time: Option<Duration>) -> impl Serialize {
    AnswerShape::new(answer, Some(StatsShape::new(answer, time)))
}

/// `node`, `g`, `h`, `f`, `parent`, `move` and `position`.
pub fn expansion(expansion: &Expansion) -> impl Serialize + use<> {
    #[derive(Serialize)]
    struct Shape {
        node: u64,
        g: u32,
        h: u32,
        f: u32,
        parent: Option<u64>,
        r#move: Option<MoveShape<String>>,
        position: String,
    }
    let &Expansion { number, parent, ref position, g, h } = expansion;
    let (parent, mv) = parent.unzip();
    let r#move = mv.map(|mv| MoveShape::new(position, mv));
    Shape { node: number, g, h, f: expansion.f(), parent, r#move, position: one_line(position) }
}

/// `number` and `name`, then an [`answer`], or the `status` "error" with its `line` and `reason`.
pub fn batch_item(item: &BatchItem, with_stats: bool) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a> {
        number: usize,
        name: &'a str,
        #[serde(flatten)]
        result: ResultShape<'a>,
    }
    #[derive(Serialize)]
    #[serde(untagged)]
    enum ResultShape<'a> {
        Answer(AnswerShape<'a>),
        Error { status: &'static str, line: usize, reason: String },
    }
    let result = match &item.answer {
        Ok(answer) => {
            let stats = with_stats.then(|| StatsShape::new(answer, None));
            ResultShape::Answer(AnswerShape::new(answer, stats))
        }
        Err(error) => {
            let line = error.place().line;
            ResultShape::Error { status: "error", line, reason: error.to_string() }
        }
    };
    Shape { number: item.number, name: &item.name, result }
}

/// `name` and `trials`. Each is an [`answer_with_stats`] with its `algorithm` and `branching_factor`.
pub fn comparison(name: &str, trials: &[Trial]) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a, T> {
        name: &'a str,
        trials: Vec<TrialShape<T>>,
    }
    #[derive(Serialize)]
    struct TrialShape<T> {
        algorithm: crate::Algorithm,
        #[serde(flatten)]
        answer: T,
        branching_factor: Option<f64>,
    }
    let trials = trials.iter().map(|trial| TrialShape {
        algorithm: trial.algorithm,
        answer: answer_with_stats(&trial.answer, Some(trial.time)),
        branching_factor: trial.answer.branching_factor(),
    });
    Shape { name, trials: trials.collect() }
}

/// `name`, `status`, `metric`, `states`, `count`, `distances`, and `hardest` with its `count` and
/// `puzzle`. After a limit there are only `name`, `status`, `reason` and `states_at_least`.
pub fn analysis<'a>(
    name: &'a str,
    analysis: &'a Result<Analysis, Stopped<(), u64>>,
) -> impl Serialize {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Shape<'a> {
        Finished {
            name: &'a str,
            status: &'static str,
            metric: Metric,
            states: u64,
            count: Option<u32>,
            distances: &'a [u64],
            hardest: Option<Counted<'a>>,
        },
        Stopped {
            name: &'a str,
            status: &'static str,
            reason: StopReason,
            states_at_least: u64,
        },
    }
    match analysis {
        Ok(Analysis { metric, states, cost, distances, hardest }) => Shape::Finished {
            name,
            status: if cost.is_some() { "solved" } else { "unsolvable" },
            metric: *metric,
            states: *states,
            count: *cost,
            distances,
            hardest: hardest.as_ref().map(|it| Counted { count: it.cost, puzzle: &it.position }),
        },
        &Err(Stopped { reason, lower_bound, .. }) => {
            Shape::Stopped { name, status: "limit", reason, states_at_least: lower_bound }
        }
    }
}

/// `name`, `puzzle`, and the legal `moves` of a solution, with the `flaw` that follows them if any.
pub fn board<'a>(name: &'a str, puzzle: &'a Puzzle, solution: Option<&Verdict>) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a> {
        name: &'a str,
        puzzle: &'a Puzzle,
        moves: Vec<MoveShape<&'a str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        flaw: Option<String>,
    }
    let moves = list(puzzle, solution.map_or(&[], |it| &it.moves));
    Shape { name, puzzle, moves, flaw: solution.and_then(|it| Some(it.flaw.as_ref()?.to_string())) }
}

/// A list of `car`, `direction` and `distance`.
pub fn moves(puzzle: &Puzzle, moves: &[Move]) -> impl Serialize {
    list(puzzle, moves)
}

/// `number`, `name` and `result`, the keys of a [`Verdict`], `shortest` and `seconds`.
#[cfg(feature = "grade")]
pub fn grade<'a>(
    number: usize,
    name: &'a str,
    student: Option<&'a str>,
    grade: &'a Grade,
) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a> {
        number: usize,
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        student: Option<&'a str>,
        result: Mark,
        #[serde(flatten)]
        verdict: &'a Verdict,
        shortest: Option<u32>,
        seconds: f64,
    }
    let &Grade { mark, ref verdict, shortest, time, .. } = grade;
    Shape { number, name, student, result: mark, verdict, shortest, seconds: time.as_secs_f64() }
}

/// `seed`, `count` and `puzzle`.
pub fn generated(generated: &Generated, seed: u64) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a> {
        seed: u64,
        #[serde(flatten)]
        counted: Counted<'a>,
    }
    Shape { seed, counted: Counted { count: generated.cost, puzzle: &generated.puzzle } }
}

/// `count`, `puzzle` and `cluster_size`.
pub fn enumerated(found: &crate::Enumerated) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<'a> {
        #[serde(flatten)]
        counted: Counted<'a>,
        cluster_size: u64,
    }
    let counted = Counted { count: found.moves, puzzle: &found.puzzle };
    Shape { counted, cluster_size: found.cluster_size }
}

#[derive(Serialize)]
struct Counted<'a> {
    count: u32,
    puzzle: &'a Puzzle,
}

#[derive(Serialize)]
struct AnswerShape<'a> {
    status: &'static str,
    metric: Metric,
    count: Option<u32>,
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<StopReason>,
    moves: Option<Vec<MoveShape<&'a str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsShape>,
}

impl<'a> AnswerShape<'a> {
    fn new(answer: &'a Answer, stats: Option<StatsShape>) -> Self {
        let (status, reason) = match answer.outcome() {
            Outcome::Solved(_) => ("solved", None),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::Stopped(stopped) if stopped.reason == StopReason::Inadmissible => {
                ("unproven", Some(stopped.reason))
            }
            Outcome::Stopped(stopped) => ("limit", Some(stopped.reason)),
        };
        let metric = answer.metric();
        let count = answer.cost();
        let lower_bound = answer.lower_bound();
        let moves = answer.moves().map(|moves| list(answer.puzzle(), moves));
        Self { status, metric, count, lower_bound, reason, moves, stats }
    }
}

#[derive(Serialize)]
struct MoveShape<L> {
    car: L,
    direction: char,
    distance: usize,
}

impl<'a, L: From<&'a str>> MoveShape<L> {
    fn new(puzzle: &'a Puzzle, mv: Move) -> Self {
        let car = puzzle.label(mv.car()).into();
        Self { car, direction: mv.direction().letter(), distance: mv.distance() }
    }
}

fn list<'a>(puzzle: &'a Puzzle, moves: &[Move]) -> Vec<MoveShape<&'a str>> {
    moves.iter().map(|&mv| MoveShape::new(puzzle, mv)).collect()
}

#[derive(Serialize)]
struct StatsShape {
    expanded: u64,
    generated: u64,
    stored: u64,
    memory: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

impl StatsShape {
    fn new(answer: &Answer, time: Option<Duration>) -> Self {
        let Stats { expanded, generated, stored, memory, .. } = answer.stats();
        Self { expanded, generated, stored, memory, seconds: time.map(|time| time.as_secs_f64()) }
    }
}
