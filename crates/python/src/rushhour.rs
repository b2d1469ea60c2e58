//! Rush Hour. Options come from Python as JSON, and answers go back in the library's own.

use pyo3::prelude::*;
use rushhour_model::draw::Drawing;
use rushhour_model::{
    Answer, Batch, Generator, Move, Options, Puzzle, Reader, Record, Setting, Study, json as shapes,
};

use crate::callbacks::Failure;
use crate::convert::{from_json, json, options, parse_error, parse_error_with, value_error};
use crate::limits::Limits;

/// A car's label, a direction's letter and a distance.
type Slide = (String, String, usize);
/// An answer as JSON, and as the course's text.
type Answered = (String, String);
/// The fields of the Python class `Verdict`.
type Judged = (Option<bool>, Option<u32>, Option<bool>, String, bool);

fn answered(answer: &Answer) -> PyResult<Answered> {
    Ok((json(shapes::answer_with_stats(answer, None))?, answer.to_string()))
}

fn solving(json: &str, limits: &Limits) -> PyResult<Options> {
    Ok(Options { limits: limits.native(), ..options(json)? })
}

#[pyclass(frozen, eq, hash, module = "search_kit._native")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct NativePuzzle(Puzzle);

#[pymethods]
impl NativePuzzle {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        from_json(json).map(Self)
    }

    #[staticmethod]
    fn read(text: &str, reader: &str) -> PyResult<Self> {
        match options::<Reader>(reader)?.pick(text, None) {
            Err(error) if error.setting() == Some(Setting::Puzzle) => {
                Err(parse_error_with(&error, "; read_all takes them all"))
            }
            picked => Self::of(&picked.map_err(parse_error)?),
        }
    }

    #[staticmethod]
    fn read_all(py: Python<'_>, text: &str, reader: &str) -> PyResult<Vec<Self>> {
        let reader: Reader = options(reader)?;
        py.detach(|| reader.split(text).map(|record| Self::of(&record)).collect())
    }

    #[staticmethod]
    fn generate(py: Python<'_>, generator: &str, limits: &Limits) -> PyResult<Self> {
        let generator: Generator = options(generator)?;
        let generated = limits.run(py, |limits| Generator { limits, ..generator }.generate())?;
        Ok(Self(generated.map_err(value_error)?.puzzle))
    }

    fn json(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn legal_moves(&self) -> PyResult<String> {
        json(shapes::moves(&self.0, &self.0.legal_moves()))
    }

    fn play(&self, slide: Slide) -> PyResult<Self> {
        let mut next = self.0.clone();
        next.apply(self.as_move(&slide)?).map_err(value_error)?;
        Ok(Self(next))
    }

    /// The text, and any remark on it.
    fn convert(&self, format: &str) -> PyResult<(String, Option<String>)> {
        let converted = self.0.convert(format.parse().map_err(value_error)?, "");
        converted.map(|it| (it.text.clone(), it.remark())).map_err(value_error)
    }

    /// Moves as the course writes a solution.
    fn spell(&self, slides: Vec<Slide>, solver: &str) -> PyResult<String> {
        let moves = self.as_moves(&slides)?;
        let lines = String::from_iter(moves.iter().map(|&mv| format!("\n{}", self.0.spell(mv))));
        Ok(format!("{}{lines}", options::<Options>(solver)?.metric.cost(&moves)))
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

    fn solve(&self, py: Python<'_>, solver: &str, limits: &Limits) -> PyResult<Answered> {
        let options = solving(solver, limits)?;
        answered(&limits.run(py, |_| self.0.solve(&options, |_| {}))?)
    }

    /// The textbook's A*, with a heuristic that is written in Python.
    fn study(
        &self,
        heuristic: Bound<'_, PyAny>,
        solver: &str,
        limits: &Limits,
    ) -> PyResult<Answered> {
        let failure = Failure::default();
        let study = Study::with(&self.0, &solving(solver, limits)?).map_err(value_error)?;
        let answer = study.solve(|position| {
            let estimate = failure.attempt(|| {
                let estimate = heuristic.call1((Self(position.clone()),))?;
                let expected = "expected the heuristic to give an int from 0 up";
                estimate.extract().map_err(|_| value_error(format!("{expected}, not {estimate:?}")))
            });
            estimate.unwrap_or_else(|| {
                limits.cancel.cancel();
                0
            })
        });
        failure.check(heuristic.py())?;
        answered(&answer)
    }

    fn verify(
        &self,
        py: Python<'_>,
        text: &str,
        optimal: bool,
        solver: &str,
        limits: &Limits,
    ) -> PyResult<Judged> {
        let options = solving(solver, limits)?;
        let verdict = match optimal {
            true => limits.run(py, |_| self.0.judge(text, &options, |_| {}))?,
            false => self.0.replay(text, options.metric),
        };
        let verdict = verdict.map_err(parse_error)?;
        Ok((verdict.valid, verdict.count, verdict.optimal, verdict.to_string(), verdict.is_open()))
    }
}

impl NativePuzzle {
    fn of(record: &Record) -> PyResult<Self> {
        record.puzzle().map(Self).map_err(parse_error)
    }

    fn as_move(&self, (label, direction, distance): &Slide) -> PyResult<Move> {
        let mv = self.0.move_of(label, direction.parse().map_err(value_error)?, *distance);
        mv.map_err(|_| value_error(format_args!("no car is labelled {label:?}")))
    }

    fn as_moves(&self, slides: &[Slide]) -> PyResult<Vec<Move>> {
        slides.iter().map(|slide| self.as_move(slide)).collect()
    }
}

/// Every puzzle of the text must be sound, as `NativePuzzle::read_all` finds.
#[pyfunction]
pub(crate) fn solve_all(
    py: Python<'_>,
    text: &str,
    reader: &str,
    solver: &str,
    limits: &Limits,
) -> PyResult<Vec<Answered>> {
    let records = Vec::from_iter(options::<Reader>(reader)?.split(text).map(Ok));
    let options = solving(solver, limits)?;
    limits.run(py, |_| {
        let batch = Batch::start(records.into_iter(), &options)?;
        batch.map(|item| answered(&item?.answer.map_err(parse_error)?)).collect()
    })?
}
