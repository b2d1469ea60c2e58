//! Rush Hour. Answers cross to Python in the library's own JSON.

use std::path::PathBuf;
use std::time::Instant;

use pyo3::prelude::*;
use rushhour_model::draw::Drawing;
use rushhour_model::{
    Algorithm, Answer, Batch, BatchItem, Direction, Format, Generator, Metric, Move, PickError,
    Puzzle, Reader, Record, Solution, Solver, Study, Verdict, json as shapes,
};

use crate::callbacks::Failure;
use crate::convert::{choose, json, parse_error, value_error, with_setting};
use crate::limits::Limits;

const METRICS: [(&str, Metric); 2] = [("slides", Metric::Slides), ("steps", Metric::Steps)];
const ALGORITHMS: [(&str, Algorithm); 4] = [
    ("auto", Algorithm::Auto),
    ("bfs", Algorithm::BreadthFirst),
    ("blocking", Algorithm::Blocking),
    ("advanced", Algorithm::Advanced),
];
const FORMATS: [(&str, Format); 6] = [
    ("course", Format::Course),
    ("grid", Format::Grid),
    ("jams", Format::Jams),
    ("csv", Format::Csv),
    ("itb", Format::Itb),
    ("matrix", Format::Matrix),
];
const DIRECTIONS: [(&str, Direction); 4] =
    [("L", Direction::Left), ("R", Direction::Right), ("U", Direction::Up), ("D", Direction::Down)];

/// A car's label, a direction's letter and a distance.
type Slide = (String, String, usize);
/// An answer as JSON, and as the course's text.
type Answered = (String, String);

/// A text and how to read it, as the Python class `_Input` holds them.
#[derive(FromPyObject)]
pub(crate) struct Input {
    text: String,
    path: Option<PathBuf>,
    format: Option<String>,
    size: Option<usize>,
    target: Option<String>,
}

impl Input {
    fn reader(&self) -> PyResult<Reader> {
        let format = self.format.as_deref().map(|name| choose(name, &FORMATS)).transpose()?;
        let reader = self
            .path
            .iter()
            .fold(format.into_iter().fold(Reader::new(), Reader::format), Reader::path);
        Ok(self
            .target
            .iter()
            .fold(self.size.into_iter().fold(reader, Reader::size), Reader::target))
    }

    fn parse(&self, record: &Record) -> PyResult<NativePuzzle> {
        record.puzzle().map(NativePuzzle).map_err(|error| {
            parse_error(&self.text, error.span().start, with_setting(&error, error.setting()))
        })
    }
}

#[pyclass(frozen, eq, hash, module = "search_kit._native")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct NativePuzzle(Puzzle);

#[pymethods]
impl NativePuzzle {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn read(input: Input) -> PyResult<Self> {
        input.parse(&input.reader()?.pick(&input.text, None).map_err(|error| match error {
            PickError::Several { .. } => {
                value_error(format_args!("{error}; read_all takes them all"))
            }
            _ => parse_error(&input.text, 0, error),
        })?)
    }

    #[staticmethod]
    fn read_all(py: Python<'_>, input: Input) -> PyResult<Vec<Self>> {
        py.detach(|| {
            input.reader()?.split(&input.text).map(|record| input.parse(&record)).collect()
        })
    }

    #[staticmethod]
    fn generate(
        py: Python<'_>,
        size: usize,
        min_moves: u32,
        walls: usize,
        seed: u64,
        limits: &Limits,
    ) -> PyResult<Self> {
        let generator = Generator::new(size).min_moves(min_moves).walls(walls).seed(seed);
        let generated = limits.run(py, |limits| generator.limits(limits).generate())?;
        Ok(Self(generated.map_err(value_error)?.puzzle))
    }

    fn json(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn legal_moves(&self) -> Vec<(&str, char, usize)> {
        let slide =
            |mv: Move| (self.0.labels()[mv.car()].as_str(), mv.direction().letter(), mv.distance());
        self.0.legal_moves().into_iter().map(slide).collect()
    }

    fn play(&self, slide: Slide) -> PyResult<Self> {
        let mut next = self.0.clone();
        next.apply(self.as_move(&slide)?).map_err(value_error)?;
        Ok(Self(next))
    }

    /// The text, and each car whose label it changes.
    fn convert(&self, format: &str) -> PyResult<(String, Vec<(String, String)>)> {
        let converted = self.0.convert(choose(format, &FORMATS)?, "puzzle").map_err(value_error)?;
        Ok((converted.text, converted.relabelled))
    }

    /// Moves as the course writes a solution.
    fn spell(&self, slides: Vec<Slide>, metric: &str) -> PyResult<String> {
        let moves = self.as_moves(&slides)?;
        let lines = String::from_iter(moves.iter().map(|&mv| format!("\n{}", self.0.spell(mv))));
        Ok(format!("{}{lines}", choose(metric, &METRICS)?.cost(&moves)))
    }

    fn draw(&self, kind: &str, slides: Vec<Slide>) -> PyResult<String> {
        let moves = self.as_moves(&slides)?;
        let drawing = Drawing::new(&self.0).moves(&moves).map_err(value_error)?;
        Ok(match kind {
            "svg" => drawing.svg(),
            "html" => drawing.html(),
            _ => drawing.to_string(),
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        algorithm: &str,
        metric: &str,
        jobs: usize,
        limits: &Limits,
    ) -> PyResult<Answered> {
        let start = Instant::now();
        let solver = Solver::new().algorithm(choose(algorithm, &ALGORITHMS)?).jobs(jobs);
        let answer = self.answer(py, solver, choose(metric, &METRICS)?, limits)?;
        Ok((json(shapes::timed_answer(&answer, start.elapsed()))?, answer.to_string()))
    }

    /// The textbook's A*, with a heuristic that is written in Python.
    fn study(
        &self,
        heuristic: Bound<'_, PyAny>,
        metric: &str,
        limits: &Limits,
    ) -> PyResult<Answered> {
        Study::accepts(&self.0).map_err(value_error)?;
        let (failure, start) = (Failure::default(), Instant::now());
        let study = Study::new(&self.0).metric(choose(metric, &METRICS)?).limits(limits.native());
        let answer = study.solve(|position| {
            let estimate = failure.attempt(|| {
                let estimate = heuristic.call1((Self(position.clone()),))?;
                let fault = |_| {
                    value_error(format_args!(
                        "expected the heuristic to give an int from 0 up, not {estimate:?}"
                    ))
                };
                estimate.extract::<u32>().map_err(fault)
            });
            estimate.unwrap_or_else(|| {
                limits.cancel.cancel();
                0
            })
        });
        failure.check(heuristic.py())?;
        Ok((json(shapes::timed_answer(&answer, start.elapsed()))?, answer.to_string()))
    }

    /// The verdict as JSON, and as a line.
    fn verify(
        &self,
        py: Python<'_>,
        text: &str,
        metric: &str,
        jobs: Option<usize>,
        limits: &Limits,
    ) -> PyResult<(String, String)> {
        let metric = choose(metric, &METRICS)?;
        let solution = text
            .parse::<Solution>()
            .map_err(|error| parse_error(text, error.span().start, error))?;
        let mut verdict = match solution.verify(&self.0, metric) {
            Ok(moves) => Verdict::legal(moves.as_deref(), metric),
            Err(flaw) => Verdict::invalid(flaw, metric),
        };
        if let Some(jobs) = jobs.filter(|_| verdict.valid != Some(false)) {
            verdict =
                verdict.against(&self.answer(py, Solver::new().jobs(jobs), metric, limits)?);
        }
        Ok((json(&verdict)?, verdict.to_string()))
    }
}

impl NativePuzzle {
    fn as_move(&self, (label, direction, distance): &Slide) -> PyResult<Move> {
        let car = self.0.labels().iter().position(|it| it == label);
        let car = car.ok_or_else(|| value_error(format_args!("no car is labelled {label:?}")))?;
        Ok(Move::new(car, choose(direction, &DIRECTIONS)?, *distance))
    }

    fn as_moves(&self, slides: &[Slide]) -> PyResult<Vec<Move>> {
        slides.iter().map(|slide| self.as_move(slide)).collect()
    }

    fn answer(
        &self,
        py: Python<'_>,
        solver: Solver,
        metric: Metric,
        limits: &Limits,
    ) -> PyResult<Answer> {
        let report =
            limits.run(py, |limits| solver.metric(metric).limits(limits).solve(&self.0))?;
        Ok(Answer::new(self.0.clone(), metric, report))
    }
}

/// Every puzzle of the input must be sound, as `NativePuzzle::read_all` finds.
#[pyfunction]
pub(crate) fn solve_all(
    py: Python<'_>,
    input: Input,
    algorithm: &str,
    metric: &str,
    jobs: usize,
    limits: &Limits,
) -> PyResult<Vec<Answered>> {
    const BETWEEN_PARTS: char = '\u{1f}';
    const AFTER_ANSWER: &str = "\u{1e}\n";
    let batch = Batch::new()
        .algorithm(choose(algorithm, &ALGORITHMS)?)
        .metric(choose(metric, &METRICS)?)
        .jobs(jobs);
    let records = input.reader()?.records(std::io::Cursor::new(input.text));
    // No label holds a control character, so these two cannot be mistaken.
    let describe = |item: &BatchItem| {
        let text = item.answer.as_ref().map(Answer::to_string).unwrap_or_default();
        let data = serde_json::to_string(&shapes::batch_item(item, true)).unwrap_or_default();
        format!("{data}{BETWEEN_PARTS}{text}{}", AFTER_ANSWER.trim_end_matches('\n'))
    };
    let mut out = Vec::new();
    limits
        .run(py, |limits| batch.limits(limits).run(records, describe, &mut out))?
        .map_err(value_error)?;
    let out = String::from_utf8(out).map_err(value_error)?;
    let parts = out.split_terminator(AFTER_ANSWER).flat_map(|it| it.split_once(BETWEEN_PARTS));
    Ok(parts.map(|(data, text)| (data.to_owned(), text.to_owned())).collect())
}
