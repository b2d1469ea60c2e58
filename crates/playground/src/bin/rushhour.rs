//! The Rush Hour page's module.

use playground::{Fault, progress, reply, seed, serve, whole};
use rushhour_model::{
    Answer, Direction, Format, Generator, Limits, Metric, Options, Progress, Puzzle, Reader,
    Record, Study, json as shapes,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Formats,
    Read(Source),
    View { position: Position, metric: Metric },
    Solve { position: Position, search: Search },
    Compare { position: Position, search: Search },
    Replay { puzzle: Puzzle, solution: String, metric: Metric },
    Judge { puzzle: Puzzle, solution: String, search: Search },
    Edit { source: Source, puzzle: Puzzle },
    Write(Puzzle),
    Generate { generator: Generator, seed: String },
}

/// A text, how to read it, and which of its puzzles is wanted.
#[derive(Deserialize)]
struct Source {
    text: String,
    reader: Reader,
    side: String,
    number: String,
}

impl Source {
    fn reader(&self) -> Result<Reader, Fault> {
        Ok(Reader { size: whole("text", "The size", &self.side)?, ..self.reader.clone() })
    }

    fn record(&self) -> Result<Record, Fault> {
        let number = whole("text", "The puzzle's number", &self.number)?.unwrap_or(1);
        let record = self.reader()?.pick(&self.text, Some(&number.to_string()));
        record.map_err(|error| Fault::of("text", error))
    }

    /// The text with `edited` in the place of its puzzle, and what else had to change.
    fn with(&self, edited: &Puzzle) -> Result<Value, Fault> {
        let own = self.record()?;
        let reader = self.reader()?;
        let records = Vec::from_iter(reader.split(&self.text));
        let at = records.partition_point(|record| record.line() < own.line());
        let reads_back = |text: &str, reader: &Reader| {
            let puzzle = reader.split(text).nth(at).and_then(|record| record.puzzle().ok());
            reader.split(text).count() == records.len()
                && puzzle.is_some_and(|it| is_same_board(&it, edited))
        };
        if let Some(Ok(new)) = own.format().map(|format| edited.convert(format, &own.name())) {
            let mut text = self.text.clone();
            text.replace_range(own.span(), &new.text);
            if reads_back(&text, &reader) {
                return Ok(
                    json!({ "text": text, "isRewritten": false, "remarks": Vec::from_iter(new.remark()) }),
                );
            }
        }
        let rewritten = |format: Format| {
            let convert = |record: &Record| {
                let puzzle = if record.line() == own.line() {
                    edited.clone()
                } else {
                    record.puzzle().ok()?
                };
                puzzle.convert(format, &record.name()).ok()
            };
            let all = records.iter().map(convert).collect::<Option<Vec<_>>>()?;
            let text = String::from_iter(all.iter().map(|it| &*it.text));
            let remarks = [format!("the text is written anew, in the {format} format")];
            let remarks = Vec::from_iter(remarks.into_iter().chain(all[at].remark()));
            reads_back(&text, &Reader::default())
                .then(|| json!({ "text": text, "isRewritten": true, "remarks": remarks }))
        };
        let no_format = "No format can hold that board together with the rest of the text.";
        Ok(own
            .format()
            .iter()
            .chain(Format::ALL)
            .find_map(|&format| rewritten(format))
            .ok_or(no_format)?)
    }
}

/// A format may give the cars other labels and another order.
fn is_same_board(a: &Puzzle, b: &Puzzle) -> bool {
    let outline =
        |it: &Puzzle| (it.width(), it.height(), it.exit(), it.cars()[it.target()], it.cars().len());
    outline(a) == outline(b)
        && a.walls() == b.walls()
        && a.cars().iter().all(|car| b.cars().contains(car))
}

/// A puzzle after some moves.
#[derive(Deserialize)]
struct Position {
    puzzle: Puzzle,
    moves: Vec<Slide>,
}

#[derive(Deserialize)]
struct Slide {
    car: String,
    direction: Direction,
    distance: usize,
}

impl Position {
    /// The position, and the cost of the moves to it.
    fn play(self, metric: Metric) -> Result<(Puzzle, u32), Fault> {
        let Self { mut puzzle, moves } = self;
        let mut cost = 0;
        for Slide { car, direction, distance } in moves {
            let mv = puzzle.move_of(&car, direction, distance)?;
            puzzle.apply(mv)?;
            cost += metric.cost(&[mv]);
        }
        Ok((puzzle, cost))
    }
}

#[derive(Deserialize)]
struct Search {
    options: Options,
    megabytes: usize,
}

impl Search {
    fn options(self) -> Options {
        let limits = Limits::none().memory(self.megabytes.saturating_mul(1 << 20));
        Options { limits, ..self.options }
    }
}

fn show_progress(puzzle: &Puzzle) -> impl Fn(&Progress) {
    |it| {
        progress(
            || json!({ "words": it.to_string(), "moves": it.moves.as_ref().map(|it| shapes::moves(puzzle, it)) }),
        )
    }
}

fn solved(answer: &Answer) -> Value {
    json!({
        "moves": answer.moves().map(|moves| shapes::moves(answer.puzzle(), moves)),
        "count": answer.cost(),
        "text": answer.to_string(),
        "shortfall": answer.shortfall(),
    })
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
        // A faulty puzzle does not keep the others from being counted.
        Request::Read(source) => {
            let count = source.reader.split(&source.text).count();
            match source.record().and_then(|it| it.puzzle().map_err(Fault::in_field("text"))) {
                Ok(puzzle) => json!({ "count": count, "puzzle": puzzle }),
                Err(fault) => json!({ "count": count, "fault": fault }),
            }
        }
        Request::View { position, metric } => {
            let (puzzle, count) = position.play(metric)?;
            let legal = puzzle.legal_moves();
            json!({ "legal": shapes::moves(&puzzle, &legal), "solved": puzzle.is_solved(), "puzzle": puzzle, "count": count })
        }
        Request::Solve { position, search } => {
            let (puzzle, _) = position.play(search.options.metric)?;
            solved(&puzzle.solve(&search.options(), show_progress(&puzzle)))
        }
        Request::Compare { position, search } => {
            let (puzzle, _) = position.play(search.options.metric)?;
            json!(shapes::comparison("", &Study::with(&puzzle, &search.options())?.compare()))
        }
        Request::Replay { puzzle, solution, metric } => {
            let verdict = puzzle.replay(&solution, metric).map_err(Fault::in_field("solution"))?;
            json!({
                "verdict": verdict.to_string(),
                "moves": shapes::moves(&puzzle, &verdict.moves),
                "flaw": verdict.flaw.as_ref().map(|flaw| Fault::at("solution", &flaw.place, flaw)),
            })
        }
        Request::Judge { puzzle, solution, search } => {
            puzzle.judge(&solution, &search.options(), show_progress(&puzzle))?.to_string().into()
        }
        Request::Edit { source, puzzle } => source.with(&puzzle)?,
        Request::Write(puzzle) => write(&puzzle)?.into(),
        Request::Generate { generator, seed: text } => {
            write(&Generator { seed: seed("text", &text)?, ..generator }.generate()?.puzzle)?.into()
        }
    })
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<JsValue, JsValue> {
    serve(request, answer)
}

fn main() {}
