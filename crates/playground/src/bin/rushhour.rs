//! The Rush Hour page's module.

use playground::{Fault, progress, reply, seed, serve, with_setting};
use rushhour_model::{
    Algorithm, Answer, Direction, Format, Generator, Limits, Metric, Move, Puzzle, Reader,
    Solution, Solver, Study, Verdict, json as shapes,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Of a random puzzle. Every size of board that the page offers has such puzzles.
const FEWEST_MOVES: u32 = 10;
/// Those in which a puzzle may have two readings.
const FORMATS: [Format; 3] = [Format::Grid, Format::Csv, Format::Matrix];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    View(Position),
    Solve { position: Position, algorithm: String, megabytes: u16 },
    Compare { position: Position, megabytes: u16 },
    Verify { position: Position, solution: String, megabytes: u16 },
    Write(Puzzle),
    Generate { size: usize, seed: String },
}

/// One puzzle of a text, after some moves.
#[derive(Deserialize)]
struct Position {
    text: String,
    /// A CSV file's name may give the size of its board.
    file: String,
    format: Option<String>,
    size: Option<usize>,
    target: Option<String>,
    number: usize,
    moves: Vec<Slide>,
    metric: Metric,
}

#[derive(Deserialize)]
struct Slide {
    car: String,
    direction: char,
    distance: usize,
}

impl Position {
    fn reader(&self) -> Reader {
        let is_named = |format: &Format| self.format == Some(format.to_string());
        let mut reader = Reader::new().path(&self.file);
        if let Some(format) = FORMATS.into_iter().find(is_named) {
            reader = reader.format(format);
        }
        if let Some(size) = self.size {
            reader = reader.size(size);
        }
        if let Some(label) = &self.target {
            reader = reader.target(label);
        }
        reader
    }

    /// The position, and the cost of the moves to it.
    fn read(&self) -> Result<(Puzzle, u32), Fault> {
        let record = self.reader().pick(&self.text, Some(&self.number.to_string()));
        let record = record.map_err(|error| Fault::at("text", &self.text, 0..0, error))?;
        let mut puzzle = record.puzzle().map_err(|error| {
            Fault::at("text", &self.text, error.span(), with_setting(&error, error.setting()))
        })?;
        let mut moves = Vec::new();
        for Slide { car, direction, distance } in &self.moves {
            let car = puzzle.labels().iter().position(|label| label == car);
            let ways = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
            let way = ways.into_iter().find(|way| way.letter() == *direction);
            let (car, way) = car.zip(way).ok_or("A move is not one of this puzzle's.")?;
            moves.push(Move::new(car, way, *distance));
            puzzle.apply(Move::new(car, way, *distance))?;
        }
        Ok((puzzle, self.metric.cost(&moves)))
    }
}

fn limits(megabytes: u16) -> Limits {
    Limits::none().memory(usize::from(megabytes).saturating_mul(1 << 20))
}

fn solve(puzzle: Puzzle, metric: Metric, algorithm: Algorithm, megabytes: u16) -> Answer {
    let mut solver = Solver::new().algorithm(algorithm).metric(metric).limits(limits(megabytes));
    let report = solver.solve_observed(&puzzle, |it| {
        progress(
            &json!({ "expanded": it.expanded, "lower_bound": it.lower_bound, "best": it.best }),
        );
    });
    Answer::new(puzzle, metric, report)
}

fn moves_json(puzzle: &Puzzle, moves: &[Move]) -> Value {
    json!(shapes::board("", puzzle, moves, None))["moves"].take()
}

/// A solution is always checked from the start of the puzzle.
fn verify(position: &Position, text: &str, megabytes: u16) -> Result<Value, Fault> {
    let ((puzzle, ..), metric) = (position.read()?, position.metric);
    let solution: Solution = text.parse().map_err(|error: rushhour_model::ParseError| {
        Fault::at("solution", text, error.span(), error)
    })?;
    let moves = solution
        .verify(&puzzle, metric)
        .map_err(|flaw| Fault::at("solution", text, flaw.span(), flaw))?;
    let played = moves_json(&puzzle, moves.as_deref().unwrap_or_default());
    let verdict = Verdict::legal(moves.as_deref(), metric);
    let verdict = verdict.against(&solve(puzzle, metric, Algorithm::Auto, megabytes));
    Ok(json!({ "verdict": verdict.to_string(), "moves": played }))
}

/// In the first format that can hold it.
fn write(puzzle: &Puzzle) -> Result<String, Fault> {
    let others = [Format::Grid, Format::Itb, Format::Matrix];
    let convert = |format| puzzle.convert(format, "puzzle");
    let written = others.into_iter().fold(convert(Format::Course), |written, format| {
        written.or_else(|first| convert(format).map_err(|_| first))
    });
    Ok(written?.text)
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::View(position) => {
            let (puzzle, count) = position.read()?;
            json!({
                "legal": moves_json(&puzzle, &puzzle.legal_moves()),
                "solved": puzzle.is_solved(),
                "puzzles": position.reader().split(&position.text).count(),
                "puzzle": puzzle,
                "count": count,
            })
        }
        Request::Solve { position, algorithm, megabytes } => {
            let all = [
                Algorithm::Auto,
                Algorithm::BreadthFirst,
                Algorithm::Blocking,
                Algorithm::Advanced,
            ];
            let algorithm = all
                .into_iter()
                .find(|it| it.to_string() == algorithm)
                .ok_or("No search has that name.")?;
            let answer = solve(position.read()?.0, position.metric, algorithm, megabytes);
            json!({ "answer": shapes::answer(&answer), "text": answer.to_string() })
        }
        Request::Compare { position, megabytes } => {
            let (puzzle, ..) = position.read()?;
            Study::accepts(&puzzle)?;
            let study = Study::new(&puzzle).metric(position.metric).limits(limits(megabytes));
            json!(shapes::comparison("", &study.compare()))
        }
        Request::Verify { position, solution, megabytes } => {
            verify(&position, &solution, megabytes)?
        }
        Request::Write(puzzle) => write(&puzzle)?.into(),
        Request::Generate { size, seed: text } => write(
            &Generator::new(size).min_moves(FEWEST_MOVES).seed(seed(&text)?).generate()?.puzzle,
        )?
        .into(),
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
