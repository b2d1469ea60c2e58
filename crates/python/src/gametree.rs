//! Game trees.

use gametree_parser::{Exam, Level, Player, Reader, Reading, Setting, parse_names};
use pyo3::prelude::*;

use crate::convert::{json, options, parse_error, value_error};

#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeTree(Reading);

#[pymethods]
impl NativeTree {
    #[new]
    fn new(py: Python<'_>, text: &str, reader: &str) -> PyResult<Self> {
        let reader: Reader = options(reader)?;
        py.detach(|| reader.read(text)).map(Self).map_err(parse_error)
    }

    /// In the first format of pickles, a text with two readings had one of them. This gives the setting
    /// that chooses it, as JSON.
    #[staticmethod]
    fn first_reading(text: &str, reader: &str) -> PyResult<String> {
        let reader: Reader = options(reader)?;
        let levels = match reader.root {
            Some(Player::Min) => [Level::Min, Level::Max],
            _ => [Level::Max, Level::Min],
        };
        json(match reader.read(text).err().and_then(|error| error.setting()) {
            Some(Setting::Branching(leaves)) => serde_json::json!({ "branching": leaves }),
            Some(Setting::Levels) => serde_json::json!({ "root": null, "levels": levels }),
            Some(Setting::Depth) => serde_json::json!({ "depth": i32::MAX }),
            _ => serde_json::json!({}),
        })
    }

    #[getter]
    fn remarks(&self) -> Vec<String> {
        self.0.remarks.iter().map(ToString::to_string).collect()
    }

    #[staticmethod]
    fn random(py: Python<'_>, exam: &str, reader: &str) -> PyResult<String> {
        let exam: Exam = options(exam)?;
        let reader = options(reader)?;
        let trees = py.detach(|| exam.trees(&reader)).map_err(value_error)?;
        Ok(trees.iter().map(|reading| reading.tree.to_string()).collect())
    }

    /// The solution as JSON, and as the program prints it.
    fn solve(&self, py: Python<'_>) -> PyResult<(String, String)> {
        py.detach(|| {
            let solution = self.0.tree.solve(self.0.rules);
            Ok((json(&solution)?, solution.to_string()))
        })
    }

    fn trace(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.trace().to_string())
    }

    fn check(&self, py: Python<'_>, names: Vec<String>) -> Option<String> {
        py.detach(|| self.0.trace().check(&names).map(|it| it.to_string()))
    }

    #[staticmethod]
    fn names(text: &str) -> PyResult<Vec<String>> {
        parse_names(text).map_err(parse_error)
    }

    fn draw(&self, kind: &str, blank: bool) -> PyResult<String> {
        let trace = self.0.trace();
        let drawing = if blank { trace.blank_drawing() } else { trace.drawing() };
        let text = drawing.and_then(|drawing| match kind {
            "svg" => Ok(drawing.svg()),
            "dot" => Ok(drawing.dot()),
            _ => drawing.tikz(),
        });
        text.map_err(value_error)
    }
}
