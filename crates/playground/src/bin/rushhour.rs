//! The Rush Hour page's module.

use playground::{Fault, progress, reply, seed, serve};
use rushhour_model::{
    Direction, Format, Generator, Limits, Options, Puzzle, Reader, Study, json as shapes,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Formats,
    View(Position),
    Solve(Position),
    Compare(Position),
    Verify { position: Position, solution: String },
    Write(Puzzle),
    Generate { generator: Generator, seed: String },
}

/// One puzzle of a text, after some moves, and how to search from there.
#[derive(Deserialize)]
struct Position {
    text: String,
    reader: Reader,
    number: usize,
    moves: Vec<Slide>,
    options: Options,
    megabytes: usize,
}

#[derive(Deserialize)]
struct Slide {
    car: String,
    direction: Direction,
    distance: usize,
}

impl Position {
    /// The position, and the cost of the moves to it.
    fn read(&self) -> Result<(Puzzle, u32), Fault> {
        let record = self.reader.pick(&self.text, Some(&self.number.to_string()));
        let mut puzzle = record.and_then(|it| it.puzzle()).map_err(Fault::in_field("text"))?;
        let mut cost = 0;
        for Slide { car, direction, distance } in &self.moves {
            let mv = puzzle.move_of(car, *direction, *distance)?;
            puzzle.apply(mv)?;
            cost += self.options.metric.cost(&[mv]);
        }
        Ok((puzzle, cost))
    }

    fn options(&self) -> Options {
        let limits = Limits::none().memory(self.megabytes.saturating_mul(1 << 20));
        Options { limits, ..self.options }
    }
}

/// In the first format that can hold it.
fn write(puzzle: &Puzzle) -> Result<String, Fault> {
    let attempts = Format::ALL.iter().map(|&format| puzzle.convert(format, "puzzle"));
    let written = attempts.reduce(|first, next| first.or_else(|error| next.or(Err(error))));
    Ok(written.ok_or("There is no format.")??.text)
}

fn answer(request: Request) -> Result<JsValue, Fault> {
    reply(&match request {
        Request::Formats => json!(Format::ALL),
        Request::View(position) => {
            let (puzzle, count) = position.read()?;
            json!({
                "legal": shapes::moves(&puzzle, &puzzle.legal_moves()),
                "solved": puzzle.is_solved(),
                "puzzles": position.reader.split(&position.text).count(),
                "puzzle": puzzle,
                "count": count,
            })
        }
        Request::Solve(position) => {
            let answer =
                position.read()?.0.solve(&position.options(), |it| progress(it.to_string()));
            json!({ "answer": shapes::answer(&answer), "text": answer.to_string(), "shortfall": answer.shortfall() })
        }
        Request::Compare(position) => {
            let (puzzle, _) = position.read()?;
            json!(shapes::comparison("", &Study::with(&puzzle, &position.options())?.compare()))
        }
        Request::Verify { position, solution } => {
            let (puzzle, _) = position.read()?;
            let verdict =
                puzzle.judge(&solution, &position.options(), |it| progress(it.to_string()));
            let verdict = verdict.map_err(Fault::in_field("solution"))?;
            json!({
                "verdict": verdict.to_string(),
                "moves": shapes::moves(&puzzle, &verdict.moves),
                "flaw": verdict.flaw.as_ref().map(|flaw| Fault::at("solution", &flaw.place, flaw)),
            })
        }
        Request::Write(puzzle) => write(&puzzle)?.into(),
        Request::Generate { generator, seed: text } => {
            write(&Generator { seed: seed(&text)?, ..generator }.generate()?.puzzle)?.into()
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
