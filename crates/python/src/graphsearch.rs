//! Graph questions, and the same working for a problem that is given by Python callables.

use graph_model::{Exam, Graph, Number, Options, Reader, Working};
use pyo3::prelude::*;
use search::Problem;

use crate::callbacks::{Failure, Object};
use crate::convert::{json, options, parse_error, value_error};
use crate::space::{Action, Callbacks, Space};

/// A search as JSON and as the program prints it, and its tree as SVG if that can be drawn.
type Traced = (String, String, Option<String>);

fn tree_svg(working: &Working) -> Option<String> {
    working.tree_picture().ok().map(|picture| picture.svg())
}

fn lone(workings: &[Working]) -> PyResult<&Working> {
    workings.first().ok_or_else(|| value_error("expected an algorithm"))
}

#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct NativeQuestion(Graph);

#[pymethods]
impl NativeQuestion {
    #[new]
    fn new(py: Python<'_>, text: &str, reader: &str) -> PyResult<Self> {
        let reader: Reader = options(reader)?;
        py.detach(|| reader.read(text)).map(Self).map_err(parse_error)
    }

    #[staticmethod]
    fn random(py: Python<'_>, exam: &str) -> PyResult<String> {
        let exam: Exam = options(exam)?;
        let graphs = py.detach(|| exam.graphs(&Options::default())).map_err(value_error)?;
        Ok(graphs.iter().map(ToString::to_string).collect())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// The tree and the graph are drawn for the first search.
    fn solve(&self, py: Python<'_>, asked: &str) -> PyResult<(Traced, Option<String>)> {
        let asked = options(asked)?;
        py.detach(|| {
            let solution = self.0.solve(&asked).map_err(value_error)?;
            let working = lone(&solution.workings)?;
            let picture = self.0.picture(Some(working)).ok().map(|it| it.svg());
            Ok(((json(&solution)?, solution.to_string(), tree_svg(working)), picture))
        })
    }

    fn check(&self, py: Python<'_>, asked: &str, order: &str) -> PyResult<Option<String>> {
        let asked = options(asked)?;
        py.detach(|| {
            let solution = self.0.solve(&asked).map_err(value_error)?;
            Ok(self.0.check(lone(&solution.workings)?, order))
        })
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.picture(None).map(|it| it.svg())).map_err(value_error)
    }
}

/// The same problem with its numbers as the decimals that Python prints, which tie as they do by hand.
struct Decimals<'a> {
    floats: Callbacks<'a>,
    failure: &'a Failure,
}

impl Decimals<'_> {
    fn number(&self, float: f64) -> Number {
        let read = || float.to_string().parse().map_err(|it| value_error(format!("{float}: {it}")));
        self.failure.attempt(read).unwrap_or_default()
    }
}

impl<'a> Problem for Decimals<'a> {
    type State = Object<'a>;
    type Action = Action<'a>;
    type Cost = Number;

    fn successors(&self, state: &Object<'a>, mut emit: impl FnMut(Action<'a>, Object<'a>, Number)) {
        self.floats.successors(state, |action, next, cost| emit(action, next, self.number(cost)));
    }

    fn is_goal(&self, state: &Object<'a>) -> bool {
        self.floats.is_goal(state)
    }

    fn has_failed(&self) -> bool {
        self.failure.has_happened()
    }
}

#[pyfunction]
pub(crate) fn trace<'py>(
    space: Space<'py>,
    name: Bound<'py, PyAny>,
    asked: &str,
) -> PyResult<Traced> {
    let failure = Failure::default();
    let (floats, start) = Callbacks::new(&space, &failure)?;
    let problem = Decimals { floats, failure: &failure };
    let workings = Working::of_problem(
        &problem,
        &start,
        |state| problem.number(problem.floats.estimate(state)),
        |state| failure.attempt(|| name.call1((&state.value,))?.extract()).unwrap_or_default(),
        &options(asked)?,
    );
    failure.check(name.py())?;
    let workings = workings.map_err(value_error)?;
    let working = lone(&workings)?;
    Ok((json(working)?, working.to_string(), tree_svg(working)))
}
