//! Single-agent searches over Python callables.

use std::cell::Cell;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyTuple};
use search::{
    AStar, BreadthFirst, DepthFirst, IdaStar, IterativeDeepening, KShortest, Outcome, Problem,
    Report, SolutionOf, Zero,
};

use crate::callbacks::{Failure, Object, unwrap};
use crate::convert::{Counts, counts, reason_word, value_error};
use crate::limits::Limits;

/// A problem as the Python class `Space` holds it.
#[derive(FromPyObject)]
pub(crate) struct Space<'py> {
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    goal: Bound<'py, PyAny>,
    heuristic: Option<Bound<'py, PyAny>>,
    has_costs: bool,
}

/// The path, its cost, a lower bound, why the search stopped, and its statistics.
type Found = (Option<Vec<Py<PyAny>>>, Option<Py<PyAny>>, Option<f64>, Option<String>, Counts);

struct Callbacks<'a> {
    space: &'a Space<'a>,
    /// The goal, if it is a state and not a test.
    goal: Option<Object<'a>>,
    has_float_costs: Cell<bool>,
    failure: &'a Failure,
}

impl<'a> Callbacks<'a> {
    /// Also gives the start.
    fn new(space: &'a Space<'a>, failure: &'a Failure) -> PyResult<(Self, Object<'a>)> {
        let goal = (!space.goal.is_callable()).then(|| Object::hashed(space.goal.clone(), failure));
        let problem =
            Self { space, goal: goal.transpose()?, has_float_costs: false.into(), failure };
        Ok((problem, Object::hashed(space.start.clone(), failure)?))
    }

    fn estimate(&self, state: &Object<'a>) -> f64 {
        let Some(heuristic) = &self.space.heuristic else { return 0.0 };
        self.failure.attempt(|| heuristic.call1((&state.value,))?.extract()).unwrap_or(0.0)
    }

    #[inline]
    fn step(&self, item: Bound<'a, PyAny>) -> PyResult<(Bound<'a, PyAny>, f64)> {
        if !self.space.has_costs {
            return Ok((item, 1.0));
        }
        let pair = item.cast_exact::<PyTuple>().or_else(|_| item.cast());
        let Some(pair) = pair.ok().filter(|pair| pair.len() == 2) else {
            let message = format!("expected a successor as (state, cost), not {}", item.repr()?);
            return Err(PyTypeError::new_err(message));
        };
        let cost = pair.get_borrowed_item(1)?;
        // Python would make a float object of an `int` on the way.
        let whole =
            cost.is_exact_instance_of::<PyInt>().then(|| cost.extract::<i64>().ok()).flatten();
        let number = whole.map_or_else(|| cost.extract(), |whole| Ok(whole as f64))?;
        if whole.is_none() && (cost.is_exact_instance_of::<PyFloat>() || number.fract() != 0.0) {
            self.has_float_costs.set(true);
        }
        Ok((pair.get_item(0)?, number))
    }

    /// A sum of whole steps is an `int`, unless it is too large to be exact.
    fn cost(&self, py: Python<'_>, cost: f64) -> Py<PyAny> {
        if self.has_float_costs.get() || cost >= 2_f64.powi(53) {
            return PyFloat::new(py, cost).into_any().unbind();
        }
        let Ok(whole) = (cost as u64).into_pyobject(py);
        whole.into_any().unbind()
    }

    fn found(&self, py: Python<'_>, report: Report<SolutionOf<Self>, f64>) -> Found {
        let (best, lower_bound, reason) = match report.outcome {
            Outcome::Solved(solution) => (Some(solution), None, None),
            Outcome::Unsolvable => (None, None, None),
            Outcome::Stopped(it) => (it.best, Some(it.lower_bound), Some(reason_word(it.reason))),
        };
        let (path, cost) = best.map(|it| (unwrap(it.states), self.cost(py, it.cost))).unzip();
        (path, cost, lower_bound, reason, counts(report.stats))
    }
}

impl<'a> Problem for Callbacks<'a> {
    type State = Object<'a>;
    type Action = ();
    type Cost = f64;

    fn successors(&self, state: &Object<'a>, mut emit: impl FnMut((), Object<'a>, f64)) {
        self.failure.attempt(|| {
            let mut listed = self.space.successors.call1((&state.value,))?;
            if listed.is_none() {
                let message = format!(
                    "successors gave None for {}; expected an iterable",
                    state.value.repr()?
                );
                return Err(PyTypeError::new_err(message));
            }
            if self.space.has_costs && listed.is_instance_of::<PyDict>() {
                listed = listed.call_method0("items")?;
            }
            // A built-in callable runs no bytecode, so Python would not look for Ctrl-C.
            let py = listed.py();
            py.check_signals()?;
            let mut take = |item| {
                let (next, cost) = self.step(item)?;
                emit((), Object::hashed(next, self.failure)?, cost);
                self.failure.check(py)
            };
            match listed.cast_exact::<PyList>() {
                Ok(list) => list.iter().try_for_each(take),
                Err(_) => listed
                    .try_iter()?
                    .try_for_each(|item| py.check_signals().and_then(|()| take(item?))),
            }
        });
    }

    fn is_goal(&self, state: &Object<'a>) -> bool {
        let test = || self.space.goal.call1((&state.value,))?.is_truthy();
        self.goal
            .as_ref()
            .map_or_else(|| self.failure.attempt(test) == Some(true), |it| it == state)
    }

    fn has_failed(&self) -> bool {
        self.failure.has_happened()
    }
}

#[pyfunction]
pub(crate) fn find_path(
    py: Python<'_>,
    algorithm: &str,
    space: Space<'_>,
    weight: f64,
    limits: &Limits,
) -> PyResult<Found> {
    let failure = Failure::default();
    let limits = limits.native();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let estimate = |state: &_| problem.estimate(state);
    let by_actions = |report: Report<_, usize>| report.map(|it| it, |actions| actions as f64);
    let report = match algorithm {
        "bfs" => BreadthFirst::new().limits(limits).solve(&problem, start).map(by_actions),
        "dfs" => DepthFirst::new().limits(limits).solve(&problem, start).map(by_actions),
        "iterative_deepening" => {
            IterativeDeepening::new().limits(limits).solve(&problem, start).map(by_actions)
        }
        "astar" => AStar::new(estimate).weight(weight).limits(limits).solve(&problem, start),
        "greedy" => AStar::new(estimate).greedy().limits(limits).solve(&problem, start),
        "ida_star" => IdaStar::new(estimate).limits(limits).solve(&problem, start),
        _ => return Err(value_error(format_args!("no search is named {algorithm}"))),
    };
    Ok(problem.found(py, failure.settle(py, report)?))
}

/// The last one has no path if a limit stopped the search.
#[pyfunction]
pub(crate) fn k_shortest(
    py: Python<'_>,
    space: Space<'_>,
    count: usize,
    limits: &Limits,
) -> PyResult<Vec<Found>> {
    let failure = Failure::default();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let mut search = KShortest::new(|state: &_| problem.estimate(state)).limits(limits.native());
    search.start([start]);
    let mut paths = Vec::new();
    while paths.len() < count {
        let report = failure.settle(py, search.next_path(&problem))?;
        let is_stopped = matches!(report.outcome, Outcome::Stopped(_));
        if matches!(report.outcome, Outcome::Unsolvable) {
            break;
        }
        paths.push(problem.found(py, report));
        if is_stopped {
            break;
        }
    }
    Ok(paths)
}

#[pyfunction]
pub(crate) fn distances<'py>(
    py: Python<'py>,
    space: Space<'py>,
    within: f64,
) -> PyResult<Bound<'py, PyDict>> {
    let failure = Failure::default();
    let (problem, start) = Callbacks::new(&space, &failure)?;
    let mut search = AStar::new(Zero);
    failure.settle(py, search.explore_within(&problem, [start], within))?;
    let table = PyDict::new(py);
    for (state, cost) in search.reached(&problem) {
        table.set_item(state.value.unbind(), problem.cost(py, cost))?;
    }
    Ok(table)
}
