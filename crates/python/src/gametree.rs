//! Game trees.

use gametree_parser::{Cutoff, Exam, Level, Player, Reader, Rules, Tree, parse_names};
use pyo3::prelude::*;

use crate::convert::{choose, json, parse_error, value_error, with_setting};

/// How a text is read and searched, as the Python class `_Settings` holds it.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    root: Option<String>,
    levels: Option<Vec<String>>,
    players: Option<usize>,
    branching: Option<usize>,
    depth: Option<usize>,
    cutoff: Option<String>,
}

impl Settings {
    fn reader(&self) -> PyResult<Reader> {
        let level = |name: &String| {
            choose(
                name.trim(),
                &[("max", Level::Max), ("min", Level::Min), ("chance", Level::Chance)],
            )
        };
        let levels =
            self.levels.as_ref().map(|names| names.iter().map(level).collect::<PyResult<Vec<_>>>());
        let reader = levels.transpose()?.into_iter().fold(Reader::new(), Reader::levels);
        let reader = self.players.into_iter().fold(reader, Reader::players);
        let reader = self.branching.into_iter().fold(reader, Reader::branching);
        Ok(self.depth.into_iter().fold(reader, Reader::depth))
    }

    fn rules(&self, asked: Rules) -> PyResult<Rules> {
        let named =
            [("on-tie", Cutoff::OnTie), ("strict", Cutoff::Strict), ("never", Cutoff::Never)];
        let cutoff = self.cutoff.as_deref().map(|name| choose(name, &named)).transpose()?;
        let sides = [("max", Player::Max), ("min", Player::Min)];
        let root = self.root.as_deref().map(|name| choose(name, &sides)).transpose()?;
        let rules = root.map_or(asked, |root| asked.root(root));
        Ok(cutoff.map_or(rules, |cutoff| rules.cutoff(cutoff)))
    }
}

#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeTree {
    tree: Tree,
    rules: Rules,
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl NativeTree {
    #[new]
    fn new(py: Python<'_>, text: &str, settings: Settings) -> PyResult<Self> {
        let reader = settings.reader()?;
        let reading = py.detach(|| reader.read(text)).map_err(|error| {
            parse_error(text, error.span().start, with_setting(&error, error.setting()))
        })?;
        let notes = reading.notes.iter().map(ToString::to_string).collect();
        Ok(Self { tree: reading.tree, rules: settings.rules(reading.rules)?, notes })
    }

    #[staticmethod]
    fn random(
        py: Python<'_>,
        depth: usize,
        branching: usize,
        players: Option<usize>,
        seed: u64,
    ) -> PyResult<String> {
        let exam = players.into_iter().fold(Exam::new(depth, branching), Exam::players);
        py.detach(|| {
            Ok(exam.trees(1, seed).map_err(value_error)?.iter().map(Tree::to_string).collect())
        })
    }

    /// The solution as JSON, and as the program prints it.
    fn solve(&self, py: Python<'_>) -> PyResult<(String, String)> {
        py.detach(|| {
            let solution = self.tree.solve(self.rules);
            Ok((json(&solution)?, solution.to_string()))
        })
    }

    fn trace(&self, py: Python<'_>) -> String {
        py.detach(|| self.tree.trace(self.rules).to_string())
    }

    fn check(&self, py: Python<'_>, names: Vec<String>) -> Option<String> {
        py.detach(|| self.tree.trace(self.rules).check(&names).map(|it| it.to_string()))
    }

    #[staticmethod]
    fn names(text: &str) -> PyResult<Vec<String>> {
        parse_names(text).map_err(|error| parse_error(text, error.span().start, error))
    }

    fn draw(&self, kind: &str, blank: bool) -> PyResult<String> {
        let trace = self.tree.trace(self.rules);
        let drawing = if blank { trace.blank_drawing() } else { trace.drawing() };
        let text = drawing.and_then(|drawing| match kind {
            "svg" => Ok(drawing.svg()),
            "dot" => Ok(drawing.dot()),
            _ => drawing.tikz(),
        });
        text.map_err(value_error)
    }
}
